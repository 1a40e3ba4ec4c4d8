//! Reuses the memory of large replies. The allocator would hand it back to the system after each
//! one, and take a page fault for every 4 KB of the next.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use bytes::BytesMut;

const SIZE: usize = 1 << 20;
/// A smaller reply would hold on to much more than it uses.
const SUITED: RangeInclusive<usize> = SIZE / 4..=SIZE;
const MAX_KEPT: usize = 6;

thread_local! {
    /// An empty handle on each buffer that was given out. They end with the runtime's threads.
    static GIVEN: RefCell<VecDeque<BytesMut>> = const { RefCell::new(VecDeque::new()) };
}

/// As `BytesMut::reserve`.
pub fn reserve(buffer: &mut BytesMut, more: usize) {
    if !SUITED.contains(&(buffer.len() + more)) {
        return buffer.reserve(more);
    }
    let mut larger = GIVEN.with_borrow_mut(|given| {
        // The latest is the likeliest to be in the cache.
        let free = given
            .iter_mut()
            .rposition(|handle| handle.try_reclaim(SIZE));
        let reused = free.and_then(|at| given.remove(at));
        let mut buffer = reused.unwrap_or_else(|| BytesMut::with_capacity(SIZE));
        if given.len() == MAX_KEPT {
            given.pop_front();
        }
        given.push_back(buffer.split_to(0));
        buffer
    });
    larger.extend_from_slice(buffer);
    *buffer = larger;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(byte: u8) -> BytesMut {
        let mut buffer = BytesMut::from(&[byte][..]);
        reserve(&mut buffer, SIZE / 2);
        buffer.resize(SIZE / 2, byte);
        buffer
    }

    #[test]
    fn a_buffer_is_reused_only_when_nothing_refers_to_it() {
        let part = filled(1).freeze().slice(..10);
        let second = filled(2);
        assert_eq!(part, [1; 10][..]);
        assert!(second.iter().all(|&byte| byte == 2));
        let place = part.as_ptr();
        drop(part);
        assert_eq!(filled(3).as_ptr(), place);
    }
}
