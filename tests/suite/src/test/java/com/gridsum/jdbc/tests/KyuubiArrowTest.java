package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.ArrowKyuubi.batch;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.KyuubiHandler;
import com.gridsum.jdbc.fixtures.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalYearVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kyuubi's Arrow format gives what its Thrift format does. The texts are a real Kyuubi's. */
class KyuubiArrowTest extends KyuubiTestBase {
  private static final Table COUNTING = Table.of("n int");

  private final BufferAllocator allocator = new RootAllocator();
  private final List<String> declarations = new ArrayList<>();
  private final List<Object> thriftCells = new ArrayList<>();
  private final List<FieldVector> vectors = new ArrayList<>();
  private ArrowKyuubi kyuubi = new ArrowKyuubi();

  @AfterEach
  void free() {
    allocator.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyTypeHasItsThriftValue(boolean timestampAsString) throws Exception {
    kyuubi.timestampAsString = timestampAsString;
    add("a boolean", true, new BitVector("", allocator), v -> v.setSafe(0, 1));
    add("b tinyint", -7, new TinyIntVector("", allocator), v -> v.setSafe(0, -7));
    add("c smallint", -300, new SmallIntVector("", allocator), v -> v.setSafe(0, -300));
    add("d int", -70_000, new IntVector("", allocator), v -> v.setSafe(0, -70_000));
    add("e bigint", 1L << 40, new BigIntVector("", allocator), v -> v.setSafe(0, 1L << 40));
    add("f float", 0.1, new Float4Vector("", allocator), v -> v.setSafe(0, 0.1f));
    add("g double", -0.1, new Float8Vector("", allocator), v -> v.setSafe(0, -0.1));
    add("h string", "null", texts("null"), v -> {});
    add("i binary", "北京".getBytes(UTF_8), texts("北京"), v -> {});
    add("j null", null, new NullVector(""), v -> {});
    addDecimal("0.0000000000");
    addDecimal("-999999999999999999999999999.9999999999");
    add("k date", "0001-01-01", new DateDayVector("", allocator), v -> v.setSafe(0, -719_162));
    add("l date", "10000-01-01", new DateDayVector("", allocator), v -> v.setSafe(0, 2_932_897));
    add("ntz timestamp", "2021-03-14 02:30:00.12", micros("2021-03-14T02:30:00.12Z"), v -> {});
    addInstant("2021-07-01 12:00:00", "2021-07-01T16:00:00Z");
    addInstant("1969-12-31 18:59:59.999999", "1969-12-31T23:59:59.999999Z");
    add(
        "m interval_year_month",
        "-1-2",
        new IntervalYearVector("", allocator),
        v -> v.setSafe(0, -14));
    // A duration's buffers are those of any 64-bit number.
    add(
        "n interval_day_time",
        "-1 02:03:04.500000000",
        new BigIntVector("", allocator),
        v -> v.setSafe(0, -93_784_500_000L));
    addPrinted("o array<int>", "[1,null]");
    addPrinted("p map<string,int>", "{\"k\":1}");
    addPrinted("q struct<a:int>", "{\"a\":null}");
    Table thrift = Table.of(declarations.toArray(String[]::new));
    thrift.row(thriftCells.toArray()).row(new Object[thriftCells.size()]);
    kyuubi.answer(thrift, List.of(batch(2, vectors)));

    connect(kyuubi);
    List<List<String>> fromArrow = readBothWays();
    stop();
    connect((KyuubiHandler) new KyuubiHandler("Spark SQL").on("select n", Answer.rows(thrift)));
    assertEquals(readBothWays(), fromArrow);
    assertEquals(4, fromArrow.size());
  }

  @Test
  void emptyBatchesAndTheFetchLimitLoseNoRow() throws Exception {
    kyuubi.fetchLimit = 2000;
    kyuubi.answer(COUNTING, counting(0, 10_000, 0, 0, 1, 10_000, 5, 0));
    Statement statement =
        connect(kyuubi)
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    ResultSet rows = statement.executeQuery("select n");
    assertEquals(20_006, readCounting(rows));
    rows.beforeFirst();
    assertEquals(20_006, readCounting(rows));
    for (int most : new int[] {1, 10_002}) {
      statement.setMaxRows(most);
      assertEquals(most, readCounting(statement.executeQuery("select n")));
    }
  }

  @Test
  void aBatchMayComeBeforeTheSchema() throws Exception {
    AtomicBoolean isBehind = new AtomicBoolean();
    kyuubi =
        new ArrowKyuubi() {
          @Override
          public TGetOperationStatusResp getOperationStatus(TGetOperationStatusReq request)
              throws TException {
            TGetOperationStatusResp reply = super.getOperationStatus(request);
            if (isBehind.get()) {
              reply.setOperationState(TOperationState.RUNNING_STATE);
            }
            return reply;
          }
        };
    kyuubi.answer(COUNTING, counting(30, 30));
    Statement statement = connect(kyuubi).createStatement();
    isBehind.set(true);
    statement.setMaxRows(1);
    assertEquals(1, readCounting(statement.executeQuery("select n")));
    statement.setMaxRows(0);
    assertEquals(60, readCounting(statement.executeQuery("select n")));
  }

  @Test
  void aStatementWithoutRowsHasNoneAndTheFormatIsLeftAlone() throws SQLException {
    Statement statement = connect(kyuubi).createStatement();
    assertFalse(statement.execute("create table t (a int)"));
    assertNull(statement.getWarnings());
    assertTrue(sent().stream().noneMatch(sql -> sql.contains("format")), sent().toString());
  }

  @Test
  void aBrokenBatchIsAnErrorAndNoEnd() throws Exception {
    List<byte[]> batches = counting(5, 100);
    batches.set(1, Arrays.copyOf(batches.get(1), 300));
    kyuubi.answer(COUNTING, batches);
    connect(kyuubi);
    assertSays("Arrow batch", assertFailure(Checks.BROKEN, () -> column(connection, "select n")));
  }

  @Test
  void anUnknownZoneNamesTheRemedy() throws Exception {
    kyuubi.zone = "Mars/Olympus";
    byte[] batch = batch(1, List.of(micros("2020-01-01T00:00:00Z")));
    kyuubi.answer(Table.of("t timestamp"), List.of(batch));
    connect(kyuubi);
    assertSays(
        "timestampAsString=true", assertFailure("0A000", () -> value(connection, "select n")));
  }

  /** The rows by {@code getObject} and {@code getString}, and then through Arrow. */
  private List<List<String>> readBothWays() throws SQLException, IOException {
    List<List<String>> all = new ArrayList<>();
    Statement statement = connection.createStatement();
    ResultSet rows = statement.executeQuery("select n");
    while (rows.next()) {
      List<String> cells = new ArrayList<>();
      for (int at = 1; at <= declarations.size(); at++) {
        cells.add(ArrowRows.text(rows.getObject(at)) + rows.wasNull() + rows.getString(at));
      }
      all.add(cells);
    }
    try (ArrowReader reader = ArrowRows.reader(statement.executeQuery("select n"), allocator)) {
      all.addAll(ArrowRows.texts(reader));
    }
    return all;
  }

  /** A column whose first row is a value, and whose second is NULL. */
  private <V extends FieldVector> void add(
      String declaration, Object inThrift, V vector, Consumer<V> setFirst) {
    setFirst.accept(vector);
    declarations.add(declaration);
    thriftCells.add(inThrift);
    vectors.add(vector);
  }

  private void addDecimal(String text) {
    DecimalVector vector = new DecimalVector("", allocator, 38, 10);
    add("x decimal(38,10)", text, vector, v -> v.setSafe(0, new BigDecimal(text)));
  }

  private void addInstant(String inNewYork, String instant) {
    if (kyuubi.timestampAsString) {
      addPrinted("t timestamp", inNewYork);
    } else {
      add("t timestamp", inNewYork, micros(instant), v -> {});
    }
  }

  /** The engine prints these itself, and NULL too. */
  private void addPrinted(String declaration, String text) {
    add(declaration, text, texts(text), v -> v.setSafe(1, "null".getBytes(UTF_8)));
  }

  private VarCharVector texts(String first) {
    VarCharVector vector = new VarCharVector("", allocator);
    vector.setSafe(0, first.getBytes(UTF_8));
    return vector;
  }

  private TimeStampMicroVector micros(String instant) {
    TimeStampMicroVector vector = new TimeStampMicroVector("", allocator);
    vector.setSafe(0, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.parse(instant)));
    return vector;
  }

  private List<byte[]> counting(int... sizes) throws IOException {
    List<byte[]> batches = new ArrayList<>();
    int last = 0;
    for (int size : sizes) {
      IntVector numbers = new IntVector("n", allocator);
      for (int row = 0; row < size; row++) {
        numbers.setSafe(row, ++last);
      }
      batches.add(batch(size, List.of(numbers)));
    }
    return batches;
  }
}
