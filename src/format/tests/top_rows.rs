//! The line that is either a grid's top row or its title.

use super::*;

/// The title and the number of rows of each level.
fn shapes(text: &str) -> Vec<(String, usize)> {
    assert_eq!(warnings(text), [""; 0], "{text}");
    drafts(text).into_iter().map(|draft| (draft.title, draft.grid.rows())).collect()
}

#[test]
fn a_row_of_the_grids_width_is_a_row_whatever_its_symbols() {
    for top in ["%%%%", "$$$$", ".$%.", "_+_+", "&++&", "＄＄＄＄", "% % % %", "%%%%\n; c"] {
        assert_eq!(shapes(&format!("{top}\nO==X")), [(String::new(), 2)], "{top}");
        assert_eq!(shapes(&format!("Mine\n{top}\nO==X")), [("Mine".into(), 2)], "{top}");
    }
    assert_eq!(shapes("O$X\n\nO.X"), [(String::new(), 1), (String::new(), 1)]);
}

#[test]
fn a_top_row_that_spoils_its_level_suggests_a_title_key() {
    for title in ["R&B", "C++", "Box", "+++", "R&B\n", "$$$\n"] {
        let found = errors(format!("{title}\nO.X"));
        assert!(found[0].ends_with("if it is a title, write `title:` before it"), "{found:?}");
        assert_eq!(shapes(&format!("title: {title}\nO.X")), [(title.trim().into(), 1)]);
    }
    for text in ["R&B\n@.*", "R&B\nFirst level\nO.X"] {
        assert!(errors(text)[0].contains("write `title:`"), "{text}");
    }
    for text in ["title: a\nR&B\nO.X", "$$$\nOXX", "%%%\nO..", "R.B\nO.X"] {
        let found = errors(text);
        assert!(!found.is_empty() && !found.concat().contains("title:"), "{found:?}");
    }
}

#[test]
fn a_line_of_another_width_is_a_title_only_if_it_could_be_words() {
    for title in ["R&B", "C++", "100%", "$5", "???"] {
        assert_eq!(shapes(&format!("{title}\nO....X")), [(title.into(), 1)]);
    }
    refused("$?$$\nO..X", "1:1 this could be a title or a faulty row");
}

#[test]
fn of_two_top_rows_the_one_with_the_wrong_width_is_blamed() {
    for (text, fault, may_be_title) in [
        ("%%%\nO..X", "1:4 short row", true),
        (".$%\nO..X\n....", "1:4 short row", true),
        ("$$$$$\nO..X\n....", "1:5 long row", true),
        ("OR._+\n...X", "2:5 short row", true),
        ("O.R_.\n.+X\n.....", "2:4 short row", false),
    ] {
        let found = errors(text);
        assert!(found.len() == 1 && found[0].starts_with(fault), "{found:?}");
        assert_eq!(found[0].contains("line 1 is read as a row"), may_be_title, "{found:?}");
    }
}

#[test]
fn a_title_that_may_be_a_short_top_row_gets_a_warning() {
    for top in ["R_+R", "ORRX", "R_", "R$R$R$"] {
        let text = format!("{top}\nO...X");
        assert_eq!(drafts(&text)[0].title, top);
        assert!(warnings(&text)[0].starts_with("1:1 this is taken as a title, since it has"));
    }
    for title in ["Boxo", "GEO", "R&B", "title: R_+R"] {
        assert_eq!(warnings(&format!("{title}\nO...X\n")), [""; 0], "{title}");
    }
}

#[test]
fn a_line_of_dashes_is_neither_a_title_nor_a_row() {
    assert_eq!(shapes("Example\n---\nO.X\n---\nX.O"), [("Example".into(), 1), (String::new(), 1)]);
}

#[test]
fn a_top_row_needs_no_title_above_it_and_an_empty_one_changes_nothing() {
    assert_eq!(level_text(level("title:\n$$$\nO.X").draft()), "$$$\nO.X\n");
}

#[test]
fn what_shares_a_line_with_a_code_fence_is_read_unless_it_names_a_language() {
    for text in ["#====\nOR~.X", "circuits: ABAB\nO__++X", "limit: 1\nRO.B", "$$\nOX", "1 2\nJF"] {
        for fenced in [format!("```{text}\n```"), format!(" ``` {text}```")] {
            assert_eq!(drafts(&fenced), drafts(text), "{fenced}");
        }
    }
    for language in ["c", "C#", "c++", "go", "text", "level par=1", "{.txt}", "`"] {
        assert_eq!(drafts(format!("```{language}\nOX\n```")), drafts("OX"), "{language}");
    }
    refused("```O.O\n..X", "1:6 ");
}

#[test]
fn a_faulty_row_on_the_line_of_a_code_fence_is_refused_as_it_is_elsewhere() {
    refused("```#.q..\nOR~.X\n```", "1:6 unknown character");
    refused("```#.... ; top\nOR~.X\n```", "1:10 unknown character");
    refused("```mode: sokoban\n#####\n#@$.#\n##q##```", "4:3 a Sokoban row");
}

#[test]
fn a_sokoban_grid_keeps_the_rows_that_share_a_line_with_a_code_fence() {
    for text in ["  ####\n### .#\n#@ $ #\n######", "Title: A\n5#|#@$.#|5#"] {
        assert_eq!(drafts(format!("```{text}```")), drafts(text), "{text}");
    }
    let text = "#####\n#@$.#\n#####";
    assert_eq!(drafts(format!("```text\n{text}\n```")), drafts(text));
    assert!(warnings(&format!("```##q##\n{text}"))[0].starts_with("1:6 "));
    refused("mode: sokoban\n```#@$.@#", "2:8 ");
}

#[test]
fn a_key_or_a_row_behind_what_a_chat_puts_before_it_gets_a_warning() {
    for before in ["- ", "• ", "1. ", "[12:01] Ann: ", "Try this: "] {
        let found = warnings(&format!("{before}circuits: A B A B\nO__++X"));
        assert!(found[0].contains("write `circuits:`"), "{before}: {found:?}");
    }
    assert!(warnings("**limit:** 1\nRO.B")[0].contains("write `limit:`"));
    assert!(warnings("[12:01] Ann: .....\nOR=.X")[0].contains("ends like a row"));
    for title in ["Wait for it ...", "No limit: go", "Over the limit 3"] {
        assert_eq!(warnings(&format!("{title}\nOR=.X")), [""; 0], "{title}");
    }
}

#[test]
fn a_signature_under_the_last_grid_is_not_taken_for_two_titles() {
    refused("O.X\n\nYours\nAnn Lee\nSent from my phone", "3:1 no grid follows this line");
    refused("O.X\n\nYours\nAnn Lee\nO..X", "3:1 this level has two titles");
}

#[test]
fn a_sokoban_grid_with_a_slip_is_told_of_its_mode() {
    let errors = Pack::read(b"##o###\n#@$ .#\n######").unwrap_err();
    assert!(errors[0].cause.ends_with("`mode: sokoban` above the grid"), "{errors:?}");
}

#[test]
fn a_title_with_a_mazes_goals_in_it_tops_no_other_grid() {
    assert_eq!(drafts("e.g.\nO...\n...X")[0].title, "e.g.");
    assert_eq!(drafts("e...\nS...")[0].grid.rows(), 2);
}
