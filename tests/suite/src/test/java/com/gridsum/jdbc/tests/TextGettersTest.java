package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Replies;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.junit.jupiter.api.Test;

class TextGettersTest extends ResultTestBase {
  @Test
  @SuppressWarnings("deprecation")
  void textAndBytesArriveExactly() throws Exception {
    try (ResultSet row = select("decode(unhex('C3A900F09F9880'), 'UTF-8'), unhex('00FF80')")) {
      assertEquals("é\0😀", row.getString(1));
      assertArrayEquals(new byte[] {'?', 0, '?'}, row.getAsciiStream(1).readAllBytes());
      assertArrayEquals(new byte[] {0, (byte) 0xE9}, row.getUnicodeStream(1).readNBytes(2));
      row.getBytes(2)[0] = 1;
      assertArrayEquals(new byte[] {0, -1, -128}, row.getBytes(2));
    }
  }

  /** Such a column holds ASCII, decoded text and undecodable bytes side by side. */
  @Test
  void everyKindOfTextInOneColumnReadsAsJavaDecodesIt() throws SQLException {
    List<String> pieces =
        List.of("61", "20", "00", "c3a9", "e4b8ad", "f09f9880", "efbbbf", "efbfbf");
    List<String> broken = List.of("80", "c3", "e4b8", "eda080", "c080", "f4908080", "ff");
    Random random = new Random(11);
    List<byte[]> cells = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      StringBuilder hex =
          new StringBuilder(row % 7 == 0 ? broken.get(row / 7 % broken.size()) : "");
      int length = row == 1500 ? 200_000 : random.nextInt(row % 2 == 0 ? 4 : 300);
      random
          .ints(length, 0, row % 3 == 0 ? 3 : pieces.size())
          .forEach(i -> hex.append(pieces.get(i)));
      cells.add(HexFormat.of().parseHex(hex));
    }
    Table table = Table.of("body binary");
    cells.forEach(cell -> table.row((Object) cell));
    HiveHandler bytesAsStrings =
        new HiveHandler() {
          @Override
          public TGetResultSetMetadataResp getResultSetMetadata(TGetResultSetMetadataReq request) {
            return Replies.metadata(Table.of("body string").schema());
          }
        }.on("select body", Answer.rows(table));
    try (ScriptedServer server = ScriptedServer.start(bytesAsStrings);
        Connection scripted = DriverManager.getConnection(server.url())) {
      ResultSet rows = scripted.createStatement().executeQuery("select body");
      for (byte[] cell : cells) {
        assertTrue(rows.next());
        assertEquals(new String(cell, StandardCharsets.UTF_8), rows.getString(1));
        assertArrayEquals(cell, rows.getBytes(1));
      }
    }
  }

  @Test
  void labelsIgnoreCaseLetterByLetter() throws SQLException {
    try (ResultSet row = select("1 as `straße`, 2 as `strasse`, 3 as `é`")) {
      assertEquals(
          List.of(1, 2, 3), List.of(row.getInt("STRAßE"), row.getInt("STRASSE"), row.getInt("É")));
    }
  }

  @Test
  void theMaximumFieldSizeCutsOnlyStringsAndBinaryAndNoCharacterInHalf() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxFieldSize(4);
      ResultSet row =
          statement.executeQuery(
              "SELECT 'a中文', unhex('8080808080'), DATE '2020-01-02', '123456', 'ab中'");
      assertTrue(row.next());
      assertEquals("a中", row.getString(1));
      assertEquals(4, row.getBytes(2).length);
      assertEquals("2020-01-02", row.getString(3));
      assertEquals(123456, row.getInt(4));
      assertEquals("ab", row.getObject(5));
    }
  }

  @Test
  void largeObjectsOutliveTheirResultUntilFreed() throws Exception {
    Clob clob;
    Blob blob;
    try (ResultSet row = select("'banana', unhex('00FF00FF')")) {
      clob = row.getClob(1);
      blob = row.getBlob(2);
    }
    assertEquals("nana", clob.getSubString(3, 100));
    assertEquals(4, clob.position("an", 3));
    assertEquals(-1, clob.position("an", 100));
    assertEquals(1, clob.position(clob, 1));
    assertEquals('n', clob.getCharacterStream(3, 1).read());
    assertEquals(4, blob.position(new byte[] {-1}, 3));
    assertArrayEquals(new byte[] {-1, 0}, blob.getBinaryStream(2, 2).readAllBytes());
    assertFails("HY024", () -> blob.getBinaryStream(2, 4));
    assertFails("HY024", () -> clob.getSubString(0, 1));
    clob.truncate(0);
    assertEquals(0, clob.length());
    clob.free();
    assertFails("HY010", clob::length);
  }

  @Test
  void stringsConvertToIdentifiers() throws SQLException {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    try (ResultSet row = select("'" + uuid + "', 'file:/a', '1-2-3-4-5'")) {
      assertEquals(UUID.fromString(uuid), row.getObject(1, UUID.class));
      assertEquals("/a", row.getURL(2).getPath());
      assertFails(BAD_TEXT, () -> row.getObject(3, UUID.class));
      assertFails(NO_CONVERSION, () -> row.getObject(1, Thread.class));
    }
  }
}
