//! A file of checksummed frames. One write adds a frame, and one that a killed process left torn is skipped.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use bstr::ByteSlice;
use bytes::Bytes;

use crate::store::{At, Result, files};

/// Then come the payload's length and its CRC-32, four bytes each.
const MAGIC: &[u8] = b"\xd7dcg";
const HEADER_BYTES: usize = 12;

#[derive(Default)]
pub struct Log {
    pub frames: Vec<Bytes>,
    pub bytes: usize,
    /// Whether it holds something that is neither a frame nor the start of one.
    pub is_damaged: bool,
}

impl Log {
    pub fn read(path: &Path) -> Result<Self> {
        match fs::read(path) {
            Ok(bytes) => Ok(Self::parse(bytes.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error).at(path),
        }
    }

    pub(crate) fn parse(mut rest: Bytes) -> Self {
        let mut log = Self { bytes: rest.len(), ..Self::default() };
        while !rest.is_empty() {
            let number = |at: usize| Some(u32::from_le_bytes(*rest.get(at..)?.first_chunk()?));
            let length = number(4).filter(|_| rest.starts_with(MAGIC));
            let end = length.map(|length| HEADER_BYTES.saturating_add(length as usize));
            let payload = end.and_then(|end| rest.get(HEADER_BYTES..end));
            if let Some((payload, end)) = payload.filter(|it| Some(crc32fast::hash(it)) == number(8)).zip(end) {
                log.frames.push(rest.slice_ref(payload));
                rest = rest.slice(end..);
                continue;
            }
            let next = rest[1..].find(MAGIC).map_or(rest.len(), |at| at + 1);
            log.is_damaged |= next >= end.unwrap_or(HEADER_BYTES);
            rest = rest.slice(next..);
        }
        log
    }
}

/// Returns how many bytes that took.
pub(crate) fn append(path: &Path, payloads: &[Vec<u8>]) -> Result<usize> {
    let framed = framed(payloads);
    files::open_private(path)?.write_all(&framed).at(path)?;
    Ok(framed.len())
}

pub fn replace(path: &Path, payloads: &[Vec<u8>]) -> Result<usize> {
    let (mut file, framed) = (files::replace_private(path)?, framed(payloads));
    file.write_all(&framed).and_then(|()| file.commit()).at(path)?;
    Ok(framed.len())
}

fn framed(payloads: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(payloads.iter().map(|payload| HEADER_BYTES + payload.len()).sum());
    for payload in payloads {
        let (length, checksum) = (payload.len() as u32, crc32fast::hash(payload));
        [MAGIC, &length.to_le_bytes(), &checksum.to_le_bytes(), payload]
            .iter()
            .for_each(|it| bytes.extend_from_slice(it));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_frame_is_no_damage_and_hurts_no_other() {
        let (first, second) = (framed(&[b"first payload".to_vec()]), framed(&[b"second".to_vec()]));
        for kept in 0..first.len() {
            let log = Log::parse([&second, &first[..kept], &second].concat().into());
            assert_eq!((log.frames, log.is_damaged), (vec![Bytes::from("second"); 2], false), "{kept}");
        }
        let mut changed = first.clone();
        changed[HEADER_BYTES] ^= 1;
        let log = Log::parse([changed, second].concat().into());
        assert_eq!((log.frames, log.is_damaged), (vec![Bytes::from("second")], true));
    }
}
