//! Finds where a message ends, in one pass, however its bytes arrive.
//!
//! A message that passes has only lengths that lie inside it, so decoding never allocates more than
//! the message's own size.

use crate::error::{Error, Result};

const MAX_DEPTH: usize = 32;
/// A struct of one byte may take a hundred once decoded. A column of a schema has at most seven.
const MAX_STRUCTS: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 256;

const STOP: u8 = 0;
const STRING: u8 = 11;
const STRUCT: u8 = 12;
const MAP: u8 = 13;
const SET: u8 = 14;
const LIST: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// The message has this length.
    Complete(usize),
    /// The message has at least this length, which is more than was given.
    Needs(usize),
}

#[derive(Clone, Copy)]
enum Open {
    Header,
    Fields,
    /// `left` values remain, whose types alternate.
    Values {
        types: [u8; 2],
        left: usize,
    },
}

pub struct Scanner {
    at: usize,
    open: Vec<Open>,
    structs: usize,
}

impl Scanner {
    pub fn message() -> Self {
        Self {
            at: 0,
            open: vec![Open::Header],
            structs: 0,
        }
    }

    /// Scans one value of the Thrift type `kind`.
    pub(super) fn value(kind: u8) -> Self {
        Self {
            at: 0,
            open: vec![one(kind)],
            structs: 0,
        }
    }

    /// `bytes` starts at the message's start, and holds at least what earlier calls were given.
    pub fn scan(&mut self, bytes: &[u8]) -> Result<Scan> {
        while let Some(open) = self.open.pop() {
            if self.open.len() > MAX_DEPTH {
                return Err(Error::malformed("its values nest too deeply"));
            }
            if let Some(needed) = self.step(open, bytes)? {
                return Ok(Scan::Needs(self.at.saturating_add(needed)));
            }
        }
        Ok(if self.at <= bytes.len() {
            Scan::Complete(self.at)
        } else {
            Scan::Needs(self.at)
        })
    }

    /// Moves on within `open` and puts back what is left of it; or says how many bytes it lacks.
    fn step(&mut self, open: Open, bytes: &[u8]) -> Result<Option<usize>> {
        let rest = bytes.get(self.at..).unwrap_or_default();
        match (open, rest) {
            (Open::Header, [0x80, 1, _, _, a, b, c, d, ..]) => {
                let name = length([*a, *b, *c, *d])?;
                if name > MAX_NAME_BYTES {
                    return Err(Error::malformed("its method name is too long"));
                }
                self.at += 8 + name + 4;
                self.open.push(Open::Fields);
            }
            (Open::Header, [] | [0x80] | [0x80, 1, ..]) => return Ok(self.lacks(open, 8)),
            (Open::Header, _) => return Err(Error::malformed("it is not binary Thrift")),
            (Open::Fields, []) => return Ok(self.lacks(open, 1)),
            (Open::Fields, [STOP, ..]) => self.at += 1,
            (Open::Fields, [kind, ..]) => {
                self.at += 3;
                self.open.extend([Open::Fields, one(*kind)]);
            }
            (Open::Values { left: 0, .. }, _) => {}
            (Open::Values { types, left }, _) => return self.values(types, left, bytes),
        }
        Ok(None)
    }

    fn values(&mut self, types: [u8; 2], mut left: usize, bytes: &[u8]) -> Result<Option<usize>> {
        if types == [STRING; 2] {
            let mut at = self.at;
            while let (1.., Some(prefix)) = (left, bytes.get(at..).and_then(<[u8]>::first_chunk)) {
                at += 4 + length(*prefix)?;
                left -= 1;
            }
            self.at = at;
            let open = Open::Values { types, left };
            return Ok((left > 0).then(|| self.lacks(open, left * 4)).flatten());
        }
        if let (Some(size), true) = (fixed_size(types[0]), types[0] == types[1]) {
            self.at = self.at.saturating_add(size * left);
            return Ok(None);
        }
        let rest = bytes.get(self.at..).unwrap_or_default();
        let (header, inner) = match (types[0], rest) {
            (STRUCT, [_, ..]) if self.structs == MAX_STRUCTS => {
                return Err(Error::malformed("it holds too many structs"));
            }
            (STRUCT, [_, ..]) => {
                self.structs += 1;
                (0, Open::Fields)
            }
            (SET | LIST, [kind, a, b, c, d, ..]) => {
                let (types, left) = ([*kind; 2], length([*a, *b, *c, *d])?);
                (5, Open::Values { types, left })
            }
            (MAP, [key, value, a, b, c, d, ..]) => {
                let (types, left) = ([*key, *value], 2 * length([*a, *b, *c, *d])?);
                (6, Open::Values { types, left })
            }
            // Each step waits for a byte of its own, or a declared count alone could keep us busy.
            (SET | LIST | MAP, _) | (_, []) => {
                return Ok(self.lacks(Open::Values { types, left }, left.max(rest.len() + 1)));
            }
            (kind, _) if kind == STRING || fixed_size(kind).is_some() => (0, one(kind)),
            (kind, _) => return Err(Error::malformed(format!("it has the unknown type {kind}"))),
        };
        self.at += header;
        if left > 1 {
            let (types, left) = ([types[1], types[0]], left - 1);
            self.open.push(Open::Values { types, left });
        }
        self.open.push(inner);
        Ok(None)
    }

