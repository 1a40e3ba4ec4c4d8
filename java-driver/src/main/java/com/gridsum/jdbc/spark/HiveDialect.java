package com.gridsum.jdbc.spark;

import com.gridsum.jdbc.bridge.NativeQuoting;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.jdbc.JdbcType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import scala.Function1;
import scala.Option;

/**
 * Teaches Spark's JDBC source the SQL of these servers. Spark 4 finds it by itself; in Spark 3,
 * call {@code JdbcDialects.registerDialect(new HiveDialect())}.
 *
 * <p>Spark loads it whichever driver comes first on the class path, so this package uses no class
 * whose name Apache's driver has too.
 */
public class HiveDialect extends JdbcDialect {
  private static final long serialVersionUID = 1;

  /** The servers' default is a text file, in which a value with a newline becomes two rows. */
  private static final String STORAGE = "STORED AS PARQUET";

  public HiveDialect() {}

  @Override
  public boolean canHandle(String url) {
    return url.trim().toLowerCase(Locale.ROOT).startsWith("jdbc:hive2:");
  }

  /** The servers read Spark's double quotes as a string, which puts the name in every row. */
  @Override
  public String quoteIdentifier(String name) {
    try {
      return NativeQuoting.name(name, true);
    } catch (SQLException e) {
      throw Undeclared.raise(e);
    }
  }

  @Override
  public Function1<Object, Connection> createConnectionFactory(JDBCOptions options) {
    return new PlainLabels(super.createConnectionFactory(options));
  }

  @Override
  public Option<DataType> getCatalystType(int type, String name, int size, MetadataBuilder more) {
    return Option.apply(SparkTypes.forReading(type, name));
  }

  @Override
  public Option<JdbcType> getJDBCType(DataType type) {
    return Option.apply(SparkTypes.forWriting(type));
  }

  /** Spark applies a filter itself when this gives no text for it. */
  @Override
  public Option<String> compileExpression(Expression expression) {
    return Filters.meansTheSame(expression) ? super.compileExpression(expression) : Option.empty();
  }

  @Override
  public Object compileValue(Object value) {
    String literal = Filters.literal(value);
    return literal == null ? super.compileValue(value) : literal;
  }

  /** Only Hive 3 and later take NOT NULL, and then not for every kind of table. */
  @Override
  public void createTable(
      Statement statement, String table, String columns, JdbcOptionsInWrite options) {
    String nullable = columns.replaceAll("(`[^`]*`)| NOT NULL", "$1");
    String clauses = options.createTableOptions();
    try {
      statement.executeUpdate(
          "CREATE TABLE "
              + table
              + " ("
              + nullable
              + ") "
              + (clauses.isEmpty() ? STORAGE : clauses));
    } catch (SQLException e) {
      throw Undeclared.raise(e);
    }
  }

  /** Unless it knows this, Spark ignores its truncate option and drops the table. */
  @Override
  public Option<Object> isCascadingTruncateTable() {
    return Option.apply(false);
  }
}
