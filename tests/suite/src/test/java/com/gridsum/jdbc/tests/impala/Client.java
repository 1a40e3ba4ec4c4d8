package com.gridsum.jdbc.tests.impala;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.gridsum.jdbc.tests.Checks;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A connection that runs its SQL through one door, with one statement open at a time. */
final class Client implements AutoCloseable {
  final Connection connection;
  private final EntryPoint entryPoint;
  private Statement statement;
  private String sql;

  Client(EntryPoint entryPoint, String url, Properties properties) throws SQLException {
    this.entryPoint = entryPoint;
    connection = entryPoint.connect(url, properties);
  }

  /** The statement that {@link #execute()} will run. */
  Statement prepare(String text) throws SQLException {
    if (statement != null) {
      statement.close();
    }
    sql = text;
    statement = entryPoint.statementFor(connection, text);
    return statement;
  }

  boolean execute() throws SQLException {
    return statement instanceof PreparedStatement prepared
        ? prepared.execute()
        : statement.execute(sql);
  }

  void run(String... statements) throws SQLException {
    for (String text : statements) {
      prepare(text);
      execute();
    }
  }

  int update(String text) throws SQLException {
    return prepare(text) instanceof PreparedStatement prepared
        ? prepared.executeUpdate()
        : statement.executeUpdate(text);
  }

  ResultSet query(String text) throws SQLException {
    return prepare(text) instanceof PreparedStatement prepared
        ? prepared.executeQuery()
        : statement.executeQuery(text);
  }

  List<String> column(String text) throws SQLException {
    return Checks.column(query(text));
  }

  SQLException failure(String text) {
    return assertThrows(SQLException.class, () -> column(text));
  }

  /** Those of the last statement. */
  List<String> warnings() throws SQLException {
    List<String> texts = new ArrayList<>();
    for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
      texts.add(each.getMessage());
    }
    return texts;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
