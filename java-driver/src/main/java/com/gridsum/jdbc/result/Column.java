package com.gridsum.jdbc.result;

/** One column of a result, as the core describes it. */
public final class Column {
  final String label;

  /** The label without its table. */
  final String name;

  /** Null if the label names none. */
  final String table;

  final int kind;
  final String typeName;
  final int jdbcType;
  final int precision;
  final int scale;
  final int displaySize;

  /** Where in a row the parsed numbers of a decimal, date or timestamp start: see {@link Slice}. */
  final int extraAt;

  public Column(
      String label,
      String name,
      String table,
      int kind,
      String typeName,
      int jdbcType,
      int precision,
      int scale,
      int displaySize,
      int extraAt) {
    this.label = label;
    this.name = name;
    this.table = table;
    this.kind = kind;
    this.typeName = typeName;
    this.jdbcType = jdbcType;
    this.precision = precision;
    this.scale = scale;
    this.displaySize = displaySize;
    this.extraAt = extraAt;
  }

  /** The start of a conversion error. It leaves the value out, which may be huge or a secret. */
  String cannotBeReadAs(String target) {
    return "Column '" + label + "' (" + typeName + ") cannot be read as " + target;
  }
}