    fn lacks(&mut self, open: Open, needed: usize) -> Option<usize> {
        self.open.push(open);
        Some(needed)
    }
}

fn one(kind: u8) -> Open {
    Open::Values {
        types: [kind; 2],
        left: 1,
    }
}

fn fixed_size(kind: u8) -> Option<usize> {
    match kind {
        2 | 3 => Some(1),
        6 => Some(2),
        8 => Some(4),
        4 | 10 => Some(8),
        16 => Some(16),
        _ => None,
    }
}

pub(super) fn length(prefix: [u8; 4]) -> Result<usize> {
    usize::try_from(i32::from_be_bytes(prefix))
        .map_err(|_| Error::malformed("it has a negative length"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const HEADER: &[u8] = b"\x80\x01\x00\x02\x00\x00\x00\x01f\x00\x00\x00\x07";

    /// A value's type and bytes.
    fn value() -> impl Strategy<Value = (u8, Vec<u8>)> {
        let count = |n: usize| (n as i32).to_be_bytes().to_vec();
        let leaf = prop_oneof![
            any::<u8>().prop_map(|v| (3, vec![v])),
            any::<[u8; 8]>().prop_map(|v| (10, v.to_vec())),
            prop::collection::vec(any::<u8>(), 0..9)
                .prop_map(move |v| (STRING, [count(v.len()), v].concat())),
        ];
        leaf.prop_recursive(4, 40, 4, move |inner| {
            prop_oneof![
                (inner.clone(), 0..4usize).prop_map(move |((kind, bytes), n)| {
                    (LIST, [vec![kind], count(n), bytes.repeat(n)].concat())
                }),
                (inner.clone(), inner.clone(), 0..3usize).prop_map(move |(k, v, n)| {
                    let entries = [k.1, v.1].concat().repeat(n);
                    (MAP, [vec![k.0, v.0], count(n), entries].concat())
                }),
                prop::collection::vec(inner, 0..4).prop_map(|fields| {
                    let field = |(kind, bytes): (u8, Vec<u8>)| [vec![kind, 0, 1], bytes].concat();
                    (
                        STRUCT,
                        fields.into_iter().flat_map(field).chain([0]).collect(),
                    )
                }),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_end_is_found_however_the_bytes_arrive((kind, bytes) in value(), step in 1..20usize) {
            let message = [HEADER, &[kind, 0, 0], &bytes, &[STOP]].concat();
            let mut scanner = Scanner::message();
            for given in (0..message.len()).step_by(step) {
                let scan = scanner.scan(&message[..given]).unwrap();
                prop_assert!(matches!(scan, Scan::Needs(n) if n > given && n <= message.len()));
            }
            let with_next = [&message, HEADER].concat();
            prop_assert_eq!(scanner.scan(&with_next).unwrap(), Scan::Complete(message.len()));
        }

        #[test]
        fn noise_never_ends_past_its_bytes(noise in prop::collection::vec(0..17u8, 0..60)) {
            let message = [HEADER, &noise].concat();
            if let Ok(Scan::Complete(end)) = Scanner::message().scan(&message) {
                prop_assert!(end <= message.len());
            }
        }
    }

    #[test]
    fn a_huge_declared_length_shows_before_its_bytes_come() {
        let message = [HEADER, b"\x0f\x00\x00\x0a\x7f\xff\xff\xff"].concat();
        let scan = Scanner::message().scan(&message).unwrap();
        assert!(matches!(scan, Scan::Needs(n) if n > 1 << 33));
    }

    #[test]
    fn a_huge_map_is_walked_no_further_than_its_bytes() {
        let message = [HEADER, b"\x0d\x00\x00\x03\x0a\x7f\xff\xff\xff\x01"].concat();
        let mut scanner = Scanner::message();
        assert!(matches!(scanner.scan(&message), Ok(Scan::Needs(_))));
        assert_eq!(scanner.at, message.len());
    }

    #[test]
    fn deep_nesting_is_refused() {
        let message = [HEADER.to_vec(), b"\x0c\x00\x00".repeat(100)].concat();
        let error = Scanner::message().scan(&message).unwrap_err();
        assert!(error.message.contains("nest too deeply"));
    }

    #[test]
    fn structs_are_counted_over_all_lists() {
        let list = [&b"\x0f\x00\x01\x0c\x00\x08\x00\x00"[..], &[STOP; 1 << 19]].concat();
        let scan =
            |lists| Scanner::message().scan(&[HEADER, &list.repeat(lists), &[STOP]].concat());
        assert!(matches!(scan(2), Ok(Scan::Complete(_))));
        assert!(scan(3).unwrap_err().message.contains("too many structs"));
    }
}
