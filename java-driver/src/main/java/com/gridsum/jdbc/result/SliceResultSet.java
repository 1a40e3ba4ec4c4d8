package com.gridsum.jdbc.result;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;

import com.gridsum.jdbc.Errors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;

/**
 * A result set over slices of rows. Each getter reads its own type in place, in a method small
 * enough to inline, and leaves other types to classes that load only when they are needed.
 */
public class SliceResultSet extends SliceCursor {
  private WallClock defaultClock;

  /**
   * Starts before the first row.
   *
   * @param statement null for a result that no statement made
   * @param rowWidth the number of cells in a row of a {@link Slice}
   * @param type forward-only or scroll-insensitive
   * @param maxFieldSize in bytes; 0 for no limit
   */
  public SliceResultSet(
      Statement statement,
      RowSource source,
      Column[] columns,
      int rowWidth,
      int type,
      int fetchSize,
      int maxFieldSize) {
    super(
        statement,
        source,
        columns,
        new Row(columns, source, rowWidth, maxFieldSize),
        type,
        fetchSize);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    if (readsNull(column)) {
      return false;
    }
    return Kind.isWhole(row.kind(column)) ? row.whole(column) != 0 : Numbers.toBoolean(row, column);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return (byte) whole(column, Byte.MIN_VALUE, Byte.MAX_VALUE, "byte");
  }

  @Override
  public short getShort(int column) throws SQLException {
    return (short) whole(column, Short.MIN_VALUE, Short.MAX_VALUE, "short");
  }

  @Override
  public int getInt(int column) throws SQLException {
    return (int) whole(column, Integer.MIN_VALUE, Integer.MAX_VALUE, "int");
  }

  @Override
  public long getLong(int column) throws SQLException {
    return whole(column, Long.MIN_VALUE, Long.MAX_VALUE, "long");
  }

  private long whole(int column, long min, long max, String target) throws SQLException {
    if (readsNull(column)) {
      return 0;
    }
    long value =
        Kind.isWhole(row.kind(column)) ? row.whole(column) : Numbers.toLong(row, column, target);
    if (value < min || value > max) {
      throw Numbers.wouldChange(row, column, target);
    }
    return value;
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return readsNull(column) ? 0 : Numbers.toFloat(row, column);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    if (readsNull(column)) {
      return 0;
    }
    return Kind.isReal(row.kind(column)) ? row.real(column) : Numbers.toDouble(row, column);
  }

  @Override
  public BigDecimal getBigDecimal(int column) throws SQLException {
    if (readsNull(column)) {
      return null;
    }
    return row.kind(column) == Kind.DECIMAL
        ? row.decimal(column)
        : Numbers.toDecimal(row, column, "BigDecimal");
  }

