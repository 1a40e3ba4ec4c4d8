package org.apache.hive.jdbc;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.bind.Setters;
import com.gridsum.jdbc.bind.UntypedParameters;
import com.gridsum.jdbc.bridge.NativeStatement;
import com.gridsum.jdbc.bridge.Parameter;
import com.gridsum.jdbc.bridge.ParameterRows;
import com.gridsum.jdbc.result.Column;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;

/**
 * A statement with parameters. The forms of execute that take SQL run that SQL, as they do in
 * Apache's driver.
 */
public class HivePreparedStatement extends HiveStatement implements Setters {
  private final String sql;
  private final UntypedParameters parameters;
  private final Parameter[] values;
  private final ParameterRows rows = new ParameterRows();

  HivePreparedStatement(HiveConnection connection, String sql, int resultSetType)
      throws SQLException {
    super(connection, resultSetType);
    this.sql = sql == null ? "" : sql;
    parameters = new UntypedParameters(connection.core.parameterCount(sql));
    values = new Parameter[parameters.getParameterCount()];
  }

  @Override
  public void bind(int index, Parameter value) throws SQLException {
    values[parameters.index(index)] = value;
  }

  @Override
  public void clearParameters() throws SQLException {
    Arrays.fill(values, null);
  }

  @Override
  public boolean execute() throws SQLException {
    return finish(start(sql, values));
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(sql, values);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return updateResult(execute());
  }

  @Override
  public void addBatch() throws SQLException {
    checkOpen();
    rows.add(values);
  }

  @Override
  public void addBatch(String other) throws SQLException {
    throw Errors.badArgument("A prepared statement's batch takes parameters, not SQL");
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    rows.clear();
  }

  @Override
  NativeStatement startBatch() throws SQLException {
    return connection.core.executeBatch(sql, rows, options);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return parameters;
  }

  /** Null for a statement that may write, which is never run for this. */
  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    ResultSet current = getResultSet();
    if (current != null && !current.isClosed()) {
      return current.getMetaData();
    }
    NativeStatement description = connection.core.describe(sql, values, options);
    try {
      Column[] columns = description.outcome().columns;
      return columns == null ? null : new HiveResultSetMetaData(columns);
    } finally {
      description.stopAwaiting();
      description.close();
    }
  }
}
