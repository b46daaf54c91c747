mod cases;
mod circuits;
mod codes;
mod encodings;
mod foreign;
mod keys;
mod mazes;
mod saving;
mod sokoban;
mod solutions;
mod top_rows;

use proptest::prelude::*;

use super::{share::CodeError, *};
use crate::rules::{Draft, Mode};
use crate::testing::{any_level, seeded};

const OURS: &str = "title: Switchback\nO.......\n#######.\nX.......\n";
const SAMPLES: [&str; 6] = [
    OURS,
    "2\n2 4\nO...\n.#.X\n1 3\nO#X\n",
    "2 4\nS...\n.#.C\n",
    "1\n4 3\n####\n#*@.\n####\n",
    "1\n2 4\n#JF#\n#...\n",
    "3 5\n#####\nR...B\n#.O.#\n",
];

const YARDS: [&str; 2] =
    ["; 1 'A'\n ####\n##@$.#\n# * #\n#####\nTitle: B\n", "mode: sokoban\n5#|#@$.#\n-\n 3#\n"];

fn drafts(bytes: impl AsRef<[u8]>) -> Vec<Draft> {
    let pack = Pack::read(bytes.as_ref()).unwrap_or_else(|errors| panic!("{errors:#?}"));
    pack.entries.into_iter().map(|entry| entry.level.unwrap().draft().clone()).collect()
}

/// Every error as `line:column cause`, the flaws of incomplete levels included.
fn errors(text: impl AsRef<[u8]>) -> Vec<String> {
    let (pack, errors) = Pack::salvage("", text.as_ref());
    pack.with_flaws(errors).iter().map(located).collect()
}

fn warnings(text: &str) -> Vec<String> {
    Pack::read(text.as_bytes()).unwrap().warnings.iter().map(located).collect()
}

fn located(problem: &Problem) -> String {
    format!("{}:{} {}", problem.line, problem.column, problem.cause)
}

#[track_caller]
fn refused(text: &str, expected: &str) {
    let errors = errors(text);
    assert!(errors.len() == 1 && errors[0].starts_with(expected), "{errors:#?}");
}

#[test]
fn a_blank_line_that_may_cut_a_grid_in_two_is_named_once() {
    let told = |text: &str| {
        let errors = errors(text.replace('/', "\n"));
        errors.iter().filter(|it| it.ends_with("past line 2, remove that blank line")).count()
    };
    for text in ["O..//..X", "===//O.X", "O.X//===", "O..//.../..X"] {
        assert_eq!(told(text), 1, "{text}");
    }
    for text in ["O..//O.X", "O..//...X", "O..//title: B/..X", "O..///..X"] {
        assert_eq!(told(text), 0, "{text}");
    }
}

