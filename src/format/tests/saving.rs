//! Headings, comments and encodings in a file that is written again.

use super::*;

fn original(bytes: impl AsRef<[u8]>) -> Original {
    Original::new(bytes.as_ref().to_vec(), Pack::read(bytes.as_ref()).unwrap())
}

fn headed(text: &str, title: &str, author: &str) -> String {
    let (file, heading) = (original(text), Heading { title: title.into(), author: author.into() });
    String::from_utf8(file.rewrite(&heading, &file.sheets()).unwrap()).unwrap()
}

/// The file with these of its levels, in this order.
fn ordered(text: &str, order: &[usize]) -> String {
    let file = original(text);
    let sheets: Vec<Sheet> = order.iter().map(|&index| file.sheets().remove(index)).collect();
    String::from_utf8(file.rewrite(&file.heading(), &sheets).unwrap()).unwrap()
}

#[test]
fn several_authors_are_all_named_and_each_stays_with_their_level() {
    let text = "title: a\nauthor: Ann\nOX\nauthor: Bo\nO.X\n\ntitle: c\nauthor: Cy\nXO\n";
    let all = "Ann, Bo, Cy";
    assert_eq!(original(format!("{text}\nauthor: Bo")).heading().author, all);
    let (two, third) =
        ("title: a\n; author: Ann\nOX\n\n; author: Bo\nO.X\n\n", "title: c\n; author: Cy\nXO\n");
    assert_eq!(headed(text, "P", all), format!("pack: P\n\n{}", text.replace("OX\n", "OX\n\n")));
    assert_eq!(headed(text, "P", "Di"), format!("pack: P\nauthor: Di\n\n{two}{third}"));
    assert_eq!(ordered(text, &[0, 1]), format!("author: {all}\n\n{two}"));
}

#[test]
fn one_of_several_authors_moves_with_the_level_below_and_nothing_else_changes() {
    let (head, bo, cy) =
        ("pack: P\nauthor: Ann\n", "author: Bo\nOX\n", "author: Cy\ntitle: c\nXO\n");
    assert_eq!(ordered(&format!("{head}\n{bo}\n{cy}"), &[1, 0]), format!("{head}\n{cy}\n{bo}"));
    assert_eq!(
        ordered(&format!("{head}\n{bo}\n{cy}"), &[1]),
        format!("{head}\nauthor: Bo\n\n{cy}")
    );
}

#[test]
fn a_new_name_leaves_the_keys_of_several_authors_alone() {
    let file = "pack: P\nauthor: Ann\nauthor: Bo\ntitle: a\nOX\n";
    assert_eq!(headed(file, "Q", "Ann, Bo"), file.replace('P', "Q"));
}

#[test]
fn a_levels_author_is_never_one_of_the_comments_that_open_the_file() {
    let authors = |text: &str| {
        let entries = Pack::read(text.as_bytes()).unwrap().entries.into_iter();
        entries.map(|entry| entry.author.unwrap_or_default()).collect::<Vec<_>>()
    };
    assert_eq!(authors("; author: Me\nOX\n\n; author: Bo\nXO\n"), ["", "Bo"]);
    assert_eq!(authors("OX\n\n; author: Ann\n; author: Bo\nXO\n"), ["", "Ann, Bo"]);
    assert_eq!(authors(&ordered("OX\n\n; author: Bo\nXO\n", &[1, 0])), ["Bo", ""]);
}

#[test]
fn the_comment_that_opened_a_joined_file_outlasts_the_level_above_it() {
    assert_eq!(
        ordered("XO\n\nOX\n; CC-BY\npack: B\n\nO.X\n", &[0, 2]),
        "XO\n\n; CC-BY\npack: B\n\nO.X\n"
    );
}

#[test]
fn a_name_that_a_later_one_replaces_gets_a_warning_and_is_never_erased() {
    let text = "pack: A\nOX\n\npack: B\nXO\n";
    assert_eq!(warnings(text), ["4:1 a file has one `pack:`, so this replaces the one above"]);
    assert_eq!(headed(text, "C", ""), "pack: C\n; pack: A\nOX\n\nXO\n");
}

