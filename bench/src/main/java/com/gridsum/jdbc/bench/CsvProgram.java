package com.gridsum.jdbc.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;

/** The least that writes a query as CSV with any driver, and so quicker than Beeline. */
public final class CsvProgram {
  private CsvProgram() {}

  public static void main(String[] args) throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    try (Connection connection = DriverManager.getConnection(args[0], "bench", "bench");
        ResultSet rows = connection.createStatement().executeQuery(args[1]);
        Writer out =
            new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16)) {
      ResultSetMetaData about = rows.getMetaData();
      int columns = about.getColumnCount();
      for (int column = 1; column <= columns; column++) {
        write(about.getColumnName(column), column == columns, out);
      }
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          write(rows.getString(column), column == columns, out);
        }
      }
    }
  }

  private static void write(String text, boolean isLast, Writer out) throws Exception {
    if (text != null) {
      boolean isPlain = text.indexOf(',') < 0 && text.indexOf('"') < 0 && text.indexOf('\n') < 0;
      out.write(isPlain ? text : '"' + text.replace("\"", "\"\"") + '"');
    }
    out.write(isLast ? "\r\n" : ",");
  }
}
