package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.value;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitFileTest {
  private static final String SCRIPT =
      """
      # it's a note
      set hivevar:city=北京;
      -- another; note
      create temporary macro mark()
        'a;b';
      set hivevar:owner=O'Brien;
      select 1;
      set hivevar:last=unterminated
      """;

  @TempDir Path folder;

  private String keyFor(byte[] script) throws IOException {
    return ";initFile=" + Files.write(folder.resolve("my init.sql"), script);
  }

  private void assertRuns(byte[] script) throws Exception {
    try (Connection connection = connect(HiveServer.shared().url() + keyFor(script))) {
      assertEquals(
          "北京 a;b O'Brien unterminated",
          value(connection, "select concat_ws(' ', '${city}', mark(), \"${owner}\", '${last}')"));
    }
  }

  @Test
  void everyStatementRunsBeforeTheConnectionIsReturned() throws Exception {
    assertRuns(SCRIPT.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileAsWindowsSavesItRunsTheSame(String encoding) throws Exception {
    assertRuns(("\ufeff" + SCRIPT.replace("\n", "\r\n")).getBytes(Charset.forName(encoding)));
  }

  @ParameterizedTest
  @CsvSource({"'use a;\nkey=private', not SQL at line 2", "'use café;', save it as UTF-8"})
  void nothingOfAFileThatIsNotSqlIsSentOrQuoted(String text, String reason) throws Exception {
    try (ScriptedServer server = ScriptedServer.start(new HiveHandler())) {
      String url = server.url() + keyFor(text.getBytes(ISO_8859_1));
      SQLException failure = assertFailure(Checks.NOT_CONNECTED, () -> connect(url));

      assertSays(reason, failure);
      assertFalse(failure.getMessage().contains("key="));
      assertEquals(0, count(server.calls(), "ExecuteStatement"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aCommandsTextSwallowsNothing(String lineEnd) throws Exception {
    List<String> statements =
        List.of(
            "set opts=-Xmx1g --add-opens=x",
            "use sales",
            "set glob=/data/*",
            "set owner=O'Brien",
            "set my.list=a;b",
            "use other");
    String script = "# Set-up" + lineEnd + String.join(";" + lineEnd, statements) + ";" + lineEnd;
    try (ScriptedServer server = ScriptedServer.start(new HiveHandler())) {
      connect(server.url() + keyFor(script.getBytes(UTF_8))).close();
      assertEquals(
          statements,
          server.requests(TExecuteStatementReq.class).stream()
              .map(TExecuteStatementReq::getStatement)
              .toList());
    }
  }

  @Test
  void aMissingFileIsNamed() {
    String url = HiveServer.shared().url() + ";initFile=" + folder.resolve("absent.sql");
    assertSays(
        "absent.sql cannot be read", assertFailure(Checks.NOT_CONNECTED, () -> connect(url)));
  }

  @Test
  void aFailingStatementEndsTheScriptAndTheSession() throws Exception {
    HiveHandler handler = new HiveHandler();
    try (ScriptedServer server = ScriptedServer.start(handler)) {
      String url = server.url() + keyFor("use a; select nonsense; use b".getBytes(UTF_8));

      assertSays("Statement 2 of initFile", assertFailure("42000", () -> connect(url)));
      eventually("the session is closed", () -> handler.openSessions() == 0);
      assertEquals(2, count(server.calls(), "ExecuteStatement"));
    }
  }

  @Test
  void theLoginTimeoutCoversTheScript() throws Exception {
    HiveHandler handler =
        new HiveHandler().on("drop table t", Answer.update(0).runningFor(Duration.ofHours(1)));
    try (ScriptedServer server = ScriptedServer.start(handler)) {
      String url = server.url() + keyFor("drop table t".getBytes(UTF_8)) + ";loginTimeout=2";
      SQLException failure = Background.start(() -> connect(url)).failure(Checks.NOT_CONNECTED);

      assertInstanceOf(SQLTimeoutException.class, failure);
      assertSays("outcome is unknown", failure);
      eventually("the session is closed", () -> handler.openSessions() == 0);
    }
  }

  @Test
  void aWriteThatIsCutOffSaysThatItsOutcomeIsUnknown() throws Exception {
    HiveHandler dropping =
        new HiveHandler() {
          @Override
          public TExecuteStatementResp executeStatement(TExecuteStatementReq request)
              throws TException {
            throw new TTransportException("Dropped");
          }
        };
    try (ScriptedServer server = ScriptedServer.start(dropping)) {
      String url = server.url() + keyFor("drop table t".getBytes(UTF_8));
      assertSays("outcome is unknown", assertFailure(Checks.OUTCOME_UNKNOWN, () -> connect(url)));
    }
  }
}