#[test]
fn a_heading_is_added_changed_and_removed() {
    assert_eq!(headed("OX\r\n", "P", "A"), "pack: P\r\nauthor: A\r\n\r\nOX\r\n");
    assert_eq!(headed("; c\n\nBox\nO..X\n", "", "A"), "; c\nauthor: A\n\nBox\nO..X\n");
    let file = "; c\npack: P\nauthor: A\n\nOX\n";
    assert_eq!(headed(file, " Q\n", "A"), file.replace('P', "Q"));
    assert_eq!(headed(file, "P", ""), file.replace("author: A\n", ""));
    assert_eq!(headed("OX\npack: P\nXO\n", "Q", ""), "pack: Q\n\nOX\n\nXO\n");
    assert_eq!(headed("# Old\nprose\n\ntitle: a\nOX\n", "", ""), "; prose\n\ntitle: a\nOX\n");
    let heading = Heading { title: "P".into(), author: String::new() };
    let sheets = [Sheet::new(drafts("OX").remove(0))];
    assert_eq!(Original::default().rewrite(&heading, &sheets).unwrap(), b"pack: P\n\nOX\n");
}

#[test]
fn the_heading_outlives_a_level_that_it_stood_in() {
    assert_eq!(ordered("title: a\npack: P\nOX\n\nXO\n", &[1]), "pack: P\n\nXO\n");
}

#[test]
fn a_plain_title_gets_its_key_once_it_is_as_wide_as_its_grid() {
    let file = original("R&B\nO..X\n");
    let draft = drafts("title: R&B\nO.X").remove(0);
    let saved = file.rewrite(&file.heading(), &[Sheet { origin: Some(0), ..Sheet::new(draft) }]);
    assert_eq!(saved.unwrap(), b"title: R&B\nO.X\n");
}

#[test]
fn a_divider_does_not_become_a_row_of_a_sokoban_level_that_moves_above_it() {
    let yard = "mode: sokoban\n#####\n#@$.#\n#####\n";
    assert_eq!(ordered(&format!("OX\n---\n{yard}"), &[1, 0]), format!("{yard}\n---\nOX\n"));
}

#[test]
fn a_blank_line_outlasts_a_lone_cr_that_moves_above_it() {
    assert_eq!(ordered("OX\n\nXO\r", &[1, 0]), "XO\n\nOX\n");
    assert_eq!(ordered("OX\r\n\r\nXO\r", &[1, 0]), "XO\n\r\nOX\r\n");
    assert_eq!(ordered("OX\r\rXO\r", &[1, 0]), "XO\r\rOX\r");
}

#[test]
fn comments_go_where_their_level_goes() {
    let (one, two) = ("; over\nOX\n; under\n", "; above\ntitle: b\n; in\nXO\n; below\n");
    let file = format!("; file\n\n{one}\n; apart\n\n{two}");
    assert_eq!(ordered(&file, &[1, 0]), format!("; file\n\n{two}\n; apart\n\n{one}"));
    assert_eq!(ordered(&file, &[0]), format!("; file\n\n{one}\n; apart\n\n"));
}

#[test]
fn a_comment_that_touches_two_levels_is_the_lower_ones_unless_the_author_writes_under_grids() {
    let file = "OX\n; c\ntitle: b\nXO\n";
    let under = &format!("{file}; d\n");
    assert_eq!(ordered(file, &[1, 0]), "; c\ntitle: b\nXO\n\nOX\n");
    assert_eq!(ordered(under, &[1, 0]), "title: b\nXO\n; d\n\nOX\n; c\n");
    for (text, kept) in [(file, 0), (file, 1), (under, 0), (under, 1)] {
        assert!(ordered(text, &[kept]).contains("; c"), "{text} {kept}");
    }
}

#[test]
fn an_unknown_key_stays_or_goes_as_a_comment_would() {
    let head = "pack: P\nlicense: CC-BY\n; mail me\n\n";
    let (one, two) = ("level: easy\nOX\nrating: 1\n", "level: hard\nXO\n");
    let file = format!("{head}{one}\n{two}");
    assert_eq!(ordered(&file, &[1]), format!("{head}{two}"));
    assert_eq!(ordered(&file, &[1, 0]), format!("{head}{two}\n{one}"));
    let tight = "author: Me\nlicense: MIT\n; easy\ntitle: a\nOX\n\nXO\n";
    assert_eq!(ordered(tight, &[1]), "author: Me\nlicense: MIT\nXO\n");
}

