package com.gridsum.jdbc.bench;

import java.sql.Date;
import java.util.Arrays;
import java.util.Objects;

/** Takes every value that a task reads. */
interface Sink {
  void putLong(long value);

  void putObject(Object value);

  long digest();

  /** An empty one of the same kind, for another thread. */
  Sink fresh();

  default void putDouble(double value) {
    putLong(Double.doubleToRawLongBits(value));
  }

  default void putBoolean(boolean value) {
    putLong(value ? 1 : 0);
  }

  /** Does just enough that the JIT can drop neither a read nor an allocation. */
  final class Cheap implements Sink {
    private final Object[] recent = new Object[16];
    private int objects;
    private long sum;

    @Override
    public void putLong(long value) {
      sum += value;
    }

    @Override
    public void putObject(Object value) {
      recent[objects++ & 15] = value;
    }

    @Override
    public long digest() {
      return sum + Arrays.stream(recent).filter(Objects::nonNull).count();
    }

    @Override
    public Sink fresh() {
      return new Cheap();
    }
  }

  /** Depends on every value, its class and its place. */
  final class Checksum implements Sink {
    private long hash = 1;

    @Override
    public void putLong(long value) {
      hash = Long.rotateLeft((hash ^ value) * 0x9E3779B97F4A7C15L, 29) + 1;
    }

    @Override
    public void putObject(Object value) {
      if (value == null) {
        putLong(-1);
        return;
      }
      putLong(value.getClass().getName().hashCode());
      putLong(value instanceof byte[] bytes ? Arrays.hashCode(bytes) : value.toString().hashCode());
      // A date's text hides its time of day.
      if (value instanceof Date date) {
        putLong(date.getTime());
      }
    }

    @Override
    public long digest() {
      return hash;
    }

    @Override
    public Sink fresh() {
      return new Checksum();
    }
  }
}
