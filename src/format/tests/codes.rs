//! Share codes in files, and codes of whole packs.

use super::*;

fn code_of(text: &str) -> String {
    share::seal(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 1))
}

#[test]
fn a_file_that_holds_only_a_code_is_that_code() {
    let code = code_of(OURS);
    let (start, end) = code.split_at(20);
    for text in [
        code.clone(),
        format!("\u{feff}\r\n  {code} \r\n\r\n"),
        format!("{start}\n{end}\n"),
        format!("; from a friend\n```text\n{code}\n```\n"),
        format!("`{code}`"),
    ] {
        assert_eq!(drafts(&text), drafts(OURS), "{text}");
        assert_eq!(Pack::read(text.as_bytes()).unwrap().form, Form::Code);
    }
    refused(start, "1:1 this share code is cut short");
    refused(&code.replace("cw1", "\ncw2"), "2:1 this share code needs a newer");
}

#[test]
fn a_code_that_is_too_long_for_a_message_may_end_in_the_marks_that_editors_leave() {
    let text = format!(";{}\nO.X", "a".repeat(4 << 20));
    let code = share::seal(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 0));
    assert_eq!(drafts(code + "\u{200b}\u{1a}"), drafts("O.X"));
}

#[test]
fn a_code_longer_than_any_other_line_is_read_whole() {
    let text = format!(";{}\nO.X", "a".repeat(300_000));
    let code = share::seal(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 0));
    assert_eq!(drafts(code), drafts("O.X"));
}

#[test]
fn a_code_above_a_grid_or_inside_a_code_is_not_opened() {
    let text = format!("{}\nOX", code_of(OURS));
    assert_eq!((drafts(&text), warnings(&text).len()), (drafts("OX"), 1));
    refused(&code_of(&code_of(OURS)), "1:1 the file has no level");
}

#[test]
fn a_code_that_shares_its_file_is_told_so() {
    let (first, second) = (code_of("O.X"), code_of("O..X"));
    refused(&format!("{first}\n\n; by Kim\n{second}"), "4:1 a share code needs a file of its own");
    for gap in [" ", ", ", "\t"] {
        refused(&format!("{first}{gap}{second}"), "1:1 a share code needs a file of its own");
    }
    assert!(warnings(&format!("OX\n\n{first}"))[0].starts_with("3:1 a share code needs a file"));
}

#[test]
fn a_packs_code_keeps_its_heading_and_chapters() {
    let levels = drafts("chapter: One\nOX\n\ntitle:\nO$X\n\nchapter: Two\nlimit: 2\nRBO");
    for heading in [Heading::default(), Heading { title: "Box".into(), author: "나".into() }] {
        let file =
            share::decode(&share::encode_file(pack_text(&heading, &levels).as_bytes())).unwrap();
        let pack = Pack::read(&file).unwrap();
        assert_eq!((pack.heading(), pack.warnings.len()), (heading, 0));
        assert_eq!(drafts(file), levels);
    }
}

#[test]
fn a_code_is_found_in_a_sentence() {
    let code = code_of(OURS);
    let (start, end) = code.split_at(20);
    let marked =
        ["**", "*", "_", "__", "||", "~~", "```"].map(|mark| format!("{mark}{code}{mark}"));
    let others = [
        format!("Try this: {code}. It is fun"),
        format!("mine ({code}), you?"),
        format!("“{code}”"),
        code.replacen('c', "C", 1),
        code.replace(':', ":\n"),
        format!("{start}\u{200b}\u{ad}{end}"),
        format!("Paste the cw1: code below\n{code}"),
        format!("cakewalk: Moat\nSolved in 2 moves, par 2 ★★★\n{code}"),
    ];
    for message in marked.into_iter().chain(others) {
        assert_eq!(share::all_in(&message), [code.as_str()], "{message}");
        assert_eq!(drafts(&message), drafts(OURS), "{message}");
    }
    assert_eq!(share::find(&format!("a{code}")), None);
    for mention in ["; after", "source:", "After"] {
        refused(&format!("{mention} {code}\nO?....X"), "2:2 unknown character");
    }
}

#[test]
fn a_wrapped_code_ends_where_it_does_whatever_follows() {
    // Codes of these lengths end at each place in a group of four digits.
    for letters in 0..6 {
        let text = format!("title: {}\nOX", &"Lemons"[..letters]);
        let code = code_of(&text);
        let (start, end) = code.split_at(20);
        for after in ["\nthanks", " have fun!", "\n\nA", "🍰", " -- Kim: hi", "\n> cw1:"] {
            let message = format!("Try it\n> {start}\n> {end}{after}");
            assert_eq!(code_in_paste(&message).as_ref(), Some(&code), "{message}");
        }
        assert_eq!(drafts(format!("{start}\n{end}\nthanks")), drafts(&text));
        let damaged = share::find(&format!("{start}\n{}\nthanks", &end[1..])).unwrap();
        assert_eq!(share::decode(&damaged), Err(share::CodeError::Damaged));
    }
}

#[test]
fn a_paste_means_its_code_unless_a_grid_only_mentions_that() {
    let (code, other) = (code_of(OURS), code_of("O.X"));
    for (paste, is_meant) in [
        (format!("; after {code}\nO..X"), false),
        (format!("note: harder than {code}\rO..X\r"), false),
        (format!("O..X\nO?.X\n; after {code}"), false),
        (format!("; by Kim\n{code}"), false),
        (format!("; {code}"), true),
        (format!("Note: {code}"), true),
        (format!("Try this: {code}\nXOXO"), true),
        (format!("; after {other}\nMine is {code}."), true),
    ] {
        assert_eq!(code_in_paste(&paste), is_meant.then(|| code.clone()), "{paste}");
    }
}
