//! A body's whole state, or one record, as bytes that can be stored.
//!
//! | Bytes | |
//! |---|---|
//! | 1 | [`MAGIC`] |
//! | 1 | The [`Kind`] |
//! | 1 | [`VERSION`] |
//! | 4 | A checksum of all the others |
//! | 57 | For a state with a lattice: its [`Layout`] |
//! | 4 | For a state that is not blank: how many bytes follow |
//! | | Its [`contents`], or the record |

mod coder;
mod contents;
mod model;

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use crate::codec::{FormatError, MAX_BYTES, VERSION};
use crate::codec::{append, parse};
use crate::layout::Stored;
use crate::record::{LONGEST_NAME, Record};
use crate::{Damage, Layout};

const MAGIC: u8 = 0xcf;
const HEADER: usize = 7;
const LAYOUT: usize = 57;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Of a body that has no mesh or shape.
    Nothing = b'N' as isize,
    Blank = b'B' as isize,
    State = b'S' as isize,
    Record = b'E' as isize,
}

const A_STATE: &str = "a state from save_state()";
const AN_EVENT: &str = "an event for apply_event()";

/// `None` is a body that has no lattice.
pub fn save(damage: Option<&Damage>) -> Vec<u8> {
    let Some(damage) = damage else {
        return seal(Kind::Nothing, &[]);
    };
    let mut body = append(damage.lattice().layout(), Vec::new());
    if damage.is_blank() {
        return seal(Kind::Blank, &body);
    }
    let contents = contents::write(damage);
    body.extend((contents.len() as u32).to_le_bytes());
    body.extend(contents);
    seal(Kind::State, &body)
}

/// Exactly what was saved. Whatever the bytes, the damage is fit for [`Damage::apply`].
pub fn load(bytes: &[u8]) -> Result<Option<Damage>, FormatError> {
    let (kind, body) = open(bytes)?;
    let length = match kind {
        Kind::Nothing => 0,
        Kind::Blank => LAYOUT,
        Kind::State => {
            let stated = body.get(LAYOUT..).and_then(<[u8]>::first_chunk);
            let stated = u32::from_le_bytes(*stated.ok_or(FormatError::Truncated)?);
            (stated as usize).saturating_add(LAYOUT + 4)
        }
        Kind::Record => return Err(wrong_kind(bytes, AN_EVENT, A_STATE)),
    };
    if body.len() < length {
        return Err(FormatError::Truncated);
    }
    verify(bytes)?;
    if body.len() > length {
        return Err(FormatError::Invalid("it is longer than its header says"));
    }
    if kind == Kind::Nothing {
        return Ok(None);
    }
    let layout = Layout::try_from(parse::<Stored>(&body[..LAYOUT])?)?;
    match kind {
        Kind::State => contents::read(layout, bytes[2], &body[LAYOUT + 4..]).map(Some),
        _ => Ok(Some(Damage::new(layout))),
    }
}

pub fn write_record(record: &Record) -> Vec<u8> {
    seal(Kind::Record, &append(record, Vec::new()))
}

pub fn read_record(bytes: &[u8]) -> Result<Record, FormatError> {
    let (Kind::Record, body) = open(bytes)? else {
        return Err(wrong_kind(bytes, A_STATE, AN_EVENT));
    };
    match parse(body) {
        Err(FormatError::Truncated) => Err(FormatError::Truncated),
        Ok(Record::Notice(_, name)) if name.len() > LONGEST_NAME => {
            verify(bytes).and(Err(FormatError::Invalid("the name in it is too long")))
        }
        parsed => verify(bytes).and(parsed),
    }
}

/// Gives edited bytes a true checksum again, so that a test can reach the checks behind it.
#[doc(hidden)]
pub fn reseal(bytes: &mut [u8]) {
    if bytes.len() >= HEADER {
        let checksum = checksum(bytes);
        bytes[3..HEADER].copy_from_slice(&checksum);
    }
}

fn seal(kind: Kind, body: &[u8]) -> Vec<u8> {
    let mut bytes = [&[MAGIC, kind as u8, VERSION, 0, 0, 0, 0], body].concat();
    reseal(&mut bytes);
    bytes
}

/// The version is read before the kind and the checksum, since a later one may change both.
fn open(bytes: &[u8]) -> Result<(Kind, &[u8]), FormatError> {
    match *bytes {
        [] => Err(FormatError::Empty),
        _ if bytes.len() > MAX_BYTES => Err(FormatError::TooLong(bytes.len())),
        [first, ..] if first != MAGIC => Err(FormatError::Foreign),
        [_, _, version, ..] if version > VERSION => Err(FormatError::Version(version)),
        [_, kind, 1..=VERSION, _, _, _, _, ref body @ ..] => {
            let kinds = [Kind::Nothing, Kind::Blank, Kind::State, Kind::Record];
            let kind = kinds.into_iter().find(|&known| known as u8 == kind);
            Ok((kind.ok_or(FormatError::Foreign)?, body))
        }
        [_, _, 0, ..] => Err(FormatError::Foreign),
        _ => Err(FormatError::Truncated),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let seed = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]);
    (xxh3_64_with_seed(&bytes[HEADER..], seed.into()) as u32).to_le_bytes()
}

fn verify(bytes: &[u8]) -> Result<(), FormatError> {
    let is_true = bytes[3..HEADER] == checksum(bytes);
    is_true.then_some(()).ok_or(FormatError::Corrupt)
}

fn wrong_kind(bytes: &[u8], found: &'static str, wanted: &'static str) -> FormatError {
    let error = verify(bytes).err();
    error.unwrap_or(FormatError::WrongKind { found, wanted })
}
