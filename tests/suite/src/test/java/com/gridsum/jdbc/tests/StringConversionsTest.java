package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The core reads usual strings ahead. A blank before one leaves it to the getters' own rules. */
class StringConversionsTest {
  private static final List<Class<?>> TARGETS =
      List.of(
          Boolean.class,
          Byte.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigDecimal.class,
          BigInteger.class,
          Date.class,
          Time.class,
          Timestamp.class,
          LocalDateTime.class,
          Instant.class);

  private static final String EDGES =
      "7,0,-0,-0.0,0.00,007,.5,5.,-.5,.,-,,1e3,+1,NaN,true,1.0,128,中,9223372036854775807,9223372036854775808,-9223372036854775808,0.000000000000000001,"
          + "9007199254740993,1234-5,0000-03-01,1582-10-10,1969-12-31 23:59:59.999999999,2020-02-29,2021-02-29,2020-01-02 24:00:00,2020-01-02 03:04:05.,2020-01-02 03:04:05 UTC";

  private static List<String> texts() {
    List<String> texts = new ArrayList<>(List.of(EDGES.split(",", -1)));
    Random random = new Random(3);
    while (texts.size() < 3000) {
      texts.add(
          BigDecimal.valueOf(
                  random.nextLong() >> random.nextInt(64), random.nextInt(3) * random.nextInt(10))
              .toPlainString());
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(
              random.nextLong(-62_000_000_000L, 250_000_000_000L),
              random.nextInt(1_000_000_000),
              ZoneOffset.UTC);
      texts.add(time.toLocalDate().toString());
      texts.add(time.toString().replace('T', ' ').substring(0, random.nextInt(19, 24)));
    }
    return texts;
  }

  private static Object outcome(ResultSet row, int column, Class<?> target) {
    try {
      return row.getObject(column, target);
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }

  @Test
  void aStringThatWasReadAheadConvertsAsAnyOther() throws SQLException {
    List<String> texts = texts();
    Table table = Table.of("usual string", "blanked string");
    texts.forEach(text -> table.row(text, " " + text));
    try (ScriptedServer server =
            ScriptedServer.start(new HiveHandler().on("select texts", Answer.rows(table)));
        Connection connection = DriverManager.getConnection(server.url() + ";fetchSize=5000")) {
      ResultSet rows = connection.createStatement().executeQuery("select texts");
      for (String text : texts) {
        assertTrue(rows.next());
        assertEquals(text, rows.getString(1));
        assertArrayEquals(text.getBytes(StandardCharsets.UTF_8), rows.getBytes(1));
        for (Class<?> target : TARGETS) {
          assertEquals(outcome(rows, 2, target), outcome(rows, 1, target), text + " as " + target);
        }
      }
    }
  }
}
