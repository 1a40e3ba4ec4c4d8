package com.gridsum.jdbc.bench;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Mixed rows, mapped to objects by Spring and by MyBatis, in lists of a size that people ask for.
 */
public final class Frameworks {
  private static final int ROWS_IN_A_LIST = 10_000;
  private static final String QUERY = "select * from mixed limit " + ROWS_IN_A_LIST;

  /** Public, or MyBatis would catch an IllegalAccessException for every row. */
  public record Order(
      long id,
      int customer,
      short quantity,
      double price,
      Double score,
      BigDecimal amount,
      BigDecimal rate,
      Date shipped,
      Timestamp created,
      String status,
      String city,
      String note) {
    static Order of(ResultSet row, int number) throws SQLException {
      return new Order(
          row.getLong("id"),
          row.getInt("customer"),
          row.getShort("quantity"),
          row.getDouble("price"),
          (Double) row.getObject("score"),
          row.getBigDecimal("amount"),
          row.getBigDecimal("rate"),
          row.getDate("shipped"),
          row.getTimestamp("created"),
          row.getString("status"),
          row.getString("city"),
          row.getString("note"));
    }
  }

  interface Orders {
    @Select(QUERY)
    List<Order> all();
  }

  private Frameworks() {}

  static void springRowMapper(Connection connection, int rows, Sink sink) {
    JdbcTemplate spring = new JdbcTemplate(sourceOf(connection));
    inLists(rows, () -> spring.query(QUERY, Order::of), sink);
  }

  static void springMaps(Connection connection, int rows, Sink sink) {
    JdbcTemplate spring = new JdbcTemplate(sourceOf(connection));
    inLists(rows, () -> spring.queryForList(QUERY), sink);
  }

  static void myBatis(Connection connection, int rows, Sink sink) {
    Configuration configuration =
        new Configuration(
            new Environment("bench", new JdbcTransactionFactory(), sourceOf(connection)));
    configuration.addMapper(Orders.class);
    SqlSessionFactory sessions = new SqlSessionFactoryBuilder().build(configuration);
    inLists(
        rows,
        () -> {
          try (SqlSession session = sessions.openSession(true)) {
            return session.getMapper(Orders.class).all();
          }
        },
        sink);
  }

  private static void inLists(int rows, Supplier<List<?>> query, Sink sink) {
    for (int done = 0; done < rows; done += ROWS_IN_A_LIST) {
      query.get().forEach(sink::putObject);
    }
  }

  private static DataSource sourceOf(Connection connection) {
    return new SingleConnectionDataSource(connection, true);
  }
}
