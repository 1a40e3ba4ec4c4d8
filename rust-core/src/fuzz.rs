//! Each of our parsers on arbitrary bytes. A panic is a fault. The targets in `fuzz/` call these.

use bytes::Bytes;

use crate::batch::{Column, Layout, Slice};
use crate::failover::Journal;
use crate::impala::{Attempts, Rules};
use crate::settings::Config;
use crate::sql::{self, Dialect, ParsedSql, Syntax, Value};
use crate::wire::{self, Call, Scan, Scanner};

pub fn reply(body: &[u8]) {
    fn decoded<C: Call>(body: &[u8]) -> Option<C::Reply> {
        let name = C::METHOD.as_bytes();
        let message = [
            b"\x80\x01\0\x02\0\0\0",
            &[name.len() as u8][..],
            name,
            &[0; 4],
            body,
        ]
        .concat();
        let Ok(Scan::Complete(end)) = Scanner::message().scan(&message) else {
            return None;
        };
        wire::decode_reply::<C>(Bytes::from(message).slice(..end), 0).ok()
    }
    decoded::<wire::OpenSession>(body);
    decoded::<wire::GetOperationStatus>(body);
    decoded::<wire::CloseImpalaOperation>(body);
    let schema = decoded::<wire::GetResultSetMetadata>(body).and_then(|reply| reply.schema);
    schema.map(|schema| Layout::new(schema.columns.iter().map(Column::described).collect()));
    let Some(set) = decoded::<wire::FetchResults>(body).and_then(|reply| reply.rows) else {
        return;
    };
    for type_id in 0..23 {
        let layout = Layout::new(vec![Column::of_type("c", Some(type_id)); set.columns.len()]);
        if layout.check(&set).is_ok() && set.rows() > 0 {
            let unit = arrow_schema::TimeUnit::Microsecond;
            let draft = gs_decode::arrow::Draft::of_some(&layout, &set, 0..set.rows(), unit);
            drop(draft.and_then(|draft| draft.finish(&layout.columns, unit)));
        }
        let (mut done, mut slice) = (0, Slice::default());
        while layout.check(&set).is_ok() && done < set.rows() {
            layout.fill(&set, done..set.rows(), &mut slice);
            assert_eq!(slice.cells.len(), slice.rows * layout.row_width);
            done += slice.rows;
        }
    }
}

pub fn frames(stream: &[u8]) {
    const LIMIT: usize = 1 << 20;
    let replies = crate::transport::replies_in(stream, LIMIT);
    assert!(replies.iter().map(Bytes::len).sum::<usize>() <= stream.len());
}

pub fn url(rest: &str) {
    for prefix in ["jdbc:hive2://", "jdbc:impala://"] {
        if let Ok(config) = Config::parse(&format!("{prefix}{rest}"), &[]) {
            assert!(config.shown_url.starts_with(prefix));
            drop((
                config.shown(),
                config.logins(),
                config.tls(),
                config.backups(1),
            ));
        }
    }
}

pub fn sql(text: &str) {
    for dialect in [
        Dialect::Hive,
        Dialect::Spark,
        Dialect::Impala,
        Dialect::Postgres,
    ] {
        let syntax = Syntax {
            values_are_text: dialect == Dialect::Hive,
            ..Syntax::current(dialect)
        };
        assert_eq!(
            sql::tokens(text, dialect)
                .map(|token| token.text)
                .collect::<String>(),
            text
        );
        let values = vec![Some(Value::Text("'?".to_owned())); sql::parameter_count(text, dialect)];
        drop((
            sql::bind(text, &values, syntax),
            sql::translate_escapes(text, syntax),
            sql::split_script(text, dialect, true),
            sql::split_statements(text, dialect),
            sql::Target::of(text, dialect).is_some(),
        ));
        drop((
            sql::shape(text, dialect),
            sql::with_row_limit(text, 1, dialect),
            sql::without_rows(text, dialect),
        ));
        if let Ok(statement) = ParsedSql::parse(text, dialect) {
            Journal::new("d").record(&statement, dialect);
            let groups = sql::merge_inserts(
                &[&statement.text, &statement.text],
                0,
                &sql::Destination::ANY,
                sql::Syntax::current(dialect),
            );
            assert_eq!(
                groups
                    .iter()
                    .map(|group| group.entries.len())
                    .sum::<usize>(),
                2
            );
        }
    }
}

pub fn complex(text: &[u8]) {
    use gs_decode::complex::Shape;
    crate::temporal::DateTime::parse_with_time_alone(text);
    crate::temporal::year_month(text);
    crate::temporal::day_time(text);
    for kind in [Shape::List, Shape::Map] {
        drop([true, false].map(|escapes| gs_decode::complex::parse(text, kind, escapes)));
    }
}

pub fn profile(text: &str) {
    drop(crate::impala::query_status(text));
    let rules = Rules {
        texts: vec!["memory".to_owned()],
        multiple: 2,
        max_bytes: 1 << 30,
        max_retries: 3,
    };
    assert!(
        Attempts::default()
            .next_limit(text, 1 << 20, &rules)
            .is_none_or(|next| next <= rules.max_bytes)
    );
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_parser_panics_on_bytes(bytes in prop::collection::vec(0..17u8, 0..80)) {
            super::reply(&bytes);
            super::frames(&bytes);
            super::complex(&bytes);
        }

        #[test]
        fn no_parser_panics_on_text(text in "([ (),;'=?{}.`/é]|set|use|insert into t values|drop table|cast|as|--|Query Status: ){0,12}") {
            super::url(&text);
            super::sql(&text);
            super::profile(&text);
        }
    }
}
