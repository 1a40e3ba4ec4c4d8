//! What a new session must repeat to stand in for the old one.

use std::collections::{BTreeSet, HashSet};

use crate::sql::{Change, Dialect, Name, ParsedSql};

const MAX_ENTRIES: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

pub struct Journal {
    /// `None` when only the server knows.
    pub database: Option<String>,
    entries: Vec<Entry>,
    temporaries: BTreeSet<String>,
    /// Changes that were sent, and of which it is not known whether they took effect.
    unsettled: Vec<Change>,
    is_incomplete: bool,
}

struct Entry {
    sql: String,
    change: Change,
    /// Of neighbours that set the same thing and depend on nothing, only the last counts.
    sets: Option<String>,
}

impl Journal {
    pub fn new(database: &str) -> Self {
        Self {
            database: Some(database.to_lowercase()),
            entries: Vec::new(),
            temporaries: BTreeSet::new(),
            unsettled: Vec::new(),
            is_incomplete: false,
        }
    }

    /// Notes a statement that goes out. It stays in doubt until it is recorded or withdrawn.
    pub fn sending(&mut self, change: &Change) {
        match change {
            Change::Unknown => return self.give_up(),
            Change::Use(_) => self.database = None,
            // A table that may still be there only goes on ruling out a failover.
            Change::Drop(_) | Change::Rename(..) => return,
            _ => {}
        }
        self.unsettled.push(change.clone());
        if self.unsettled.len() > MAX_ENTRIES {
            self.give_up();
        }
    }

    /// Notes that a statement had no effect, or none that outlives its session.
    pub fn withdraw(&mut self, change: &Change) {
        if let Some(at) = self.unsettled.iter().rposition(|own| own == change) {
            self.unsettled.remove(at);
        }
    }

    /// Notes a statement that has succeeded.
    pub fn record(&mut self, statement: &ParsedSql, dialect: Dialect) {
        let Some(change) = &statement.change else {
            return;
        };
        self.withdraw(change);
        self.unsettled
            .retain(|earlier| !overrides(change, earlier, dialect));
        if let Change::Use(database) = change {
            self.database.clone_from(database);
        }
        match change {
            _ if self.is_incomplete => return,
            Change::CreateTemporary(name) => {
                self.temporaries.insert(self.full(name, dialect));
            }
            Change::Drop(name) => drop(self.forget(name, dialect)),
            Change::Rename(old, new) => {
                if self.forget(old, dialect) {
                    self.temporaries.insert(self.full(new, dialect));
                }
            }
            Change::DropFunction(name) => {
                self.entries.retain(
                    |entry| !matches!(&entry.change, Change::CreateFunction(own) if own == name),
                );
            }
            _ if self.repeats(statement, change) => {}
            _ => self.entries.push(Entry {
                sets: what_it_sets(&statement.text, change, dialect),
                sql: statement.text.clone(),
                change: change.clone(),
            }),
        }
        self.compact();
        let texts = self
            .entries
            .iter()
            .map(|entry| &entry.sql)
            .chain(&self.temporaries);
        if texts.clone().count() > MAX_ENTRIES || texts.map(String::len).sum::<usize>() > MAX_BYTES
        {
            self.give_up();
        }
    }

    /// For a session whose state can no longer be told.
    pub fn give_up(&mut self) {
        (self.entries, self.database, self.is_incomplete) = (Vec::new(), None, true);
        self.unsettled.clear();
    }

    /// The statements to repeat, or why that would not make the same session.
    pub fn replay(&self) -> Result<Vec<String>, String> {
        if self.is_incomplete {
            return Err(format!(
                "its state is more than the journal holds ({MAX_ENTRIES} statements or 1 MiB, and no HPL/SQL)"
            ));
        }
        if !self.unsettled.is_empty() {
            return Err(
                "a statement that changes the session, such as USE or SET, was cancelled \
                        or timed out, and may have taken effect"
                    .to_owned(),
            );
        }
        if !self.temporaries.is_empty() {
            let names = Vec::from_iter(self.temporaries.iter().map(String::as_str)).join(", ");
            return Err(format!(
                "temporary tables and views cannot be carried over: {names}"
            ));
        }
        Ok(self.entries.iter().map(|entry| entry.sql.clone()).collect())
    }

