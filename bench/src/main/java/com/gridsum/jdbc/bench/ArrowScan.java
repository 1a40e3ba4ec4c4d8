package com.gridsum.jdbc.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.apache.arrow.adapter.jdbc.ArrowVectorIterator;
import org.apache.arrow.adapter.jdbc.JdbcToArrow;
import org.apache.arrow.adapter.jdbc.JdbcToArrowConfig;
import org.apache.arrow.adapter.jdbc.JdbcToArrowConfigBuilder;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.hive.jdbc.HiveQueryResultSet;

/** Mixed rows as Arrow's batches: by this driver's export, or else by {@code arrow-jdbc}. */
final class ArrowScan {
  private ArrowScan() {}

  static void run(Connection connection, int expected, Sink sink) throws SQLException {
    try (BufferAllocator allocator = new RootAllocator();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(Tasks.select("mixed", expected))) {
      long count = canExport() ? exported(rows, allocator, sink) : adapted(rows, allocator, sink);
      if (count != expected) {
        throw new AssertionError("Read " + count + " of " + expected + " rows");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean canExport() {
    return ArrowScan.class.getResource("/com/gridsum/jdbc/Version.class") != null;
  }

  private static long exported(ResultSet rows, BufferAllocator allocator, Sink sink)
      throws SQLException, IOException {
    long count = 0;
    try (ArrowReader reader =
        (ArrowReader) rows.unwrap(HiveQueryResultSet.class).getArrowReader(allocator)) {
      while (reader.loadNextBatch()) {
        count += take(reader.getVectorSchemaRoot(), sink);
      }
    }
    return count;
  }

  private static long adapted(ResultSet rows, BufferAllocator allocator, Sink sink)
      throws SQLException, IOException {
    // With no calendar, since Apache's driver has no getter that takes one.
    JdbcToArrowConfig config =
        new JdbcToArrowConfigBuilder(allocator, null).setReuseVectorSchemaRoot(true).build();
    long count = 0;
    try (ArrowVectorIterator batches = JdbcToArrow.sqlToArrowVectorIterator(rows, config)) {
      while (batches.hasNext()) {
        count += take(batches.next(), sink);
      }
    }
    return count;
  }

  /** The batch is the product, so only the pass that compares the drivers reads its values. */
  private static int take(VectorSchemaRoot batch, Sink sink) {
    for (int row = 0; sink instanceof Sink.Checksum && row < batch.getRowCount(); row++) {
      for (FieldVector column : batch.getFieldVectors()) {
        Object value = column.getObject(row);
        // arrow-jdbc keeps milliseconds.
        sink.putObject(
            value instanceof LocalDateTime time ? time.truncatedTo(ChronoUnit.MILLIS) : value);
      }
    }
    return batch.getRowCount();
  }
}
