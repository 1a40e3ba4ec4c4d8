package com.gridsum.jdbc.bind;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.bridge.Parameter;
import com.gridsum.jdbc.bridge.Streams;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;

/**
 * Every setter, in terms of one. It is an interface because the statement's superclass is fixed.
 */
public interface Setters extends PreparedStatement {
  void bind(int index, Parameter value) throws SQLException;

  @Override
  default void setNull(int index, int sqlType) throws SQLException {
    setObject(index, null);
  }

  @Override
  default void setNull(int index, int sqlType, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  default void setBoolean(int index, boolean value) throws SQLException {
    bind(index, Parameter.ofBoolean(value));
  }

  @Override
  default void setByte(int index, byte value) throws SQLException {
    bind(index, Parameter.ofInteger(value));
  }

  @Override
  default void setShort(int index, short value) throws SQLException {
    bind(index, Parameter.ofInteger(value));
  }

  @Override
  default void setInt(int index, int value) throws SQLException {
    bind(index, Parameter.ofInteger(value));
  }

  @Override
  default void setLong(int index, long value) throws SQLException {
    bind(index, Parameter.ofLong(value));
  }

  @Override
  default void setFloat(int index, float value) throws SQLException {
    bind(index, Parameter.ofFloat(value));
  }

  @Override
  default void setDouble(int index, double value) throws SQLException {
    bind(index, Parameter.ofDouble(value));
  }

  @Override
  default void setBigDecimal(int index, BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setString(int index, String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setNString(int index, String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBytes(int index, byte[] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setDate(int index, Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setTime(int index, Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setTimestamp(int index, Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setURL(int index, URL value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setArray(int index, Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBlob(int index, Blob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setClob(int index, Clob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setNClob(int index, NClob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBlob(int index, InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBinaryStream(int index, InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setClob(int index, Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setNClob(int index, Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setCharacterStream(int index, Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setNCharacterStream(int index, Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setDate(int index, Date value, Calendar calendar) throws SQLException {
    setObject(index, WallClocks.local(value, calendar));
  }

  @Override
  default void setTime(int index, Time value, Calendar calendar) throws SQLException {
    setObject(index, WallClocks.local(value, calendar));
  }

  @Override
  default void setTimestamp(int index, Timestamp value, Calendar calendar) throws SQLException {
    setObject(index, WallClocks.local(value, calendar));
  }

  @Override
  default void setBinaryStream(int index, InputStream value, int length) throws SQLException {
    setObject(index, Streams.bytes(value, length));
  }

  @Override
  default void setBinaryStream(int index, InputStream value, long length) throws SQLException {
    setObject(index, Streams.bytes(value, length));
  }

  @Override
  default void setBlob(int index, InputStream value, long length) throws SQLException {
    setObject(index, Streams.bytes(value, length));
  }

  @Override
  default void setCharacterStream(int index, Reader value, int length) throws SQLException {
    setObject(index, Streams.text(value, length));
  }

  @Override
  default void setCharacterStream(int index, Reader value, long length) throws SQLException {
    setObject(index, Streams.text(value, length));
  }

  @Override
  default void setNCharacterStream(int index, Reader value, long length) throws SQLException {
    setObject(index, Streams.text(value, length));
  }

  @Override
  default void setClob(int index, Reader value, long length) throws SQLException {
    setObject(index, Streams.text(value, length));
  }

  @Override
  default void setNClob(int index, Reader value, long length) throws SQLException {
    setObject(index, Streams.text(value, length));
  }

  @Override
  default void setAsciiStream(int index, InputStream value) throws SQLException {
    setAsciiStream(index, value, Streams.TO_THE_END);
  }

  @Override
  default void setAsciiStream(int index, InputStream value, int length) throws SQLException {
    setAsciiStream(index, value, (long) length);
  }

  @Override
  default void setAsciiStream(int index, InputStream value, long length) throws SQLException {
    setObject(index, Streams.bytes(value, length), Types.VARCHAR);
  }

  @Deprecated
  @Override
  default void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    setAsciiStream(index, value, length);
  }

  @Override
  default void setObject(int index, Object value) throws SQLException {
    bind(index, Values.of(value));
  }

  @Override
  default void setObject(int index, Object value, int type) throws SQLException {
    setObject(index, Targets.convert(value, type, null));
  }

  @Override
  default void setObject(int index, Object value, int type, int scaleOrLength) throws SQLException {
    setObject(index, Targets.convert(Streams.limited(value, scaleOrLength), type, scaleOrLength));
  }

  @Override
  default void setObject(int index, Object value, SQLType type) throws SQLException {
    setObject(index, value, Targets.numberOf(type));
  }

  @Override
  default void setObject(int index, Object value, SQLType type, int scaleOrLength)
      throws SQLException {
    setObject(index, value, Targets.numberOf(type), scaleOrLength);
  }

  @Override
  default void setSQLXML(int index, SQLXML value) throws SQLException {
    setObject(index, value == null ? null : value.getString());
  }

  @Override
  default void setRef(int index, Ref value) throws SQLException {
    throw Errors.unsupported("references");
  }

  @Override
  default void setRowId(int index, RowId value) throws SQLException {
    throw Errors.unsupported("row ids");
  }
}