  @Deprecated
  @Override
  public BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : Numbers.round(value, scale);
  }

  @Override
  public String getString(int column) throws SQLException {
    if (readsNull(column)) {
      return null;
    }
    return Kind.isText(row.kind(column)) ? row.string(column) : print(column);
  }

  private String print(int column) {
    int kind = row.kind(column);
    if (Kind.isReal(kind)) {
      return Double.toString(row.real(column));
    }
    long value = row.whole(column);
    return kind == Kind.BOOLEAN ? Boolean.toString(value != 0) : Long.toString(value);
  }

  @Override
  public byte[] getBytes(int column) throws SQLException {
    if (readsNull(column)) {
      return null;
    }
    int kind = row.kind(column);
    if (kind != Kind.BINARY && kind != Kind.STRING && !Kind.isComplex(kind)) {
      throw row.noConversion(column, "bytes");
    }
    return row.binary(column);
  }

  @Override
  public Date getDate(int column) throws SQLException {
    if (readsNull(column)) {
      return null;
    }
    return row.kind(column) == Kind.DATE
        ? defaultClock().date(row.wallSeconds(column))
        : Times.toDate(row, column, defaultClock());
  }

  @Override
  public Date getDate(int column, Calendar calendar) throws SQLException {
    return readsNull(column) ? null : Times.toDate(row, column, clock(calendar));
  }

  @Override
  public Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public Time getTime(int column, Calendar calendar) throws SQLException {
    return readsNull(column) ? null : Times.toTime(row, column, clock(calendar));
  }

  @Override
  public Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public Timestamp getTimestamp(int column, Calendar calendar) throws SQLException {
    if (readsNull(column)) {
      return null;
    }
    return row.kind(column) == Kind.TIMESTAMP
        ? clock(calendar).timestamp(row.wallSeconds(column), row.nanos(column))
        : Times.toTimestamp(row, column, clock(calendar));
  }

  /**
   * Only a calendar's zone counts: its system may be Buddhist, which the server's years are not.
   */
  private WallClock clock(Calendar calendar) {
    return calendar == null ? defaultClock() : WallClock.of(calendar.getTimeZone());
  }

  /** Looked up once for each result, since asking for the JVM's zone copies it. */
  private WallClock defaultClock() {
    if (defaultClock == null) {
      defaultClock = WallClock.ofDefaultZone();
    }
    return defaultClock;
  }

  @Override
  public Object getObject(int column) throws SQLException {
    if (readsNull(column)) {
      return null;
    }
    switch (row.kind(column)) {
      case Kind.BOOLEAN:
        return row.whole(column) != 0;
      case Kind.TINYINT:
        return (byte) row.whole(column);
      case Kind.SMALLINT:
        return (short) row.whole(column);
      case Kind.INT:
        return (int) row.whole(column);
      case Kind.BIGINT:
        return row.whole(column);
      case Kind.FLOAT: // A Double, as programs written for Apache's driver expect.
      case Kind.DOUBLE:
        return row.real(column);
      case Kind.DECIMAL:
        return row.decimal(column);
      case Kind.BINARY:
        return row.binary(column);
      case Kind.DATE:
        return getDate(column);
      case Kind.TIMESTAMP:
        return getTimestamp(column);
      default:
        return row.string(column);
    }
  }

  @Override
  public Object getObject(int column, Map<String, Class<?>> typeMap) throws SQLException {
    // A type map applies only to named user types, which these servers do not have.
    return getObject(column);
  }

  @Override
  public <T> T getObject(int column, Class<T> type) throws SQLException {
    if (type == null) {
      throw Errors.badArgument("The class to read a column as cannot be null");
    }
    return readsNull(column) ? null : ByClass.read(this, column, type);
  }

  @Override
  public Array getArray(int column) throws SQLException {
    return readsNull(column) ? null : new ListArray(complex(column, Kind.ARRAY), source.parser());
  }

  ComplexValue complex(int column, int wantedKind) throws SQLException {
    return ComplexValue.read(row, column, wantedKind);
  }

  @Override
  public URL getURL(int column) throws SQLException {
    return readsNull(column) ? null : Identifiers.toUrl(row, column);
  }

  @Override
  public String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public Reader getCharacterStream(int column) throws SQLException {
    return readsNull(column) ? null : new StringReader(getString(column));
  }

  @Override
  public Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public InputStream getBinaryStream(int column) throws SQLException {
    return readsNull(column) ? null : new ByteArrayInputStream(getBytes(column));
  }

  @Override
  public InputStream getAsciiStream(int column) throws SQLException {
    return readsNull(column)
        ? null
        : new ByteArrayInputStream(getString(column).getBytes(US_ASCII));
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    return readsNull(column)
        ? null
        : new ByteArrayInputStream(getString(column).getBytes(UTF_16BE));
  }

  @Override
  public Blob getBlob(int column) throws SQLException {
    return readsNull(column) ? null : new BytesLob(getBytes(column));
  }

  @Override
  public Clob getClob(int column) throws SQLException {
    return getNClob(column);
  }

  @Override
  public NClob getNClob(int column) throws SQLException {
    return readsNull(column) ? null : new TextLob(getString(column));
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw Errors.unsupported("REF values");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw Errors.unsupported("ROWID values");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw Errors.unsupported("XML values");
  }
}
