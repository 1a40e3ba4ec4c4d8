//! Auto-commit as a mode that holds nothing back.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, ErrorKind, Result};
use crate::statement::Shared;

#[derive(Default)]
pub struct Transaction {
    is_manual: AtomicBool,
}

impl Transaction {
    pub fn auto_commit(&self) -> bool {
        !self.is_manual.load(Ordering::Relaxed)
    }

    pub fn set_auto_commit(&self, on: bool, shared: &Shared) {
        if !self.is_manual.swap(!on, Ordering::Relaxed) {
            shared.take_writes();
        }
    }

    pub fn commit(&self, shared: &Shared) -> Result<()> {
        self.end("commit", shared).map(drop)
    }

    pub fn rollback(&self, shared: &Shared) -> Result<()> {
        if self.end("roll back", shared)? == 0 {
            return Ok(());
        }
        let message = "Nothing was rolled back: this server commits each statement at once, \
                       so the write stands";
        Err(Error::new(ErrorKind::Transaction, message))
    }

    /// The writes since the last end.
    fn end(&self, verb: &str, shared: &Shared) -> Result<u64> {
        if self.auto_commit() {
            let message = format!("Cannot {verb} in auto-commit mode");
            return Err(Error::new(ErrorKind::Transaction, message));
        }
        Ok(shared.take_writes())
    }
}
