use proptest::prelude::*;

use super::MetadataRequest::{
    Catalogs, Columns, Functions, ImportedKeys, Schemas, TableTypes, Tables,
};
use super::cells::{self, Cell, CellType};
use super::pattern::Pattern;
use super::*;
use crate::batch::Column;
use crate::wire::RowSet;

const HIVE: Capabilities = Capabilities {
    has_catalogs: false,
    may_have_keys: true,
    stores_lower_case: true,
    repeats_functions: false,
};
const SPARK: Capabilities = Capabilities {
    stores_lower_case: false,
    repeats_functions: true,
    ..HIVE
};
const KYUUBI: Capabilities = Capabilities {
    has_catalogs: true,
    ..SPARK
};

/// A catalog, a schema and a name, as far as they are given. `-` is an absent one.
fn filter(parts: &[&str]) -> NameFilter {
    let text = |at: usize| {
        parts
            .get(at)
            .filter(|text| **text != "-")
            .map(|text| (*text).to_owned())
    };
    NameFilter {
        catalog: text(0),
        schema: text(1),
        name: text(2),
    }
}

fn ask(request: MetadataRequest, capabilities: Capabilities) -> MetadataQuery {
    MetadataQuery::new(&request, capabilities)
}

/// The filter's three parts, and then the types.
fn tables(arguments: &[&str]) -> MetadataRequest {
    let types = arguments.iter().skip(3).map(|name| (*name).to_owned());
    Tables(filter(arguments), types.collect())
}

/// The `shown` columns of the answer, when a server sends these lines: labels, then rows, with `|`
/// between cells and `-` for NULL.
fn answer(query: &MetadataQuery, sent: &[&str], shown: &str) -> Vec<String> {
    let labels = sent[0]
        .split('|')
        .map(|label| Column::of_type(label, Some(7)));
    let described: Vec<_> = labels.collect();
    let column = |at| {
        let texts = sent[1..].iter().map(|row| row.split('|').nth(at).unwrap());
        let cells: Vec<Cell> = texts
            .map(|t| if t == "-" { Cell::Null } else { t.into() })
            .collect();
        cells::write(cells.iter(), CellType::Text)
    };
    let mut answer = MetadataRows::to(query, usize::MAX, None);
    answer
        .add(
            &described,
            &RowSet {
                columns: (0..described.len()).map(column).collect(),
            },
        )
        .unwrap();
    let layout = answer.layout();
    let mut lines = Vec::new();
    for set in answer.finish() {
        layout.check(&set).unwrap();
        let read = |label| {
            let at = layout
                .columns
                .iter()
                .position(|c| c.label == label)
                .unwrap();
            cells::read(&set.columns[at], CellType::Text)
        };
        let columns: Vec<_> = shown.split('|').map(read).collect();
        for row in 0..set.rows() {
            let texts = columns.iter().map(|c| {
                if c[row] == Cell::Null {
                    "-"
                } else {
                    c[row].text()
                }
            });
            lines.push(Vec::from_iter(texts).join("|"));
        }
    }
    lines
}

#[test]
fn sparks_columns_count_from_one_and_have_jdbcs_names_and_sizes() {
    let sent = [
        "TABLE_NAME|COLUMN_NAME|DATA_TYPE|TYPE_NAME|COLUMN_SIZE|DECIMAL_DIGITS|ORDINAL_POSITION",
        "t|Price|3|DECIMAL(38,10)|16|10|1",
        "t|id|4|INT|4|0|0",
        "t|code|12|VARCHAR(5)|-|-|2",
        "t|parts|2003|ARRAY<DECIMAL(3,1)>|-|-|3",
    ];
    let shown = "COLUMN_NAME|TYPE_NAME|COLUMN_SIZE|DECIMAL_DIGITS|ORDINAL_POSITION";
    assert_eq!(
        answer(&ask(Columns(filter(&[]), None), SPARK), &sent, shown),
        [
            "id|INT|10|0|1",
            "Price|DECIMAL(38,10)|38|10|2",
            "code|VARCHAR(5)|5|-|3",
            "parts|ARRAY<DECIMAL(3,1)>|-|-|4"
        ]
    );
    let only_price = ask(
        Columns(filter(&["-", "-", "T"]), Some("price".into())),
        SPARK,
    );
    assert_eq!(answer(&only_price, &sent, "ORDINAL_POSITION"), ["2"]);
}