fn each_row(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines()
        .map(|line| if line.contains(['.', '#']) { change(line) } else { line.into() } + "\n")
        .collect()
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    for clean in SAMPLES {
        let parted = |gap: &str| {
            each_row(clean, |row| row.chars().map(String::from).collect::<Vec<_>>().join(gap))
        };
        let wide = |c: char| char::from_u32(c as u32 + 0xfee0).unwrap();
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\u{feff}{clean}"),
            clean.trim_end().to_owned(),
            format!("\n \n{clean}\n\n\u{1a}"),
            clean.replace('\n', " \t\u{a0}\n"),
            clean.lines().map(|line| format!("    {line}\n")).collect(),
            parted(" "),
            parted("\t"),
            parted(","),
            parted(", "),
            each_row(clean, str::to_lowercase),
            clean.replace("title", "TITLE"),
            each_row(clean, |row| row.chars().map(wide).collect()),
            clean.replace("title:", "ｔｉｔｌｅ：").replace("2 4", "２\u{3000}４"),
            clean.replace("...", "…"),
            format!("```text\n{clean}```\n"),
            format!("-----\n{clean}-----\n"),
            format!("; a comment\n{clean}"),
            format!("# My levels\n\n{clean}"),
        ];
        let marked = format!("\u{feff}{clean}");
        let encoded = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            encoding_rs::WINDOWS_1252.encode(&clean.replace("...", "…")).0.into_owned(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(drafts(&bytes), drafts(clean), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn contests_are_told_apart_and_allow_blank_lines_and_a_missing_count() {
    let contests = SAMPLES.map(|text| Pack::read(text.as_bytes()).unwrap().contest);
    use Contest::*;
    assert_eq!(contests, [None, Some(CodeJam), Some(Boi), Some(Bapc), Some(Uva), Some(Marbles)]);
    for text in &SAMPLES[1..] {
        assert_eq!(drafts(text.replace('\n', "\n\n")), drafts(text));
        assert_eq!(drafts(text.trim_start_matches("1\n")), drafts(text));
    }
    assert_eq!(drafts(SAMPLES[3])[0].grid.cols(), 4);
    assert_eq!(drafts("3 1\n.@.")[0].mode, Mode::Fire);
}

#[test]
fn a_line_above_a_grid_is_its_title_unless_it_reads_as_a_row() {
    let title = |text: &str| drafts(format!("{text}\nO.......\n.......X"))[0].title.clone();
    assert_eq!(title("Level 1: Start"), "Level 1: Start");
    assert_eq!(title("## The long way\n"), "The long way");
    assert_eq!(title("Box"), "Box");
    assert_eq!(title("Box\n"), "Box");
    assert_eq!(title("Wait for it..."), "Wait for it...");
    assert_eq!(title("7"), "7");
    for word in ["FORGE", "go", "Se", "EGG", "EGRESSES"] {
        assert_eq!([title(word), title(&format!("{word}\n"))], [word; 2]);
    }
    assert_eq!(drafts("ES\n..")[0].grid.rows(), 2);
    assert_eq!(drafts("OX\n..")[0].grid.rows(), 2);
    assert_eq!(drafts("===\nO.X\n~~~")[0].grid.rows(), 3);
    refused("title: a\n\x1b[32mnote: b\nO.X", "2:1 this line has a terminal's colour codes");
    refused("Maze\n===\nO...X\n.....", "2:4 short row");
    refused("..?..\nO...X", "1:3 unknown character `?`");
    refused("O.Z\nO.X", "1:1 this could be a title or a faulty row");
}

#[test]
fn nothing_unprintable_survives_in_titles_notes_or_reports() {
    let draft = &drafts("title: a\u{1b}[2J\u{202e}b\nnote: c\u{9b}\td\nO.X")[0];
    assert_eq!((draft.title.as_str(), draft.note.as_str()), ("a[2Jb", "c d"));
    let report = Pack::read(b"O.X\n.\x1b.").unwrap_err()[0].report("f", "error");
    assert_eq!(report, "f:2:2: error: unknown character U+001B in a row\n 2 | .\u{fffd}.\n   |  ^");
}

#[test]
fn errors_name_the_real_line_and_column() {
    refused("O...\n..\n...X", "2:3 short row");
    refused("O.\n..\n..X", "3:3 long row");
    refused("\r\n  O , . , .\r\n  . , q , X", "3:7 unknown character `q`");
    refused("O..#\n.. #\n...X", "2:3 uneven gap");
    refused("O…X\n…X.", "2:2 the level has a second cake");
    refused("...\n..X", "1:1 the level has no start");
    refused("@..\n...", "1:1 the level has no cake");
    refused("mode: fire\n@.=", "2:3 a fire level can have no dull wall");
    refused("mode: maze\nO.X", "1:7 the mode is");
    refused("limit: 0\nRBO", "1:8 the limit is a number");
    refused("O.X\n\ntitle: Next", "3:1 no grid follows");
    refused("", "1:1 the file has no level");
    refused("2 3\nO.X", "1:1 the header says 2 rows, and there is 1");
    refused("1\n1 3\n*@.", "2:1 the header says 3 rows and 1 column (BAPC puts the width first)");
    refused("2\n1 3\nO.X", "1:1 fewer cases");
    refused("1\n1 3\nO.X\n1 3\nO.X", "4:1 more cases");
    refused("1 4\nSC.B", "2:4 unknown character `B`: a BOI file");
    assert_eq!(errors("O?.X\n....\n\nO..\n.\n..X\n\nO..").len(), 3);
}

#[test]
fn the_first_error_names_the_real_cause() {
    refused("R.B\n#X#", "2:2 `X` is a cake; in a marbles level the hole is `O`");
    refused("1 4\nR.BX", "2:4 `X` is a cake; in a marbles level the hole is `O`");
    refused("R.B\n#0#", "2:2 unknown character `0` in a row: it is the digit 0");
    refused("0.X\n...", "1:1 this could be a title or a faulty row (unknown character `0`");
    for title in ["", "title: a\n"] {
        let error = &errors(format!("{title}O..X ; the way to the cake\n...."))[0];
        assert!(error.contains(":6 unknown character `;` in a row: a comment needs"), "{error}");
    }
    refused("┌──┐\n│OX│\n└──┘", "1:1 unknown character `┌`");
    refused("O.X\n\n1011\n1001\n1101\n", "3:1 unknown character `1`");
    refused("  // O..\n\n  // ..X", "1:3 every line starts with `//`");
    refused("> 1 3\n> O.X", "1:1 every line starts with `>`");
}

#[test]
fn colour_codes_hide_no_other_fault() {
    for (text, opening) in
        [("...\nO?X\x1b[0m", "2:2 unknown"), ("limit: \x1b[1m0\nRBO", "1:8 this line")]
    {
        let error = &errors(text)[0];
        assert!(error.starts_with(opening) && error.contains("colour codes"), "{error}");
        assert!(error.contains("`?`") || error.contains("the limit is a number"), "{error}");
    }
}

#[test]
fn an_incomplete_level_spoils_only_itself_and_an_unknown_key_only_warns() {
    let pack = Pack::read(b"O..\n\ncolour: red\nO.X").unwrap();
    assert_eq!(
        pack.entries.iter().map(|entry| entry.level.is_ok()).collect::<Vec<_>>(),
        [false, true]
    );
    assert!(pack.warnings[0].cause.starts_with("unknown key `colour`"));
}

#[test]
fn limits_hold_exactly() {
    let row = |pieces: &str, cols: usize| format!("{pieces}{}\n", ".".repeat(cols - pieces.len()));
    for (pieces, most) in [("OX", 4096), ("OX*", 128), ("RBO", 64)] {
        let column =
            |rows| row(pieces, rows).trim().chars().map(|c| format!("{c}\n")).collect::<String>();
        assert_eq!(drafts(row(pieces, most))[0].grid.cols(), most);
        assert_eq!(drafts(column(most))[0].grid.rows(), most);
        for text in [row(pieces, most + 1), column(most + 1)] {
            assert!(errors(text)[0].contains(&format!(" {most} ")));
        }
    }
    assert_eq!(drafts("OX\n\n".repeat(MAX_LEVELS)).len(), MAX_LEVELS);
    refused(&"OX\n\n".repeat(MAX_LEVELS + 1), "200001:1 the limit for a file is 100,000 levels");
    refused("99999999999999999999999 5\nO.X", "1:1 the limit for a level is 4096");
    refused("100001\n1 3\nO.X", "1:1 the limit for a file");
}

#[test]
fn a_version_1_share_code_opens() {
    let code = "cw1:K8ksyUm1UgguzyxJzkhKTM7m8teDAC5lCNDjioCJAACeKeqj";
    assert_eq!(drafts(share::decode(code).unwrap()), drafts(OURS));
    assert_eq!(share::decode(&code.replace("cw1", "cw2")), Err(CodeError::Newer));
}

#[test]
fn every_cut_or_mistyped_share_code_is_refused() {
    let code = share::encode(&drafts(OURS)[0]);
    for at in 4..code.len() {
        assert_eq!(share::decode(&code[..at]), Err(CodeError::Damaged));
        let typo = if &code[at..=at] == "A" { "B" } else { "A" };
        assert_eq!(
            share::decode(&format!("{}{typo}{}", &code[..at], &code[at + 1..])),
            Err(CodeError::Damaged)
        );
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn mutated_files_never_panic_and_what_we_write_reads_back(
        sample in prop::sample::select([&SAMPLES[..], &YARDS].concat()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, prop_oneof![
            any::<u8>(),
            prop::sample::select(&b".#*~=OX@RBSCJFEG$_&+%-\n\n\r ,;:`0123|( p"[..]),
        ]), 0..5),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (index, kind, byte) in edits {
            let at = index.index(bytes.len());
            bytes.splice(at..at + usize::from(kind > 0), (kind < 2).then_some(byte));
        }
        let (pack, errors) = Pack::salvage("", &bytes);
        for error in pack.with_flaws(errors) {
            prop_assert!(!error.report("file", "error").contains(|c| c != '\n' && text::is_unprintable(c)));
        }
        for entry in pack.entries.iter().filter(|entry| entry.draft.grid.area() > 0) {
            prop_assert_eq!(&Pack::read(level_text(&entry.draft).as_bytes()).unwrap().entries[0].draft, &entry.draft);
        }
    }

    #[test]
    fn any_mix_of_lines_that_reads_can_be_edited_and_saved(
        lines in prop::collection::vec(prop::sample::select(&[
            "", "", "; c", "```", "---", "title: a", "title = b", "note: c", "chapter: d", "pack: P",
            "odd: 1", "solution: RR", "Box", "Forge", "# Head", "7", "R&B", "%%%", "O.X", "O.X\n",
            "O..X\n", "RBO\n", "circuits: B B", "circuits: A B B A", "O_+X\n", "OR_&++X\n",
            "mode: sokoban", "-", " ####\n#@$.#\n#####", "3#|#+$#\n", "author: A",
            "author: B", "clue: e", "XO", "XO", "mode: sokoban\n#####\n#@$.#\n#####",
            "; author: C", "; c\nchapter: e", "solution: R ; c",
        ][..]), 1..13),
    ) {
        crate::fuzzing::levels(lines.join("\n").as_bytes());
    }

    #[test]
    fn any_level_survives_a_share_code(level in any_level(), title in "\\PC{0,20}") {
        let draft = Draft { title: text::clean(&title), ..level.draft().clone() };
        let mut grid = level.grid().clone();
        // A level's only circuit comes back as the first.
        if level.tiles().circuits().iter().count() == 1 {
            level.tiles().iter().for_each(|tile| grid.replace(tile, tile.plain()));
        }
        let read = drafts(share::decode(&share::encode(&draft)).unwrap());
        prop_assert_eq!(read, [Draft { grid: grid.into(), ..draft }]);
    }
}

#[test]
fn lines_that_are_passed_over_quickly_are_still_counted() {
    let idle = ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "; c\n", "odd: key\n", "\n; c\r\nodd :\n"];
    for (lines, lines_each) in idle.into_iter().zip([1, 1, 1, 1, 1, 1, 1, 3]) {
        for (opening, rest) in [("", "O?X..."), ("1 6\n", "O?X...")] {
            let text = format!("{opening}{}{rest}", lines.repeat(12_000));
            let errors = Pack::read(text.as_bytes()).unwrap_err();
            let last = 12_000 * lines_each + opening.lines().count() + 1;
            assert_eq!(errors.last().unwrap().line, last, "{lines:?}");
        }
    }
    let text = format!("{}TITLE : Late\nOX", "odd: key\n".repeat(12_000));
    assert_eq!(level(&text).title(), "Late");
}

#[test]
fn machinery_has_its_limits_and_its_pairs() {
    let flaw = |text: &str| {
        Pack::read(text.as_bytes()).unwrap().entries.remove(0).level.unwrap_err().remove(0).cause
    };
    assert_eq!(flaw("O.+.X"), "the level has a door and no button");
    assert_eq!(flaw("O.&.X"), "the level has a button and no door");
    assert_eq!(flaw("O........X\n$$$$$$$$$."), "the limit for a level is 8 cubes and marbles");
    assert!(
        flaw(&format!("O${}X", ".".repeat(30))).contains("machinery is 32 rows and 32 columns")
    );
    assert_eq!(flaw("mode: fire\n@.%."), "a fire level can have no grille");
    assert_eq!(flaw("R.B.O$"), "a marbles level can have no cube");
    assert_eq!(level("@.$~*").mode(), Mode::Fire);
}
