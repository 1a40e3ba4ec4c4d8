package com.gridsum.jdbc.tests.differential;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Callable;

/**
 * Puts one matrix to one driver and writes down its answers. It runs in a JVM that has that driver
 * and no other library, since the drivers share class names.
 */
final class Probe {
  /** The seed that stands for every case. */
  static final String WHOLE = "whole";

  /** A seed takes one group of cases in this many. */
  private static final int SAMPLE_RATIO = 6;

  private final Driver driver;
  private final String seed;
  private final Map<String, String> servers;
  private final Transcript answers = new Transcript();

  /** Null when this driver is the reference. */
  private final Transcript reference;

  private Probe(Driver driver, String seed, Map<String, String> servers, Transcript reference) {
    this.driver = driver;
    this.seed = seed;
    this.servers = servers;
    this.reference = reference;
  }

  /** Takes the driver's class, the matrix, the seed, and files: servers, output and reference. */
  public static void main(String[] args) throws Exception {
    Probe probe =
        new Probe(
            Class.forName(args[0]).asSubclass(Driver.class).getConstructor().newInstance(),
            args[2],
            Transcript.load(Path.of(args[3])),
            args.length > 5 ? Transcript.read(Path.of(args[5])) : null);
    Matrix.valueOf(args[1]).run(probe);
    probe.answers.write(Path.of(args[4]));
    // Apache's driver leaves fetch threads behind that are no daemons.
    System.exit(0);
  }

  Driver driver() {
    return driver;
  }

  /** Addresses and paths by the names that URLs have for them. */
  Map<String, String> servers() {
    return servers;
  }

  boolean isSpark() {
    return servers.get("product").equals("Spark");
  }

  String url() {
    return "jdbc:hive2://" + servers.get("binary") + "/" + Warehouse.DATABASE;
  }

  Connection connect() throws SQLException {
    return driver.connect(url(), new Properties());
  }

  boolean samples(String group) {
    return seed.equals(WHOLE) || new Random((seed + group).hashCode()).nextInt(SAMPLE_RATIO) == 0;
  }

  /** Where the reference fails there is nothing to agree with, so the case is not run again. */
  boolean wants(String name) {
    return reference == null || reference.succeeded(name);
  }

  void ask(String name, Callable<?> call) {
    if (wants(name)) {
      try {
        answer(name, call.call());
      } catch (Exception | LinkageError e) {
        fail(name, e);
      }
    }
  }

  void answer(String name, Object value) throws Exception {
    String text = Rendering.of(value);
    for (String server : new String[] {"binary", "http"}) {
      text = servers.containsKey(server) ? text.replace(servers.get(server), "<host>") : text;
    }
    answers.add(name, text);
  }

  void fail(String name, Throwable failure) {
    answers.addFailure(name, failure);
  }
}
