package com.gridsum.jdbc.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a real server cannot be made to do on demand: slice edges, bad text and ill-timed closes.
 */
class SliceResultSetTest {
  private static final String LABEL = "rownumber";
  private static final int WIDTH = 5;

  /** Rows that hold their own number, three to a slice. */
  private static class Counting implements RowSource {
    private final int count;
    private int sent;

    Counting(int count) {
      this.count = count;
    }

    @Override
    public boolean advance(Slice into) throws SQLException {
      into.rows = Math.min(3, count - sent);
      into.cells = new long[into.rows * WIDTH];
      for (int i = 0; i < into.rows; i++) {
        into.cells[i * WIDTH] = ++sent;
      }
      return into.rows > 0;
    }

    @Override
    public boolean hasMore() {
      return sent < count;
    }

    @Override
    public void rewind() {
      sent = 0;
    }

    @Override
    public void setFetchSize(int rows) {}

    @Override
    public CellParser parser() {
      throw new AssertionError("No cell is parsed");
    }

    @Override
    public void closeRows() {}
  }

  private static ResultSet over(RowSource source, int kind) {
    Column[] columns = {new Column(LABEL, LABEL, null, kind, "any", Types.OTHER, 0, 0, 0, 2)};
    return new SliceResultSet(
        null, source, columns, WIDTH, ResultSet.TYPE_SCROLL_INSENSITIVE, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 7, 9})
  void anyWalkEndsWhereJdbcSaysItDoes(int count) throws SQLException {
    ResultSet rows = over(new Counting(count), Kind.INT);
    Random random = new Random(count);
    int at = 0;
    for (int step = 0; step < 5000; step++) {
      int n = random.nextInt(-11, 12);
      boolean found = false;
      switch (random.nextInt(8)) {
        case 0 -> {
          found = rows.next();
          at++;
        }
        case 1 -> {
          found = rows.previous();
          at--;
        }
        case 2 -> {
          found = rows.relative(n);
          at += n;
        }
        case 3 -> {
          found = rows.absolute(n);
          at = n < 0 ? count + 1 + n : n;
        }
        case 4 -> {
          found = rows.first();
          at = 1;
        }
        case 5 -> {
          found = rows.last();
          at = count;
        }
        case 6 -> {
          rows.beforeFirst();
          at = 0;
        }
        default -> {
          rows.afterLast();
          at = count + 1;
        }
      }
      at = Math.max(0, Math.min(at, count + 1));
      assertEquals(at >= 1 && at <= count, found);
      assertEquals(found ? at : 0, rows.getRow());
      assertEquals(count > 0 && at == 0, rows.isBeforeFirst());
      assertEquals(count > 0 && at > count, rows.isAfterLast());
      assertEquals(found && at == 1, rows.isFirst());
      assertEquals(found && at == count, rows.isLast());
      if (found) {
        assertEquals(at, rows.getInt(1));
      }
    }
  }

  @Test
  void aCloseDuringAFetchIsNotTheEndOfTheRows() {
    ResultSet[] rows = new ResultSet[1];
    RowSource closing =
        new Counting(0) {
          @Override
          public boolean advance(Slice into) throws SQLException {
            rows[0].close();
            return false;
          }
        };
    rows[0] = over(closing, Kind.INT);
    assertEquals("HY010", assertThrows(SQLException.class, rows[0]::next).getSQLState());
  }

  @ParameterizedTest
  @ValueSource(ints = {Kind.DECIMAL, Kind.DATE, Kind.TIMESTAMP})
  void unreadableTextFailsTypedGettersOnly(int kind) throws SQLException {
    RowSource garbled =
        new Counting(1) {
          @Override
          public boolean advance(Slice into) {
            into.bytes = "??".getBytes(UTF_8);
            into.cells = new long[] {2, 0, Row.UNREADABLE, -1, Row.UNREADABLE};
            into.rows = 1;
            return true;
          }
        };
    ResultSet row = over(garbled, kind);
    assertTrue(row.next());
    assertEquals("??", row.getString(1));
    assertThrows(SQLDataException.class, () -> row.getObject(1));
  }

  @Test
  void moreSpellingsThanTheLabelTableHoldsAreAllFound() throws SQLException {
    ResultSet rows = over(new Counting(0), Kind.INT);
    for (int capitals = 0; capitals < 1 << LABEL.length(); capitals++) {
      char[] spelling = LABEL.toCharArray();
      for (int i = 0; i < spelling.length; i++) {
        if (((capitals >> i) & 1) != 0) {
          spelling[i] = Character.toUpperCase(spelling[i]);
        }
      }
      assertEquals(1, rows.findColumn(new String(spelling)));
    }
  }
}
