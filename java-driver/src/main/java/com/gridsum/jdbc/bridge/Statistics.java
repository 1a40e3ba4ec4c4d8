package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.QueryStatistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A statement's statistics, as the core packs them. */
final class Statistics implements QueryStatistics {
  private final String text;
  private final String queryId;
  private final String server;
  private final Duration compileTime;
  private final Duration runTime;
  private final Duration timeToFirstRow;
  private final Duration serverWaitTime;
  private final Duration applicationWaitTime;
  private final long rows;
  private final long bytes;
  private final long roundTrips;
  private final long retries;
  private final List<Long> memoryLimits = new ArrayList<>();

  Statistics(PacketReader packet) {
    text = packet.readText();
    queryId = packet.readText();
    server = packet.readText();
    compileTime = duration(packet);
    runTime = duration(packet);
    timeToFirstRow = duration(packet);
    serverWaitTime = duration(packet);
    applicationWaitTime = duration(packet);
    rows = packet.readLong();
    bytes = packet.readLong();
    roundTrips = packet.readLong();
    retries = packet.readLong();
    for (int left = packet.readInt(); left > 0; left--) {
      memoryLimits.add(packet.readLong());
    }
  }

  private static Duration duration(PacketReader packet) {
    long nanos = packet.readLong();
    return nanos < 0 ? null : Duration.ofNanos(nanos);
  }

  @Override
  public String getQueryId() {
    return queryId;
  }

  @Override
  public String getServer() {
    return server;
  }

  @Override
  public Duration getCompileTime() {
    return compileTime;
  }

  @Override
  public Duration getRunTime() {
    return runTime;
  }

  @Override
  public Duration getTimeToFirstRow() {
    return timeToFirstRow;
  }

  @Override
  public Duration getServerWaitTime() {
    return serverWaitTime;
  }

  @Override
  public Duration getApplicationWaitTime() {
    return applicationWaitTime;
  }

  @Override
  public long getRows() {
    return rows;
  }

  @Override
  public long getBytes() {
    return bytes;
  }

  @Override
  public long getRoundTrips() {
    return roundTrips;
  }

  @Override
  public long getRetries() {
    return retries;
  }

  @Override
  public List<Long> getMemoryLimits() {
    return Collections.unmodifiableList(memoryLimits);
  }

  @Override
  public String toString() {
    return text;
  }
}