#[test]
fn impalas_misnamed_and_missing_columns_are_mended() {
    let sent = [
        "TABLE_CAT|TABLE_MD|NULLABLE|ORDINAL_POSITION|IS_AUTO_INCREMENT",
        "|db|0|1|YES",
    ];
    let shown =
        "TABLE_CAT|TABLE_SCHEM|IS_NULLABLE|ORDINAL_POSITION|IS_AUTOINCREMENT|IS_GENERATEDCOLUMN";
    let query = ask(Columns(filter(&["", "db"]), None), HIVE);
    assert_eq!(answer(&query, &sent, shown), ["|db|NO|1|YES|NO"]);
}

#[test]
fn tables_are_filtered_by_type_and_sorted() {
    let sent = [
        "TABLE_SCHEM|TABLE_NAME|TABLE_TYPE",
        "a|v|VIEW",
        "b|t|TABLE",
        "a|u|TABLE",
        "|temp|VIEW",
    ];
    let names = |arguments: &[&str]| answer(&ask(tables(arguments), HIVE), &sent, "TABLE_NAME");
    assert_eq!(names(&[]), ["u", "t", "temp", "v"]);
    assert_eq!(names(&["-", "%", "%", "ALIAS", "view"]), ["temp", "v"]);
    assert_eq!(names(&["a", "", "-"]), names(&[]));
    assert_eq!(names(&["-", "-", "-", "EXTERNAL_TABLE"]), ["u", "t"]);
    assert_eq!(names(&["-", "-", "-", "virtual_view"]), ["temp", "v"]);
    assert!(names(&["-", "-", "-", "ALIAS"]).is_empty());
    assert_eq!(names(&["-", "-", "u|t"]), ["u", "t"]);
    assert_eq!(names(&["-", "-", "t*"]), ["t", "temp"]);
    assert_eq!(names(&["-", ".*", "t.m.*"]), ["temp"]);
    assert!(names(&["-", "-", r"t\*"]).is_empty());
}

#[test]
fn a_server_is_asked_for_little_more_than_is_wanted() {
    let asked = |table, capabilities| ask(Columns(filter(&["db", "", table]), None), capabilities);
    assert_eq!(asked("Cu*|a.b", HIVE).table_pattern().unwrap(), "cu%|a_b");
    assert_eq!(asked("a|b", KYUUBI).table_pattern(), None);
    assert_eq!(asked("t", HIVE).catalog, None);
    assert_eq!(asked("t", KYUUBI).catalog.unwrap(), "db");
    let namesakes = asked("t", HIVE).tables_named("a|b");
    assert_eq!(namesakes.table_pattern().unwrap(), "a%b");
}

#[test]
fn a_repeated_row_is_given_once() {
    let sent = ["TABLE_TYPE", "TABLE", "VIEW", "TABLE"];
    let query = ask(TableTypes, HIVE);
    assert_eq!(answer(&query, &sent, "TABLE_TYPE"), ["TABLE", "VIEW"]);
}

#[test]
fn functions_have_the_schema_that_owns_them() {
    let labels = "FUNCTION_SCHEM|FUNCTION_NAME";
    let functions =
        |capabilities, sent| answer(&ask(Functions(filter(&[])), capabilities), sent, labels);
    let (spark, hive) = (
        [labels, "a|abs", "a|own", "b|abs", "c|abs"],
        [labels, "-|a.own", "-|abs"],
    );
    assert_eq!(functions(SPARK, &spark), ["-|abs", "a|own"]);
    assert_eq!(functions(HIVE, &hive), ["-|abs", "a|own"]);
}

