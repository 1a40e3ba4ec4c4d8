package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.impala.Impala;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundValuesTest extends ImpalaTestBase {
  @Test
  void doublesAndDatesGoIntoColumnsOfOtherTypesInOneStatement() throws SQLException {
    Impala impala = impala();
    Connection connection = connect(impala, "").connection;
    connection.createStatement().execute("create table t (f float, m decimal(9,4), s string)");
    int before = impala.writes().size();
    PreparedStatement insert = connection.prepareStatement("insert into t values (?, ?, ?)");
    for (double value : new double[] {1.5, 0.0625, 100}) {
      insert.setDouble(1, value);
      insert.setDouble(2, value);
      insert.setDate(3, Date.valueOf("2024-01-28"));
      insert.addBatch();
    }
    insert.executeBatch();
    assertEquals(before + 1, impala.writes().size());
    assertEquals(
        List.of("1.5 1.5000 2024-01-28", "0.0625 0.0625 2024-01-28", "100.0 100.0000 2024-01-28"),
        rows(connection.createStatement().executeQuery("select * from t"), "f", "m", "s"));
  }

  @Test
  void longFractionsGoIntoADoubleColumnWithoutACommonDecimal() throws SQLException {
    Impala impala = impala();
    Connection connection = connect(impala, "").connection;
    connection.createStatement().execute("create table t (d double)");
    PreparedStatement insert = connection.prepareStatement("insert into t values (?)");
    for (double value : new double[] {116.1234501, 0.12345678901234568, 1.5}) {
      insert.setDouble(1, value);
      insert.addBatch();
    }
    insert.executeBatch();
    assertEquals(
        "insert into t VALUES (CAST('116.1234501' AS DOUBLE)), "
            + "(CAST('0.12345678901234568' AS DOUBLE)), (CAST('1.5' AS DOUBLE))",
        lastAttempt(impala).sql());
  }
}
