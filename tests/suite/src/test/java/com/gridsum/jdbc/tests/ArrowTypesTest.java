package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.ArrowRows.reader;
import static com.gridsum.jdbc.tests.ArrowRows.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** What a real Hive's types become in Arrow. */
class ArrowTypesTest {
  /** An expression, its Arrow type and its value. */
  private static final List<String[]> TYPES =
      """
      true | Bool | true
      -7Y | Int(8, true) | -7
      -7S | Int(16, true) | -7
      -7 | Int(32, true) | -7
      -7L | Int(64, true) | -7
      cast(0.1 as float) | FloatingPoint(SINGLE) | 0.1
      cast('NaN' as double) | FloatingPoint(DOUBLE) | NaN
      cast(-1.5 as decimal(38,10)) | Decimal(38, 10, 128) | -1.5000000000
      '北京' | Utf8 | 北京
      cast('a' as varchar(3)) | Utf8 | a
      cast('abc' as char(3)) | Utf8 | abc
      unhex('00ff') | Binary | 00ff
      date '0001-01-01' | Date(DAY) | -719162
      timestamp '9999-12-31 23:59:59.999999' | Timestamp(MICROSECOND, null) | 9999-12-31T23:59:59.999999
      cast('1970-01-01 09:00:01 Asia/Tokyo' as timestamp with local time zone) | Timestamp(MICROSECOND, UTC) | 1000000
      interval '-1-2' year to month | Interval(MONTH_DAY_NANO) | P-14M PT0S
      interval '1 02:03:04.5' day to second | Duration(MICROSECOND) | PT26H3M4.5S
      array(1, 2) | Utf8 | [1,2]
      map(1, 'x') | Utf8 | {1:"x"}
      named_struct('a', 1) | Utf8 | {"a":1}
      cast(null as date) | Date(DAY) | null
      null | Null | null
      """
          .lines()
          .map(line -> line.split(" \\| ", -1))
          .toList();

  private static final String NANOS = "select timestamp '2020-01-02 03:04:05.123456789' t";

  @Test
  void eachTypeKeepsItsValue() throws Exception {
    String sql =
        TYPES.stream().map(type -> type[0]).collect(Collectors.joining(", ", "select ", ""));
    try (Connection connection = Checks.connect(HiveServer.shared().url());
        BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = reader(connection.createStatement().executeQuery(sql), allocator)) {
      List<Field> fields = reader.getVectorSchemaRoot().getSchema().getFields();
      List<String> values = texts(reader).get(0);
      List<String> found = new ArrayList<>();
      for (int at = 0; at < fields.size(); at++) {
        found.add(fields.get(at).getType() + " | " + values.get(at));
      }
      assertEquals(TYPES.stream().map(type -> type[1] + " | " + type[2]).toList(), found);
    }
  }

  @Test
  void nanosecondsNeedTheirKey() throws Exception {
    String refusal = assertThrows(IOException.class, () -> read("", NANOS)).getMessage();
    assertTrue(refusal.contains("'t'") && refusal.contains("arrowTimestampUnit=nano"), refusal);
    assertEquals(
        List.of(List.of("2020-01-02T03:04:05.123456789")),
        read(";arrowTimestampUnit=nanoseconds", NANOS));
  }

  @Test
  void aListingCanBeExportedToo() throws Exception {
    try (Connection connection = Checks.connect(HiveServer.shared().url());
        ResultSet schemas = connection.getMetaData().getSchemas(null, "default");
        BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = reader(schemas, allocator)) {
      assertEquals("default", texts(reader).get(0).get(0));
    }
  }

  private static List<List<String>> read(String keys, String sql) throws SQLException, IOException {
    try (Connection connection = Checks.connect(HiveServer.shared().url() + keys);
        BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = reader(connection.createStatement().executeQuery(sql), allocator)) {
      return texts(reader);
    }
  }
}
