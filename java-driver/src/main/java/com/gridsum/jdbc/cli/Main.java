package com.gridsum.jdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.gridsum.jdbc.bridge.NativeCommandLine;
import java.io.Console;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.List;

/** The jar as a command. */
public final class Main {
  private static final int FAILED = 1;
  private static final int MISUSED = 2;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  private static int run(String[] args) {
    try {
      Arguments arguments = new Arguments(args);
      if (arguments.information != null) {
        System.out.println(arguments.information);
        return 0;
      }
      NativeCommandLine core = core(arguments.format);
      String password = password(arguments);
      if (password != null) {
        arguments.properties.setProperty("password", password);
      }
      byte[] script = script(arguments, core);
      new Runner(core, arguments.operands.get(0), arguments.properties)
          .run(script, arguments.checks);
      return 0;
    } catch (IllegalArgumentException e) {
      System.err.printf("%s%n%n%s%n", e.getMessage(), Arguments.HELP);
      return MISUSED;
    } catch (SQLException e) {
      System.err.println("Failed with SQLState " + e.getSQLState() + ": " + e.getMessage());
      return FAILED;
    } catch (IOException e) {
      System.err.println("Failed to read or write: " + e);
      return FAILED;
    }
  }

  private static NativeCommandLine core(String format) throws SQLException {
    try {
      return new NativeCommandLine(format);
    } catch (SQLException e) {
      if ("HY024".equals(e.getSQLState())) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
      throw e;
    }
  }

  /** Null if no SQL is given. */
  private static byte[] script(Arguments arguments, NativeCommandLine core) throws IOException {
    String sql = arguments.operands.size() > 1 ? arguments.operands.get(1) : null;
    if ("-".equals(sql) || "-".equals(arguments.file)) {
      return SqlInput.read(System.in);
    } else if (arguments.file != null) {
      try (InputStream file = new FileInputStream(arguments.file)) {
        return SqlInput.read(file);
      }
    } else if (sql != null) {
      return sql.getBytes(UTF_8);
    }
    return core.inputIsTerminal ? null : SqlInput.readIfPiped();
  }

  /** Only from Java 22 to 24 is there a console without a terminal. */
  @SuppressWarnings("SystemConsoleNull")
  private static String password(Arguments arguments) throws IOException {
    if (arguments.passwordFile != null) {
      List<String> lines = Files.readAllLines(Paths.get(arguments.passwordFile), UTF_8);
      return lines.isEmpty() ? "" : lines.get(0).replaceFirst("^\ufeff", "");
    } else if (!arguments.asksPassword) {
      return System.getenv(Arguments.PASSWORD);
    }
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword("Password: ");
    if (typed == null) {
      throw new IllegalArgumentException(
          "There is no terminal to ask on; use --password-file or $" + Arguments.PASSWORD + ".");
    }
    return new String(typed);
  }
}
