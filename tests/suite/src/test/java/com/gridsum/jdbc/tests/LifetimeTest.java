package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Closed, stale and abandoned objects. */
class LifetimeTest {
  private final HiveHandler handler =
      new HiveHandler().on("select n", Answer.rows(Table.counting(20_000)));
  private final ScriptedServer server = ScriptedServer.start(handler);

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void everythingFailsCleanlyOnceItsConnectionIsClosed() throws SQLException {
    Connection connection = connect(server.url());
    Statement statement = connection.createStatement();
    ResultSet rows = statement.executeQuery("select n");
    assertTrue(rows.next());
    connection.close();

    assertEquals(0, handler.openOperations() + handler.openSessions());
    assertTrue(statement.isClosed() && rows.isClosed());
    assertFailure(Checks.CONNECTION_CLOSED, connection::createStatement);
    assertFailure(Checks.CLOSED, () -> statement.execute("select 1"));
    assertFailure(Checks.CLOSED, () -> rows.getInt(1));
    assertFalse(connection.isValid(0));
    rows.close();
    statement.close();
    connection.close();
    connection.abort(Runnable::run);
  }

  private static Object callNative(String name, Object... arguments) throws Throwable {
    Method method =
        Stream.of(Class.forName("com.gridsum.jdbc.bridge.Native").getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(name))
            .findAny()
            .orElseThrow();
    method.setAccessible(true);
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  @Test
  void aStaleOrInventedHandleIsAnErrorEvenWhenItsSlotIsReused() throws Throwable {
    connect(server.url()).close();
    String url = server.url();
    char[] request = ("\0" + (char) url.length() + url + "\0\0").toCharArray();
    var make = Class.forName("com.gridsum.jdbc.bridge.HostCallbacks").getDeclaredConstructor();
    make.setAccessible(true);
    Object host = make.newInstance();
    long stale = (long) callNative("create", request, host);
    callNative("release", stale);
    long live = (long) callNative("create", request, host);

    for (long handle : new long[] {stale, 0, -1, Long.MAX_VALUE}) {
      assertFailure(Checks.CONNECTION_CLOSED, () -> callNative("autoCommit", handle));
      assertFailure(Checks.CLOSED, () -> callNative("nextSlice", handle, 0, new int[3]));
      callNative("release", handle);
    }
    assertFailure(Checks.CLOSED, () -> callNative("nextSlice", live, 0, new int[3]));
    assertEquals(true, callNative("autoCommit", live));
    callNative("release", live);
    assertFailure("HY000", () -> callNative("create", new char[1], host));
    assertFailure("HY000", () -> callNative("create", null, host));
  }

  /** From java-driver/src/test/rust/panicking.rs. */
  private static native void panic() throws SQLException;

  @Test
  void aPanicInTheLibraryIsAnExceptionAndHarmsNoConnection() throws SQLException {
    Path examples = Path.of("../../../target/debug/examples");
    System.load(examples.resolve(System.mapLibraryName("panicking")).toAbsolutePath().toString());
    try (Connection connection = connect(server.url())) {
      SQLException failure = assertFailure("HY000", LifetimeTest::panic);
      assertEquals("A fault in the driver: Oops", failure.getMessage());
      assertUsable(connection);
    }
  }

  @Test
  void aCloseThatRacesWithAReaderNeverShortensItsResult() throws Exception {
    for (int round = 0; round < 60; round++) {
      Connection connection = connect(server.url());
      Statement statement = connection.createStatement();
      ResultSet rows = statement.executeQuery("select n");
      Background<Boolean> reader =
          Background.start(
              () -> {
                try {
                  return readCounting(rows) == 20_000;
                } catch (SQLException stopped) {
                  return Set.of(Checks.CLOSED, Checks.CANCELLED).contains(stopped.getSQLState());
                }
              });
      Thread.sleep(round % 5);
      switch (round % 4) {
        case 0 -> rows.close();
        case 1 -> statement.close();
        case 2 -> connection.close();
        default -> connection.abort(Runnable::run);
      }
      assertTrue(reader.result(), "Round " + round);
      connection.close();
    }
  }

  private static void afterCollection(String what, Callable<Boolean> isTrue) throws Exception {
    eventually(
        what,
        () -> {
          System.gc();
          return isTrue.call();
        });
  }

  @Test
  void anAbandonedStatementIsClosedAndItsConnectionGoesOn() throws Exception {
    try (Connection connection = connect(server.url())) {
      assertTrue(connection.createStatement().executeQuery("select n").next());
      afterCollection("the operation is closed", () -> handler.openOperations() == 0);
      assertUsable(connection);
    }
  }

  @Test
  void aLogHandlerThatThrowsStopsNeitherConnectingNorReclaiming() throws Exception {
    Logger logger = DriverManager.getDriver(server.url()).getParentLogger();
    AtomicInteger records = new AtomicInteger();
    StreamHandler faulty =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord record) {
            throw new IllegalStateException("Record " + records.incrementAndGet());
          }
        };
    logger.addHandler(faulty);
    logger.setLevel(Level.ALL);
    try {
      assertUsable(connect(server.url()));
      afterCollection("the session is closed", () -> handler.openSessions() == 0);
      assertTrue(records.get() > 0);
    } finally {
      logger.setLevel(null);
      logger.removeHandler(faulty);
    }
  }

  @Test
  void anAbandonedConnectionIsClosedButNotWhileItsResultIsHeld() throws Exception {
    ResultSet held = connect(server.url()).createStatement().executeQuery("select n");
    assertTrue(connect(server.url()).createStatement().executeQuery("select n").next());

    afterCollection("one socket is closed", () -> server.openConnections() == 1);
    assertEquals(1, handler.openSessions());
    assertEquals(20_000, readCounting(held));
    held.getStatement().getConnection().close();
  }
}
