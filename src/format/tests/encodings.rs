//! Files that are not plain UTF-8.

use encoding_rs::{EUC_KR, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;

fn note(bytes: &[u8]) -> Option<String> {
    Pack::read(bytes).unwrap().encoding_note.as_ref().map(located)
}

#[test]
fn a_legacy_encoding_is_guessed_and_named() {
    for (encoding, title) in [
        (WINDOWS_1252, "Crème brûlée"),
        (EUC_KR, "케이크는 거짓말이다"),
        (SHIFT_JIS, "ケーキは嘘です"),
        (WINDOWS_1251, "Торт это ложь"),
    ] {
        let text = format!("{}title: {title}\nO.X", "; far down\n".repeat(10_000));
        let bytes = encoding.encode(&text).0;
        assert_eq!(drafts(&bytes)[0].title, title);
        let expected = format!("10001:1 the encoding was guessed to be {};", encoding.name());
        assert!(note(&bytes).unwrap().starts_with(&expected), "{title}");
    }
}

#[test]
fn utf8_and_a_byte_order_mark_need_no_note() {
    for bytes in ["Été\nOX".as_bytes(), "\u{feff}Été\nOX".as_bytes(), b"\xff\xfeO\0X\0"] {
        assert_eq!((note(bytes), is_guessed(bytes)), (None, false));
    }
}

#[test]
fn bytes_that_belie_their_mark_get_a_note() {
    let bytes = b"\xef\xbb\xbfCaf\xe9\nOX";
    assert_eq!(note(bytes).unwrap(), "1:1 the file is marked as UTF-8, and some of it is not");
    assert!(is_guessed(bytes));
}

#[test]
fn an_error_that_the_guess_may_have_caused_names_the_encoding() {
    let found = errors(b"; d\xe9j\xe0 vu\nO.X\n.\xe9.\n.?.");
    assert!(found[0].contains("windows-1252") && !found[1].contains("windows-1252"), "{found:?}");
}

#[test]
fn utf16_with_no_mark_is_refused_by_name() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = OURS.encode_utf16().flat_map(order).collect();
        assert!(
            errors(&bytes)[0].starts_with("1:1 this looks like UTF-16 with no byte-order mark")
        );
        assert!(!is_binary(&bytes));
    }
}
