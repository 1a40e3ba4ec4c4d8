package com.gridsum.jdbc.tests.differential;

import static java.util.Arrays.asList;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each public method of a driver, connection, statement and result, at each stage of its life. */
final class LifecycleMatrix {
  private static final String QUERY = "select id from three";
  private static final String EMPTY = QUERY + " where id < 0";
  private static final String COMMAND = "use " + Warehouse.DATABASE;
  private static final String BAD = "select * from missing";

  /** These give ids, which differ from run to run. */
  private static final List<String> VARYING = List.of("getQueryId", "getYarnATSGuid");

  private interface Step<T> {
    void apply(T target) throws Exception;
  }

  private final Probe probe;
  private final List<AutoCloseable> opened = new ArrayList<>();
  private Connection connection;

  LifecycleMatrix(Probe probe) {
    this.probe = probe;
  }

  void run() throws Exception {
    connection = probe.connect();
    stage("driver", Driver.class, probe::driver);
    connections();
    statements();
    results();
    new Scenarios(probe, connection).run();
    connection.close();
    if (!probe.isSpark()) {
      members();
    }
  }

  private void connections() throws Exception {
    stage("open connection", Connection.class, () -> closedLater(probe.connect()));
    Connection closed = probe.connect();
    closed.close();
    stage("closed connection", Connection.class, () -> closed);
  }

