package com.gridsum.jdbc.bridge;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;

/** Finds conf.properties for the core, which reads it. */
public final class NativeConf {
  private static final String NAME = "conf.properties";

  private static volatile boolean loaded;

  private NativeConf() {}

  /** Loads the library and the optional file. A faulty file is refused again at each call. */
  static void ready() throws SQLException {
    if (!loaded) {
      loadFirst();
    }
  }

  private static synchronized void loadFirst() throws SQLException {
    Library.load();
    try (InputStream file = loaded ? null : resource(NAME)) {
      if (file != null) {
        load(NAME, file);
      }
      loaded = true;
    } catch (IOException e) {
      throw new SQLNonTransientConnectionException(NAME + " cannot be read: " + e, "08001", e);
    }
  }

  /** Reads a class-path resource, or else a file of that name. */
  public static synchronized void reload(String name) throws SQLException, IOException {
    Library.load();
    InputStream resource = resource(name.startsWith("/") ? name.substring(1) : name);
    try (InputStream file = resource == null ? new FileInputStream(name) : resource) {
      load(name, file);
      loaded = true;
    }
  }

  private static InputStream resource(String name) {
    ClassLoader application = Thread.currentThread().getContextClassLoader();
    InputStream found = application == null ? null : application.getResourceAsStream(name);
    return found == null ? NativeConf.class.getResourceAsStream("/" + name) : found;
  }

  private static void load(String name, InputStream file) throws SQLException {
    byte[] bytes = Streams.bytes(file, Streams.TO_THE_END);
    Native.loadConf(new PacketWriter().writeText(name).writeBytes(bytes).units());
  }

  public static String value(String key) throws SQLException {
    ready();
    return new PacketReader(Native.confValue(new PacketWriter().writeText(key).units())).readText();
  }

  public static List<String> memoryTexts() throws SQLException {
    ready();
    return new PacketReader(Native.memoryTexts()).readTexts();
  }

  public static void addMemoryText(String text) throws SQLException {
    ready();
    Native.addMemoryText(new PacketWriter().writeText(text).units());
  }
}
