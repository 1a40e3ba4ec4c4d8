use bytes::Buf;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

const HIVE: bool = true;
const SPARK: bool = false;

/// Decodes a token as JSON, with a map's keys and the rarer numbers spelt out as strings.
fn decode(tokens: &mut &[u8]) -> Value {
    let text = |tokens: &mut &[u8]| {
        let length = tokens.get_u32() as usize;
        String::from_utf8(tokens.copy_to_bytes(length).to_vec()).unwrap()
    };
    match tokens.get_u8() {
        0 => Value::Null,
        1 => json!(false),
        2 => json!(true),
        3 => json!(tokens.get_i64()),
        4 => json!(format!("decimal {}", text(tokens))),
        5 => json!(format!("double {}", tokens.get_f64())),
        6 => json!(text(tokens)),
        7 => (0..tokens.get_u32())
            .map(|_| (decode(tokens), tokens.get_u32()).0)
            .collect(),
        8 => (0..tokens.get_u32())
            .map(|_| match decode(tokens) {
                Value::String(key) => (key, decode(tokens)),
                key => (format!("key {key}"), decode(tokens)),
            })
            .collect(),
        tag => panic!("unknown tag {tag}"),
    }
}

fn read(text: &str, escapes_quotes: bool) -> Result<Value, String> {
    let kind = if text.starts_with('{') {
        Shape::Map
    } else {
        Shape::List
    };
    let tokens = parse(text.as_bytes(), kind, escapes_quotes)?;
    let mut rest = tokens.as_slice();
    let value = decode(&mut rest);
    assert!(rest.is_empty());
    Ok(value)
}

#[test]
fn keys_may_be_of_any_type() {
    assert_eq!(
        read(r#"{1:"x",2:null}"#, HIVE),
        Ok(json!({"key 1": "x", "key 2": null}))
    );
    assert_eq!(read("{[true]:{}}", HIVE), Ok(json!({"key [true]": {}})));
}

#[test]
fn numbers_lose_no_digit() {
    assert_eq!(
        read(
            "[-9223372036854775808,9223372036854775808,0.10,1.0E10,0E-10]",
            HIVE
        ),
        Ok(json!([
            i64::MIN,
            "decimal 9223372036854775808",
            "decimal 0.10",
            "decimal 1.0E10",
            "decimal 0E-10"
        ]))
    );
    assert_eq!(
        read("[NaN,-Infinity,-0.0]", SPARK),
        Ok(json!(["double NaN", "double -inf", "double -0"]))
    );
}

#[test]
fn a_backslash_escapes_on_hive_and_is_content_on_spark() {
    assert_eq!(
        read(r#"["a\"\n\u0001\ud83d\ude00"]"#, HIVE),
        Ok(json!(["a\"\n\u{1}😀"]))
    );
    assert_eq!(read(r#"["a\n","b\"]"#, SPARK), Ok(json!(["a\\n", "b\\"])));
}

#[test]
fn sparks_bare_times_are_strings_even_as_keys() {
    assert_eq!(
        read(
            "{2020-01-02 03:04:05:[2020-01-02,-1-2,1 02:03:04.500000000]}",
            SPARK
        ),
        Ok(json!({"2020-01-02 03:04:05": ["2020-01-02", "-1-2", "1 02:03:04.500000000"]}))
    );
}

#[test]
fn hives_bare_intervals_are_strings() {
    assert_eq!(
        read("{-1-2:1 02:03:04.000000000}", HIVE),
        Ok(json!({"-1-2": "1 02:03:04.000000000"}))
    );
}

#[test]
fn each_element_records_where_its_text_ends() {
    let tokens = parse(b"[null,true]", Shape::List, HIVE).unwrap();
    assert_eq!(tokens, [7, 0, 0, 0, 2, 0, 0, 0, 0, 5, 2, 0, 0, 0, 10]);
}

#[test]
fn doubtful_text_is_refused_with_its_reason() {
    let too_deep = "[".repeat(1_000_000);
    let too_precise = format!("[{}]", "1".repeat(MAX_PRECISION + 1));
    for (text, server, reason) in [
        (r#"["a"b"]"#, SPARK, "no clear end"),
        (r#"["a",1,"b"]"#, SPARK, "different types"),
        (r#"{"a":1,2:"b"}"#, SPARK, "different types"),
        (r#"["a"]"]"#, SPARK, "text follows"),
        (
            "[abc]",
            HIVE,
            "not a number (nested binary cannot be read) at byte 1",
        ),
        ("[2020-01-02]", HIVE, "no clear end"),
        ("[007]", HIVE, "not a number"),
        ("[1,]", HIVE, "not a number"),
        ("[1e999999999]", HIVE, "not a number"),
        (&too_precise, HIVE, "not a number"),
        ("[nullable]", HIVE, "no clear end"),
        ("[1", HIVE, "no clear end"),
        (r#"["a"#, HIVE, "not closed"),
        (r#"["\x"]"#, HIVE, "escape"),
        (r#"["\ud83d"]"#, HIVE, "escape"),
        ("1", HIVE, "opening bracket"),
        (&too_deep, HIVE, "too deeply"),
    ] {
        let error = read(text, server).unwrap_err();
        assert!(error.contains(reason), "{text:.40}: {error}");
    }
}

#[test]
fn the_text_must_suit_its_kind() {
    assert!(parse(b"[]", Shape::Map, HIVE).is_err());
    assert!(parse(b"{}", Shape::List, HIVE).is_err());
    assert!(parse(b"[\"\xff\"]", Shape::List, HIVE).is_err());
}

fn list_of(element: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::vec(prop::option::of(element), 0..4).prop_map(Value::from)
}

fn struct_of(field: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::vec(("[a-z]{1,3}", field), 0..4).prop_map(Value::from_iter)
}

fn well_typed(strings: &'static str) -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        strings.prop_map(Value::from),
        list_of(any::<i64>().prop_map(Value::from)),
        list_of(strings.prop_map(Value::from)),
    ];
    struct_of(scalar.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![struct_of(inner.clone()), list_of(struct_of(inner))]
    }))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn escaped_values_come_back_exactly(value in well_typed("(?s).{0,8}")) {
        prop_assert_eq!(read(&value.to_string(), HIVE), Ok(value));
    }

    #[test]
    fn unescaped_values_without_quotes_come_back_exactly(value in well_typed(r"[\[\]{},:a1é ]{0,8}")) {
        prop_assert_eq!(read(&value.to_string(), SPARK), Ok(value));
    }

    #[test]
    fn noise_gives_whole_tokens_or_a_place(text in r#"[\[{]([\[\]{},:"\\ .Eué19-]|null){0,12}"#, server: bool) {
        if let Err(error) = read(&text, server) {
            prop_assert!(error.contains(" at byte "));
        }
    }
}
