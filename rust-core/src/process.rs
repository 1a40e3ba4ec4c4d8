//! State that belongs to one process.
//!
//! The child of a `fork` has its parent's memory and none of its threads, so a runtime there would
//! never run a task, and a lock that a thread held would never be released.

use once_cell::race::OnceBox;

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
