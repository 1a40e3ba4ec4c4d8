package com.gridsum.jdbc.tests;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.ReplayServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Shape;
import com.gridsum.jdbc.fixtures.TezHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jar as a command. */
class CommandLineTest {
  private static final String MAIN = "com.gridsum.jdbc.cli.Main";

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

  /** Standard output alone, of a command that succeeds. */
  private static String rows(String... args) throws Exception {
    ChildJvm.Exit exit = ChildJvm.named(MAIN).classPath(DriverJar.path()).run(args);
    assertEquals(0, exit.status(), exit.stderr());
    assertEquals("", exit.stderr());
    return exit.stdout();
  }

  private static void assertShows(String output, String... patterns) {
    assertTrue(output.matches("(?s).*" + String.join(".*", patterns) + ".*"), output);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anArgumentThatTheLocaleGarblesIsRefused() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String script = "LC_ALL=C exec \"$@\" \"$(printf 'select \\303\\251')\"";
    Process process =
        new ProcessBuilder(
                "sh",
                "-c",
                script,
                "sh",
                java,
                "-jar",
                DriverJar.path().toString(),
                "jdbc:hive2://127.0.0.1:1/")
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(2, process.waitFor(), output);
    assertShows(output, "not text in this locale");
  }

  @Test
  void aServerSettingReachesTheSession() throws Exception {
    String url = HiveServer.shared().url();
    assertShows(rows("--hiveconf", "my.key=a;b", url, "set my.key"), "my.key=a;b");
  }

  @Test
  void itShowsEachStepAndThenTheResult() throws Exception {
    String url = HiveServer.shared().url() + ";fetchSize=7?my.any=hush-too#other=hush-three";
    assertShows(
        run(0, "--check", "--user", "ana", url, "select logged_in_user() who"),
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
  void eachFormatKeepsItsPromise() throws Exception {
    String url = HiveServer.shared().url();
    String sql =
        "select -1 n, 1.50BD + 0.01BD d, cast('NaN' as double) f, true b, '=A1\\t\"\\\\\\n\\u4e2d' s,"
            + " '' e, cast(null as int) z, unhex('00ff') x, date '2020-01-02' day";
    assertEquals(
        "\ufeffn,d,f,b,s,e,z,x,day\r\n-1,1.51,NaN,true,\"'=A1\t\"\"\\\n中\",\"\",,0x00ff,2020-01-02\r\n",
        rows("--format", "csv", url, sql));
    assertEquals(
        "n\td\tf\tb\ts\te\tz\tx\tday\n-1\t1.51\tNaN\ttrue\t=A1\\t\"\\\\\\n中\t\t\\N\t0x00ff\t2020-01-02\n",
        rows("--format=TSV", url, sql));
    assertEquals(
        """
        {"n":-1,"d":1.51,"f":"NaN","b":true,"s":"=A1\\t\\"\\\\\\n中","e":"","z":null,"x":"0x00ff","day":"2020-01-02"}
        """,
        rows("--format", "jsonl", url, sql));
  }

  @Test
  void aFileRunsWithItsVariablesUntilAStatementFails(@TempDir Path folder) throws Exception {
    String url = HiveServer.shared().url();
    String script = "\ufeff-- Daily\r\nset a=it's;\r\nselect '${who}' v;\r\nselect 2 w;\r\n";
    Path file = Files.write(folder.resolve("a b.sql"), script.getBytes(UTF_16LE));
    assertEquals(
        "v\na=b\nw\n2\n",
        rows("--format", "tsv", "--hivevar", "who=a=b", "-f", file.toString(), url));
    String output = run(1, url, "select 'first'; nonsense; select 'never'");
    assertShows(output, "first", "Statement 2 of 3 failed", "42000");
    assertFalse(output.contains("never"), output);
    assertShows(run(1, "-f", folder.resolve("absent.sql").toString(), url), "absent.sql");
  }

  @ParameterizedTest
  @CsvSource({"table, 4", "csv, 1", "tsv, 1", "jsonl, 0"})
  void anyNumberOfRowsStreamsThroughASmallHeap(String format, int otherLines) throws Exception {
    try (ReplayServer server = ReplayServer.start()) {
      String sql = Shape.MIXED.query(200_000);
      Process process =
          new ProcessBuilder(
                  ChildJvm.named(MAIN)
                      .classPath(DriverJar.path())
                      .flags("-Xmx16m")
                      .command("--format", format, server.url(), sql))
              .start();
      assertEquals(200_000 + otherLines, process.inputReader(UTF_8).lines().count());
      assertEquals(0, process.waitFor());
    }
  }

  @Test
  void aPasswordComesFromAFile(@TempDir Path folder) throws Exception {
    HiveHandler strict =
        new HiveHandler() {
          @Override
          public boolean isValidLogin(String user, String password) {
            return password.equals("from a file");
          }
        };
    Path file = Files.writeString(folder.resolve("password"), "\ufefffrom a file\r\n");
    try (ScriptedServer server = ScriptedServer.start(strict)) {
      run(0, "--password-file", file.toString(), server.url());
    }
  }

  /** Python's pty module lends the terminal. */
  @Test
  void onATerminalItShowsProgressAndCtrlCCancelsOnTheServer() throws Exception {
    HiveHandler handler =
        new TezHandler().on("slow", Answer.update(0).runningFor(Duration.ofHours(1)));
    try (ScriptedServer server = ScriptedServer.start(handler)) {
      String spawn =
          "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
      // A shell that runs the tests in the background has them ignore the signal.
      String heed = "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL); ";
      List<String> command = new ArrayList<>(List.of("python3", "-c", heed + spawn));
      command.addAll(
          ChildJvm.named(MAIN).classPath(DriverJar.path()).command(server.url(), "slow"));
      Process terminal = new ProcessBuilder(command).start();
      try {
        assertNotNull(
            new Scanner(terminal.getInputStream(), UTF_8).findWithinHorizon("RUNNING 25%", 0));
        terminal.getOutputStream().write(3);
        terminal.getOutputStream().flush();
        assertEquals(130, terminal.waitFor());
        assertTrue(server.calls().contains("CancelOperation"), server.calls()::toString);
        assertEquals(0, handler.openSessions());
      } finally {
        terminal.destroyForcibly();
      }
    }
  }

  @Test
  void itExplainsItsCommandLine() throws Exception {
    assertShows(run(0, "--version"), "GS-JDBC \\d");
    assertShows(run(2, "--format", "xml", "url"), "--format must be table");
    assertShows(run(2, "--hivevar", "hush", "url"), "NAME=VALUE");
    assertShows(run(2, "url", "--user"), "--user lacks");
    assertShows(run(0, "--help"), "usage:");
    assertShows(run(2), "Give a URL", "usage:");
    assertShows(run(2, "--password=hush", "url"), "--password=\\.\\.\\. is not known");
    assertShows(run(1, "jdbc:mysql://127.0.0.1"), "must start with jdbc:hive2://");
  }
}
