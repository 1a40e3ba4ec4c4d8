package com.gridsum.jdbc.tests.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.UUID;

/** A setter with a value. Those of one family are mostly taken or refused in the same places. */
record Binding(String name, Family family, Setter setter) {
  enum Family {
    NULL,
    BOOLEAN,
    INTEGER,
    FRACTION,
    DATE,
    TIMESTAMP,
    DECIMAL_OBJECT,
    NUMERIC_TEXT,
    TEXT,
    BYTES
  }

  interface Setter {
    void set(PreparedStatement statement, int index) throws SQLException;
  }

  private static final Date DAY = Date.valueOf("2020-01-02");
  private static final Timestamp MOMENT = Timestamp.valueOf("2020-01-02 03:04:05");

  static List<Binding> all() {
    List<Binding> all = new ArrayList<>();
    all.add(new Binding("setNull", Family.NULL, (s, i) -> s.setNull(i, Types.VARCHAR)));
    all.add(new Binding("setObject(null)", Family.NULL, (s, i) -> s.setObject(i, null)));
    all.add(new Binding("setBoolean(true)", Family.BOOLEAN, (s, i) -> s.setBoolean(i, true)));
    all.add(object(Family.BOOLEAN, false));
    addNumbers(all);
    addTimes(all);
    addTexts(all);
    return all;
  }

  private static void addNumbers(List<Binding> all) {
    all.add(new Binding("setByte(7)", Family.INTEGER, (s, i) -> s.setByte(i, (byte) 7)));
    all.add(new Binding("setShort(7)", Family.INTEGER, (s, i) -> s.setShort(i, (short) 7)));
    for (int value : new int[] {2, -7, 20200102}) {
      all.add(new Binding("setInt(" + value + ")", Family.INTEGER, (s, i) -> s.setInt(i, value)));
    }
    for (long value : new long[] {7, 9007199254740992L}) {
      all.add(new Binding("setLong(" + value + ")", Family.INTEGER, (s, i) -> s.setLong(i, value)));
    }
    for (Object value : List.of((byte) 7, (short) 7, 7, 7L, BigInteger.valueOf(7))) {
      all.add(object(Family.INTEGER, value));
    }
    all.add(new Binding("setFloat(0.1)", Family.FRACTION, (s, i) -> s.setFloat(i, 0.1f)));
    for (double value : new double[] {0.1, 7, 1e10}) {
      all.add(
          new Binding(
              "setDouble(" + value + ")", Family.FRACTION, (s, i) -> s.setDouble(i, value)));
    }
    for (String text : List.of("0.10", "7", "9007199254740992", "1E+3")) {
      all.add(
          new Binding(
              "setBigDecimal(" + text + ")",
              Family.FRACTION,
              (s, i) -> s.setBigDecimal(i, new BigDecimal(text))));
    }
    for (Object value : List.of(0.1f, 0.1)) {
      all.add(object(Family.FRACTION, value));
    }
    all.add(object(Family.DECIMAL_OBJECT, new BigDecimal("0.10")));
    all.add(
        new Binding(
            "setObject(7, INTEGER)", Family.INTEGER, (s, i) -> s.setObject(i, 7, Types.INTEGER)));
  }

  private static void addTimes(List<Binding> all) {
    Calendar calendar = Calendar.getInstance();
    all.add(new Binding("setDate", Family.DATE, (s, i) -> s.setDate(i, DAY)));
    all.add(new Binding("setDate(Calendar)", Family.DATE, (s, i) -> s.setDate(i, DAY, calendar)));
    all.add(object(Family.DATE, DAY));
    all.add(object(Family.DATE, LocalDate.of(2020, 1, 2)));
    all.add(string(Family.DATE, "2020-01-02"));
    for (String text :
        List.of("2020-01-02 03:04:05", "2020-01-02 00:00:00", "2020-01-02 03:04:05.123456")) {
      all.add(
          new Binding(
              "setTimestamp(" + text + ")",
              Family.TIMESTAMP,
              (s, i) -> s.setTimestamp(i, Timestamp.valueOf(text))));
    }
    all.add(
        new Binding(
            "setTimestamp(Calendar)",
            Family.TIMESTAMP,
            (s, i) -> s.setTimestamp(i, MOMENT, calendar)));
    all.add(object(Family.TIMESTAMP, MOMENT));
    all.add(object(Family.TIMESTAMP, LocalDateTime.of(2020, 1, 2, 3, 4, 5)));
    all.add(string(Family.TIMESTAMP, "2020-01-02 03:04:05"));
    all.add(new Binding("setTime", Family.TEXT, (s, i) -> s.setTime(i, Time.valueOf("03:04:05"))));
  }

  private static void addTexts(List<Binding> all) {
    for (String text : List.of("7", "0.1")) {
      all.add(string(Family.NUMERIC_TEXT, text));
    }
    for (String text : List.of("abc", "", "it's", "北京", "a%", "a\\tb", "${system:user.timezone}")) {
      all.add(string(Family.TEXT, text));
    }
    for (Object value : List.of("abc", 'a', new UUID(1, 2))) {
      all.add(object(Family.TEXT, value));
    }
    all.add(new Binding("setNString", Family.TEXT, (s, i) -> s.setNString(i, "abc")));
    all.add(new Binding("setBytes", Family.BYTES, (s, i) -> s.setBytes(i, "abc".getBytes(UTF_8))));
    all.add(new Binding("setBinaryStream", Family.BYTES, (s, i) -> s.setBinaryStream(i, stream())));
    all.add(new Binding("setAsciiStream", Family.TEXT, (s, i) -> s.setAsciiStream(i, stream())));
    all.add(new Binding("setBlob", Family.BYTES, (s, i) -> s.setBlob(i, stream())));
    all.add(new Binding("setClob", Family.TEXT, (s, i) -> s.setClob(i, new StringReader("abc"))));
    all.add(
        new Binding(
            "setCharacterStream",
            Family.TEXT,
            (s, i) -> s.setCharacterStream(i, new StringReader("abc"), 3)));
  }

  private static InputStream stream() {
    return new ByteArrayInputStream("abc".getBytes(UTF_8));
  }

  private static Binding string(Family family, String value) {
    return new Binding("setString('" + value + "')", family, (s, i) -> s.setString(i, value));
  }

  private static Binding object(Family family, Object value) {
    String name = "setObject(" + value.getClass().getSimpleName() + " " + value + ")";
    return new Binding(name, family, (s, i) -> s.setObject(i, value));
  }
}
