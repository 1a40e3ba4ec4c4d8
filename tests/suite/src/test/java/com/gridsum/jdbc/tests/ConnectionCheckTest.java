package com.gridsum.jdbc.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The jar as a command. */
class ConnectionCheckTest {
  private static String run(int status, String... args) throws Exception {
    return runWithInput("", status, args);
  }

  /** Null leaves the pipe open and silent. */
  private static String runWithInput(String input, int status, String... args) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, "-jar", DriverJar.path().toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("GS_JDBC_PASSWORD", "hush-hush");
    Process process = builder.start();
    if (input != null) {
      process.getOutputStream().write(input.getBytes(UTF_8));
      process.getOutputStream().close();
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(status, process.waitFor(), output);
    assertFalse(output.contains("hush"), output);
    return output;
  }

  private static void assertShows(String output, String... patterns) {
    assertTrue(output.matches("(?s).*" + String.join(".*", patterns) + ".*"), output);
  }

  @Test
  void itShowsEachStepAndThenTheResult() throws Exception {
    String url = HiveServer.shared().url() + ";fetchSize=7?my.any=hush-too#other=hush-three";
    assertShows(
        run(0, "--user", "ana", url, "select logged_in_user() who"),
        "user=ana",
        "password=\\*",
        "fetchSize=7",
        "address +[\\d.]+ ms",
        "TCP",
        "authentication",
        "session",
        "Apache Hive 4.0.1",
        "\\| who \\|",
        "\\| ana \\|");
  }

  @Test
  void itTakesThePasswordFromTheEnvironmentAndNamesTheStepThatFails() throws Exception {
    HiveHandler strict =
        new HiveHandler() {
          @Override
          public boolean isValidLogin(String user, String password) {
            return user.equals("ana") && password.equals("hush-hush");
          }
        };
    try (ScriptedServer server = ScriptedServer.start(strict)) {
      run(0, "--user", "ana", server.url());
      assertShows(run(1, server.url()), "authentication[^\n]*failed", "28000");
      assertShows(run(1, "--user", "ana", server.url(), "nonsense"), "42000");
    }
  }

  @Test
  void itRunsPipedSqlAndDoesNotHangOnASilentPipe() throws Exception {
    String url = HiveServer.shared().url();
    assertShows(runWithInput("\ufeffselect 6 * 7\n  answer;\n", 0, url), "answer", "42");
    assertShows(runWithInput("select 6 * 7 answer", 0, url, "-"), "answer", "42");
    assertShows(runWithInput("nonsense", 1, url), "42000");
    assertShows(runWithInput(null, 0, url), "No SQL came", "has a result");
  }

  @Test
  void itExplainsItsCommandLine() throws Exception {
    assertShows(run(0, "--help"), "usage:");
    assertShows(run(2), "Give a URL", "usage:");
    assertShows(run(2, "--password=hush", "url"), "--password=\\.\\.\\. is not known");
    assertShows(run(1, "jdbc:mysql://127.0.0.1"), "must start with jdbc:hive2://");
  }
}
