//! Share codes: `cw1:`, then unpadded URL-safe Base64 of a deflated level file and its CRC-32.

use std::{collections::HashSet, fmt, ops::Range};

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

/// Whether the text is meant as a code, of this version or a later one.
pub fn is_code(text: &str) -> bool {
    let version = text.trim().strip_prefix("cw").and_then(|rest| rest.split_once(':'));
    version.is_some_and(|(version, _)| version.parse::<u32>().is_ok())
}

/// The different codes in a message, whatever is around them or has been put into them. A damaged one
/// comes with the letters that follow it.
pub fn all_in(message: &str) -> Vec<String> {
    let prefixes: Vec<Range<usize>> =
        message.match_indices(':').filter_map(|(colon, _)| prefix_at(message, colon)).collect();
    let ends = prefixes.iter().skip(1).map(|next| next.start).chain([message.len()]);
    let (mut codes, mut seen, mut mention) = (Vec::new(), HashSet::new(), None);
    for (prefix, end) in prefixes.iter().zip(ends) {
        let rest = &message[prefix.end..end];
        let digits: String = rest.chars().filter(is_digit).collect();
        let word = message[prefix.clone()].to_ascii_lowercase() + &digits;
        let intact = leading_code(&word);
        // Words such as "it begins with cw1:" hold no code.
        if intact.is_none() && !rest.starts_with(|c| is_digit(&c)) {
            mention.get_or_insert(word);
        } else {
            codes.extend(Some(intact.unwrap_or(word)).filter(|code| seen.insert(code.clone())));
        }
    }
    if codes.is_empty() { Vec::from_iter(mention) } else { codes }
}

/// The first of those.
pub fn find(message: &str) -> Option<String> {
    all_in(message).into_iter().next()
}

/// Where the prefix stands that ends with this colon. A phone may have given it a capital.
fn prefix_at(message: &str, colon: usize) -> Option<Range<usize>> {
    let before = message[..colon].trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let prefix = before.len()..colon + 1;
    is_code(&message[prefix.clone()].to_ascii_lowercase()).then_some(prefix)
}

fn is_digit(c: &char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
}

/// The intact code that a word begins with. Only its checksum shows where it ends.
fn leading_code(word: &str) -> Option<String> {
    let digits = word.strip_prefix(PREFIX)?;
    // Base64 comes in fours, and `A` is its zero.
    let zeros = "A".repeat(digits.len().next_multiple_of(4) - digits.len());
    let bytes = URL_SAFE_NO_PAD.decode([digits, &zeros].concat()).ok()?;
    let (mut hasher, mut length) = (crc32fast::Hasher::new(), None);
    for (index, window) in bytes.windows(5).enumerate() {
        hasher.update(&window[..1]);
        if hasher.clone().finalize().to_be_bytes() == window[1..] {
            length = Some(index + 1);
        }
    }
    Some(seal(bytes[..length?].to_vec()))
}

/// The level file in a code. Chat programs wrap long words, so white space is skipped.
pub fn decode(code: &str) -> Result<Vec<u8>, CodeError> {
    let word: String = code.split_whitespace().collect();
    let unknown = if is_code(code) { CodeError::Newer } else { CodeError::NotACode };
    let bytes = URL_SAFE_NO_PAD
        .decode(word.strip_prefix(PREFIX).ok_or(unknown)?)
        .or(Err(CodeError::Damaged))?;
    let (packed, checksum) = bytes.split_last_chunk().ok_or(CodeError::Damaged)?;
    if crc32fast::hash(packed) != u32::from_be_bytes(*checksum) {
        return Err(CodeError::Damaged);
    }
    inflate::decompress_to_vec_with_limit(packed, MAX_BYTES).map_err(|error| match error.status {
        inflate::TINFLStatus::HasMoreOutput => CodeError::TooLarge,
        _ => CodeError::Damaged,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    NotACode,
    Newer,
    Damaged,
    TooLarge,
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            CodeError::NotACode => "a share code begins with `cw1:`",
            CodeError::Newer => "this share code needs a newer cakewalk",
            CodeError::Damaged => "this share code is cut short or mistyped",
            CodeError::TooLarge => TOO_LARGE,
        })
    }
}
