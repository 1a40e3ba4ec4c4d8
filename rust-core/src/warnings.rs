//! Warnings that wait for the application to take them.

use parking_lot::Mutex;

const MAX_WARNINGS: usize = 1000;

#[derive(Default)]
pub struct Warnings(Mutex<Vec<String>>);

impl Warnings {
    pub fn extend(&self, warnings: impl IntoIterator<Item = String>) {
        let mut all = self.0.lock();
        let room = MAX_WARNINGS.saturating_sub(all.len());
        all.extend(warnings.into_iter().take(room));
    }

    pub fn push(&self, warning: String) {
        self.extend([warning]);
    }

    pub fn push_once(&self, warning: &str) {
        let is_new = !self.0.lock().iter().any(|given| given == warning);
        self.extend(is_new.then(|| warning.to_owned()));
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock())
    }
}
