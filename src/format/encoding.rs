//! Which encoding a file is in.

use std::env;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding of the whole file, and the length of its byte-order mark.
pub fn of_file(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0))
}

/// Whether any of the file's text rests on a guess, and so may be misread.
pub fn is_guessed(bytes: &[u8]) -> bool {
    match of_file(bytes) {
        (encoding, _) if encoding == UTF_8 => str::from_utf8(bytes).is_err(),
        (_, mark) => mark == 0,
    }
}

/// The first release read UTF-16 with no mark, which chardetng does not look for. It shows in its
/// zero bytes, since level files are mostly ASCII.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes[..bytes.len().min(512)].chunks_exact(2);
    let mostly_zero = |half: usize| {
        pairs.clone().filter(|pair| pair[half] == 0 && pair[1 - half] != 0).count() * 2
            > pairs.len()
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// The first release read a Western ellipsis or no-break space in a row, which is too little for
/// chardetng to go by.
pub fn of_western_row(line: &[u8]) -> Option<&'static Encoding> {
    line.iter().all(|byte| byte.is_ascii() || matches!(byte, 0x85 | 0xa0)).then_some(WINDOWS_1252)
}

/// A guess at the encoding of lines that are not UTF-8. A short title needs the region.
pub fn guess<'a>(lines: impl Iterator<Item = &'a [u8]>, region: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    for line in lines.take(100) {
        detector.feed(&line[..line.len().min(1024)], false);
        detector.feed(b"\n", false);
    }
    detector.guess(region.map(str::as_bytes), false)
}

/// The region of the player's locale. Windows and macOS keep it outside the environment.
pub fn local_region() -> Option<String> {
    // Unit tests must not depend on who runs them.
    if cfg!(test) {
        return None;
    }
    let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(env::var);
    region_of(&locales.find(|locale| !locale.is_empty()).or_else(sys_locale::get_locale)?)
}

/// `kr` for `ko_KR.UTF-8` or `ko-KR`: chardetng takes a region as its top-level domain.
fn region_of(locale: &str) -> Option<String> {
    let parts = locale.split(['.', '@']).next()?.split(['_', '-']);
    let is_region = |part: &&str| part.len() == 2 && part.bytes().all(|b| b.is_ascii_alphabetic());
    parts.skip(1).find(is_region).map(str::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS};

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
            let line = encoding.encode(title).0;
            assert_eq!(guess([&line[..]].into_iter(), region_of(locale).as_deref()), encoding);
        }
        assert!(["C.UTF-8", "POSIX", "ko", "es-419", "x_é"].map(region_of) == [const { None }; 5]);
    }
}