  private void statements() throws Exception {
    statement("new statement", statement -> {});
    statement("statement after a query", statement -> statement.execute(QUERY));
    statement("statement after its rows", it -> Rendering.rows(it.executeQuery(QUERY)));
    statement("statement after a command", statement -> statement.execute(COMMAND));
    statement("statement after a failure", LifecycleMatrix::failOnce);
    statement(
        "statement after getMoreResults",
        statement -> {
          statement.execute(QUERY);
          statement.getMoreResults();
        });
    statement(
        "cancelled statement",
        statement -> {
          // Only once the rows have come is it certain what the cancel finds.
          skipRows(statement.executeQuery(QUERY));
          statement.cancel();
        });
    statement(
        "closed statement",
        statement -> {
          statement.execute(QUERY);
          statement.close();
        });
    Connection closed = probe.connect();
    List<Statement> orphans = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      orphans.add(closed.createStatement());
    }
    closed.close();
    stage("statement of a closed connection", Statement.class, () -> orphans.remove(0));
    stage("new prepared statement", PreparedStatement.class, this::prepared);
    stage(
        "closed prepared statement",
        PreparedStatement.class,
        () -> after(prepared(), Statement::close));
  }

  private PreparedStatement prepared() throws SQLException {
    PreparedStatement statement = closedLater(connection.prepareStatement(QUERY + " where id = ?"));
    statement.setInt(1, 2);
    return statement;
  }

  private static void failOnce(Statement statement) {
    try {
      statement.execute(BAD);
    } catch (SQLException expected) {
      return;
    }
    throw new AssertionError(BAD + " succeeded");
  }

  private void statement(String name, Step<Statement> step) throws Exception {
    stage(name, Statement.class, () -> after(closedLater(connection.createStatement()), step));
  }

  private void results() throws Exception {
    int forward = ResultSet.TYPE_FORWARD_ONLY;
    result("new result", forward, QUERY, rows -> {});
    result("empty result", forward, EMPTY, rows -> {});
    result("result on a row", forward, QUERY, ResultSet::next);
    result("result past its end", forward, QUERY, LifecycleMatrix::skipRows);
    result("scrollable result on a row", ResultSet.TYPE_SCROLL_INSENSITIVE, QUERY, ResultSet::next);
    result("closed result", forward, QUERY, rows -> after(rows, ResultSet::next).close());
    result(
        "result of a closed statement",
        forward,
        QUERY,
        rows -> after(rows, ResultSet::next).getStatement().close());
    result(
        "result after getMoreResults",
        forward,
        QUERY,
        rows -> after(rows, ResultSet::next).getStatement().getMoreResults());
    stage("listing", ResultSet.class, () -> closedLater(connection.getMetaData().getTableTypes()));
  }

  private static void skipRows(ResultSet rows) throws SQLException {
    while (rows.next()) {
      rows.getInt(1);
    }
  }

  private void result(String name, int type, String sql, Step<ResultSet> step) throws Exception {
    stage(
        name,
        ResultSet.class,
        () -> {
          Statement owner =
              closedLater(connection.createStatement(type, ResultSet.CONCUR_READ_ONLY));
          return after(owner.executeQuery(sql), step);
        });
  }

  private static <T> T after(T target, Step<? super T> step) throws Exception {
    step.apply(target);
    return target;
  }

  private <T extends AutoCloseable> T closedLater(T resource) {
    opened.add(resource);
    return resource;
  }

  /** An object serves until a call may have changed it. */
  private <T> void stage(String stage, Class<T> api, Callable<T> create) throws Exception {
    Object target = create.call();
    // Beyond JDBC, only Apache's classes have the same names as ours.
    Class<?> type = probe.isSpark() ? api : target.getClass();
    boolean changed = false;
    for (Call call : Call.of(type, this::arguments)) {
      String name = (call + " on " + stage).replace(probe.url(), "<url>");
      if (!probe.wants(name)) {
        continue;
      }
      if (changed) {
        closeOpened();
        target = create.call();
        changed = false;
      }
      try {
        probe.answer(name, comparable(call, call.on(target)));
        changed = !call.name().matches("(get|is|has|was|create|prepare|unwrap).*(?<!MoreResults)");
      } catch (Exception e) {
        probe.fail(name, e);
        changed =
            (api == Connection.class || call.name().startsWith("execute")) && !isUnsupported(e);
        if (String.valueOf(e.getCause()).contains(".thrift.")) {
          // Kyuubi's driver can send half a message, after which its socket is of no use.
          opened.clear();
          connection = probe.connect();
          changed = true;
        }
      }
    }
    closeOpened();
  }

  private static boolean isUnsupported(Exception e) {
    return e instanceof SQLFeatureNotSupportedException
        || e instanceof UnsupportedOperationException;
  }

  private static Object comparable(Call call, Object value) {
    if (VARYING.contains(call.name())) {
      return value == null ? null : "an id";
    } else if (call.name().equals("getQueryLog")) {
      return value instanceof List ? "lines" : value;
    } else if (call.name().equals("getPropertyInfo")) {
      return Stream.of((DriverPropertyInfo[]) value).limit(3).map(key -> key.name).toList();
    }
    // Apache's own objects print their addresses.
    return value != null && call.method().getReturnType().getName().startsWith("org.apache.")
        ? call.method().getReturnType().getSimpleName()
        : value;
  }

  private void closeOpened() throws Exception {
    for (AutoCloseable resource : opened) {
      try {
        resource.close();
      } catch (SQLException broken) {
        // Spark drops the socket at some calls of Kyuubi's driver. Closing is a case of its own.
      }
    }
    opened.clear();
  }

  /** Setters of parameters and getters of cells have matrices of their own. */
  private List<List<?>> arguments(Method method) {
    Executor executor = Runnable::run;
    return switch (Call.signature(method)) {
      case "acceptsURL(String)" -> each(probe.url(), "jdbc:hive://h", "jdbc:mysql://h");
      case "getPropertyInfo(String, Properties)" -> List.of(asList(probe.url(), new Properties()));
      case "execute(String)", "executeQuery(String)", "executeAsync(String)" -> each(QUERY);
      case "executeUpdate(String)", "executeLargeUpdate(String)", "addBatch(String)" ->
          each(COMMAND);
      case "execute(String, int)", "executeUpdate(String, int)", "prepareStatement(String, int)" ->
          List.of(asList(COMMAND, Statement.RETURN_GENERATED_KEYS));
      case "prepareStatement(String)", "prepareCall(String)", "nativeSQL(String)" -> each(QUERY);
      case "prepareStatement(String, int[])" -> List.of(asList(QUERY, new int[] {1}));
      case "prepareStatement(String, String[])" -> List.of(asList(QUERY, new String[] {"id"}));
      case "prepareStatement(String, int, int)" ->
          List.of(asList(QUERY, 1003, 1007), asList(QUERY, 1005, 1008), asList(QUERY, 0, 0));
      case "prepareStatement(String, int, int, int)" -> List.of(asList(QUERY, 1003, 1007, 1));
      case "createStatement(int, int)" ->
          List.of(asList(1003, 1007), asList(1004, 1007), asList(1005, 1008), asList(1000, 1007));
      case "createStatement(int, int, int)" -> List.of(asList(1003, 1007, 1));
      case "setAutoCommit(boolean)",
          "setReadOnly(boolean)",
          "setPoolable(boolean)",
          "setEscapeProcessing(boolean)" ->
          each(true, false);
      case "setFetchSize(int)" -> each(0, 2, Integer.MIN_VALUE);
      case "setMaxRows(int)", "setQueryTimeout(int)", "setMaxFieldSize(int)" -> each(2, -1);
      case "setLargeMaxRows(long)" -> each(2L);
      case "setFetchDirection(int)" -> each(ResultSet.FETCH_FORWARD, ResultSet.FETCH_REVERSE);
      case "setTransactionIsolation(int)" -> each(Connection.TRANSACTION_REPEATABLE_READ, -1);
      case "setHoldability(int)", "getMoreResults(int)", "absolute(int)", "relative(int)" ->
          each(1);
      case "isValid(int)" -> each(0, 30);
      case "setSchema(String)" -> each("default");
      case "setCatalog(String)" -> each("", "spark_catalog", null);
      case "setClientInfo(String, String)" -> List.of(asList("ApplicationName", "etl"));
      case "setClientInfo(Properties)" -> each(new Properties());
      case "getClientInfo(String)" -> each("ApplicationName");
      case "setTypeMap(Map)" -> each(Map.of());
      case "setNetworkTimeout(Executor, int)" -> List.of(asList(executor, 60_000));
      case "abort(Executor)" -> each(executor);
      case "setCursorName(String)", "enquoteLiteral(String)" -> each("name", "it's");
      case "enquoteIdentifier(String, boolean)" -> List.of(asList("id", false), asList("id", true));
      case "getQueryLog(boolean, int)" -> List.of(asList(false, 10));
      case "unwrap(Class)", "isWrapperFor(Class)" -> each(AutoCloseable.class, String.class);
      case "getInt(int)", "getString(int)" -> each(1);
      case "findColumn(String)", "getObject(String)" -> each("id");
      case "setInt(int, int)" -> List.of(asList(1, 1), asList(2, 1), asList(0, 1));
      default -> method.getParameterCount() == 0 ? List.of(List.of()) : List.of();
    };
  }

  private static List<List<?>> each(Object... values) {
    return Stream.of(values).map(value -> asList(value)).collect(Collectors.toList());
  }

  /** What a program that was compiled against Apache's jar links to. */
  private void members() {
    for (String name :
        List.of(
            "HiveDriver",
            "HiveDataSource",
            "HiveConnection",
            "HiveStatement",
            "HivePreparedStatement",
            "HiveCallableStatement",
            "HiveBaseResultSet",
            "HiveQueryResultSet",
            "HiveResultSetMetaData",
            "HiveDatabaseMetaData",
            "ClosedOrCancelledStatementException",
            "JdbcUriParseException",
            "Utils")) {
      probe.ask("class " + name, () -> members(Class.forName("org.apache.hive.jdbc." + name)));
    }
  }

  private boolean members(Class<?> type) throws Exception {
    if (!type.getSimpleName().matches("Utils|HiveCallableStatement|HiveBaseResultSet")) {
      for (String signature :
          Stream.of(type.getMethods()).map(Call::signature).distinct().toList()) {
        probe.answer("method " + type.getSimpleName() + "." + signature, "present");
      }
    }
    return Modifier.isPublic(type.getModifiers());
  }
}
