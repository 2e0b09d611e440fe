//! Share codes: a level, its variant and its keys, in letters that survive shells and chat.
//!
//! The bytes are a head (3 bits of kind, 5 of keys), the game's packed level and a CRC-16, which
//! catches every wrong letter and every swap of neighbours. They are written in Crockford's
//! base 32.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crc::{CRC_16_IBM_3740, Crc};
use data_encoding::{Encoding, Specification};

use super::{Deal, Playlist};
use crate::rules::{Game, Keys, Mode};

const GROUP: usize = 4;
/// Far longer than the code of the largest level, however it is spaced.
const MAX_LENGTH: usize = 400;
/// The letters of the shortest code, and of the longest.
const LETTERS: RangeInclusive<usize> = 10..=68;
const CHECK: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);

static BASE_32: LazyLock<Encoding> = LazyLock::new(|| {
    let mut base = Specification::new();
    base.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    base.translate.from.push_str("OIL");
    base.translate.to.push_str("011");
    base.encoding().expect("the alphabet has 32 different letters")
});

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("{0:?} cannot be part of a share code")]
    Character(char),
    #[error("this share code has a typo: a letter is wrong, missing or extra")]
    Typo,
    #[error("this share code comes from a newer version of Wobbot")]
    Newer,
}

pub fn encode<G: Game>(deal: &Deal<G>) -> String {
    let keys = Keys::all().position(|keys| keys == deal.keys).unwrap_or_default() as u8;
    let mut bytes = vec![(G::MODE as u8) << 5 | keys];
    bytes.extend(G::pack(&deal.level));
    bytes.extend(CHECK.checksum(&bytes).to_be_bytes());
    let mut code = String::new();
    for (index, letter) in BASE_32.encode(&bytes).chars().enumerate() {
        code.extend((index > 0 && index % GROUP == 0).then_some('-'));
        code.push(letter);
    }
    code
}

/// Ignores case, spaces, dashes, and the quotes or back-ticks that chat puts around a code.
pub fn decode(code: &str) -> Result<Playlist, CodeError> {
    if code.len() > MAX_LENGTH {
        return Err(CodeError::Typo);
    }
    let letters: String = code.chars().filter(|&c| !is_padding(c)).collect();
    if let Some(stray) = letters.chars().find(|c| !c.is_ascii_alphanumeric()) {
        return Err(CodeError::Character(stray));
    }
    let bytes = BASE_32.decode(letters.to_ascii_uppercase().as_bytes()).or(Err(CodeError::Typo))?;
    let (body, check) = bytes.split_last_chunk().ok_or(CodeError::Typo)?;
    let (&head, level) = body.split_first().ok_or(CodeError::Typo)?;
    if CHECK.checksum(body) != u16::from_be_bytes(*check) {
        return Err(CodeError::Typo);
    }
    // Kinds beyond today's games are kept for new games and new formats.
    let mode = Mode::ALL.get(usize::from(head >> 5)).ok_or(CodeError::Newer)?;
    let keys = Keys::all().nth(usize::from(head & 31)).ok_or(CodeError::Typo)?;
    Ok(match mode {
        Mode::Stickochet => Playlist::Stickochet(unpack(level, keys)?),
        Mode::DrunkSim => Playlist::DrunkSim(unpack(level, keys)?),
    })
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || "-–—‑`'\"“”\u{200b}".contains(c)
}

/// The sound codes among the words of a message.
pub fn find_all(message: &str) -> Vec<&str> {
    let mut codes = Vec::new();
    let mut rest = message;
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        if rest.is_empty() {
            return codes;
        }
        let code = code_at_start(rest);
        codes.extend(code);
        rest = &rest[code.map_or(word_length(rest), str::len)..];
    }
}

/// Takes one group of letters after another, until they are a code.
fn code_at_start(text: &str) -> Option<&str> {
    if !could_start_code(text) {
        return None;
    }
    let mut rest = text;
    let mut letters = 0;
    while letters < *LETTERS.end() {
        let length = word_length(rest);
        letters += length;
        rest = &rest[length..];
        let candidate = &text[..text.len() - rest.len()];
        if LETTERS.contains(&letters) && decode(candidate).is_ok() {
            return Some(candidate);
        }
        if length == 0 || !length.is_multiple_of(GROUP) {
            break;
        }
        rest = rest.trim_start_matches(is_padding);
    }
    None
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_alphanumeric).count()
}

/// The first letter of today's codes is a digit, or reads as one.
pub fn could_start_code(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || "OILoil".contains(c))
}

fn unpack<G: Game>(level: &[u8], keys: Keys) -> Result<Vec<Deal<G>>, CodeError> {
    Ok(vec![Deal::custom(G::unpack(level).ok_or(CodeError::Typo)?, keys)])
}

/// Whether `text` is grouped as [`encode`] groups it, right or wrong.
pub fn looks_like_code(text: &str) -> bool {
    if !text.trim().starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let groups: Vec<&str> = text.trim().split('-').take(MAX_LENGTH).collect();
    let is_group = |group: &&str| group.chars().all(|c| c.is_ascii_alphanumeric());
    groups.len() >= 3 && groups.iter().all(is_group) && groups[..2].iter().all(|g| g.len() == GROUP)
}
