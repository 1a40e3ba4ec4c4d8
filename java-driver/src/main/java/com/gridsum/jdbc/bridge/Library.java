package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.Version;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Loads the native library at the first connection. That is not left to a static initialiser:
 * DriverManager instantiates every driver on the class path, and a failed initialiser would give
 * later callers only a NoClassDefFoundError.
 */
final class Library {
  private static final String FILE_PROPERTY = "gs.jdbc.library.file";
  private static final String FOLDER_PROPERTY = "gs.jdbc.library.folder";
  private static final String COPY_PREFIX = "gs-jdbc-";

  /** A younger copy may be one that another JVM has yet to load. */
  private static final long LEFTOVER_AGE_MILLIS = 60_000;

  private static volatile boolean loaded;

  private Library() {}

  static void load() throws SQLException {
    if (!loaded) {
      loadOnce();
    }
  }

  private static synchronized void loadOnce() throws SQLException {
    if (loaded) {
      return;
    }
    DriverLog.prepare();
    String file = System.getProperty(FILE_PROPERTY);
    try {
      if (file == null) {
        unpackAndLoad();
      } else {
        System.load(new File(file).getAbsolutePath());
      }
    } catch (IOException | LinkageError | SecurityException e) {
      throw failure("could not be loaded: " + e, e);
    }
    String version = new PacketReader(Native.version()).readText();
    if (!version.equals(Version.TEXT)) {
      throw failure("has version " + version + ", but the jar has " + Version.TEXT, null);
    }
    loaded = true;
  }

  private static void unpackAndLoad() throws IOException, SQLException {
    String platform = Platform.name();
    String name = System.mapLibraryName("gs_hive_jdbc");
    StringBuilder failures = new StringBuilder();
    for (String folder : folders()) {
      try (InputStream packed = Library.class.getResourceAsStream(platform + "/" + name)) {
        if (packed == null) {
          throw failure(
              "is not in this jar for "
                  + platform
                  + "; run mvn package on that platform, or run cargo build --release there and"
                  + " name the library in the system property "
                  + FILE_PROPERTY,
              null);
        }
        loadCopy(packed, new File(folder).toPath().toAbsolutePath(), name);
        return;
      } catch (IOException | UnsatisfiedLinkError e) {
        failures.append(' ').append(folder).append(" (").append(e).append(");");
      }
    }
    throw failure(
        "could not be loaded from"
            + failures
            + " set the system property "
            + FOLDER_PROPERTY
            + " to a folder that may be written to and executed from, or "
            + FILE_PROPERTY
            + " to a copy of the library",
        null);
  }

  /** The temp folder may be read-only or mounted noexec. */
  private static List<String> folders() {
    List<String> folders = new ArrayList<>();
    String chosen = System.getProperty(FOLDER_PROPERTY);
    if (chosen != null) {
      folders.add(chosen);
      return folders;
    }
    folders.add(System.getProperty("java.io.tmpdir"));
    for (String other : new String[] {System.getProperty("user.home"), "/var/tmp", "/dev/shm"}) {
      if (new File(other).isAbsolute()) {
        folders.add(other);
      }
    }
    return folders;
  }

  /**
   * Each class loader needs a file of its own. The folder's creation fails if the name is taken,
   * which makes it safe without the slow start of the SecureRandom behind createTempDirectory.
   */
  private static void loadCopy(InputStream packed, Path parent, String name) throws IOException {
    long unique = ThreadLocalRandom.current().nextLong();
    Path folder = parent.resolve(COPY_PREFIX + Long.toHexString(unique | Long.MIN_VALUE));
    Files.createDirectory(folder, ownerOnly());
    File file = folder.resolve(name).toFile();
    try {
      copy(packed, file);
      System.load(file.getPath());
    } finally {
      if (!delete(folder.toFile(), name)) {
        deleteLeftovers(parent.toFile(), name);
      }
    }
  }

  /** Files.copy would first load the JDK's channels, and then write 8 KB at a time. */
  private static void copy(InputStream packed, File file) throws IOException {
    byte[] buffer = new byte[1 << 16];
    try (OutputStream out = new FileOutputStream(file)) {
      for (int count; (count = packed.read(buffer)) >= 0; ) {
        out.write(buffer, 0, count);
      }
    }
  }

  private static boolean delete(File folder, String name) {
    new File(folder, name).delete();
    return folder.delete();
  }

  /**
   * Windows keeps a loaded library's file until its process has ended, which is after every
   * shutdown hook. So each JVM deletes the copies of earlier ones; those in use refuse.
   */
  private static void deleteLeftovers(File parent, String name) {
    File[] all = parent.listFiles();
    long newest = System.currentTimeMillis() - LEFTOVER_AGE_MILLIS;
    for (File other : all == null ? new File[0] : all) {
      if (other.getName().matches(COPY_PREFIX + "[0-9a-f]{16}")
          && Files.isDirectory(other.toPath(), LinkOption.NOFOLLOW_LINKS)
          && new File(other, name).isFile()
          && other.lastModified() < newest) {
        delete(other, name);
      }
    }
  }

  private static FileAttribute<?>[] ownerOnly() {
    if (File.separatorChar != '/') {
      return new FileAttribute<?>[0];
    }
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
    };
  }

  private static SQLException failure(String what, Throwable cause) {
    return new SQLNonTransientConnectionException(
        "GS-JDBC's native library " + what, "08001", cause);
  }
}
