package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.fixtures.Replies.success;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Replies;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetCatalogsResp;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysReq;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DatabaseMetaData on servers with the habits of Spark, Kyuubi, Impala and old Hive. */
class ScriptedMetaDataTest {
  private static final Map<String, String> KYUUBI =
      Map.of("kyuubi.session.engine.launch.handle.guid", "AA==");
  private static final Map<String, String> OLD_IMPALA =
      Map.of("http_addr", "127.0.0.1:1", "MEM_LIMIT", "0");

  private ScriptedServer server;
  private Connection connection;

  /** Says who it is, and lists the columns that it is given. */
  static class Product extends HiveHandler {
    private final String name;
    private final String version;
    private final Map<String, String> configuration;
    volatile Answer columns = Answer.rows(Table.of("COLUMN_NAME string").row("id"));

    Product(String name, String version, Map<String, String> configuration) {
      this.name = name;
      this.version = version;
      this.configuration = configuration;
    }

    @Override
    public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
      TOpenSessionResp reply = super.openSession(request);
      reply.setConfiguration(configuration);
      return reply;
    }

    @Override
    public TGetInfoResp getInfo(TGetInfoReq request) {
      boolean wantsName = request.getInfoType() == TGetInfoType.CLI_DBMS_NAME;
      assertTrue(wantsName || request.getInfoType() == TGetInfoType.CLI_DBMS_VER);
      return new TGetInfoResp(success(), TGetInfoValue.stringValue(wantsName ? name : version));
    }

    public TGetColumnsResp getColumns(TGetColumnsReq request) {
      TGetColumnsResp reply = new TGetColumnsResp(success());
      reply.setOperationHandle(listing(columns));
      return reply;
    }

