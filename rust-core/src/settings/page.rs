//! Writes `docs/settings.md` from the table. Only the tests have this.

use super::reference::{is_usable, usable_choices};
use super::table::{Setting, Support, TABLE};
use super::value::Form;

/// The text of `docs/settings.md`.
pub fn reference_page() -> String {
    let mut page = String::from(
        "# Settings\n\n\
         <!-- Made from rust-core/src/settings/table.rs: UPDATE_DOCS=1 cargo test -p gs-core reference -->\n\n\
         Keys stand in the [URL](urls.md) or in `Properties`, in any letter case. An empty value is the same as none.\n\
         `SET` wins over those, they win over `conf.properties`, and that wins over the default.\n",
    );
    let usable: Vec<_> = TABLE.iter().filter(|s| is_usable(s)).collect();
    for topic in usable.chunk_by(|a, b| a.topic == b.topic) {
        page += &format!(
            "\n## {}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n",
            topic[0].topic
        );
        for setting in topic {
            let form = match setting.form {
                Form::Choice(_) => Form::Choice(usable_choices(setting)),
                form => form,
            };
            let set = match setting.support {
                Support::Settable => " `SET` changes it.",
                Support::SettableOnImpala => " `SET` changes it on Impala.",
                _ => "",
            };
            let default = setting
                .default
                .map(|text| format!("`{text}`"))
                .unwrap_or_default();
            page += &row(
                setting,
                &[
                    &form.describe(),
                    &default,
                    &format!("{}{set}", setting.help),
                ],
            );
        }
    }
    page += "\n## Accepted, with no effect\n\n| Key | Why |\n|---|---|\n";
    for setting in TABLE.iter().filter(|s| s.support == Support::Accepted) {
        page += &row(setting, &[setting.help]);
    }
    page += "\n## Refused\n\nA URL alone never makes the JVM load a class or run a program.\n\n\
             | Key | Asks for | Unless the value is |\n|---|---|---|\n";
    for setting in TABLE {
        if let Support::Refused { feature, except } = setting.support {
            page += &row(setting, &[feature, &except.join(", ")]);
        }
    }
    page
}

fn row(setting: &Setting, cells: &[&str]) -> String {
    let in_url = setting.names.iter().map(|name| format!("`{name}`"));
    let names: Vec<_> = in_url
        .chain(setting.in_file.map(|key| format!("in the file `{key}`")))
        .collect();
    format!("| {} | {} |\n", names.join(", "), cells.join(" | "))
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, reference_page()).unwrap();
    }
    let page = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(page == reference_page(), "run this test with UPDATE_DOCS=1");
}
