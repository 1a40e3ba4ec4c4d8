//! These servers commit each statement at once. Pools and frameworks still need to turn auto-commit
//! off, so that is allowed, and a rollback that comes too late says so.

use parking_lot::Mutex;

use crate::error::{Error, ErrorKind, Result};

#[derive(Default)]
pub struct Transaction {
    /// With auto-commit off: the writes since the last commit or rollback.
    writes: Mutex<Option<u64>>,
}

impl Transaction {
    pub fn auto_commit(&self) -> bool {
        self.writes.lock().is_none()
    }

    pub fn set_auto_commit(&self, on: bool) {
        let mut writes = self.writes.lock();
        *writes = (!on).then(|| writes.unwrap_or(0));
    }

    pub fn commit(&self) -> Result<()> {
        self.end("commit").map(drop)
    }

    pub fn rollback(&self) -> Result<()> {
        if self.end("roll back")? == 0 {
            return Ok(());
        }
        let message = "Nothing was rolled back: this server commits each statement at once, \
                       so the write stands";
        Err(Error::new(ErrorKind::Transaction, message))
    }

    fn end(&self, verb: &str) -> Result<u64> {
        let writes = self.writes.lock().as_mut().map(std::mem::take);
        writes.ok_or_else(|| {
            Error::new(
                ErrorKind::Transaction,
                format!("Cannot {verb} in auto-commit mode"),
            )
        })
    }

    pub(super) fn write_sent(&self) {
        if let Some(writes) = self.writes.lock().as_mut() {
            *writes += 1;
        }
    }

    pub(super) fn write_failed(&self) {
        if let Some(writes) = self.writes.lock().as_mut() {
            *writes = writes.saturating_sub(1);
        }
    }
}
