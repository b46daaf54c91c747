//! Keys that are written or placed amiss.

use super::*;

#[test]
fn a_key_with_an_equals_sign_is_read_with_a_warning() {
    for (key, value) in [("limit", "2"), ("title", "A"), ("note", "b: c"), ("mode", "marbles")] {
        for mark in [" = ", "="] {
            let text = format!("{key}{mark}{value}\nRBO");
            assert_eq!(drafts(&text), drafts(format!("{key}: {value}\nRBO")));
            assert_eq!(warnings(&text), [format!("1:1 `{key} =` is read as `{key}:`")]);
        }
    }
    assert_eq!(Pack::read(b"Pack = Mine\nRBO").unwrap().title, "Mine");
}

#[test]
fn a_second_key_for_one_grid_is_an_error() {
    for keys in ["limit = 2\nlimit: 3", "clue: a\nCLUE: b", "solution: R\nsolution: L"] {
        refused(&format!("{keys}\nRBO"), "2:1 a second `");
    }
}

#[test]
fn a_chapter_may_stand_between_the_files_heading_and_a_plain_title() {
    let pack = Pack::read(b"# Mine\n\nchapter: One\n\n# Start\nO.X").unwrap();
    assert_eq!((pack.title.as_str(), pack.entries[0].draft.title.as_str()), ("Mine", "Start"));
    refused("Start\nclue: it goes\nround the back\nO.X", "1:1 this level has two titles");
}

#[test]
fn a_value_that_is_wrapped_is_told_to_stay_on_one_line() {
    let advice = "2:1 this is taken as a title; a `note:` must stay on one line";
    assert_eq!(warnings("note: Look for\nthe far wall.\nO.X"), [advice]);
    assert_eq!(warnings("note: Look.\nThe Wall\nO.X"), [""; 0]);
    let cause = "3:1 this level has a title already; a `solution:` must stay on one line";
    refused("title: A\nsolution: R\n  U D\nO.X", cause);
}

#[test]
fn a_title_that_is_nearly_a_key_stays_a_title() {
    for (title, count) in [("mode = hard", 1), ("Limit 3", 1), ("E = mc2", 0), ("Limit break", 0)] {
        let text = format!("{title}\nRBO");
        assert_eq!((drafts(&text)[0].title.as_str(), warnings(&text).len()), (title, count));
    }
}

#[test]
fn a_comment_may_follow_a_mode_or_limit_but_is_part_of_any_text() {
    let text = "mode: marbles // two\nlimit: 4 # tight\ntitle: a ; b\nRBO\n\nlimit: none; c\nRBO";
    assert_eq!(drafts(text), drafts("limit: 4\ntitle: a ; b\nRBO\n\nlimit: none\nRBO"));
}

#[test]
fn a_key_under_a_grid_goes_to_the_next_with_a_warning() {
    for (between, warns) in [
        ("note: a\n\n", true),
        ("; c\ntitle: a\n\n", true),
        ("note: a\n", true),
        ("title: a\nnote: b\n", false),
        ("\nnote: a\n\n", false),
        ("author: a\n\n", false),
    ] {
        let found = warnings(&format!("O.X\n{between}X.O"));
        assert_eq!(
            found.iter().filter(|cause| cause.contains("goes to the next")).count() == 1,
            warns
        );
    }
}

#[test]
fn a_key_after_the_last_grid_is_reported() {
    refused("O.X\nnote: a", "2:1 no grid follows this key");
    for key in ["note: a\nclue: a", "chapter: a", "note = a"] {
        refused(&format!("O.X\n\n{key}"), "3:1 no grid follows this key");
    }
}
