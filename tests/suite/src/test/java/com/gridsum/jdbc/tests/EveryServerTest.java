package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ServerProcess;
import com.gridsum.jdbc.fixtures.SparkServer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One suite of types, parameters, batches, metadata and cancel, against each real server. */
class EveryServerTest {
  @Nested
  class Hive4 extends Suite {
    Hive4() {
      super("Apache Hive 4.0");
    }

    @Override
    ServerProcess start() {
      return HiveServer.shared();
    }

    @Override
    void stop(ServerProcess shared) {}
  }

  @Nested
  @Tag("full")
  class Hive3 extends Suite {
    Hive3() {
      super("Apache Hive 3.1");
    }

    @Test
    void theJdbcStorageHandlerWorksThroughTheDriver() throws SQLException {
      StorageHandlerJob.run(statement);
    }
  }

  @Nested
  @Tag("full")
  class Hive2 extends Suite {
    Hive2() {
      super("Apache Hive 2.3");
    }
  }

  @Nested
  @Tag("ci")
  class Hive1 extends Suite {
    Hive1() {
      super("Apache Hive 1.1");
    }
  }

  @Nested
  @Tag("ci")
  class Spark extends Suite {
    Spark() {
      super("Spark SQL 4.0");
    }

    @Override
    ServerProcess start() {
      return SparkServer.start();
    }

    @Test
    void aTimeInTheSessionsDaylightSavingGapIsStoredAsItIs() throws SQLException {
      LiteralPlaces places = new LiteralPlaces(statement.getConnection());
      LocalDateTime inGap = LocalDateTime.of(2021, 3, 14, 2, 30);
      statement.execute("create table local_times (t timestamp_ntz) using parquet");
      statement.execute("set spark.sql.session.timeZone=America/New_York");
      try {
        places.run("insert into local_times values (?)", inGap);
        assertEquals(
            "2021-03-14 02:30:00",
            places.run("select cast(t as string) from local_times where t = ?", inGap));
      } finally {
        statement.execute("set spark.sql.session.timeZone=UTC");
      }
    }