    /// Hive's temporary tables belong to a database, and Spark's views to none.
    fn full(&self, name: &Name, dialect: Dialect) -> String {
        match &name[..] {
            [table] if dialect == Dialect::Hive => {
                format!("{}.{table}", self.database.as_deref().unwrap_or("?"))
            }
            _ => name.join("."),
        }
    }

    fn forget(&mut self, name: &Name, dialect: Dialect) -> bool {
        let name = self.full(name, dialect);
        // A name that is not known for sure may be another table's.
        !name.contains(['?', '$']) && self.temporaries.remove(&name)
    }

    /// Pools run the same set-up at every borrow.
    fn repeats(&self, statement: &ParsedSql, change: &Change) -> bool {
        let may_undo = |entry: &&Entry| {
            entry.change == Change::Other
                || (entry.change == *change && *change != Change::AddResource)
        };
        let mut latest_first = self.entries.iter().rev();
        matches!(change, Change::AddResource | Change::CreateFunction(_))
            && !statement.text.contains("${")
            && latest_first
                .find(|entry| entry.sql == statement.text || may_undo(entry))
                .is_some_and(|entry| entry.sql == statement.text)
    }

    fn compact(&mut self) {
        let mut set_later = HashSet::new();
        self.entries.reverse();
        self.entries.retain(|entry| match &entry.sets {
            Some(what) => set_later.insert(what.clone()),
            None => {
                set_later.clear();
                true
            }
        });
        self.entries.reverse();
    }
}

/// Whether `later` leaves nothing of what `earlier` did.
fn overrides(later: &Change, earlier: &Change, dialect: Dialect) -> bool {
    match (later, earlier) {
        // On Spark the earlier name may be a catalog's.
        (Change::Use(_), Change::Use(_)) => later == earlier || dialect != Dialect::Spark,
        (Change::Set { key, .. }, Change::Set { key: own, .. }) => key == own,
        _ => false,
    }
}

fn what_it_sets(sql: &str, change: &Change, dialect: Dialect) -> Option<String> {
    match change {
        _ if sql.contains("${") => None,
        // On Spark the name may be a catalog's, which the next USE does not replace.
        Change::Use(Some(name)) if dialect == Dialect::Spark => Some(format!("use {name}")),
        Change::Use(Some(_)) => Some("use".to_owned()),
        Change::Set { key, .. } => Some(format!("set {key}")),
        Change::Role => Some("role".to_owned()),
        Change::Reset => Some(sql.to_owned()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after<S: AsRef<str>>(script: impl IntoIterator<Item = S>) -> Result<Vec<String>, String> {
        let mut journal = Journal::new("default");
        for sql in script {
            journal.record(
                &ParsedSql::parse(sql.as_ref(), Dialect::Hive).unwrap(),
                Dialect::Hive,
            );
        }
        journal.replay()
    }

    #[test]
    fn state_is_repeated_in_its_order() {
        let script = [
            "set role admin",
            "add jar a",
            "create temporary function f as 'F'",
            "set hivevar:a=1",
            "set b=${a}",
            "set hivevar:a=2",
            "use d",
        ];
        assert_eq!(
            after(script.iter().chain(&["select 1", "set b"])).unwrap(),
            script
        );
    }

    #[test]
    fn a_pools_repeated_set_up_does_not_fill_it() {
        let borrow = [
            "reset",
            "set a=1",
            "use d",
            "add jar a",
            "drop temporary function if exists f",
            "create temporary function f as 'F'",
        ];
        assert!(after(borrow.repeat(2000)).unwrap().len() <= 2 * borrow.len());
    }

    #[test]
    fn a_jar_added_again_after_its_removal_is_kept() {
        let script = ["add jar a", "delete jar a", "add jar a"];
        assert_eq!(after(script).unwrap(), script);
    }

    #[test]
    fn a_full_journal_is_not_replayed_in_part() {
        assert!(
            after((0..=MAX_ENTRIES).map(|n| format!("set k{n}=1")))
                .unwrap_err()
                .contains("more than the journal holds")
        );
    }

    #[test]
    fn temporary_tables_are_named_until_they_are_dropped() {
        let script = [
            "create temporary table t (a int)",
            "use d",
            "drop table t",
            "alter table default.t rename to default.u",
            "drop table default.u",
        ];
        assert!(after(&script[..3]).unwrap_err().ends_with(": default.t"));
        assert!(after(&script[..4]).unwrap_err().ends_with(": default.u"));
        assert_eq!(after(script).unwrap(), ["use d"]);
    }
}
