//! Puts values in the place of `?`.

use super::lexer::code_tokens;
use super::place::{Place, places};
use super::strings::unknown_dialect;
use super::{Dialect, Syntax, Value, tokens};
use crate::error::{Error, ErrorKind, Result};

pub fn parameter_count(sql: &str, dialect: Dialect) -> usize {
    tokens(sql, dialect)
        .filter(|token| token.is_symbol('?'))
        .count()
}

/// A value that is `None` was never set.
pub fn bind(sql: &str, values: &[Option<Value>], syntax: Syntax) -> Result<String> {
    let mut out = String::with_capacity(sql.len() + values.len() * 16);
    Template::new(sql, syntax).bind(values, &mut out)?;
    Ok(out)
}

/// A text whose `?` have been found, for any number of rows.
pub struct Template<'a> {
    sql: &'a str,
    syntax: Syntax,
    markers: Vec<(usize, Place)>,
}

impl<'a> Template<'a> {
    pub fn new(sql: &'a str, syntax: Syntax) -> Self {
        let code = code_tokens(sql, syntax.dialect);
        let markers = code.iter().filter(|token| token.is_symbol('?'));
        Self {
            sql,
            syntax,
            markers: markers
                .map(|marker| marker.start)
                .zip(places(&code))
                .collect(),
        }
    }

    /// Appends the statement to `out`.
    pub fn bind(&self, values: &[Option<Value>], out: &mut String) -> Result<()> {
        let Self { sql, syntax, .. } = *self;
        let mut copied = 0;
        for (number, &(at, place)) in (1..).zip(&self.markers) {
            if syntax.dialect == Dialect::Unknown {
                return Err(unknown_dialect());
            }
            let Some(Some(value)) = values.get(number - 1) else {
                return Err(Error::new(
                    ErrorKind::Unbound,
                    format!("Parameter {number} is not set"),
                ));
            };
            *out += &sql[copied..at];
            copied = at + 1;
            // Without the blanks, `5-?` could start a comment and `limit?` would be one word. In a
            // command they would join the value. PostgreSQL reads `!=-` as one operator.
            let is_sql = place != Place::Command || syntax.dialect.is_standard();
            let is_apart =
                out.ends_with([' ', '(']) || (out.ends_with('=') && !syntax.dialect.is_standard());
            if is_sql && !is_apart {
                out.push(' ');
            }
            let literal = value.literal(place, syntax);
            *out += &literal
                .map_err(|error| error.reworded(|why| format!("Parameter {number} {why}")))?;
            if is_sql && sql[copied..].starts_with(|c| !matches!(c, ' ' | ')' | ',')) {
                out.push(' ');
            }
        }
        *out += &sql[copied..];
        Ok(())
    }
}

