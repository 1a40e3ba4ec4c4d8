package com.gridsum.jdbc.tests.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The URLs of urls.txt, and the session that each opens. */
final class UrlMatrix {
  private static final Pattern SERVER = Pattern.compile("<([a-z-]+)>");
  private static final String SESSION =
      "select current_database(), %s, '${hiveconf:my.a}', '${hiveconf:my.b}', '${hivevar:a}',"
          + " '${hivevar:b}', '${hiveconf:tez.queue.name}', '${hivevar:wmapp}'";

  private final Probe probe;

  UrlMatrix(Probe probe) {
    this.probe = probe;
  }

  void run() throws Exception {
    Map<String, String> servers = probe.servers();
    try (InputStream file = UrlMatrix.class.getResourceAsStream("urls.txt")) {
      for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("jdbc:")
            && SERVER
                .matcher(line)
                .results()
                .allMatch(name -> servers.containsKey(name.group(1)))) {
          String filled =
              SERVER
                  .matcher(line)
                  .replaceAll(name -> Matcher.quoteReplacement(servers.get(name.group(1))));
          probe.ask(line, () -> session(filled.split(" with ", -1)));
        }
      }
    }
  }

  /** Takes a URL, and then the entries of its Properties. */
  private Object session(String[] parts) throws Exception {
    Properties info = new Properties();
    for (int i = 1; i < parts.length; i++) {
      String[] entry = parts[i].split("=", 2);
      info.setProperty(entry[0], entry[1]);
    }
    String user = probe.isSpark() ? "current_user()" : "logged_in_user()";
    try (Connection connection = probe.driver().connect(parts[0], info);
        Statement statement = connection.createStatement()) {
      List<String> row = Rendering.rows(statement.executeQuery(SESSION.formatted(user))).get(0);
      // Hive leaves what is unset as it stands, and Spark leaves nothing.
      return String.join(",", row).replaceAll("\\$\\{[^}]*}", "");
    }
  }
}