#[test]
fn a_foreign_key_has_its_sequence_and_does_not_cascade() {
    let sent = [
        "PKTABLE_CAT|PKTABLE_NAME|FKTABLE_NAME|KEQ_SEQ|DELETE_RULE",
        "hive|p|a_b|2|0",
        "hive|p|a_b|1|0",
        "hive|p|axb|1|0",
    ];
    let query = ask(ImportedKeys(filter(&["-", "-", "A_B"])), HIVE);
    let shown = "PKTABLE_CAT|KEY_SEQ|DELETE_RULE";
    assert_eq!(answer(&query, &sent, shown), ["-|1|3", "-|2|3"]);
}

#[test]
fn a_server_is_not_asked_for_what_it_cannot_have() {
    let source = |request, capabilities| ask(request, capabilities).source();
    assert_eq!(source(Catalogs, HIVE), Source::Nothing);
    assert_eq!(source(tables(&["other"]), HIVE), Source::Tables);
    assert_eq!(source(tables(&["-", "-", ""]), HIVE), Source::Nothing);
    assert_eq!(source(tables(&["other"]), KYUUBI), Source::Tables);
}

#[test]
fn a_long_listing_keeps_every_row() {
    let names: Vec<_> = (0..10_000).map(|n| format!("s{n:05}")).collect();
    let rows = names.iter().rev().map(String::as_str);
    let sent: Vec<_> = ["TABLE_SCHEM"].into_iter().chain(rows).collect();
    assert_eq!(
        answer(&ask(Schemas(filter(&[])), HIVE), &sent, "TABLE_SCHEM"),
        names
    );
}

fn matches_by_definition(pattern: &[u8], name: &[u8]) -> bool {
    let next = matches_by_definition;
    match (pattern, name) {
        ([], _) => name.is_empty(),
        ([b'%', rest @ ..], _) => (0..=name.len()).any(|skip| next(rest, &name[skip..])),
        (_, []) => false,
        ([b'_', rest @ ..], [_, tail @ ..]) => next(rest, tail),
        ([b'\\', wanted, rest @ ..] | [wanted, rest @ ..], [found, tail @ ..]) => {
            wanted.eq_ignore_ascii_case(found) && next(rest, tail)
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_pattern_matches_as_defined_and_widens_safely(text in r"[aB%%__\\*]{0,5}", name in "[Ab_*]{0,4}") {
        let pattern = Pattern::parse(&text);
        let matches = matches_by_definition(text.as_bytes(), name.as_bytes());
        prop_assert_eq!(pattern.matches(&name), matches);
        if let Some(wide) = pattern.widened() {
            prop_assert!(!matches || Pattern::parse(&wide).matches(&name));
            prop_assert!(!["*", "\\", "%%", "%_", "_%", "__"].iter().any(|bad| wide.contains(bad)));
        }
    }
}

#[test]
fn a_listing_that_never_ends_meets_the_limit() {
    let described = [Column::of_type("TABLE_TYPE", Some(7))];
    let sets_taken = |text: &str, rows: usize| {
        let cells = vec![Cell::from(text); rows];
        let columns = vec![cells::write(cells.iter(), CellType::Text)];
        let (set, mut answer) = (
            RowSet { columns },
            MetadataRows::to(&ask(TableTypes, HIVE), 10_000, None),
        );
        let refusal = |taken| Some((taken, answer.add(&described, &set).err()?.sql_state));
        (0..1000).find_map(refusal).unwrap()
    };
    assert_eq!(sets_taken(&"x".repeat(3000), 1), (3, "54000".to_owned()));
    assert_eq!(sets_taken("", 1000), (0, "54000".to_owned()));
}