#[test]
fn grids_stay_apart_when_the_keys_between_them_move_or_become_comments() {
    let file = original("author: Ann\nOX\nfun: yes\nauthor: Bo\nXO\n");
    let sheets: Vec<Sheet> = file.sheets().into_iter().rev().collect();
    let saved = String::from_utf8(file.rewrite(&Heading::default(), &sheets).unwrap()).unwrap();
    assert_eq!(saved, "; author: Bo\nXO\n\n; author: Ann\nOX\nfun: yes\n");
    assert_eq!(ordered("OX\n; c\nchapter: C\nXO\n", &[1, 0]), "; c\nchapter: C\nXO\n\nOX\n");
    let yard = "mode: sokoban\n#####\n#@$.#\n#####\n---\n";
    assert_eq!(headed(&format!("{yard}pack: P\nXO\n"), "", ""), format!("{yard}\nXO\n"));
}

#[test]
fn the_comment_on_a_chapter_outlasts_its_first_level() {
    let file = original("pack: P\n\n; guns\nchapter: One\n\nOX\n\n; easy\ntitle: b\nXO\n");
    let mut sheet = file.sheets().remove(1);
    sheet.draft.chapter = "One".into();
    let saved = file.rewrite(&file.heading(), &[sheet]).unwrap();
    assert_eq!(saved, b"pack: P\n\n; guns\nchapter: One\n; easy\ntitle: b\nXO\n");
}

#[test]
fn a_solution_under_the_last_grid_is_a_warning_and_goes_with_it_as_a_comment() {
    let file = "OX\n\nXO\nsolution: L\n";
    assert_eq!(warnings(file), ["4:1 no grid follows this key; keys go above their grid"]);
    assert_eq!(ordered(file, &[1, 0]), "XO\n; solution: L\n\nOX\n");
}

#[test]
fn the_comment_after_a_value_outlasts_a_change_of_that_value() {
    let file = original(
        "title: a ; b\r\ncircuits: BBAA  // left first\r\nsolution: R ; quick\r\n_+O+_X\r\n",
    );
    let mut sheets = file.sheets();
    sheets[0].draft = level("title: c\ncircuits: AABB\n_+O+_X").draft().clone();
    assert_eq!(
        String::from_utf8(file.rewrite(&file.heading(), &sheets).unwrap()).unwrap(),
        "title: c\r\ncircuits: A A B B  // left first\r\n; quick\r\n_+O+_X\r\n"
    );
}

#[test]
fn the_comments_that_open_a_file_stay_at_its_top() {
    let file = "; file\nOX\n\n; about b\nXO\n";
    assert_eq!(ordered(file, &[1, 0]), "; file\n\n; about b\nXO\n\nOX\n");
    assert_eq!(ordered(file, &[1]), "; file\n\n; about b\nXO\n");
}

#[test]
fn a_changed_file_is_all_utf8_and_an_unchanged_one_is_as_it_was() {
    let text = "title: Crème brûlée\r\nO…X\r\n; déjà vu\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, mark, guessed) in [
        (encoding_rs::WINDOWS_1252.encode(text).0.into_owned(), "", true),
        ([&[0xff, 0xfe], &utf16[..]].concat(), "", false),
        (format!("\u{feff}{text}").into_bytes(), "\u{feff}", false),
    ] {
        let file = original(&bytes);
        let (heading, mut sheets) = (file.heading(), file.sheets());
        assert_eq!(file.rewrite(&heading, &sheets).unwrap(), bytes);
        assert_eq!(is_guessed(&bytes), guessed);
        sheets[0].draft.note = "불".into();
        let expected = mark.to_owned() + &text.replace("O…X", "note: 불\r\nO…X");
        assert_eq!(file.rewrite(&heading, &sheets).unwrap(), expected.as_bytes());
    }
}

#[test]
fn levels_that_would_not_read_back_are_refused() {
    // Without its first level, the file would open with nothing but zero bytes, and not pass for text.
    let file = original(format!("note: {}\nOX\n\n;{}\nXO\n", "a".repeat(600), "\0".repeat(9000)));
    let refusal = file.rewrite(&file.heading(), &file.sheets()[1..]).unwrap_err();
    assert_eq!(refusal, Garbled { levels_alone: b"XO\n".into(), is_sound_alone: true });
}
