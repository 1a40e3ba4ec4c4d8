package com.gridsum.jdbc.tests.differential;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.ServerProcess;
import com.gridsum.jdbc.fixtures.SparkServer;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import com.gridsum.jdbc.fixtures.ZooKeeper;
import com.gridsum.jdbc.tests.DriverJar;
import com.gridsum.jdbc.tests.security.Hives;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A real server with the {@link Warehouse}, on which this driver and another are compared. */
final class Site implements AutoCloseable {
  /** The reference's answers, and this driver's to the cases in which the reference succeeded. */
  record Comparison(Transcript theirs, Transcript ours) {
    List<Difference> differences() {
      return theirs.successes().stream()
          .map(name -> new Difference(name, theirs.answer(name), ours.answer(name)))
          .filter(pair -> !pair.theirs().equals(pair.ours()))
          .toList();
    }
  }

  private final Reference reference;
  private final Path folder;
  private final List<ServerProcess> processes = new ArrayList<>();
  private final Map<String, String> servers = new HashMap<>();
  private final Map<String, String> variables = new HashMap<>();

  /** The zone is not the servers', and has daylight saving. */
  private final List<String> flags =
      new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-Duser.timezone=America/New_York"));

  Site(Reference reference, Path folder) {
    this.reference = reference;
    this.folder = folder;
  }

  /** A server of its own, so that listings hold nothing of other tests. */
  void start() throws Exception {
    boolean spark = reference == Reference.KYUUBI;
    ServerProcess server = spark ? SparkServer.start() : startHive();
    processes.add(server);
    servers.put("product", spark ? "Spark" : "Hive");
    servers.put("binary", Loopback.HOST + ":" + server.port());
    servers.put("port", Integer.toString(server.port()));
    servers.put("closed", Loopback.HOST + ":" + Loopback.freePort());
    servers.put("init-file", file("init.sql", "-- Settings\nset my.a=1;\nset hivevar:a=2;\n"));
    servers.put("unended-init-file", file("unended.sql", "set my.a=1;\nset my.b=2"));
    try (Connection connection = DriverManager.getConnection(server.url())) {
      Warehouse.create(connection, spark, folder);
    }
  }

  private ServerProcess startHive() throws Exception {
    ZooKeeper zooKeeper = ZooKeeper.start();
    processes.add(zooKeeper);
    TwoPortHive hive =
        TwoPortHive.start(
            Map.of(
                "hive.server2.support.dynamic.service.discovery",
                "true",
                "hive.zookeeper.quorum",
                zooKeeper.address()));
    servers.put("zookeeper", zooKeeper.address());
    servers.put("http", Loopback.HOST + ":" + hive.httpPort());
    return hive.server();
  }

  /** Lets the URLs without SASL, with TLS and with Kerberos run too. */
  void addSecuredHives() throws Exception {
    servers.put("bare", "localhost:" + Hives.bare().port());
    servers.put("tls", "localhost:" + Hives.ldap().port());
    servers.put("https", "localhost:" + Hives.ldap().httpPort());
    servers.put("tls-keys", Hives.tls().substring(";".length()));
    servers.put("password", Hives.PASSWORD);
    servers.put("kerberos", "localhost:" + Hives.kerberos().port());
    servers.put("kerberos-http", "localhost:" + Hives.kerberos().httpPort());
    flags.add(Kdc.shared().jvmFlag());
    flags.add("-Djavax.security.auth.useSubjectCredsOnly=false");
    variables.put("KRB5CCNAME", Kdc.shared().ticketCache("alice").toString());
  }

  private String file(String name, String text) throws Exception {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  Comparison compare(Matrix matrix, String seed) throws Exception {
    Path addresses = folder.resolve("servers");
    Path theirs = folder.resolve(matrix + ".theirs");
    Path ours = folder.resolve(matrix + ".ours");
    Transcript.store(servers, addresses);
    probe(reference.jar(), matrix.name(), seed, addresses, theirs);
    probe(DriverJar.path(), matrix.name(), seed, addresses, ours, theirs);
    return new Comparison(Transcript.read(theirs), Transcript.read(ours));
  }

  /** Both drivers are loaded by the other one's name, as they are after a swap of jars. */
  private void probe(Path jar, String matrix, String seed, Path... files) throws Exception {
    List<String> args = new ArrayList<>(List.of(reference.driverClass, matrix, seed));
    for (Path file : files) {
      args.add(file.toString());
    }
    ChildJvm jvm = ChildJvm.of(Probe.class).classPath(jar).flags(flags.toArray(String[]::new));
    variables.forEach(jvm::variable);
    jvm.limit(Duration.ofMinutes(6)).run(args.toArray(String[]::new)).output();
  }

  @Override
  public void close() {
    processes.forEach(ServerProcess::close);
  }
}
