//! What a server's catalog is like.

/// As far as its rows do not show it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    pub has_catalogs: bool,
    pub may_have_keys: bool,
    pub stores_lower_case: bool,
    pub repeats_functions: bool,
}
