//! Packs the records for one follower. A stream of scrapes repeats itself, so a name is spelt
//! once, and a record may give only the bytes in which it differs from one before it in its batch.

use serde::{Deserialize, Serialize};

use crate::Event;
use crate::codec::{FormatError, append, parse};
use crate::record::{LONGEST_NAME, Notice, Record};

/// The most records in one batch, which bounds the work that one packet can cause.
pub(super) const MOST_RECORDS: usize = 64;
/// How many names each end remembers.
const NAMES: usize = 8;
/// How many records back one may be copied from.
const REACH: usize = 4;
/// A record's first byte is its length, or from here up, how far back its model is.
const COPY: u8 = u8::MAX - REACH as u8 + 1;

#[derive(Serialize, Deserialize)]
enum Entry {
    Event(Event),
    Notice(Notice, u8),
    /// Also puts a name into its slot.
    Naming(Notice, u8),
}

#[derive(Debug, Default)]
pub(super) struct Packer {
    names: Vec<String>,
    oldest: usize,
}

impl Packer {
    pub fn pack(&mut self, records: &[Record]) -> Vec<u8> {
        let (mut bytes, mut earlier) = (Vec::new(), Vec::<Vec<u8>>::new());
        for record in records {
            let (entry, name) = self.entry(record);
            let plain = append(&entry, Vec::new());
            let whole = [&[plain.len() as u8], &plain[..]].concat();
            let models = earlier.iter().rev().take(REACH).zip(COPY..=u8::MAX);
            let copies = models
                .filter(|(model, _)| model.len() == plain.len())
                .map(|(model, head)| difference(head, model, &plain));
            bytes.extend(copies.fold(whole, |best, next| {
                std::cmp::min_by_key(best, next, Vec::len)
            }));
            if let Some(name) = name {
                bytes = append(name, bytes);
            }
            earlier.push(plain);
        }
        bytes
    }

    fn entry<'a>(&mut self, record: &'a Record) -> (Entry, Option<&'a str>) {
        let (notice, name) = match record {
            Record::Event(event) => return (Entry::Event(event.clone()), None),
            Record::Notice(notice, name) => (*notice, name),
        };
        if let Some(slot) = self.names.iter().position(|known| known == name) {
            return (Entry::Notice(notice, slot as u8), None);
        }
        let slot = self.oldest;
        self.oldest = (slot + 1) % NAMES;
        self.names
            .resize(self.names.len().max(slot + 1), String::new());
        self.names[slot].clone_from(name);
        (Entry::Naming(notice, slot as u8), Some(name))
    }
}

/// For each eight bytes, a mask of those that differ, and then those.
fn difference(head: u8, model: &[u8], plain: &[u8]) -> Vec<u8> {
    let mut bytes = vec![head];
    for (model, plain) in model.chunks(8).zip(plain.chunks(8)) {
        let changed = (0..plain.len()).filter(|&i| model[i] != plain[i]);
        bytes.push(changed.clone().map(|i| 1 << i).sum());
        bytes.extend(changed.map(|i| plain[i]));
    }
    bytes
}

#[derive(Debug, Default)]
pub(super) struct Unpacker {
    names: [String; NAMES],
}

impl Unpacker {
    pub fn unpack(&mut self, mut bytes: &[u8]) -> Result<Vec<Record>, FormatError> {
        const MALFORMED: FormatError = FormatError::Invalid("a batch of events is malformed");
        let (mut records, mut earlier) = (Vec::new(), Vec::new());
        while !bytes.is_empty() {
            if records.len() == MOST_RECORDS {
                return Err(MALFORMED);
            }
            let plain = take_plain(&mut bytes, &earlier).ok_or(MALFORMED)?;
            let entry = parse(&plain)?;
            if let Entry::Naming(_, slot) = entry {
                let name: &str;
                (name, bytes) = postcard::take_from_bytes(bytes).or(Err(MALFORMED))?;
                let slot = self.names.get_mut(usize::from(slot));
                *slot
                    .filter(|_| name.len() <= LONGEST_NAME)
                    .ok_or(MALFORMED)? = name.into();
            }
            records.push(match entry {
                Entry::Event(event) => Record::Event(event),
                Entry::Notice(notice, slot) | Entry::Naming(notice, slot) => {
                    let name = self.names.get(usize::from(slot)).ok_or(MALFORMED)?;
                    Record::Notice(notice, name.clone())
                }
            });
            earlier.push(plain);
        }
        Ok(records)
    }
}

fn take_plain(bytes: &mut &[u8], earlier: &[Vec<u8>]) -> Option<Vec<u8>> {
    let head = *bytes.split_off_first()?;
    let Some(back) = head.checked_sub(COPY) else {
        return bytes.split_off(..usize::from(head)).map(<[u8]>::to_vec);
    };
    let mut plain = earlier.iter().nth_back(back.into())?.clone();
    for eight in plain.chunks_mut(8) {
        let mask = *bytes.split_off_first()?;
        for i in (0..eight.len()).filter(|i| mask >> i & 1 == 1) {
            eight[i] = *bytes.split_off_first()?;
        }
    }
    Some(plain)
}
