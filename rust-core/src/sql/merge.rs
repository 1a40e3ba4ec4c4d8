//! Turns a batch into as few statements as store the same rows. Each is a whole job on the server.

use super::insert::{Cell, Insert, for_bound_values, write_insert};
use super::{Statement, Syntax};

const LONGEST_MERGED: usize = 1 << 20;
const MOST_ROWS: usize = 5000;
/// How many unfinished statements a row is tried against, which keeps the work linear.
const MOST_OPEN: usize = 64;

/// A statement to run for some of a batch's entries.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub statement: Statement,
    /// Each entry's place in the batch, and the rows that it inserts if those are known.
    pub entries: Vec<(usize, Option<u64>)>,
}

struct Open<'a> {
    kinds: Vec<Option<&'a str>>,
    rows: Vec<&'a [Cell<'a>]>,
    entries: Vec<(usize, Option<u64>)>,
    length: usize,
}

/// Neighbouring inserts into one table are merged where their values have the same types, so their
/// order among themselves may change. `bound` says that the values were parameters.
pub fn merge_batch(batch: &[Statement], syntax: Syntax, bound: bool) -> Vec<Group> {
    let inserts = batch
        .iter()
        .map(|statement| Insert::parse(&statement.text, syntax.dialect));
    let inserts: Vec<_> = inserts.enumerate().collect();
    let same_target = |(_, a): &(usize, Option<Insert<'_>>),
                       (_, b): &(usize, Option<Insert<'_>>)| {
        matches!((a, b), (Some(a), Some(b)) if a.head == b.head && a.appends(syntax.dialect))
    };
    let mut groups = Vec::new();
    for run in inserts.chunk_by(same_target) {
        let (_, Some(insert)) = &run[0] else {
            let (statement, entries) = (batch[run[0].0].clone(), vec![(run[0].0, None)]);
            groups.push(Group { statement, entries });
            continue;
        };
        for open in gather(run) {
            let mut statement = batch[open.entries[0].0].clone();
            if open.entries.len() > 1 {
                statement.text = write_insert(insert.head, &open.rows);
            }
            groups.push(Group {
                statement,
                entries: open.entries,
            });
        }
    }
    if bound {
        for group in &mut groups {
            group.statement = for_bound_values(group.statement.clone(), syntax);
        }
    }
    groups
}

fn gather<'a>(run: &'a [(usize, Option<Insert<'a>>)]) -> Vec<Open<'a>> {
    let mut all: Vec<Open<'a>> = Vec::new();
    for (at, insert) in run {
        let rows: Vec<&[Cell<'_>]> = insert
            .iter()
            .flat_map(|i| &i.rows)
            .map(Vec::as_slice)
            .collect();
        let entry = Open {
            kinds: common_kinds(&rows).unwrap_or_default(),
            length: rows
                .iter()
                .flat_map(|row| *row)
                .map(|cell| cell.text.len() + 4)
                .sum(),
            entries: vec![(*at, Some(rows.len() as u64))],
            rows,
        };
        let recent = all.len().saturating_sub(MOST_OPEN);
        match all[recent..].iter_mut().find(|open| open.takes(&entry)) {
            Some(open) => open.add(entry),
            None => all.push(entry),
        }
    }
    all
}

/// `None` when the rows differ among themselves, and so cannot be joined by others.
fn common_kinds<'a>(rows: &[&'a [Cell<'a>]]) -> Option<Vec<Option<&'a str>>> {
    let kinds_of = |row: &'a [Cell<'a>]| {
        row.iter()
            .map(|cell| cell.kind.as_deref())
            .collect::<Vec<_>>()
    };
    let mut common = kinds_of(rows.first()?);
    for row in &rows[1..] {
        let kinds = kinds_of(row);
        agree(&common, &kinds).then(|| fill(&mut common, &kinds))?;
    }
    Some(common)
}

fn agree(a: &[Option<&str>], b: &[Option<&str>]) -> bool {
    let same = |(a, b): (&Option<&str>, &Option<&str>)| a.is_none() || b.is_none() || a == b;
    !a.is_empty() && a.len() == b.len() && a.iter().zip(b).all(same)
}

fn fill<'a>(known: &mut [Option<&'a str>], more: &[Option<&'a str>]) {
    known
        .iter_mut()
        .zip(more)
        .for_each(|(known, more)| *known = known.or(*more));
}

impl Open<'_> {
    fn takes(&self, other: &Self) -> bool {
        self.length + other.length <= LONGEST_MERGED
            && self.rows.len() + other.rows.len() <= MOST_ROWS
            && agree(&self.kinds, &other.kinds)
    }

    fn add(&mut self, other: Self) {
        fill(&mut self.kinds, &other.kinds);
        self.rows.extend(other.rows);
        self.entries.extend(other.entries);
        self.length += other.length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sql::Dialect;

    const HIVE: Syntax = Syntax::current(Dialect::Hive);

    fn merged(batch: &[impl AsRef<str>], syntax: Syntax) -> Vec<Group> {
        let parse = |sql: &_| Statement::parse(AsRef::as_ref(sql), syntax.dialect).unwrap();
        merge_batch(&batch.iter().map(parse).collect::<Vec<_>>(), syntax, true)
    }

    fn grouping(values: &[&str]) -> Vec<Vec<usize>> {
        let batch: Vec<_> = values
            .iter()
            .map(|v| format!("insert into t values ({v})"))
            .collect();
        let places = |group: Group| group.entries.iter().map(|entry| entry.0).collect();
        merged(&batch, HIVE).into_iter().map(places).collect()
    }

    #[test]
    fn rows_of_the_same_types_become_one_statement() {
        let batch = [
            "insert into t values (1, 'a,)');",
            "insert into t values (NULL, ''), (-9999999999, NULL)",
        ];
        let [group] = &merged(&batch, HIVE)[..] else {
            panic!()
        };
        assert_eq!(
            group.statement.text,
            "insert into t VALUES (1, 'a,)'), (NULL, ''), (-9999999999, NULL)"
        );
        assert_eq!(group.entries, [(0, Some(1)), (1, Some(2))]);
    }

    #[test]
    fn values_that_would_change_each_other_are_kept_apart() {
        assert_eq!(
            grouping(&["9007199254740993", "1.5e0", "'1'", "2", "2.5D"]),
            [vec![0, 3], vec![1, 4], vec![2]]
        );
        assert_eq!(
            grouping(&["1.5", "1.25", "10.5", "1.50"]),
            [vec![0, 2], vec![1], vec![3]]
        );
        assert_eq!(
            grouping(&[
                "cast('1' as decimal(2,1))",
                "CAST('1' AS DECIMAL(9,1))",
                "cast('1' as decimal(9,2))"
            ]),
            [vec![0, 1], vec![2]]
        );
        assert_eq!(grouping(&["NULL", "1", "'a'"]), [vec![0, 1], vec![2]]);
        assert_eq!(
            grouping(&["round(1.55, 1)", "round(1.55, 2)", "round(1.55, 1)"]),
            [vec![0, 2], vec![1]]
        );
        assert_eq!(
            grouping(&["array(1)", "array(2, 3)", "array('a')", "1), ('a'", "1, 2"]),
            [vec![0, 1], vec![2], vec![3], vec![4]]
        );
    }

    #[test]
    fn only_neighbouring_appends_are_merged() {
        for sql in [
            "insert overwrite table t values (1)",
            "insert into t values ((select 1))",
            "insert into t values (${a})",
            "insert into t values (1) limit 0",
        ] {
            assert_eq!(merged(&[sql, sql], HIVE).len(), 2, "{sql}");
        }
        let insert = "insert into t values (1)";
        assert_eq!(merged(&[insert, "truncate table t", insert], HIVE).len(), 3);
    }

    #[test]
    fn a_large_batch_is_split_at_the_limits() {
        assert_eq!(
            merged(&vec!["insert into t values (1)"; 10_001], HIVE).len(),
            3
        );
        let wide = format!("insert into t values ('{}')", "x".repeat(400_000));
        assert_eq!(merged(&[&wide; 5], HIVE).len(), 3);
    }

    #[test]
    fn a_value_is_never_cast_to_its_neighbours_type() {
        let old = Syntax {
            values_are_text: true,
            ..HIVE
        };
        let groups = merged(&["insert into t values (1), (1.5e0)"], old);
        assert!(groups[0].statement.text.contains("CAST(1.5e0 AS DOUBLE)"));
    }

    #[test]
    fn old_hive_gets_bound_values_through_a_select() {
        let old = Syntax {
            values_are_text: true,
            ..HIVE
        };
        let groups = merged(
            &[
                "insert into t values (1, 'a')",
                "insert into t values (2, NULL)",
            ],
            old,
        );
        assert_eq!(
            groups[0].statement.text,
            "insert into t SELECT inline(array(struct(CAST(1 AS BIGINT), CAST('a' AS STRING)), struct(CAST(2 AS BIGINT), CAST(NULL AS STRING)))) FROM (SELECT 1) one_row"
        );
    }
}
