//! Turns a batch's inserts into as few statements as store the same rows. Each is a whole job on
//! the server.

use std::collections::{HashMap, HashSet};

use super::cell::Cell;
use super::insert::{Insert, append_values};
use super::packed::{append_packed, write_packed};
use super::target::{Destination, Partitioning, Target};
use super::{Dialect, Syntax};

const MAX_MERGED_BYTES: usize = 1 << 20;
const MAX_ROWS: usize = 5000;
/// Hive 4 refuses a statement of over 10 MB.
const MAX_PACKED_BYTES: usize = 9 << 20;
/// Fewer rows compile quickly as they are.
const MIN_PACKED_ROWS: usize = 200;
/// How many unfinished statements a row is tried against, which keeps the work linear.
const MAX_OPEN: usize = 64;

/// A statement to run for some of a batch's entries.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub text: String,
    /// Each entry's place in the batch, and the rows that it inserts if those are known.
    pub entries: Vec<(usize, Option<u64>)>,
}

/// A statement that more rows may join. It keeps them as text, since cells take several times as much.
#[derive(Default)]
struct Open<'a> {
    head: &'a str,
    kinds: Vec<Option<String>>,
    size: Size,
    /// Incomplete once the rows no longer fit that form.
    values: String,
    packed: String,
    partitions: HashSet<String>,
    entries: Vec<(usize, Option<u64>)>,
}

/// One entry's rows.
struct Entry<'a, 'r> {
    insert: &'r Insert<'a>,
    /// Empty if the rows differ among themselves, and so cannot be joined by others.
    kinds: Vec<Option<&'r str>>,
    size: Size,
    /// For each partition that it writes to, the values that choose it.
    partitions: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Size {
    rows: usize,
    values_bytes: usize,
    /// `None` if the rows cannot be packed.
    packed_bytes: Option<usize>,
}

/// `run` is one statement, or several with the same [`Target`]; `first` is its place in the batch.
/// Entries are merged where their values have the same types. Those of one partition keep their order.
pub fn merge_inserts(
    run: &[&str],
    first: usize,
    destination: &Destination,
    syntax: Syntax,
) -> Vec<Group> {
    let group = |open: Open<'_>| Group {
        text: match open.size {
            _ if open.entries.len() == 1 => run[open.entries[0].0 - first].to_owned(),
            size if size.fits_packed() && (size.rows >= MIN_PACKED_ROWS || !size.fits_values()) => {
                write_packed(open.head, &open.packed, &open.kinds)
            }
            _ => format!("{}VALUES {}", open.head, open.values),
        },
        entries: open.entries,
    };
    let all = gather(run, first, destination, syntax);
    all.into_iter().map(group).collect()
}

/// Whether merging needs to know the table: for its columns' types, or since the rows could fall into
/// more than `limit` partitions.
pub fn needs_description<'a>(
    run: impl Iterator<Item = &'a str>,
    limit: usize,
    dialect: Dialect,
) -> bool {
    let inserts = run.filter_map(|sql| Insert::parse(sql, &[], dialect));
    let mut rows = inserts.flat_map(|insert| insert.rows).enumerate();
    rows.any(|(at, row)| at >= limit || row.iter().any(|cell| cell.needs_column_type(dialect)))
}

fn gather<'a>(
    run: &[&'a str],
    first: usize,
    destination: &Destination,
    syntax: Syntax,
) -> Vec<Open<'a>> {
    let (dialect, partitioning) = (syntax.dialect, &destination.partitioning);
    let packs = dialect == Dialect::Hive && !syntax.values_are_text;
    let mut all: Vec<Open<'a>> = Vec::new();
    let mut named = HashMap::new();
    // The last statement that writes to each partition, and the first that any row may still join.
    let (mut last_writer, mut earliest) = (HashMap::new(), 0);
    for (at, sql) in (first..).zip(run) {
        let Some(insert) = Insert::parse(sql, &destination.types, dialect) else {
            let entries = vec![(at, None)];
            all.push(Open {
                entries,
                ..Open::default()
            });
            earliest = all.len();
            continue;
        };
        let in_head = named.entry(insert.head).or_insert_with(|| {
            let target = Target::of(insert.head, dialect);
            target.map_or(String::new(), |target| target.partition_values.join("\0"))
        });
        let entry = Entry::of(&insert, in_head, partitioning, packs);
        let after = entry
            .partitions
            .iter()
            .filter_map(|key| last_writer.get(key).copied());
        let from = after.fold(earliest.max(all.len().saturating_sub(MAX_OPEN)), usize::max);
        let taker = (from..all.len()).find(|&open| all[open].takes(&entry, partitioning));
        let writer = taker.unwrap_or_else(|| {
            all.push(Open::for_entry(&entry));
            all.len() - 1
        });
        all[writer].add(at, &entry);
        last_writer.extend(entry.partitions.into_iter().map(|key| (key, writer)));
    }
    all
}

