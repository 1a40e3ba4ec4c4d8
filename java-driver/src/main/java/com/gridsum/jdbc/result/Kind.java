package com.gridsum.jdbc.result;

/** How a column's cells are laid out and converted. The names cross the bridge. */
public final class Kind {
  static final int BOOLEAN = 0;
  static final int TINYINT = 1;
  static final int SMALLINT = 2;
  static final int INT = 3;
  static final int BIGINT = 4;
  static final int FLOAT = 5;
  static final int DOUBLE = 6;
  static final int DECIMAL = 7;
  static final int STRING = 8;
  static final int BINARY = 9;
  static final int DATE = 10;
  static final int TIMESTAMP = 11;
  static final int ZONED_TIMESTAMP = 12;
  static final int INTERVAL_YEAR_MONTH = 13;
  static final int INTERVAL_DAY_TIME = 14;
  static final int ARRAY = 15;
  static final int MAP = 16;
  static final int STRUCT = 17;
  static final int UNION = 18;
  static final int VOID = 19;

  private Kind() {}

  public static int named(String name) {
    switch (name) {
      case "BOOLEAN":
        return BOOLEAN;
      case "TINYINT":
        return TINYINT;
      case "SMALLINT":
        return SMALLINT;
      case "INT":
        return INT;
      case "BIGINT":
        return BIGINT;
      case "FLOAT":
        return FLOAT;
      case "DOUBLE":
        return DOUBLE;
      case "DECIMAL":
        return DECIMAL;
      case "STRING":
        return STRING;
      case "BINARY":
        return BINARY;
      case "DATE":
        return DATE;
      case "TIMESTAMP":
        return TIMESTAMP;
      case "ZONED_TIMESTAMP":
        return ZONED_TIMESTAMP;
      case "INTERVAL_YEAR_MONTH":
        return INTERVAL_YEAR_MONTH;
      case "INTERVAL_DAY_TIME":
        return INTERVAL_DAY_TIME;
      case "ARRAY":
        return ARRAY;
      case "MAP":
        return MAP;
      case "STRUCT":
        return STRUCT;
      case "UNION":
        return UNION;
      case "VOID":
        return VOID;
      default:
        throw new IllegalArgumentException(name);
    }
  }

  /** Whether the main cell is the value itself. A boolean counts, as 0 or 1. */
  static boolean isWhole(int kind) {
    return kind <= BIGINT;
  }

  /** Whether the main cell is the bits of a double. */
  static boolean isReal(int kind) {
    return kind == DOUBLE || kind == FLOAT;
  }

  /** Whether the main cell refers to bytes. */
  static boolean isText(int kind) {
    return kind >= DECIMAL;
  }

  static boolean isComplex(int kind) {
    return kind >= ARRAY && kind <= UNION;
  }

  static boolean isNumber(int kind) {
    return kind >= TINYINT && kind <= DECIMAL;
  }
}
