//! State that belongs to one process.
//!
//! The child of a `fork` has its parent's memory and none of its threads, so a runtime there would
//! never run a task, and a lock that a thread held would never be released.

use once_cell::race::OnceBox;

use crate::error::{Error, ErrorKind, Result};

/// A value that each process makes anew. Reaching it takes no lock.
pub struct PerProcess<T>(OnceBox<Generation<T>>);

struct Generation<T> {
    process: u32,
    value: T,
    /// The parent's value is never dropped, since that would close what the parent still uses.
    child: PerProcess<T>,
}

impl<T> PerProcess<T> {
    pub const fn new() -> Self {
        Self(OnceBox::new())
    }

    /// `make` is given the parent's value, if there is one.
    pub fn get(&self, make: impl Fn(Option<&T>) -> T) -> &T {
        let (process, mut slot, mut parent) = (std::process::id(), self, None);
        loop {
            let generation = slot.0.get_or_init(|| {
                let (value, child) = (make(parent), Self::new());
                Box::new(Generation {
                    process,
                    value,
                    child,
                })
            });
            // A descendant may be given the id of an ancestor that has ended.
            if generation.process == process && generation.child.0.get().is_none() {
                return &generation.value;
            }
            (slot, parent) = (&generation.child, Some(&generation.value));
        }
    }
}

/// A value that only the process that made it can reach. The child of a `fork` never drops it,
/// which could wait for a lock for ever.
pub struct ProcessBound<T> {
    process: u32,
    value: Option<T>,
}

impl<T> ProcessBound<T> {
    /// Binds it to this process.
    pub fn new(value: T) -> Self {
        Self {
            process: std::process::id(),
            value: Some(value),
        }
    }

    /// Fails in another process.
    pub fn get(&self) -> Result<&T> {
        let is_own = self.process == std::process::id();
        self.value.as_ref().filter(|_| is_own).ok_or_else(inherited)
    }

    /// The same, for changing it.
    pub fn get_mut(&mut self) -> Result<&mut T> {
        let is_own = self.process == std::process::id();
        self.value.as_mut().filter(|_| is_own).ok_or_else(inherited)
    }
}

impl<T> Drop for ProcessBound<T> {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.value.take());
        }
    }
}

pub fn inherited() -> Error {
    let message = "This connection belongs to the parent of this forked process; open a new one";
    Error::new(ErrorKind::ConnectionClosed, message)
}
