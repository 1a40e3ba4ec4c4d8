package com.gridsum.jdbc.cli;

import com.gridsum.jdbc.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;

/** A command line, read. Its errors quote no value, which may be a secret. */
final class Arguments {
  static final String PASSWORD = "GS_JDBC_PASSWORD";
  static final String HELP =
      String.join(
          System.lineSeparator(),
          "GS-JDBC " + Version.TEXT + ": runs SQL, or checks a connection step by step.",
          "",
          "usage: java -jar gs-hive-jdbc.jar [OPTIONS] URL [SQL]",
          "",
          "  URL                   a JDBC URL; quote it, since it may hold ; ? and #",
          "  SQL                   statements between semicolons, or - for standard input;",
          "                        by default what is piped in, or else the connection is checked",
          "  -f, --file FILE       take the statements from a file",
          "  --format FORMAT       table (the default), csv, tsv or jsonl",
          "  --hivevar NAME=VALUE  a variable, for ${NAME} in the SQL",
          "  --hiveconf NAME=VALUE a server setting",
          "  --check               show the steps of connecting before the SQL runs",
          "  --user NAME           the user to connect as",
          "  --password            ask for the password; without this, $" + PASSWORD + " is used",
          "  --password-file FILE  take the password from a file's first line",
          "  --help, --version",
          "",
          "Rows go to standard output, and all else to standard error. The exit status is 0 on",
          "success, 1 on failure, 2 for a wrong command line and 130 after Ctrl-C.");

  final Properties properties = new Properties();
  final List<String> operands = new ArrayList<>();
  String file;
  String format = "table";
  String passwordFile;
  boolean asksPassword;
  boolean checks;

  /** What to print in place of running anything, or null. */
  String information;

  /** Throws IllegalArgumentException, with the reason. */
  Arguments(String[] args) {
    // The JVM puts this in place of what the locale cannot read.
    if (String.join("", args).indexOf('\ufffd') >= 0) {
      throw new IllegalArgumentException(
          "An argument is not text in this locale. Use a UTF-8 locale, or give the SQL with -f.");
    }
    for (Iterator<String> rest = Arrays.asList(args).iterator(); rest.hasNext(); ) {
      String word = rest.next();
      // SQL may start with a comment, which has a blank or a line break in it.
      if (word.matches("--?[a-zA-Z][\\w-]*(=.*)?")) {
        take(word, rest);
      } else {
        operands.add(word);
      }
    }
    if (information == null && (operands.isEmpty() || operands.size() > (file == null ? 2 : 1))) {
      throw new IllegalArgumentException("Give a URL, and then either quoted SQL or -f FILE.");
    }
  }

  private void take(String word, Iterator<String> rest) {
    switch (word) {
      case "--help":
      case "-h":
        information = HELP;
        return;
      case "--version":
        information = "GS-JDBC " + Version.TEXT;
        return;
      case "--password":
        asksPassword = true;
        return;
      case "--check":
        checks = true;
        return;
      default:
        takeWithValue(word.split("=", 2), rest);
    }
  }

  private void takeWithValue(String[] parts, Iterator<String> rest) {
    switch (parts[0]) {
      case "-f":
      case "--file":
        if (file != null) {
          throw new IllegalArgumentException("Give only one file.");
        }
        file = value(parts, rest);
        return;
      case "--format":
        format = value(parts, rest);
        return;
      case "--user":
        properties.setProperty("user", value(parts, rest));
        return;
      case "--password-file":
        passwordFile = value(parts, rest);
        return;
      case "--hivevar":
      case "--hiveconf":
        String[] pair = value(parts, rest).split("=", 2);
        if (pair.length < 2 || pair[0].trim().isEmpty()) {
          throw new IllegalArgumentException("The option " + parts[0] + " takes NAME=VALUE.");
        }
        properties.setProperty(parts[0].substring(2) + ":" + pair[0].trim(), pair[1]);
        return;
      default:
        throw new IllegalArgumentException(
            "The option " + parts[0] + (parts.length > 1 ? "=..." : "") + " is not known.");
    }
  }

  private static String value(String[] parts, Iterator<String> rest) {
    if (parts.length == 1 && !rest.hasNext()) {
      throw new IllegalArgumentException("The option " + parts[0] + " lacks its value.");
    }
    return parts.length > 1 ? parts[1] : rest.next();
  }
}
