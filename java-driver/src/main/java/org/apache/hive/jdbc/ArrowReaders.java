package org.apache.hive.jdbc;

import com.gridsum.jdbc.Errors;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;

/** Imports a result's stream with the application's own Arrow, which the jar does not depend on. */
final class ArrowReaders {
  private ArrowReaders() {}

  static AutoCloseable open(Object allocator, HiveQueryResultSet rows) throws SQLException {
    if (allocator == null) {
      throw Errors.badArgument("The allocator is null");
    }
    try {
      ClassLoader loader = allocator.getClass().getClassLoader();
      Class<?> allocators = Class.forName("org.apache.arrow.memory.BufferAllocator", true, loader);
      Class<?> streams = Class.forName("org.apache.arrow.c.ArrowArrayStream", true, loader);
      Class<?> data = Class.forName("org.apache.arrow.c.Data", true, loader);
      Method importStream = data.getMethod("importArrayStream", allocators, streams);
      Method allocate = streams.getMethod("allocateNew", allocators);
      try (AutoCloseable stream = (AutoCloseable) allocate.invoke(null, allocator)) {
        rows.exportArrowStream((Long) streams.getMethod("memoryAddress").invoke(stream));
        return (AutoCloseable) importStream.invoke(null, allocator, stream);
      }
    } catch (SQLException e) {
      throw e;
    } catch (InvocationTargetException e) {
      throw new SQLException("Arrow failed: " + e.getCause(), "HY000", e.getCause());
    } catch (Exception e) {
      SQLException failure =
          Errors.badArgument(
              "The allocator must be Arrow's BufferAllocator, with arrow-c-data beside it");
      failure.initCause(e);
      throw failure;
    }
  }
}
