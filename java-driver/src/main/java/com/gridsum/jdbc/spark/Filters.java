package com.gridsum.jdbc.spark;

import com.gridsum.jdbc.bridge.NativeQuoting;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/** Which of Spark's filters a server may apply, and how their values are written. */
final class Filters {
  /** Spark ends each LIKE in an ESCAPE clause, which Hive and Impala do not have. */
  private static final List<String> OPERATORS =
      Arrays.asList(
          "=",
          "<>",
          "<=>",
          "<",
          "<=",
          ">",
          ">=",
          "IN",
          "IS_NULL",
          "IS_NOT_NULL",
          "AND",
          "OR",
          "NOT");

  /** Not floating point, where only Spark orders NaN, nor binary, which has no common literal. */
  private static final String TYPES =
      "boolean|byte|short|integer|long|decimal.*|string|date|timestamp|timestamp_ntz";

  private Filters() {}

  static boolean meansTheSame(Expression expression) {
    if (expression instanceof Literal) {
      return ((Literal<?>) expression).dataType().typeName().matches(TYPES);
    } else if (expression instanceof Predicate) {
      return OPERATORS.contains(((Predicate) expression).name())
          && Arrays.stream(expression.children()).allMatch(Filters::meansTheSame);
    }
    return expression instanceof NamedReference;
  }

  /** Null for a value that Spark writes well. */
  static String literal(Object value) {
    if (value instanceof BigDecimal) {
      // An exponent would make it a double.
      return ((BigDecimal) value).toPlainString();
    }
    try {
      return value instanceof String ? NativeQuoting.literal((String) value) : null;
    } catch (SQLException e) {
      throw Undeclared.raise(e);
    }
  }
}
