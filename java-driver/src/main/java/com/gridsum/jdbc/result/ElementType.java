package com.gridsum.jdbc.result;

import java.math.BigDecimal;
import java.sql.Types;
import java.util.List;
import java.util.Map;

/** The type of an array's elements. The servers do not send it, so it is told from the values. */
enum ElementType {
  BOOLEAN(Boolean.class, Kind.BOOLEAN, "boolean", Types.BOOLEAN),
  BIGINT(Long.class, Kind.BIGINT, "bigint", Types.BIGINT),
  DECIMAL(BigDecimal.class, Kind.DECIMAL, "decimal", Types.DECIMAL),
  DOUBLE(Double.class, Kind.DOUBLE, "double", Types.DOUBLE),
  STRING(String.class, Kind.STRING, "string", Types.VARCHAR),
  ARRAY(List.class, Kind.ARRAY, "array", Types.ARRAY),
  MAP(Map.class, Kind.MAP, "map", Types.JAVA_OBJECT),
  VOID(Object.class, Kind.VOID, "void", Types.NULL);

  final Class<?> javaClass;
  final int kind;
  final String typeName;
  final int jdbcType;

  ElementType(Class<?> javaClass, int kind, String typeName, int jdbcType) {
    this.javaClass = javaClass;
    this.kind = kind;
    this.typeName = typeName;
    this.jdbcType = jdbcType;
  }

  static ElementType of(List<?> elements) {
    for (Object element : elements) {
      for (ElementType type : values()) {
        if (type.javaClass.isInstance(element)) {
          return type;
        }
      }
    }
    return VOID;
  }

  /** A precision, scale and display size of 0 are JDBC's "unknown". */
  Column column(String label, int extraAt) {
    return new Column(label, label, null, kind, typeName, jdbcType, 0, 0, 0, extraAt);
  }
}
