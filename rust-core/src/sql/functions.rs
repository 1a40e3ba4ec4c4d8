//! The scalar functions of JDBC's `{fn ...}`.

use super::lexer::{code_tokens, split_call};
use super::{Dialect, Syntax, Token};

/// ODBC's classes of scalar functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionGroup {
    /// Such as `ABS`.
    Numeric,
    /// Such as `CONCAT`.
    String,
    /// Such as `USER`.
    System,
    /// Such as `NOW`.
    TimeDate,
}

impl FunctionGroup {
    /// Those that work on every server.
    fn names(self) -> &'static str {
        match self {
            Self::Numeric => {
                "ABS,ACOS,ASIN,ATAN,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,\
                 RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN"
            }
            Self::String => {
                "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,\
                 REPEAT,REPLACE,RIGHT,RTRIM,SPACE,SUBSTRING,UCASE"
            }
            Self::System => "DATABASE,IFNULL,USER",
            Self::TimeDate => {
                "CURDATE,CURRENT_DATE,CURRENT_TIMESTAMP,DAYNAME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,\
                 HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,TIMESTAMPADD,WEEK,YEAR"
            }
        }
    }
}

pub fn escape_functions(group: FunctionGroup) -> String {
    group.names().to_owned()
}

/// A function that the server has under the same name, or that is not JDBC's, stays as written.
pub(super) fn translate(call: &str, syntax: Syntax) -> String {
    // Flink's parser knows them.
    if syntax.dialect == Dialect::Flink {
        return format!("{{fn {call}}}");
    }
    let code = code_tokens(call, syntax.dialect);
    let (name, arguments) = match (split_call(&code), &code[..]) {
        (Some((name, arguments)), _) => (name, arguments),
        (None, [name]) => (name, Vec::new()),
        _ => return call.to_owned(),
    };
    let text = |tokens: &&[Token<'_>]| Some(&call[tokens.first()?.start..tokens.last()?.end()]);
    let arguments: Option<Vec<&str>> = arguments.iter().map(text).collect();
    let native = arguments.and_then(|all| native(&name.text.to_ascii_uppercase(), &all, syntax));
    native.unwrap_or_else(|| call.to_owned())
}

fn native(name: &str, arguments: &[&str], syntax: Syntax) -> Option<String> {
    let is_impala = syntax.dialect == Dialect::Impala;
    let is_trino = syntax.dialect == Dialect::Trino;
    Some(match (name, arguments) {
        ("UCASE", [text]) if is_trino => format!("upper({text})"),
        ("LCASE", [text]) if is_trino => format!("lower({text})"),
        ("DATABASE", []) if is_trino => "current_schema".to_owned(),
        ("USER", []) if is_trino => "current_user".to_owned(),
        ("CURDATE" | "CURRENT_DATE", []) if is_trino => "current_date".to_owned(),
        ("NOW" | "CURRENT_TIMESTAMP", []) if is_trino => "current_timestamp".to_owned(),
        ("DAYNAME", [day]) if is_trino => format!("format_datetime({day}, 'EEEE')"),
        ("MONTHNAME", [day]) if is_trino => format!("format_datetime({day}, 'MMMM')"),
        ("DAYOFYEAR", [day]) if is_trino => format!("day_of_year({day})"),
        ("WEEK", [day]) if is_trino => format!("week({day})"),
        ("COT", [x]) => format!("(1 / tan({x}))"),
        ("LOG", [x]) => format!("ln({x})"),
        ("MOD", [x, y]) => format!("(({x}) % ({y}))"),
        ("CHAR", [code]) => format!("chr({code})"),
        ("CHAR_LENGTH" | "CHARACTER_LENGTH", [text]) => format!("length({text})"),
        ("LENGTH", [text]) => format!("length(rtrim({text}))"),
        ("LEFT", [text, count]) => format!("substr({text}, 1, {count})"),
        ("RIGHT", [text, count]) if !is_impala => {
            format!("reverse(substr(reverse({text}), 1, {count}))")
        }
        ("DATABASE", []) => "current_database()".to_owned(),
        ("IFNULL", [x, y]) => format!("coalesce({x}, {y})"),
        ("USER", []) if is_impala => "effective_user()".to_owned(),
        ("USER", []) => "current_user()".to_owned(),
        ("CURDATE" | "CURRENT_DATE", []) if syntax.has_date => "current_date()".to_owned(),
        ("CURDATE" | "CURRENT_DATE", []) => "trunc(now(), 'DD')".to_owned(),
        ("NOW" | "CURRENT_TIMESTAMP", []) => "current_timestamp()".to_owned(),
        ("DAYNAME", [day]) if !is_impala => format!("date_format({day}, 'EEEE')"),
        ("MONTHNAME", [day]) if !is_impala => format!("date_format({day}, 'MMMM')"),
        ("DAYOFYEAR", [day]) if !is_impala => format!("CAST(date_format({day}, 'D') AS INT)"),
        ("WEEK", [day]) => format!("weekofyear({day})"),
        ("CONVERT", [value, kind]) => format!("CAST({value} AS {})", type_name(kind)?),
        ("TIMESTAMPADD", [unit, count, moment]) => add(
            &without_prefix(unit, "SQL_TSI_"),
            count,
            moment,
            syntax.dialect,
        )?,
        ("TIMESTAMPDIFF", [unit, from, to]) => format!(
            "timestampdiff({}, {from}, {to})",
            without_prefix(unit, "SQL_TSI_")
        ),
        _ => return None,
    })
}

fn without_prefix(word: &str, prefix: &str) -> String {
    word.to_ascii_uppercase()
        .trim_start_matches(prefix)
        .to_owned()
}

fn type_name(jdbc: &str) -> Option<&'static str> {
    Some(match without_prefix(jdbc, "SQL_").as_str() {
        "BIT" | "BOOLEAN" => "BOOLEAN",
        "TINYINT" => "TINYINT",
        "SMALLINT" => "SMALLINT",
        "INTEGER" => "INT",
        "BIGINT" => "BIGINT",
        "REAL" => "FLOAT",
        "FLOAT" | "DOUBLE" => "DOUBLE",
        // A bare DECIMAL would drop the fraction.
        "DECIMAL" | "NUMERIC" => "DECIMAL(38,18)",
        "CHAR" | "VARCHAR" | "LONGVARCHAR" | "NCHAR" | "NVARCHAR" | "LONGNVARCHAR" => "STRING",
        "BINARY" | "VARBINARY" | "LONGVARBINARY" => "BINARY",
        "DATE" => "DATE",
        "TIMESTAMP" => "TIMESTAMP",
        _ => return None,
    })
}

fn add(unit: &str, count: &str, moment: &str, dialect: Dialect) -> Option<String> {
    let (unit, times) = match unit {
        "SECOND" | "MINUTE" | "HOUR" | "DAY" | "MONTH" | "YEAR" => (unit, 1),
        "WEEK" => ("DAY", 7),
        "QUARTER" => ("MONTH", 3),
        _ => return None,
    };
    let (moment, count) = (
        format!("CAST({moment} AS TIMESTAMP)"),
        format!("(({count}) * {times})"),
    );
    Some(match dialect {
        Dialect::Spark => format!("({moment} + INTERVAL 1 {unit} * {count})"),
        Dialect::Trino => format!("date_add('{unit}', {count}, {moment})"),
        _ => format!("({moment} + INTERVAL {count} {unit})"),
    })
}
