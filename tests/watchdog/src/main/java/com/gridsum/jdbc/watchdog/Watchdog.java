package com.gridsum.jdbc.watchdog;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.nio.file.Files;
import java.util.Arrays;

/**
 * Runs a main class until standard input ends. The parent holds the other end of that pipe, and the
 * system closes it however the parent dies, which a shutdown hook cannot promise.
 */
public final class Watchdog {
  /** A system property. It needs java.net to be open to reflection. */
  public static final String LOOPBACK_ONLY = "watchdog.loopbackOnly";

  private Watchdog() {}

  /** Takes a folder to delete at the end, the main class, and its arguments. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Thread watcher = new Thread(() -> haltAtEndOfInput(new File(args[0])), "watchdog");
    watcher.setDaemon(true);
    watcher.start();
    if (Boolean.getBoolean(LOOPBACK_ONLY)) {
      confineToLoopback();
    }
    Object rest = Arrays.copyOfRange(args, 2, args.length);
    Class.forName(args[1]).getMethod("main", String[].class).invoke(null, rest);
  }

  /** Hive's HTTP port has no setting for its address, so "any address" is made to mean loopback. */
  private static void confineToLoopback() throws ReflectiveOperationException {
    Field resolver = InetAddress.class.getDeclaredField("impl");
    resolver.setAccessible(true);
    Field anyAddress = resolver.get(null).getClass().getDeclaredField("anyLocalAddress");
    anyAddress.setAccessible(true);
    anyAddress.set(resolver.get(null), InetAddress.getLoopbackAddress());
  }

  /** Deletes a folder and all that is in it, as far as it can. */
  public static void deleteTree(File root) {
    File[] children = Files.isSymbolicLink(root.toPath()) ? null : root.listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(Watchdog::deleteTree);
    }
    root.delete();
  }

  private static void haltAtEndOfInput(File folder) {
    try {
      while (System.in.read() >= 0) {}
    } catch (IOException e) {
      System.err.println("Lost the parent process: " + e);
    }
    deleteTree(folder);
    Runtime.getRuntime().halt(0);
  }
}
