//! Where an `INSERT INTO ... VALUES` puts its rows.

use super::description::{ColumnType, Description};
use super::lexer::split_list;
use super::{Dialect, Token, TokenKind, tokens};

/// What stands before `VALUES`.
pub struct Target<'a> {
    /// Up to its first row.
    head: &'a str,
    /// As written, with any database and quotes.
    pub table: &'a str,
    /// Its words, without the values in `PARTITION (...)`.
    form: Vec<&'a str>,
    pub(super) partition_values: Vec<&'a str>,
    /// The columns in `PARTITION (...)` whose values stand in the rows; `None` without that clause.
    dynamic_columns: Option<usize>,
    /// Those whose values stand in that clause.
    static_columns: Vec<&'a str>,
    columns: Vec<&'a str>,
}

/// Which values of a row choose its partition, and how many partitions one statement may write.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Partitioning {
    /// Counted from the row's end; `None` if any value may.
    pub(super) from_end: Option<Vec<usize>>,
    pub(super) limit: usize,
}

/// What merging has to know of the table.
pub struct Destination {
    pub(super) partitioning: Partitioning,
    /// For each value of a row, its column's type. Empty if unknown.
    pub(super) types: Vec<ColumnType>,
}

impl Destination {
    /// For rows that keep one order, and meet no limit.
    pub const ANY: Self = Self {
        partitioning: Partitioning {
            from_end: Some(Vec::new()),
            limit: usize::MAX,
        },
        types: Vec::new(),
    };
}

impl<'a> Target<'a> {
    /// `None` unless `sql` starts as an insert that appends.
    pub fn of(sql: &'a str, dialect: Dialect) -> Option<Self> {
        let code = tokens(sql, dialect).filter(Token::is_code);
        let is_past = |token: &Token<'_>| token.is_any(&["VALUES", "SELECT"]);
        let end = code
            .clone()
            .find(is_past)
            .map_or(sql.len(), |word| word.end());
        let code: Vec<_> = code.take_while(|token| !is_past(token)).collect();
        let rest = match &code[..] {
            [insert, into, rest @ ..] if insert.is_word("INSERT") && into.is_word("INTO") => rest,
            _ => return None,
        };
        let rest = &rest[usize::from(rest.first()?.is_word("TABLE"))..];
        let ends_name = |token: &Token<'_>| token.is_symbol('(') || token.is_word("PARTITION");
        let (name, mut rest) = rest.split_at(rest.iter().position(ends_name).unwrap_or(rest.len()));
        let mut target = Self {
            head: &sql[..end],
            table: &sql[name.first()?.start..name.last()?.end()],
            form: name.iter().map(|token| token.text).collect(),
            partition_values: Vec::new(),
            dynamic_columns: None,
            static_columns: Vec::new(),
            columns: Vec::new(),
        };
        while let Some(open) = rest.iter().position(|token| token.is_symbol('(')) {
            let close = open + rest[open..].iter().position(|token| token.is_symbol(')'))?;
            let items = split_list(&rest[open + 1..close]);
            if rest[..open].iter().any(|token| token.is_word("PARTITION")) {
                target.take_partition(&items);
            } else {
                target.columns = items
                    .iter()
                    .filter_map(|item| item.first().map(|t| t.text))
                    .collect();
                target.form.extend(&target.columns);
            }
            rest = &rest[close + 1..];
        }
        Some(target)
    }

    fn take_partition(&mut self, items: &[&[Token<'a>]]) {
        for item in items {
            let (column, value) = item.split_at(item.len().min(2));
            self.form.extend(column.iter().map(|token| token.text));
            if let [name, _] = column {
                self.static_columns.push(name.text);
            }
            self.partition_values
                .extend(value.iter().map(|token| match token.kind {
                    TokenKind::String => token.text.trim_matches(['\'', '"']),
                    _ => token.text,
                }));
        }
        self.dynamic_columns = Some(items.iter().filter(|item| item.len() == 1).count());
    }

    /// Whether the target of `sql` differs at most in the partition that it names.
    pub fn is_like(&self, sql: &str, dialect: Dialect) -> bool {
        let is_same = sql
            .strip_prefix(self.head)
            .is_some_and(|rest| rest.starts_with([' ', '(']));
        is_same || Target::of(sql, dialect).is_some_and(|other| self.form == other.form)
    }

    /// Whether every row goes to the partition that the statement names.
    pub fn names_its_partition(&self) -> bool {
        self.dynamic_columns == Some(0)
    }

    /// `limit` is the number of partitions that one statement may write.
    pub fn destination(&self, table: Option<&Description>, limit: usize) -> Destination {
        let partitioning = match table {
            _ if self.names_its_partition() => Destination::ANY.partitioning,
            _ => self.partitioning(table.map(|table| &table.partition_columns[..]), limit),
        };
        let types = table.map(|table| self.types(table)).unwrap_or_default();
        Destination {
            partitioning,
            types,
        }
    }

    fn types(&self, table: &Description) -> Vec<ColumnType> {
        let is = |own: &str, written: &str| own.eq_ignore_ascii_case(written.trim_matches('`'));
        if self.columns.is_empty() {
            let in_rows = table
                .columns
                .iter()
                .filter(|(own, _)| !self.static_columns.iter().any(|name| is(own, name)));
            return in_rows.map(|&(_, kind)| kind).collect();
        }
        let type_of = |name: &&str| {
            let column = table.columns.iter().find(|(own, _)| is(own, name));
            column.map_or(ColumnType::Other, |&(_, kind)| kind)
        };
        self.columns.iter().map(type_of).collect()
    }

    /// `described` holds the table's partition columns, if they could be found.
    fn partitioning(&self, described: Option<&[String]>, limit: usize) -> Partitioning {
        let from_end = described.map(|described| {
            let is_partition = |name: &str| {
                let name = name.trim_matches('`');
                described.iter().any(|own| own.eq_ignore_ascii_case(name))
            };
            let listed = self.columns.iter().rev().enumerate();
            let listed: Vec<_> = listed
                .filter(|(_, name)| is_partition(name))
                .map(|(at, _)| at)
                .collect();
            match self.dynamic_columns {
                _ if !listed.is_empty() => listed,
                None if !self.columns.is_empty() => listed,
                dynamic => (0..dynamic.unwrap_or(described.len())).collect(),
            }
        });
        Partitioning { from_end, limit }
    }
}
