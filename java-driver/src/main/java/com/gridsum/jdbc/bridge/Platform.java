package com.gridsum.jdbc.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Locale;

/** Names the folder in the jar that holds this platform's library. */
final class Platform {
  private Platform() {}

  static String name() throws IOException {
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
  private static boolean runsOnMusl(String arch) throws IOException {
    File loader = new File("/lib/ld-musl-" + arch + ".so.1");
    if (!loader.exists()) {
      return false;
    }
    String path = loader.getCanonicalPath();
    try (BufferedReader maps =
        new BufferedReader(
            new InputStreamReader(new FileInputStream("/proc/self/maps"), ISO_8859_1))) {
      String line = maps.readLine();
      while (line != null && !line.contains(path)) {
        line = maps.readLine();
      }
      return line != null;
    }
  }
}
