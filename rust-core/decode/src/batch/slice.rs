//! A run of rows as flat arrays. `layout` says what stands where.

/// Small enough to stay in a core's cache from layout to getter. Only a single row can be larger.
pub(super) const SLICE_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Slice {
    pub rows: usize,
    pub cells: Vec<i64>,
    pub bytes: Vec<u8>,
    pub units: Vec<u16>,
}

impl Slice {
    pub fn size(&self) -> usize {
        self.cells.capacity() * 8 + self.bytes.capacity() + self.units.capacity() * 2
    }
}
