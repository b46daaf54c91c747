//! Share codes: `cw1:`, then unpadded URL-safe Base64 of a deflated level file and its CRC-32.

use std::{collections::HashSet, fmt};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec, inflate};

use super::{
    heading::Heading,
    pack::{MAX_BYTES, TOO_LARGE},
    write::pack_text,
};
use crate::rules::Draft;

const PREFIX: &str = "cw1:";

#[cfg(any(test, fuzzing))]
pub fn encode(draft: &Draft) -> String {
    encode_by(draft, "")
}

/// The code of one level, which names its author if it has one.
pub fn encode_by(draft: &Draft, author: &str) -> String {
    let alone = Draft { chapter: String::new(), ..draft.clone() };
    let heading = Heading { author: author.into(), ..Heading::default() };
    encode_file(pack_text(&heading, [&alone]).as_bytes())
}

pub fn encode_file(bytes: &[u8]) -> String {
    seal(compress_to_vec(bytes, 9))
}

/// The code for deflated bytes.
pub fn seal(mut bytes: Vec<u8>) -> String {
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// The deflated bytes in a code's digits, if their checksum is right.
fn unseal(digits: &str) -> Option<Vec<u8>> {
    let bytes = URL_SAFE_NO_PAD.decode(digits).ok()?;
    let (packed, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(packed).to_be_bytes() == *checksum).then(|| packed.to_vec())
}

/// Whether the text is meant as a code, of this version or a later one.
pub fn is_code(text: &str) -> bool {
    let version = text.trim().strip_prefix("cw").and_then(|rest| rest.split_once(':'));
    version.is_some_and(|(version, _)| version.parse::<u32>().is_ok())
}

/// The first code in a pasted message, which may be wrapped. A damaged one comes with all that follows it.
pub fn find(message: &str) -> Option<String> {
    let rest: String = words(message).skip_while(|word| !is_code(word)).collect();
    (!rest.is_empty()).then(|| leading_code(&rest).unwrap_or(rest))
}

/// The intact code that a word begins with. Only its checksum shows where it ends.
fn leading_code(word: &str) -> Option<String> {
    let is_digit = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
    let mut digits: String = word.strip_prefix(PREFIX)?.chars().take_while(is_digit).collect();
    // Base64 comes in fours, and `A` is its zero.
    digits += &"A".repeat(digits.len().next_multiple_of(4) - digits.len());
    let bytes = URL_SAFE_NO_PAD.decode(digits).ok()?;
    let (mut hasher, mut length) = (crc32fast::Hasher::new(), None);
    for (index, window) in bytes.windows(5).enumerate() {
        hasher.update(&window[..1]);
        if hasher.clone().finalize().to_be_bytes() == window[1..] {
            length = Some(index + 1);
        }
    }
    Some(seal(bytes[..length?].to_vec()))
}

/// How many different codes begin in a message.
pub fn count(message: &str) -> usize {
    words(message).filter(|word| is_code(word)).collect::<HashSet<_>>().len()
}

fn words(message: &str) -> impl Iterator<Item = &str> {
    message.split(|c: char| c.is_whitespace() || "`\"'.,;!?()<>".contains(c))
}

/// The level file in a code. Chat programs wrap long words, so white space is skipped.
pub fn decode(code: &str) -> Result<Vec<u8>, CodeError> {
    let word: String = code.split_whitespace().collect();
    let unknown = if is_code(code) { CodeError::Newer } else { CodeError::NotACode };
    let packed = unseal(word.strip_prefix(PREFIX).ok_or(unknown)?).ok_or_else(|| {
        let is_followed = leading_code(&word).is_some_and(|it| it.len() < word.len());
        if is_followed { CodeError::Followed } else { CodeError::Damaged }
    })?;
    inflate::decompress_to_vec_with_limit(&packed, MAX_BYTES).map_err(|error| match error.status {
        inflate::TINFLStatus::HasMoreOutput => CodeError::TooLarge,
        _ => CodeError::Damaged,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    NotACode,
    Newer,
    Damaged,
    Followed,
    TooLarge,
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            CodeError::NotACode => "a share code begins with `cw1:`",
            CodeError::Newer => "this share code needs a newer cakewalk",
            CodeError::Damaged => "this share code is cut short or mistyped",
            CodeError::Followed => "this share code has other text after it",
            CodeError::TooLarge => TOO_LARGE,
        })
    }
}
