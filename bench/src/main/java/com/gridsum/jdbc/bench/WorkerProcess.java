package com.gridsum.jdbc.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Jdks;
import com.zaxxer.hikari.HikariDataSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.LogFactory;
import org.apache.ibatis.session.SqlSession;
import org.slf4j.Logger;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.SpringVersion;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/** The benchmark's end of a {@link Worker}. */
final class WorkerProcess implements AutoCloseable {
  record Pass(long wallNanos, long cpuNanos, long digest) {
    Pass times(double factor) {
      return new Pass(Math.round(wallNanos * factor), Math.round(cpuNanos * factor), digest);
    }
  }

  /** A class from each jar that tasks need. */
  private static final List<Class<?>> LIBRARIES =
      List.of(
          HikariDataSource.class,
          Logger.class,
          SqlSession.class,
          JdbcTemplate.class,
          DataAccessException.class,
          InitializingBean.class,
          SpringVersion.class,
          LogFactory.class);

  /** The first touch of a growing heap's pages can cost several times a pass. */
  private static final String[] STEADY_HEAP = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"};

  private final Driver driver;
  private final Process process;
  private final Writer commands;
  private final BufferedReader replies;

  WorkerProcess(Driver driver, Workload workload, Target target) throws IOException {
    this.driver = driver;
    ChildJvm jvm =
        driver
            .jvm(Worker.class)
            .flags(STEADY_HEAP)
            .flags(target.jvmFlags().toArray(String[]::new))
            .flags(workload.jvmFlags.toArray(String[]::new))
            .classPath(LIBRARIES.stream().map(ChildJvm::locationOf).toArray(Path[]::new))
            .classPath(workload.libraries.get());
    if (workload.onJava25) {
      jvm.java(Jdks.java25()).flags("--enable-native-access=ALL-UNNAMED");
    }
    process = new ProcessBuilder(jvm.command(workload.name)).redirectErrorStream(true).start();
    commands = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  Pass time(String url, int size) throws IOException {
    return pass("time " + url + " " + size);
  }

  long checksum(String url, int size) throws IOException {
    return pass("check " + url + " " + size).digest();
  }

  /** Gives the JVM time to end by itself, as a profiler needs to write its file. */
  @Override
  public void close() throws IOException {
    try {
      commands.close();
      process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
    } finally {
      process.destroyForcibly();
    }
  }

  private Pass pass(String command) throws IOException {
    commands.write(command + "\n");
    commands.flush();
    StringBuilder chatter = new StringBuilder();
    for (String line = replies.readLine(); line != null; line = replies.readLine()) {
      if (line.startsWith(Worker.REPLY)) {
        String[] words = line.split(" ", -1);
        return new Pass(
            Long.parseLong(words[1]), Long.parseLong(words[2]), Long.parseLong(words[3]));
      }
      chatter.append(line).append('\n');
    }
    throw new IOException(driver + " failed at \"" + command + "\":\n" + chatter);
  }
}
