//! One section of a save: postcard data, compressed as one LZ4 block.
//!
//! It begins with three little-endian words: its length, its CRC-32, and its size when unpacked.
//! The length and the checksum cover the third word and the block.

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::Read;

/// A section may unpack to this size, or to [`MAX_EXPANSION`] times its size in the file. So a
/// small file cannot ask for all memory.
const MAX_UNPACKED_BYTES: usize = 1 << 30;
const MAX_EXPANSION: usize = 2;
const WORD_BYTES: usize = 4;
/// The length and the checksum.
const HEADER_BYTES: usize = 2 * WORD_BYTES;

/// Refuses what [`read`] would, so that a world that was saved always opens.
pub fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    let size = postcard::experimental::serialized_size(value)?;
    let unpacked = postcard::to_extend(value, Vec::with_capacity(size))?;
    let max_block_bytes = lz4_flex::block::get_maximum_output_size(unpacked.len());
    let mut section = vec![0; HEADER_BYTES + WORD_BYTES + max_block_bytes];
    let (header, packed) = section.split_at_mut(HEADER_BYTES);
    packed[..WORD_BYTES].copy_from_slice(&u32::try_from(unpacked.len())?.to_le_bytes());
    let length = WORD_BYTES + lz4_flex::compress_into(&unpacked, &mut packed[WORD_BYTES..])?;
    check_size(unpacked.len(), length)?;
    header[..WORD_BYTES].copy_from_slice(&u32::try_from(length)?.to_le_bytes());
    header[WORD_BYTES..].copy_from_slice(&crc32fast::hash(&packed[..length]).to_le_bytes());
    section.truncate(HEADER_BYTES + length);
    Ok(section)
}

pub fn read<T: DeserializeOwned>(file: &mut impl Read) -> Result<T> {
    Ok(postcard::from_bytes(&unpack(file)?)?)
}

/// The postcard data of the next section.
pub fn unpack(file: &mut impl Read) -> Result<Vec<u8>> {
    let length = read_word(file)?;
    let checksum = read_word(file)?;
    let mut packed = Vec::new();
    // Growing by doubling would take twice the memory. If this fails, the length is most likely
    // damaged, as is found below.
    let _ = packed.try_reserve_exact(length as usize);
    ensure!(
        file.take(length.into()).read_to_end(&mut packed)? == length as usize,
        "it is cut short"
    );
    ensure!(
        crc32fast::hash(&packed) == checksum,
        "its checksum is wrong"
    );
    let unpacked_bytes = read_word(&mut &packed[..])?;
    check_size(unpacked_bytes as usize, packed.len())?;
    Ok(lz4_flex::decompress_size_prepended(&packed)?)
}

pub fn read_word(file: &mut impl Read) -> Result<u32> {
    let mut bytes = [0; WORD_BYTES];
    file.read_exact(&mut bytes).context("it is cut short")?;
    Ok(u32::from_le_bytes(bytes))
}

fn check_size(unpacked: usize, packed: usize) -> Result<()> {
    ensure!(
        unpacked <= MAX_UNPACKED_BYTES.max(packed.saturating_mul(MAX_EXPANSION)),
        "a part of it is larger than 1 GiB"
    );
    Ok(())
}
