package com.gridsum.jdbc.check;

import com.gridsum.jdbc.Version;
import java.io.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The command line of the connection check. */
public final class Main {
  private static final String PASSWORD = "GS_JDBC_PASSWORD";
  private static final int MISUSED = 2;
  private static final String HELP =
      String.join(
          System.lineSeparator(),
          "GS-JDBC " + Version.TEXT + ": checks a connection, step by step.",
          "",
          "usage: java -jar gs-hive-jdbc.jar [--user NAME] [--password] URL [SQL]",
          "",
          "  URL           a JDBC URL; quote it, since it may hold ; ? and #",
          "  SQL           one statement to run, or - to read it from standard input;",
          "                by default, what is piped in, or else select 1",
          "  --user NAME   the name to sign in with",
          "  --password    ask for the password; without this, $" + PASSWORD + " is used",
          "  --help        show this text",
          "",
          "The exit status is 0 on success, 1 on failure and 2 for a wrong command line.");

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  private static int run(String[] args) {
    Properties properties = new Properties();
    List<String> operands = new ArrayList<>();
    boolean prompts = false;
    for (int i = 0; i < args.length; i++) {
      if (args[i].equals("--help") || args[i].equals("-h")) {
        System.out.println(HELP);
        return 0;
      } else if (args[i].equals("--user") && i + 1 < args.length) {
        properties.setProperty("user", args[++i]);
      } else if (args[i].equals("--password")) {
        prompts = true;
      } else if (args[i].matches("--?[a-zA-Z][\\w-]*(=.*)?")) {
        return misused(
            "The option "
                + args[i].replaceFirst("=.*", "=...")
                + " is not known, or lacks its value.");
      } else {
        operands.add(args[i]);
      }
    }
    if (operands.isEmpty() || operands.size() > 2) {
      return misused("Give a URL, and at most one quoted statement.");
    }
    String password = prompts ? askPassword() : System.getenv(PASSWORD);
    if (password != null) {
      properties.setProperty("password", password);
    } else if (prompts) {
      return misused("There is no terminal to ask on; set $" + PASSWORD + " instead.");
    }
    try {
      return Check.run(operands.get(0), properties, sql(operands)) ? 0 : 1;
    } catch (IOException e) {
      System.err.println("Standard input cannot be read as UTF-8: " + e);
      return 1;
    }
  }

  private static String sql(List<String> operands) throws IOException {
    if (operands.size() == 2) {
      return operands.get(1).equals("-") ? PipedSql.read() : operands.get(1);
    }
    String piped = PipedSql.readIfPiped();
    return piped.isEmpty() ? "select 1" : piped;
  }

  /** Only from Java 22 to 24 is there a console without a terminal. */
  @SuppressWarnings("SystemConsoleNull")
  private static String askPassword() {
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword("Password: ");
    return typed == null ? null : new String(typed);
  }

  private static int misused(String why) {
    System.err.println(why + System.lineSeparator() + System.lineSeparator() + HELP);
    return MISUSED;
  }
}