    @Test
    void stringsAreExactWhenEscapesAreTurnedOff() throws SQLException {
      statement.execute("set spark.sql.parser.escapedStringLiterals=true");
      try {
        BoundValues.assertSelectedExactly(statement.getConnection(), new BoundValues(5, 1000), 10);
      } finally {
        statement.execute("reset spark.sql.parser.escapedStringLiterals");
      }
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Suite {
    private static final int ROWS = 50_000;

    private final String product;
    private ServerProcess server;
    private Proxy proxy;
    private Connection connection;
    Statement statement;

    Suite(String product) {
      this.product = product;
    }

    ServerProcess start() {
      return HiveServer.startOld(product.substring(product.length() - 3));
    }

    void stop(ServerProcess own) {
      own.close();
    }

    @BeforeAll
    @Timeout(900)
    void connect(@TempDir Path folder) throws Exception {
      server = start();
      proxy = Proxy.to(server.port());
      connection = DriverManager.getConnection(proxy.url() + ";socketTimeout=60000");
      statement = connection.createStatement();
      statement.execute("create database every_server");
      connection.setSchema("every_server");
      Files.write(
          folder.resolve("rows"),
          IntStream.rangeClosed(1, ROWS).mapToObj(Integer::toString).toList());
      statement.execute(
          "create external table counted (n int) row format delimited location '"
              + folder.toUri()
              + "'");
      statement.execute("create table parent (b int, a int)");
      statement.execute("create table child (x int, y int)");
      // Text files cannot hold every value, and this build of Hive 1.1 fails on STORED AS.
      statement.execute("set hive.default.fileformat=ORC");
      statement.execute(
          "create table typed (id int, s string, b binary, n bigint, d double, m decimal(38,4), day date, at_time timestamp, f boolean)");
    }

    @AfterAll
    void disconnect() throws SQLException {
      try {
        statement.execute("drop database every_server cascade");
        connection.close();
      } finally {
        proxy.close();
        stop(server);
      }
    }

    /** Spark keeps microseconds. */
    private BoundValues values(long seed) {
      return new BoundValues(seed, product.startsWith("Spark") ? 1000 : 1);
    }

    @Test
    void everyTypeIsRead() throws SQLException {
      ResultSet row =
          statement.executeQuery(
              """
              /* as people type it */ select true, 1Y, 2S, 3, 4L, cast(0.5 as float), cast(0.1 as double), cast('1.25' as decimal(9,2)),
                '中', cast('v' as varchar(3)), unhex('00ff'), cast('2020-01-02' as date),
                cast('2020-01-02 03:04:05' as timestamp), cast(null as int), array(1, 2), map('k', 'v');
              """);
      assertTrue(row.next());
      List<Object> expected =
          List.of(true, (byte) 1, (short) 2, 3, 4L, 0.5, 0.1, new BigDecimal("1.25"), "中", "v");
      for (int i = 0; i < expected.size(); i++) {
        assertEquals(expected.get(i), row.getObject(i + 1));
      }
      assertArrayEquals(new byte[] {0, -1}, row.getBytes(11));
      assertEquals(Date.valueOf("2020-01-02"), row.getObject(12));
      assertEquals(Timestamp.valueOf("2020-01-02 03:04:05"), row.getObject(13));
      assertEquals("2020-01-02 03:04:05.0", row.getString(13));
      assertNull(row.getObject(14));
      assertEquals(List.of(1L, 2L), row.getObject(15, List.class));
      assertEquals(Map.of("k", "v"), row.getObject(16, Map.class));
      assertFalse(row.next());
    }

    @Test
    void aLargeResultIsWholeAndCanBeReadAgain() throws SQLException {
      try (Statement scrolling =
          connection.createStatement(
              ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
        ResultSet rows = scrolling.executeQuery("select n from counted");
        assertEquals(ROWS, Checks.readCounting(rows));
        rows.beforeFirst();
        assertEquals(ROWS, Checks.readCounting(rows));
      }
    }

    @Test
    void maxRowsReachesTheServerOnlyWithAPlainQuery() throws SQLException {
      try (Statement limited = connection.createStatement()) {
        limited.setMaxRows(3);
        proxy.resetRecord();
        assertEquals(
            List.of("6", "7", "8"),
            column(limited.executeQuery("select n from counted where n > 5 limit 900 -- x")));
        assertEquals(1, proxy.statements("select n from counted where n > 5 limit 3"));
        assertEquals(
            List.of("1", "2", "3"), column(limited.executeQuery("select n from counted -- x")));
        assertEquals(
            List.of("50000", "49999", "49998"),
            column(limited.executeQuery("select n from counted order by n desc limit 9")));
        assertEquals(1, proxy.statements("select n from counted order by n desc limit 9"));
      }
    }

    @Test
    void boundValuesComeBackExactly() throws SQLException {
      BoundValues.assertSelectedExactly(connection, values(3), 15);
      List<Object> awkward = new ArrayList<>(BoundValues.AWKWARD);
      if (product.matches("Apache Hive [12].*")) {
        // Their calendar goes from 4 to 15 October 1582.
        awkward.remove(LocalDate.of(1582, 10, 10));
        awkward.addAll(List.of(LocalDate.of(1582, 10, 4), LocalDate.of(1582, 10, 15)));
        for (Object lacking :
            List.of(LocalDate.of(1582, 10, 5), LocalDate.of(1582, 10, 14).atTime(23, 59))) {
          assertThrows(
              SQLDataException.class,
              () -> BoundValues.assertSelectedExactly(connection, List.of(lacking)));
        }
      }
      BoundValues.assertSelectedExactly(connection, awkward);
    }

    @Test
    void aLiteralTakesTheFormThatItsPlaceNeeds() throws SQLException {
      LiteralPlaces places = new LiteralPlaces(connection);
      places.assertTimesReadAsTheirNeighbours(
          product.endsWith("1.1") ? "2024-01-28 10:00:00" : "2024-01-28 10:00:00.0");
      places.assertNumbersKeepTheirValue();
      places.assertConstantsAreTakenWhereNoExpressionIs();
      places.assertValuesAreStoredInColumnsOfOtherTypes();
    }

    @Test
    void aSingleInsertAndABatchStoreExactlyTheirRows() throws SQLException {
      BoundValues values = values(4);
      List<List<Object>> rows = new ArrayList<>();
      PreparedStatement insert =
          connection.prepareStatement(
              "insert into table typed values (" + BoundValues.markers(9) + ")");
      for (int id = 0; id < 260; id++) {
        LocalDate day = values.date();
        List<Object> row =
            Arrays.asList(
                id,
                values.text() + "\\N\n中",
                values.bytes(),
                values.integer(),
                values.floating(),
                values.decimal(100, 4),
                day,
                values.timestamp().withYear(1971 + id % 60),
                id % 2 == 0);
        row.set(1 + id % 8, id == 0 ? row.get(1) : null);
        rows.add(row);
        BoundValues.bind(insert, row);
        if (id == 0) {
          insert.executeUpdate();
          proxy.resetRecord();
        } else {
          insert.addBatch();
        }
      }
      assertEquals(rows.size() - 1, insert.executeBatch().length);
      assertEquals(1, proxy.statements("insert"));
      int found = 0;
      for (ResultSet stored = statement.executeQuery("select * from typed");
          stored.next();
          found++) {
        BoundValues.assertRow(rows.get(stored.getInt(1)), stored);
      }
      assertEquals(rows.size(), found);
    }

    @Test
    void metadataHasJdbcsShape() throws SQLException {
      DatabaseMetaData about = connection.getMetaData();
      String found = about.getDatabaseProductName() + " " + about.getDatabaseProductVersion();
      assertTrue(found.startsWith(product), found);
      ResultSet tables = about.getTables(null, "every_server", "TYP%", new String[] {"TABLE"});
      assertTrue(tables.next());
      assertEquals("typed", tables.getString("TABLE_NAME"));
      assertFalse(tables.next());
      ResultSet decimal = about.getColumns(null, "every_server", "typed", "M");
      assertTrue(decimal.next());
      List<Integer> facts = new ArrayList<>();
      for (String label :
          List.of("DATA_TYPE", "COLUMN_SIZE", "DECIMAL_DIGITS", "ORDINAL_POSITION")) {
        facts.add(decimal.getInt(label));
      }
      assertEquals(List.of(Types.DECIMAL, 38, 4, 6), facts);
      assertFalse(about.getPrimaryKeys(null, "every_server", "typed").next());
      assertTrue(column(about.getSchemas()).contains("every_server"));
      assertFalse(about.getSQLKeywords().isEmpty());
      assertEquals(
          9,
          connection
              .prepareStatement("select * from typed where id = ?")
              .getMetaData()
              .getColumnCount());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        textBlock =
            """
          supportsAlterTableWithAddColumn  | alter table parent add columns (c int)
          supportsAlterTableWithDropColumn | alter table parent drop column a
          supportsNonNullableColumns       | create table n (a int not null disable)
          supportsConvert                  | select {fn convert(a, SQL_VARCHAR)} from parent
          supportsLikeEscapeClause         | select 'a' like 'a!%' {escape '!'}
          supportsColumnAliasing           | select a as c from parent
          supportsTableCorrelationNames    | select parent.a from parent parent
          supportsExpressionsInOrderBy     | select a from parent order by a + 1
          supportsOrderByUnrelated         | select a from parent order by b
          supportsGroupByUnrelated         | select count(*) from parent group by b
          supportsGroupByBeyondSelect      | select a from parent group by a, b
          supportsFullOuterJoins           | select a from parent full outer join child on a = x
          supportsSchemasInDataManipulation  | select a from every_server.parent
          supportsCatalogsInDataManipulation | select a from hive.every_server.parent
          supportsSchemasInTableDefinitions  | create table every_server.n (a int)
          supportsSelectForUpdate          | select a from parent for update
          supportsSubqueriesInComparisons  | select a from parent where a > (select max(x) from child)
          supportsSubqueriesInIns          | select a from parent where parent.a in (select x from child)
          supportsSubqueriesInQuantifieds  | select a from parent where a > all (select x from child)
          supportsCorrelatedSubqueries     | select a from parent where exists (select 1 from child where child.x = parent.a)
          supportsUnion                    | select a from parent union select x a from child
          supportsUnionAll                 | select a from parent union all select x a from child
          supportsMinimumSQLGrammar        | delete from parent where a = 1
          """)
    void theServerCompilesWhatIsClaimedAndNothingElse(String claim, String sql) throws Exception {
      String refusal = null;
      try {
        // Spark gives the error as the plan.
        String plan = String.join("\n", column(statement.executeQuery("explain " + sql)));
        refusal = plan.contains("Error occurred") || plan.contains("Exception") ? plan : null;
      } catch (SQLException e) {
        refusal = e.getMessage();
      }
      assertEquals(
          DatabaseMetaData.class.getMethod(claim).invoke(connection.getMetaData()),
          refusal == null,
          refusal);
    }

    @Test
    void commandsAndErrorsLeaveTheConnectionUsable() throws SQLException {
      statement.execute("/* c */ set my.key=7;");
      assertTrue(value(connection, "select '${hiveconf:my.key}'").contains("7"));
      assertFalse(statement.execute("drop table if exists absent"));
      assertThrows(SQLException.class, () -> statement.execute("select * from absent"));
      assertEquals(
          "A1",
          value(connection, "select concat({fn UCASE('a')}, {fn DAYOFMONTH({d '2020-01-01'})})"));
      assertTrue(connection.isValid(0));
    }

    /** Sleeps 0.1 s a row rather than computes, since a local MapReduce job outlives a cancel. */
    private static String sleepingQuery(int rows) {
      String naps = "select reflect('java.lang.Thread', 'sleep', 100L + n) nap from counted";
      return "select sum(if(nap = 'x', 0, 1)) from (%s where n <= %d) t".formatted(naps, rows);
    }

    @Test
    void aCancelAndATimeoutStopAQuery() throws Exception {
      assertEquals("2", value(connection, sleepingQuery(2)), "left alone, the query succeeds");
      String sql = sleepingQuery(100);
      try (Statement slow = connection.createStatement()) {
        proxy.resetRecord();
        Background<Boolean> running = Background.start(() -> slow.execute(sql));
        Background.eventually("it runs", () -> proxy.calls().contains("GetOperationStatus"));
        slow.cancel();
        running.failure(Checks.CANCELLED);
        assertUsable(connection);
        slow.setQueryTimeout(1);
        assertThrows(SQLTimeoutException.class, () -> slow.execute(sql));
        assertUsable(connection);
      }
    }
  }
}