    final TOperationHandle listing(Answer answer) {
      return begin(TOperationType.UNKNOWN, answer, Duration.ZERO);
    }
  }

  private DatabaseMetaData connect(Product product) throws SQLException {
    server = ScriptedServer.start(product);
    connection = DriverManager.getConnection(server.url());
    return connection.getMetaData();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    server.close();
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() < deadline, "the condition never held");
      Thread.sleep(10);
    }
  }

  @Test
  void oldHiveLacksKeysAndNewerSql() throws SQLException {
    DatabaseMetaData meta = connect(new Product("Apache Hive", "1.1.0-cdh5.16.2", Map.of()));
    assertEquals("Apache Hive", meta.getDatabaseProductName());
    assertFalse(meta.supportsUnion());
    assertFalse(meta.supportsSubqueriesInComparisons());
    assertTrue(meta.nullsAreSortedLow());
    assertTrue(meta.getSQLKeywords().contains("RLIKE"));
    assertEquals(List.of(), rows(meta.getPrimaryKeys(null, "db", "t")));
    assertEquals(List.of(), rows(meta.getImportedKeys(null, "db", "t")));
    assertEquals(2, server.requests(TGetInfoReq.class).size());
    assertThrows(SQLException.class, meta::getTypeInfo);
  }

  @Test
  void sparksColumnsAreMended() throws Exception {
    Product spark = new Product("Spark SQL", "4.0.1", Map.of());
    spark.columns =
        Answer.rows(
            Table.of(
                    "TABLE_NAME string",
                    "COLUMN_NAME string",
                    "TYPE_NAME string",
                    "COLUMN_SIZE int",
                    "ORDINAL_POSITION int")
                .row("t", "id", "INT", 4, 0)
                .row("t", "Price", "DECIMAL(38,10)", 16, 1));
    DatabaseMetaData meta = connect(spark);
    assertEquals(
        List.of("Price DECIMAL(38,10) 38 2"),
        rows(
            meta.getColumns(null, null, "t", "price"),
            "COLUMN_NAME",
            "TYPE_NAME",
            "COLUMN_SIZE",
            "ORDINAL_POSITION"));
    assertNull(server.requests(TGetColumnsReq.class).get(0).getColumnName());
    assertTrue(meta.storesMixedCaseIdentifiers());
    assertTrue(meta.getSQLKeywords().contains("PIVOT"));
    await(() -> spark.openOperations() == 0);
  }

  @Test
  void impalaIsAskedInLowerCase() throws SQLException {
    Product impala = new Product("Impala", "2.12.0-RELEASE", OLD_IMPALA);
    impala.columns = Answer.rows(Table.of("TABLE_CAT string", "TABLE_MD string").row("", "sales"));
    DatabaseMetaData meta = connect(impala);
    assertEquals("Impala", meta.getDatabaseProductName());
    assertTrue(meta.nullsAreSortedHigh() && meta.supportsAlterTableWithDropColumn());
    assertEquals(List.of(), rows(meta.getPrimaryKeys(null, null, "t")));
    assertEquals(List.of("OpenSession"), server.calls());
    assertEquals(
        List.of(" sales"),
        rows(meta.getColumns(null, "SALES", null, null), "TABLE_CAT", "TABLE_SCHEM"));
    assertEquals("sales", server.requests(TGetColumnsReq.class).get(0).getSchemaName());
    assertFalse(meta.supportsConvert(Types.VARCHAR, Types.DATE));
    assertEquals(12, meta.getDatabaseMinorVersion());
  }

  @Test
  void kyuubiHasCatalogsAndRefusesKeys() throws SQLException {
    DatabaseMetaData meta =
        connect(
            new Product("Spark SQL", "3.5.1", KYUUBI) {
              @Override
              public TGetCatalogsResp getCatalogs(TGetCatalogsReq request) {
                Table names = Table.of("TABLE_CAT string").row("spark_catalog").row("lake");
                TGetCatalogsResp reply = new TGetCatalogsResp(success());
                reply.setOperationHandle(listing(Answer.rows(names)));
                return reply;
              }

              // The server finds it by name, among the public methods.
              @SuppressWarnings({"EffectivelyPrivate", "UnusedMethod", "UnusedVariable"})
              public TGetPrimaryKeysResp getPrimaryKeys(TGetPrimaryKeysReq request) {
                return new TGetPrimaryKeysResp(Replies.error("feature not supported", "0A000", 0));
              }
            });
    assertEquals("Spark SQL", meta.getDatabaseProductName());
    assertTrue(meta.supportsCatalogsInDataManipulation());
    assertEquals(List.of("lake", "spark_catalog"), rows(meta.getCatalogs(), "TABLE_CAT"));
    assertEquals(List.of("id"), rows(meta.getColumns("lake", null, null, null), "COLUMN_NAME"));
    assertEquals("lake", server.requests(TGetColumnsReq.class).get(0).getCatalogName());
    assertEquals(List.of(), rows(meta.getPrimaryKeys("lake", "db", "t")));
  }

  @Test
  void aListingOfManyBatchesIsWhole() throws SQLException {
    Product hive = new Product("Apache Hive", "1.1.0", Map.of());
    Table columns = Table.of("ORDINAL_POSITION int");
    int count = 3 * Replies.MAX_FETCH_ROWS + 1;
    for (int position = count; position > 0; position--) {
      columns.row(position);
    }
    hive.columns = Answer.rows(columns);
    List<String> positions =
        rows(connect(hive).getColumns(null, null, null, null), "ORDINAL_POSITION");
    assertEquals(count, positions.size());
    assertEquals("1", positions.get(0));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anInterruptOrACloseEndsAWaitingListing(boolean interrupts) throws Exception {
    Product kyuubi = new Product("Spark SQL", "3.5.1", KYUUBI);
    kyuubi.columns = kyuubi.columns.runningFor(Duration.ofHours(1));
    DatabaseMetaData meta = connect(kyuubi);
    FutureTask<ResultSet> listing = new FutureTask<>(() -> meta.getColumns(null, null, null, null));
    Thread caller = new Thread(listing);
    caller.start();
    await(() -> server.calls().contains("GetOperationStatus"));
    if (interrupts) {
      caller.interrupt();
    } else {
      connection.close();
    }
    ExecutionException failure =
        assertThrows(ExecutionException.class, () -> listing.get(10, TimeUnit.SECONDS));
    assertInstanceOf(SQLException.class, failure.getCause());
    await(() -> kyuubi.openOperations() == 0);
  }

  @Test
  void aResultIsReclaimedWhenAbandonedAndClosedWithItsConnection() throws Exception {
    DatabaseMetaData meta = connect(new Product("Apache Hive", "1.1.0", Map.of()));
    WeakReference<ResultSet> abandoned =
        new WeakReference<>(meta.getColumns(null, null, null, null));
    ResultSet kept = meta.getColumns(null, null, null, null);
    await(
        () -> {
          System.gc();
          return abandoned.get() == null;
        });
    assertTrue(kept.next());
    connection.close();
    assertTrue(kept.isClosed());
    assertEquals("08003", assertThrows(SQLException.class, meta::getSchemas).getSQLState());
  }
}
