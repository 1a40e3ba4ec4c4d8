package com.gridsum.jdbc.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.gridsum.jdbc.bind.Streams;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.Locale;

/** Names the folder in the jar that holds this platform's library. */
final class Platform {
  private Platform() {}

  static String name() throws IOException, SQLException {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String arch = System.getProperty("os.arch").replace("amd64", "x86_64");
    if (os.startsWith("windows")) {
      os = "windows";
    } else if (os.startsWith("mac")) {
      os = "macos";
    } else if (os.equals("linux") && runsOnMusl(arch)) {
      os = "linux-musl";
    }
    return os + "-" + arch;
  }

  /** A glibc system may have musl installed too, so only the process's own maps can tell. */
  private static boolean runsOnMusl(String arch) throws IOException, SQLException {
    File loader = new File("/lib/ld-musl-" + arch + ".so.1");
    if (!loader.exists()) {
      return false;
    }
    try (InputStream maps = new FileInputStream("/proc/self/maps")) {
      String mapped = new String(Streams.bytes(maps, Streams.TO_THE_END), ISO_8859_1);
      return mapped.contains(loader.getCanonicalPath());
    }
  }
}
