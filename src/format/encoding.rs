//! Turns a file's bytes into text.

use std::{borrow::Cow, env};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};

/// How many bytes the guess goes by, from the first that is not ASCII. More would only take time.
const SAMPLE: usize = 64 << 10;

pub struct Decoded<'a> {
    /// Without its byte-order mark.
    pub text: Cow<'a, str>,
    /// Why it may have been misread, in words that name the encoding.
    pub doubt: Option<String>,
}

/// Goes by the byte-order mark, or else takes UTF-8, or else guesses.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let is_marked = Encoding::for_bom(bytes).is_some();
    if !is_marked
        && let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
    {
        return Decoded { text, doubt: None };
    }
    let unmarked = if is_marked {
        UTF_8
    } else {
        guess(bytes, locale().as_deref().and_then(region_of).as_deref())
    };
    let (text, encoding, is_damaged) = unmarked.decode(bytes);
    let name = encoding.name();
    let doubt = match is_marked {
        true => is_damaged.then(|| format!("the file is marked as {name}, and some of it is not")),
        false => Some(format!("the encoding was guessed to be {name}; save as UTF-8 to be sure")),
    };
    Decoded { text, doubt }
}

/// Whether any of the file's text rests on a guess, and so may be misread.
pub fn is_guessed(bytes: &[u8]) -> bool {
    decode(bytes).doubt.is_some()
}

/// A short title is too little to go by without the region.
fn guess(bytes: &[u8], region: Option<&str>) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(region.map(str::as_bytes), false)
}

/// The player's, such as `ko_KR.UTF-8`. Windows and macOS keep it outside the environment.
pub fn locale() -> Option<String> {
    // Unit tests must not depend on who runs them.
    if cfg!(test) {
        return None;
    }
    let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(env::var);
    locales.find(|locale| !locale.is_empty()).or_else(sys_locale::get_locale)
}

/// `kr` for `ko_KR.UTF-8` or `ko-KR`: chardetng takes a region as its top-level domain.
fn region_of(locale: &str) -> Option<String> {
    let parts = locale.split(['.', '@']).next()?.split(['_', '-']);
    let is_region = |part: &&str| part.len() == 2 && part.bytes().all(|b| b.is_ascii_alphabetic());
    parts.skip(1).find(is_region).map(str::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};

    use super::*;

    #[test]
    fn the_region_settles_a_short_title() {
        for (locale, encoding, title) in [
            ("ko_KR.UTF-8", EUC_KR, "미로 3"),
            ("ko-KR", EUC_KR, "불"),
            ("ja_JP", SHIFT_JIS, "迷路"),
            ("zh-Hans-CN", GBK, "迷宫"),
            ("fr_FR@euro", WINDOWS_1252, "Été"),
        ] {
            let file = format!("title: {title}\nO.X\n");
            let bytes = encoding.encode(&file).0;
            assert_eq!(guess(&bytes, region_of(locale).as_deref()), encoding);
        }
        assert!(["C.UTF-8", "POSIX", "ko", "es-419", "x_é"].map(region_of) == [const { None }; 5]);
    }
}
