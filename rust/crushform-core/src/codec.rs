//! Values as bytes, and what can be wrong with bytes that are read.

use serde::{Deserialize, Serialize};

/// Raise it with any change to what is written, keep reading the old, and add a fixture.
pub const VERSION: u8 = 2;

/// Twice what the largest lattice holds uncoded.
pub const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("the data is empty.")]
    Empty,
    #[error("the data is not Crushform's, because it does not start with Crushform's signature.")]
    Foreign,
    #[error("the data is {found}, and not {wanted}.")]
    WrongKind {
        found: &'static str,
        wanted: &'static str,
    },
    #[error(
        "the data has format version {0}, and this Crushform reads up to version {VERSION}. \
         Update the addon."
    )]
    Version(u8),
    #[error(
        "it uses version {found} of Crushform's network protocol, but this peer uses version \
         {known}. Give every peer the same version of the addon."
    )]
    Protocol { found: u8, known: u8 },
    #[error("the data is truncated: it ends too soon.")]
    Truncated,
    #[error("the data is corrupt: its checksum does not match.")]
    Corrupt,
    #[error("the data is too large: it has {0} bytes, and the limit is {MAX_BYTES}.")]
    TooLong(usize),
    #[error("the data is too large: it describes a lattice with more points than the limit.")]
    Inflates,
    #[error("the data is invalid: {0}.")]
    Invalid(&'static str),
}

pub(crate) fn append<T: Serialize + ?Sized>(value: &T, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("a Vec has room, and every length is known")
}

/// A value that fills the bytes.
pub(crate) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, FormatError> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Err(FormatError::Truncated),
        _ => Err(FormatError::Invalid(
            "its contents do not follow Crushform's format",
        )),
    }
}
