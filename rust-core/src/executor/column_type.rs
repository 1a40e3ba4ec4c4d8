//! The column type that holds an Arrow type, on each server.

use arrow_schema::DataType;

use crate::sql::{Dialect, Syntax};

const MAX_DIGITS: i32 = 38;

/// `None` if the server has none.
pub(super) fn column_type(kind: &DataType, syntax: Syntax) -> Option<String> {
    use DataType::*;
    use Dialect::{Flink, Postgres, Trino};
    let name = match (kind, syntax.dialect) {
        (Dictionary(_, values), _) => return column_type(values, syntax),
        (Decimal32(p, s) | Decimal64(p, s) | Decimal128(p, s) | Decimal256(p, s), _) => {
            let (precision, scale) = (i32::from(*p), i32::from(*s));
            let precision = (precision - scale.min(0)).max(scale);
            return (precision <= MAX_DIGITS)
                .then(|| format!("DECIMAL({precision},{})", scale.max(0)));
        }
        (Boolean, _) => "BOOLEAN",
        (Int8, Postgres) | (Int16 | UInt8, _) => "SMALLINT",
        (Int8, _) => "TINYINT",
        (Int32 | UInt16, _) => "INT",
        (Int64 | UInt32, _) => "BIGINT",
        (UInt64, _) => "DECIMAL(20,0)",
        (Float16 | Float32, Trino | Postgres) => "REAL",
        (Float16 | Float32, _) => "FLOAT",
        (Float64, Postgres) => "DOUBLE PRECISION",
        (Float64, _) => "DOUBLE",
        // pandas gives a column that holds nothing but None the type Null.
        (Null | Utf8 | LargeUtf8 | Utf8View, dialect) => match dialect {
            Trino | Postgres => "VARCHAR",
            _ => "STRING",
        },
        (Binary | LargeBinary | BinaryView | FixedSizeBinary(_), dialect) => match dialect {
            Trino => "VARBINARY",
            Postgres => "BYTEA",
            Flink => "BYTES",
            _ if syntax.has_binary => "BINARY",
            _ => "STRING",
        },
        (Date32 | Date64, _) if syntax.has_date => "DATE",
        (Timestamp(..), Trino | Flink) => "TIMESTAMP(6)",
        (Timestamp(_, None), _) if syntax.has_timestamp_ntz => "TIMESTAMP_NTZ",
        (Date32 | Date64 | Timestamp(..), _) => "TIMESTAMP",
        _ => return None,
    };
    Some(name.to_owned())
}

#[cfg(test)]
mod tests {
    use arrow_schema::TimeUnit;

    use super::*;

    #[test]
    fn each_server_gets_its_own_name_or_none() {
        let moment = DataType::Timestamp(TimeUnit::Microsecond, None);
        let old_impala = Syntax {
            has_date: false,
            ..Syntax::current(Dialect::Impala)
        };
        let [hive, spark, postgres] =
            [Dialect::Hive, Dialect::Spark, Dialect::Postgres].map(Syntax::current);
        for (kind, syntax, expected) in [
            (moment.clone(), hive, Some("TIMESTAMP")),
            (moment, spark, Some("TIMESTAMP_NTZ")),
            (DataType::Date32, old_impala, Some("TIMESTAMP")),
            (DataType::Int8, postgres, Some("SMALLINT")),
            (DataType::Binary, postgres, Some("BYTEA")),
            (DataType::Decimal128(5, -2), hive, Some("DECIMAL(7,0)")),
            (DataType::Decimal128(2, 4), hive, Some("DECIMAL(4,4)")),
            (DataType::Decimal256(39, 0), hive, None),
            (DataType::Time32(TimeUnit::Second), hive, None),
        ] {
            assert_eq!(column_type(&kind, syntax).as_deref(), expected, "{kind}");
        }
    }
}
