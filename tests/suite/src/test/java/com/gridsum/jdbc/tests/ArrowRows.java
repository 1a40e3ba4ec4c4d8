package com.gridsum.jdbc.tests;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.apache.hive.jdbc.HiveQueryResultSet;

/** Reads a result set through Arrow's own Java library. */
final class ArrowRows {
  private ArrowRows() {}

  static ArrowReader reader(ResultSet rows, BufferAllocator allocator) throws SQLException {
    return (ArrowReader) rows.unwrap(HiveQueryResultSet.class).getArrowReader(allocator);
  }

  /** The text of each remaining cell, by rows, from batches that Arrow finds sound. */
  static List<List<String>> texts(ArrowReader reader) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    while (reader.loadNextBatch()) {
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      ValueVectorUtility.validateFull(batch);
      for (int row = 0; row < batch.getRowCount(); row++) {
        List<String> cells = new ArrayList<>();
        for (FieldVector column : batch.getFieldVectors()) {
          cells.add(text(column.getObject(row)));
        }
        rows.add(cells);
      }
    }
    return rows;
  }

  static String text(Object value) {
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }
}