/// The query with the same columns and no rows, which servers answer without running it.
pub fn without_rows(query: &str, dialect: Dialect) -> String {
    let mut depth = 0;
    let own_limit = tokens(query, dialect).find(|token| {
        depth += i32::from(token.is_symbol('(')) - i32::from(token.is_symbol(')'));
        let follows_dot = query[..token.start].ends_with('.');
        depth == 0 && token.is_word("LIMIT") && !follows_dot
    });
    format!(
        "{}\nLIMIT 0",
        &query[..own_limit.map_or(query.len(), |token| token.start)]
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound(sql: &str, values: &[Value]) -> Result<String> {
        let values: Vec<_> = values.iter().cloned().map(Some).collect();
        bind(sql, &values, Syntax::current(Dialect::Hive))
    }

    #[test]
    fn a_marker_counts_only_in_code() {
        let sql = "select '?', \"?\", `?`, ${a?}, ? /* ? */ -- ?\n, ?";
        assert_eq!(parameter_count(sql, Dialect::Hive), 2);
    }

    #[test]
    fn a_value_never_joins_its_neighbours() {
        let values = [Value::Integer(-1), Value::Integer(2)];
        assert_eq!(
            bound("select 5-?a limit?", &values).unwrap(),
            "select 5- -1 a limit 2"
        );
    }

    /// `expected` is the text after binding `value` to every marker, which it has in `«»`.
    fn assert_bound(dialect: Dialect, value: &Value, expected: &str) {
        let parts = expected.split(['«', '»']).step_by(2);
        let sql = Vec::from_iter(parts).join("?");
        let values = vec![Some(value.clone()); parameter_count(&sql, dialect)];
        let text = bind(&sql, &values, Syntax::current(dialect)).unwrap();
        assert_eq!(text, expected.replace(['«', '»'], ""));
    }

    #[test]
    fn a_date_is_a_string_except_where_its_type_is_needed() {
        for sql in [
            "select «DATE '1970-01-01'» d, «'1970-01-01'» < s, f(«'1970-01-01'») from t where s in («'1970-01-01'»)",
            "select offset, «DATE '1970-01-01'» from (select «'1970-01-01'» d) t",
            "select «'1970-01-01'» union all select s from t",
            "select («DATE '1970-01-01'») + interval 1 day, d - «DATE '1970-01-01'»",
            "insert into t partition (d=«'1970-01-01'») values («'1970-01-01'»)",
            "alter table t set tblproperties ('k'=«'1970-01-01'»)",
        ] {
            assert_bound(Dialect::Hive, &Value::Date(0), sql);
        }
        for sql in [
            "insert into t values («DATE '1970-01-01'», f(«'1970-01-01'»)), («DATE '1970-01-01'», 1)",
            "update t set d = «DATE '1970-01-01'» where s = «'1970-01-01'»",
            "select «'1970-01-01'» + interval 1 day, «DATE '1970-01-01'» + 1",
            "select interval 1 day + «'1970-01-01'»",
        ] {
            assert_bound(Dialect::Spark, &Value::Date(0), sql);
        }
        assert_bound(
            Dialect::Trino,
            &Value::Date(0),
            "select d < «DATE '1970-01-01'»",
        );
    }

    #[test]
    fn a_long_is_widened_where_an_int_could_overflow() {
        for sql in [
            "select «CAST(7 AS BIGINT)» * n, d + «7», nvl(«CAST(7 AS BIGINT)», 0) * n",
            "select substr(s, («7» + 1) * 2), a[ «7» - 1], round(«CAST(7 AS BIGINT)» * n, «7» + 1)",
            "select 2147483647 + «CAST(7 AS BIGINT)»",
            "select n = «7», n / «7» from t limit «7», «7»",
        ] {
            assert_bound(Dialect::Hive, &Value::Long(7), sql);
        }
        let days = "select d + «7», d - 7 * «7», n + «CAST(7 AS BIGINT)» * 86400 * 1000";
        assert_bound(Dialect::Spark, &Value::Long(7), days);
        assert_bound(
            Dialect::Impala,
            &Value::Long(7),
            "insert into t values («7» * 2)",
        );
    }

    #[test]
    fn a_fraction_is_plain_digits_except_as_a_column() {
        for sql in [
            "select «1.5e0», n * «1.5» from t tablesample(«1.5» percent)",
            "set hivevar:r=v«1.5»x",
        ] {
            assert_bound(Dialect::Hive, &Value::Double(1.5), sql);
        }
        assert_bound(
            Dialect::Hive,
            &Value::Float(0.1),
            "insert into t values («1e-1»)",
        );
        assert_bound(
            Dialect::Hive,
            &Value::Double(10.0),
            "select n = «10.0» limit «10»",
        );
        assert_bound(Dialect::Hive, &Value::Double(1e10), "select n = «1.0E10»");
        assert_bound(
            Dialect::Impala,
            &Value::Double(1e-4),
            "insert into t values («0.0001»)",
        );
        assert_bound(
            Dialect::Postgres,
            &Value::Decimal("-150".into(), 2),
            "select n != «-1.50»",
        );
    }

    #[test]
    fn nothing_is_bound_for_an_unknown_dialect() {
        let unknown = Syntax::current(Dialect::Unknown);
        let refusal = bind("select ?", &[Some(Value::Integer(1))], unknown).unwrap_err();
        assert_eq!(refusal.kind, ErrorKind::Unsupported);
        assert_eq!(bind("select '?'", &[], unknown).unwrap(), "select '?'");
    }

    #[test]
    fn an_unset_parameter_is_named() {
        assert_eq!(
            bound("?, ?", &[Value::Null]).unwrap_err().message,
            "Parameter 2 is not set"
        );
    }

    #[test]
    fn only_the_outer_limit_is_replaced() {
        let query = "select * from (select 1 limit 5) t limit 3 offset 1";
        assert_eq!(
            without_rows(query, Dialect::Hive),
            "select * from (select 1 limit 5) t \nLIMIT 0"
        );
    }
}
