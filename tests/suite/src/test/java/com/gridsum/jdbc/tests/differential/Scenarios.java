package com.gridsum.jdbc.tests.differential;

import static java.util.Arrays.asList;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;

/** The cases of the lifecycle in which one call shapes the answer of a later one. */
final class Scenarios {
  private static final String QUERY = "select id from three";

  private interface Script<T> {
    Object run(T target) throws Exception;
  }

  private interface Action<T> {
    void run(T target) throws Exception;
  }

  private final Probe probe;
  private final Connection connection;

  Scenarios(Probe probe, Connection connection) {
    this.probe = probe;
    this.connection = connection;
  }

  void run() {
    options();
    texts();
    errors();
    sessions();
    writes();
  }

  private void options() {
    statement("rows after setMaxRows", it -> it.setMaxRows(2), Scenarios::query);
    statement("rows after setFetchSize", it -> it.setFetchSize(1), Scenarios::query);
    statement("getFetchSize after setFetchSize", it -> it.setFetchSize(2), Statement::getFetchSize);
    statement("getMaxRows after setMaxRows", it -> it.setMaxRows(2), Statement::getMaxRows);
    statement(
        "getQueryTimeout after setQueryTimeout",
        it -> it.setQueryTimeout(60),
        Statement::getQueryTimeout);
    statement(
        "isClosed after closeOnCompletion",
        Statement::closeOnCompletion,
        it -> asList(query(it), it.isClosed()));
    probe.ask(
        "rows after beforeFirst",
        () -> {
          try (Statement statement =
              connection.createStatement(
                  ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
            ResultSet rows = statement.executeQuery(QUERY);
            rows.next();
            rows.beforeFirst();
            return Rendering.rows(rows);
          }
        });
  }

  private void texts() {
    for (String sql :
        List.of(
            QUERY + ";",
            "  " + QUERY + " -- why",
            "-- why\n" + QUERY,
            "/* why */ " + QUERY,
            "select ';', '{fn x}', '?'",
            "select {fn ucase('a')}",
            "select 1; select 2",
            "set my.key=a;b",
            "set my.key",
            "set hivevar:v=1",
            "show tables",
            "describe three",
            "show create table a_view",
            "")) {
      statement(
          "execute " + sql.replace('\n', ' '),
          it -> {},
          it -> it.execute(sql) ? Rendering.rows(it.getResultSet()) : it.getUpdateCount());
    }
    statement(
        "executeQuery of USE", it -> {}, it -> Rendering.rows(it.executeQuery("use swap_db")));
    statement("executeUpdate of a query", it -> {}, it -> it.executeUpdate(QUERY));
    statement("executeUpdate of SET", it -> {}, it -> it.executeUpdate("set my.key=1"));
    for (String sql : List.of("select '?', ?", "select \"?\", ?", "select /* ? */ ?", "select 1")) {
      probe.ask("one parameter in " + sql, () -> bind(sql, 1));
      probe.ask("two parameters in " + sql, () -> bind(sql, 2));
    }
  }

  private Object bind(String sql, int count) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int index = 1; index <= count; index++) {
        statement.setInt(index, index * 11);
      }
      return Rendering.rows(statement.executeQuery());
    }
  }

  /** Programs tell errors apart by these. */
  private void errors() {
    for (String sql : List.of("select * from missing", "selec 1", "use missing")) {
      failure(sql, () -> connection.createStatement().executeQuery(sql));
    }
    failure(
        "executeQuery of a command",
        () -> connection.createStatement().executeQuery("use swap_db"));
    failure("an unset parameter", () -> connection.prepareStatement("select ?").executeQuery());
    failure(
        "connecting to a closed port",
        () ->
            probe
                .driver()
                .connect("jdbc:hive2://" + probe.servers().get("closed"), new Properties()));
  }

  private void failure(String name, Callable<?> call) {
    try {
      call.call();
      probe.ask("SQLState of " + name, () -> "no error");
    } catch (SQLException e) {
      probe.ask("SQLState of " + name, e::getSQLState);
      probe.ask("error code of " + name, e::getErrorCode);
      probe.ask("exception class of " + name, () -> e.getClass().getSimpleName());
    } catch (Exception e) {
      probe.fail("SQLState of " + name, e);
    }
  }

  private void sessions() {
    session(
        "getAutoCommit after setAutoCommit(false)",
        it -> it.setAutoCommit(false),
        Connection::getAutoCommit);
    session(
        "getWarnings after setAutoCommit(false)",
        it -> it.setAutoCommit(false),
        Connection::getWarnings);
    session(
        "isReadOnly after setReadOnly(true)", it -> it.setReadOnly(true), Connection::isReadOnly);
    session(
        "getTransactionIsolation after setTransactionIsolation",
        it -> it.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE),
        Connection::getTransactionIsolation);
    session("getCatalog after setCatalog", it -> it.setCatalog("other"), Connection::getCatalog);
    session(
        "getClientInfo after setClientInfo",
        it -> it.setClientInfo("ApplicationName", "etl"),
        it -> asList(it.getClientInfo("ApplicationName"), it.getClientInfo()));
    for (String schema : List.of("swapxdb", "SWAPXDB", "`swapxdb`", " swapxdb ", "swapxdb -- x")) {
      session(
          "getSchema after setSchema('" + schema + "')",
          it -> it.setSchema(schema),
          Connection::getSchema);
    }
    probe.ask(
        "getFetchSize with one in the URL",
        () -> {
          try (Connection own =
                  probe.driver().connect(probe.url() + ";fetchSize=500", new Properties());
              Statement statement = own.createStatement()) {
            return asList(statement.getFetchSize(), statement.executeQuery(QUERY).getFetchSize());
          }
        });
    probe.ask(
        "getURL with a password",
        () -> {
          try (Connection own =
              probe.driver().connect(probe.url() + ";user=ann;password=secret", new Properties())) {
            return own.getMetaData().getURL();
          }
        });
  }

  private void writes() {
    String table = Warehouse.SCRATCH + ".counted";
    for (String sql :
        List.of(
            "create table " + table + " (id int) stored as textfile",
            "insert into " + table + " values (1), (2)",
            "drop table " + table)) {
      statement("executeUpdate of " + sql, it -> {}, it -> it.executeUpdate(sql));
    }
  }

  private static Object query(Statement statement) throws SQLException {
    return Rendering.rows(statement.executeQuery(QUERY));
  }

  private void statement(String name, Action<Statement> first, Script<Statement> then) {
    probe.ask(
        name,
        () -> {
          try (Statement statement = connection.createStatement()) {
            first.run(statement);
            return then.run(statement);
          }
        });
  }

  private void session(String name, Action<Connection> first, Script<Connection> then) {
    probe.ask(
        name,
        () -> {
          try (Connection own = probe.connect()) {
            first.run(own);
            return then.run(own);
          }
        });
  }
}