fn common_kinds<'r>(rows: &'r [Vec<Cell<'_>>]) -> Option<Vec<Option<&'r str>>> {
    let kinds_of =
        |row: &'r Vec<Cell<'_>>| Vec::from_iter(row.iter().map(|cell| cell.kind.as_deref()));
    let mut common = kinds_of(rows.first()?);
    for row in &rows[1..] {
        let kinds = kinds_of(row);
        agree(&common, &kinds).then(|| fill(&mut common, &kinds))?;
    }
    Some(common)
}

fn agree(a: &[Option<impl AsRef<str>>], b: &[Option<&str>]) -> bool {
    let mut pairs = a.iter().zip(b).filter_map(|(a, b)| a.as_ref().zip(*b));
    !a.is_empty() && a.len() == b.len() && pairs.all(|(a, b)| a.as_ref() == b)
}

fn fill<'a, T: From<&'a str>>(known: &mut [Option<T>], more: &[Option<&'a str>]) {
    let unknown = known
        .iter_mut()
        .zip(more)
        .filter(|(known, _)| known.is_none());
    unknown.for_each(|(known, more)| *known = more.map(T::from));
}

impl<'a, 'r> Entry<'a, 'r> {
    fn of(insert: &'r Insert<'a>, in_head: &str, partitioning: &Partitioning, packs: bool) -> Self {
        let partition = |row: &Vec<Cell<'_>>| {
            let places = partitioning.from_end.iter().flatten();
            let cells = places.filter_map(|&at| row.iter().nth_back(at));
            // 1 and '1' name one partition.
            let names = cells.map(|cell| cell.plain.unwrap_or(&cell.text));
            names.fold(in_head.to_owned(), |key, name| key + "\0" + name)
        };
        let mut partitions = Vec::from_iter(insert.rows.iter().map(partition));
        partitions.sort_unstable();
        partitions.dedup();
        let cells = || insert.rows.iter().flatten();
        // A sign that ends a value, or stands for NULL, has three bytes.
        let packed = || cells().map(|cell| cell.plain.map_or(3, str::len) + 3).sum();
        Self {
            insert,
            kinds: common_kinds(&insert.rows).unwrap_or_default(),
            size: Size {
                rows: insert.rows.len(),
                values_bytes: cells().map(|cell| cell.text.len() + 4).sum(),
                packed_bytes: (packs && cells().all(Cell::is_packable)).then(packed),
            },
            partitions,
        }
    }
}

impl Size {
    fn plus(self, more: Self) -> Self {
        Self {
            rows: self.rows + more.rows,
            values_bytes: self.values_bytes + more.values_bytes,
            packed_bytes: self.packed_bytes.zip(more.packed_bytes).map(|(a, b)| a + b),
        }
    }

    fn fits_values(self) -> bool {
        self.values_bytes <= MAX_MERGED_BYTES && self.rows <= MAX_ROWS
    }

    fn fits_packed(self) -> bool {
        self.packed_bytes
            .is_some_and(|bytes| bytes <= MAX_PACKED_BYTES)
    }
}

impl<'a> Open<'a> {
    fn for_entry(entry: &Entry<'a, '_>) -> Self {
        Self {
            head: entry.insert.head,
            kinds: vec![None; entry.kinds.len()],
            size: Size {
                packed_bytes: Some(0),
                ..Size::default()
            },
            ..Self::default()
        }
    }

    fn takes(&self, entry: &Entry<'_, '_>, partitioning: &Partitioning) -> bool {
        let size = self.size.plus(entry.size);
        let partitions = || match partitioning.from_end {
            Some(_) => {
                let is_new = |key: &&String| !self.partitions.contains(*key);
                self.partitions.len() + entry.partitions.iter().filter(is_new).count()
            }
            None => size.rows,
        };
        (size.fits_packed() || size.fits_values())
            && self.head == entry.insert.head
            && agree(&self.kinds, &entry.kinds)
            && partitions() <= partitioning.limit
    }

    fn add(&mut self, at: usize, entry: &Entry<'_, '_>) {
        self.size = self.size.plus(entry.size);
        fill(&mut self.kinds, &entry.kinds);
        for row in &entry.insert.rows {
            if self.size.fits_values() {
                append_values(row, &mut self.values);
            }
            if self.size.fits_packed() {
                append_packed(row, &mut self.packed);
            }
        }
        self.partitions.extend(entry.partitions.iter().cloned());
        self.entries.push((at, Some(entry.size.rows as u64)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sql::{Description, ParsedSql, for_bound_values};

    const HIVE: Syntax = Syntax::current(Dialect::Hive);

    fn merged_by(batch: &[impl AsRef<str>], destination: &Destination) -> Vec<Group> {
        let parse = |sql: &_| ParsedSql::parse(AsRef::as_ref(sql), Dialect::Hive).unwrap();
        let run = Vec::from_iter(batch.iter().map(parse));
        let texts = Vec::from_iter(run.iter().map(|statement| &*statement.text));
        merge_inserts(&texts, 0, destination, HIVE)
    }

    fn merged(batch: &[impl AsRef<str>], syntax: Syntax) -> Vec<Group> {
        let bound = |group: Group| Group {
            text: for_bound_values(ParsedSql::verbatim(&group.text).unwrap(), syntax).text,
            ..group
        };
        merged_by(batch, &Destination::ANY)
            .into_iter()
            .map(bound)
            .collect()
    }

    fn places(groups: Vec<Group>) -> Vec<Vec<usize>> {
        let places = |group: Group| group.entries.iter().map(|entry| entry.0).collect();
        groups.into_iter().map(places).collect()
    }

    fn grouping(values: &[&str]) -> Vec<Vec<usize>> {
        let batch: Vec<_> = values
            .iter()
            .map(|v| format!("insert into t values ({v})"))
            .collect();
        places(merged(&batch, HIVE))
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
            group.text,
            "insert into t VALUES (1, 'a,)'), (NULL, ''), (-9999999999, NULL)"
        );
        assert_eq!(group.entries, [(0, Some(1)), (1, Some(2))]);
    }

    #[test]
    fn values_that_would_change_each_other_are_kept_apart() {
        for (a, b, merges) in [
            ("9007199254740993", "2", true),
            ("9007199254740993", "1.5e0", false),
            ("1.5e0", "2.5D", true),
            ("'1'", "2", false),
            ("1.5", "10.5", true),
            ("1.5", "1.25", false),
            ("1.5", "1.50", false),
            (
                "cast('1' as decimal(2,1))",
                "CAST('1' AS DECIMAL(9,1))",
                true,
            ),
            (
                "cast('1' as decimal(9,1))",
                "cast('1' as decimal(9,2))",
                false,
            ),
            ("NULL", "1", true),
            ("round(1.55, 1)", "round(1.55, 1)", true),
            ("round(1.55, 1)", "round(1.55, 2)", false),
            ("upper('a')", "UPPER(NULL)", true),
            ("substr('abc', 1, 2)", "'d'", true),
            ("substr(unhex('00'), 1)", "'d'", false),
            ("array(1)", "array(2, 3)", true),
            ("array(1)", "array('a')", false),
            ("1", "1), ('a'", false),
            ("1", "1, 2", false),
            ("(select 1)", "(select 1)", false),
            ("${a}", "${a}", false),
        ] {
            assert_eq!(grouping(&[a, b]).len() == 1, merges, "{a} and {b}");
        }
    }

    #[test]
    fn many_rows_are_packed_unless_a_value_cannot_be() {
        let form = |odd: &str| {
            let mut batch = vec!["insert into t values ('a', 1)".to_owned(); MIN_PACKED_ROWS];
            batch.push(format!("insert into t values ({odd}, NULL)"));
            let [group] = &merged(&batch, HIVE)[..] else {
                panic!("{odd}")
            };
            group.text.contains("explode")
        };
        for packed in ["''", r"'it\'s \\ \000 \044{'", "NULL"] {
            assert!(form(packed), "{packed}");
        }
        for kept in [
            "'␞'",
            "'␟'",
            "'␀'",
            r"'\u241e'",
            r"'\0'",
            "\"a'b\"",
            "upper('a')",
            "cast('a' as string)",
        ] {
            assert!(!form(kept), "{kept}");
        }
    }

    #[test]
    fn decimals_take_their_columns_scale_unless_their_own_cast_changes_them() {
        let table = Description::read(&[vec!["d".to_owned(), "decimal(9,3)".to_owned()]]);
        let target = Target::of("insert into t", Dialect::Hive).unwrap();
        let casts = [
            "'1.5' as decimal(2,1)",
            "'-0.1234' as decimal(4,4)",
            "'123.4' as decimal(2,1)",
        ];
        let batch = casts.map(|cast| format!("insert into t values (cast({cast}))"));
        let groups = merged_by(&batch, &target.destination(Some(&table), 9));
        assert_eq!(
            Vec::from_iter(groups.iter().map(|group| &*group.text)),
            [
                "insert into t VALUES (CAST('1.5' AS DECIMAL(38,3))), (CAST('-0.1234' AS DECIMAL(38,3)))",
                &batch[2]
            ]
        );
    }

    #[test]
    fn a_row_never_overtakes_one_of_its_partition() {
        let groups = grouping(&["1", "2", "'a'", "3", "${a}", "4"]);
        assert_eq!(groups, [vec![0, 1], vec![2], vec![3], vec![4], vec![5]]);
        let rows = [
            "(d='a') values (1)",
            "(d='b') values (2)",
            "(d='a') values (3)",
            "(d=\"a\") values (4)",
            "(d='a') values (5)",
        ];
        let batch = rows.map(|rest| format!("insert into t partition {rest}"));
        assert_eq!(
            places(merged(&batch, HIVE)),
            [vec![0, 2], vec![1], vec![3], vec![4]]
        );
    }

    #[test]
    fn a_statement_stays_within_the_limit_of_partitions() {
        let described = Description::read(
            &[
                ["n", "int"],
                ["d", "int"],
                ["# Partition Information", ""],
                ["d", "int"],
            ]
            .map(|row| row.map(str::to_owned).to_vec()),
        );
        for (head, row) in [
            ("insert into t", "(N, P)"),
            ("insert into table db.t partition (d)", "(N, P)"),
            ("insert into t (`D`, n)", "(P, N)"),
        ] {
            let row = |n: usize| {
                row.replace('N', &n.to_string())
                    .replace('P', &(n % 3).to_string())
            };
            let batch = Vec::from_iter((0..6).map(|n| format!("{head} values {}", row(n))));
            let target = Target::of(head, Dialect::Hive).unwrap();
            let groups = |columns| places(merged_by(&batch, &target.destination(columns, 2)));
            assert_eq!(
                groups(Some(&described)),
                [vec![0, 1, 3, 4], vec![2, 5]],
                "{head}"
            );
            assert_eq!(groups(None), [[0, 1], [2, 3], [4, 5]], "{head}");
        }
    }

    #[test]
    fn a_large_batch_is_split_at_the_limits() {
        assert_eq!(
            merged(&vec!["insert into t values (abs(1))"; 10_001], HIVE).len(),
            3
        );
        let wide = format!("insert into t values (upper('{}'))", "x".repeat(400_000));
        assert_eq!(merged(&[&wide; 5], HIVE).len(), 3);
        let packable = format!("insert into t values ('{}')", "x".repeat(4_000_000));
        assert_eq!(merged(&[&packable; 3], HIVE).len(), 2);
    }

    #[test]
    fn a_value_is_never_cast_to_its_neighbours_type() {
        let old = Syntax {
            values_are_text: true,
            ..HIVE
        };
        let groups = merged(&["insert into t values (1), (1.5e0)"], old);
        assert!(groups[0].text.contains("CAST(1.5e0 AS DOUBLE)"));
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
            groups[0].text,
            "insert into t SELECT inline(array(struct(CAST(1 AS BIGINT), CAST('a' AS STRING)), struct(CAST(2 AS BIGINT), CAST(NULL AS STRING)))) FROM (SELECT 1) one_row"
        );
    }
}
