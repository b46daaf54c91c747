//! Sokoban collections, and Sokoban levels in files of our own.

use super::*;
use crate::{
    grid::{Grid, Tile},
    rules::{State, Status, lurd},
};

const CELLAR: &str = "  ####\n###  #\n#@$ .#\n# *  #\n######\n";

fn rows(draft: &Draft) -> String {
    row_lines(draft).map(|row| row + "\n").collect()
}

fn titles(text: &str) -> Vec<String> {
    drafts(text.replace('G', CELLAR)).into_iter().map(|draft| draft.title).collect()
}

fn read_named(name: &str, bytes: &[u8]) -> Result<Pack, Vec<Problem>> {
    let (pack, errors) = Pack::salvage(name, bytes);
    if errors.is_empty() { Ok(pack) } else { Err(pack.with_flaws(errors)) }
}

#[test]
fn a_grid_reads_the_same_however_it_is_written() {
    let each = |change: fn(&str) -> String| CELLAR.lines().map(|row| change(row) + "\n").collect();
    for text in [
        CELLAR.into(),
        CELLAR.replace(' ', "-"),
        CELLAR.replace(' ', "_"),
        CELLAR.replace(' ', "\u{a0}"),
        CELLAR.replace('\n', " \t\r\n"),
        each(|row| format!("\t{row}")),
        each(|row| format!("    {row}")),
        format!("```\n{CELLAR}```"),
        each(|row| format!("{row}  ; a remark")),
        format!("-----\n{CELLAR}-----"),
        format!("##########\n\nAny text: at all, 1 2 3.\n{CELLAR}ldRR\n"),
        format!("mode: sokoban\n{CELLAR}-----\n"),
        "2-4#|3#2-#|#@$-.#\n#-*2-#|2(3#)|".into(),
    ] {
        let [draft] = &drafts(&text)[..] else { panic!("{text}") };
        assert_eq!((draft.mode, rows(draft).as_str()), (Mode::Sokoban, CELLAR), "{text}");
    }
}

#[test]
fn a_title_stands_under_its_grid_or_is_the_last_line_above_it() {
    assert_eq!(
        titles("; Set\n;\n; 1 'First'\n\nG\n; 2\n\nG\n3. Third\nG\n\n4th\nG"),
        ["First", "", "Third", "4th"]
    );
    assert_eq!(
        titles("Words.\n\nGID: 1\nTitle: One\nA remark.\n\nG\nTitle: Three\nAuthor: X\nG"),
        ["One", "", "Three"]
    );
    assert_eq!(
        titles("One\nBest moves: 12\nG\n\nPart Two: Cellars\nG\n\n| Three |\nG"),
        ["One", "Part Two: Cellars", "Three"]
    );
    let pack =
        Pack::read(format!("Title: Set\nAuthor: Me\n\n{CELLAR}Author: You").as_bytes()).unwrap();
    assert_eq!([pack.title, pack.author, pack.entries[0].draft.title.clone()], ["Set", "Me", ""]);
    let pack = Pack::read(format!("Author: Me\n\nAuthor: You\n{CELLAR}").as_bytes()).unwrap();
    assert_eq!((&pack.author[..], pack.entries[0].author.as_deref()), ("Me", Some("You")));
}

#[test]
fn only_a_grid_that_fits_no_other_mode_tells_of_sokoban() {
    let mode = |text: &str| drafts(text.replace('/', "\n"))[0].mode;
    assert_eq!(mode("######/#@.$*#/######"), Mode::Sokoban);
    assert_eq!(mode("mode: fire/######/#@.$*#/######"), Mode::Fire);
    assert_eq!(mode("#######/#@$*..#/#######"), Mode::Fire);
    assert_eq!(mode("######/#*$@../######"), Mode::Fire);
    assert_eq!(mode("#####/#@$.#/#####/#..X#"), Mode::Portal);
    let shut_in = drafts("mode: fire\n######\n#@.$*#\n######").remove(0);
    assert_eq!(drafts(level_text(&shut_in)), [shut_in]);
}

#[test]
fn a_fire_level_that_passes_for_sokoban_hides_no_level_beside_it() {
    let vault = "title: Vault\n######\n#@$.*#\n######\n";
    for (other, mode) in [("O.~X", Mode::Portal), ("#*.@.", Mode::Fire), ("RO.B", Mode::Marbles)] {
        let modes = |text: String| Vec::from_iter(drafts(text).iter().map(|draft| draft.mode));
        assert_eq!(modes(format!("{vault}\n{other}")), [Mode::Fire, mode]);
        assert_eq!(modes(format!("{other}\n\n{vault}")), [mode, Mode::Fire]);
    }
    let form = |other: &str| Pack::salvage("", format!("{vault}\n{other}").as_bytes()).0.form;
    assert_eq!(form("#####\n#S  #\n### E\n#####"), Form::Maze);
    assert_eq!(form("#######\n#@$**.~\n#######"), Form::Ours);
    for other in ["O....", "O.?.X", "#####\n#O.X#\n#..#", "######\n#*#$@.\n######"] {
        assert_eq!(form(other), Form::Ours, "{other}");
    }
    for other in [vault, "######\n#@$$*#\n######", &format!("O.X\n\n{CELLAR}")] {
        assert_eq!(form(other), Form::Sokoban, "{other}");
    }
}

#[test]
fn levels_of_other_modes_that_a_collection_loses_get_a_warning() {
    let grid = "#####\n#@$.#\n#####";
    for other in ["O.~X", "#*.@.", "RO.B", "#S.E#"] {
        let told = warnings(&format!("{other}\n\n{grid}"));
        assert!(
            told[0].starts_with("1:1 this level is left out, since the grid at line 3"),
            "{other}"
        );
    }
    let told = warnings(&format!("{grid}\n\nO.X\n\nRO.B"));
    assert!(
        told[0].starts_with("5:1 this level and 1 more are left out, since the grid at line 1")
    );
    let named = read_named("a.xsb", format!("O..X\n\n{grid}").as_bytes()).unwrap();
    assert!(named.warnings[0].cause.starts_with("this level is left out"));
    let plain = format!("=======\n\nBOX\n\n{grid}\n\n~~~~~\n\n######\n#@$.*#\n######");
    assert_eq!(warnings(&plain), [""; 0]);
}

#[test]
fn a_name_tells_of_sokoban_unless_the_file_is_one_of_ours() {
    let read = |text: &str| read_named("Set.XSB", text.as_bytes()).unwrap();
    assert_eq!(read("#####\n#pb.#\n#####").form, Form::Sokoban);
    assert_eq!(
        read(&format!("title: Mine\nmode: sokoban\n{CELLAR}")).entries[0].draft.title,
        "Mine"
    );
    assert_eq!(read(OURS).entries[0].draft.mode, Mode::Portal);
}

#[test]
fn an_incomplete_level_spoils_only_itself() {
    let wide = format!("#@$.{}#", " ".repeat(70));
    let crowded = format!("#@{}\n{}", "*".repeat(60), format!("#{}\n", "*".repeat(60)).repeat(8));
    for (grid, expected) in [
        ("######\n#@$$.#\n######", "7:1 the level has 2 boxes and 1 goal"),
        ("#####\n# $.#\n#####", "7:1 the level has no start"),
        ("######\n#@$.+#\n######", "8:5 the level has a second start"),
        (&wide, "7:1 the limit for a Sokoban level is 64 rows"),
        (&crowded, "15:34 the limit for a level is 512 boxes"),
    ] {
        let text = format!("{CELLAR}\n{grid}");
        refused(&text, expected);
        assert!(Pack::read(text.as_bytes()).unwrap().entries[0].level.is_ok());
    }
}

#[test]
fn a_slip_in_a_row_is_pointed_at() {
    let slip = CELLAR.replace("# *  #", "# * o#");
    refused(&format!("{CELLAR}\n{slip}"), "10:5 a Sokoban row has only");
    for (row, column) in [("####o#", 5), ("o#####", 1), ("#####3", 6)] {
        let text = format!("{CELLAR}\n{}", CELLAR.replace("######", row));
        assert!(warnings(&text)[0].starts_with(&format!("11:{column} this line is taken as text")));
    }
    refused(&format!("{CELLAR}\n7#\n#@-S-.#\n7#"), "8:4 a Sokoban row has only");
    refused(&format!("{CELLAR}\n3#|#@#|#$#|#.#|3#x"), "7:18 a Sokoban row has only");
    let errors = read_named("a.sok", b"5#|#@$,#|5#").unwrap_err();
    assert!(located(&errors[0]).starts_with("1:7 a Sokoban row has only"));
    for row in
        ["#@$ R #", "#o$ . #", "#@$ x #", "#@$ O #", "%@$   #", "#@$   S", "#@$   # <- start here"]
    {
        let grid = format!("#######\n#     #\n{row}\n#  .  #\n#######\n");
        for text in [format!("{CELLAR}\n{grid}"), format!("mode: sokoban\n{grid}"), grid] {
            let errors = read_named("a.xsb", text.as_bytes()).unwrap_err();
            assert!(
                matches!(&errors[..], [only] if only.cause.starts_with("a Sokoban row")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_grid_that_is_cut_in_two_is_refused_wherever_the_gap_is() {
    let rows = ["#######", "#     #", "#@ $ .#", "#     #", "#######"];
    for (at, gap) in (1..rows.len()).flat_map(|at| ["", "; mind", "\n"].map(|gap| (at, gap))) {
        let text = [&rows[..at], &[gap], &rows[at..]].concat().join("\n");
        let line = at + 2 + gap.matches('\n').count();
        let errors = read_named("a.sok", text.as_bytes()).unwrap_err();
        assert!(located(&errors[0]).starts_with(&format!("{line}:1 these rows are cut")), "{text}");
    }
    assert_eq!(drafts(format!("#######\n\n{CELLAR}\n#######\n\n{CELLAR}\n#@$.#")).len(), 3);
}

#[test]
fn an_empty_room_is_not_passed_over_in_silence() {
    let found = warnings(&format!("{CELLAR}\n####\n#  #\n####\n\n####\n####\n####"));
    assert!(matches!(&found[..], [only] if only.starts_with("7:1 these rows are taken as text")));
    assert!(warnings(&format!("{CELLAR}\n_____\n_@$._"))[0].ends_with("they have no wall"));
}

#[test]
fn a_lone_level_with_a_box_too_many_is_told_of_the_mode() {
    let advice = "1:1 the level has no cake: add `X`, or `mode: fire` or `mode: sokoban`";
    refused("######\n#@$$.#\n######", advice);
}

#[test]
fn neither_a_banner_nor_one_of_our_levels_is_taken_for_a_grid_with_a_slip() {
    for banner in ["# A #", "# v.2 #", "# Bob #", "# My set #"] {
        assert_eq!(drafts(format!("#####\n{banner}\n#####\n\n{CELLAR}")).len(), 1);
    }
    for title in ["#2", "# 2", "; # a", "A #2", "### 60 ###", "# 2 #", "#-- 2 --#", "- 2 -"] {
        let pack = Pack::read(format!("{CELLAR}{title}\n{CELLAR}").as_bytes()).unwrap();
        assert!(pack.entries.iter().all(|entry| rows(&entry.draft) == CELLAR), "{title}");
        assert!(!pack.entries[1].draft.title.contains('-'));
        assert_eq!((pack.entries.len(), pack.warnings.len()), (2, 0), "{title}");
    }
    let ours = read_named("a.xsb", b"######\n#O$.X#\n######\n").unwrap();
    assert_eq!(ours.entries[0].draft.mode, Mode::Portal);
}

#[test]
fn decoration_is_kept_and_does_not_count() {
    let text = format!("$ $  .\n-\n{CELLAR}");
    let level = level(&text);
    assert_eq!(rows(level.draft()), text);
    let route = level.mode().read_route("2R").unwrap();
    assert_eq!(State::start(&level).replay(&level, &route).unwrap().status, Status::Won);
    assert_eq!(
        lurd(&level, &State::start(&level), &level.mode().read_route("2(DU)rr").unwrap()),
        "duduRR"
    );
}

#[test]
fn an_edited_level_is_saved_among_others_whatever_its_margins() {
    let text = format!("mode: sokoban\n{CELLAR}\n; kept\n{OURS}");
    let file = Original::new(text.clone().into_bytes(), Pack::read(text.as_bytes()).unwrap());
    for grid in [file.sheets()[0].draft.grid.resized(9, 9), Grid::filled(3, 3, Tile::Floor)] {
        let mut sheets = file.sheets();
        sheets[0].draft.grid = grid.into();
        let saved = String::from_utf8(file.rewrite(&file.heading(), &sheets).unwrap()).unwrap();
        assert_eq!(saved, text.replace(CELLAR, &rows(&sheets[0].draft)));
    }
}

#[test]
fn a_margin_is_kept_where_it_is_spelt_out() {
    for grid in [
        "_____\n_.@$_\n_____\n",
        "___\n___\n",
        "_____\n_##__\n_____\n__$._\n",
        "_#\n",
        "_____\n#####\n#@$.#\n#####\n",
    ] {
        let read = |bytes: &[u8]| Pack::read(bytes).unwrap().entries.remove(0).draft;
        let draft = read(format!("mode: sokoban\n{grid}").as_bytes());
        assert_eq!(rows(&draft), grid);
        assert_eq!(read(&share::decode(&share::encode(&draft)).unwrap()), draft);
    }
    let underlined = drafts(format!("mode: sokoban\n.@$#\n{}", "_".repeat(80))).remove(0);
    assert_eq!(rows(&underlined), ".@$#\n");
    refused("mode: sokoban\n______\n_@$.@_", "3:5 the level has a second start");
}

#[test]
fn a_grid_past_the_limit_is_read_whole_up_to_that_of_any_level() {
    let corridor = |cols: usize| format!("#@$.{}#\n", " ".repeat(cols - 5));
    for key in ["", "mode: sokoban\n"] {
        let text = |grid: &str| format!("{key}{CELLAR}\n{key}{grid}");
        let pack = Pack::read(text(&corridor(4096)).as_bytes()).unwrap();
        assert_eq!(rows(&pack.entries[1].draft), corridor(4096));
        let errors = Pack::read(text(&corridor(4097)).as_bytes()).unwrap_err();
        assert!(errors[0].cause.starts_with("the limit for a Sokoban level is 64 rows"));
    }
}

#[test]
fn short_rows_cannot_make_a_small_file_huge() {
    let (rows, mut errors) = (xsb::XsbRows::default(), problem::Problems::default());
    let line = line::Lines::of("#").next().unwrap();
    (0..16).for_each(|_| rows.count_large_grid(4096 * 4096, &line, &mut errors));
    assert!(!errors.is_closed);
    rows.count_large_grid(65, &line, &mut errors);
    assert!(errors.found[0].cause.starts_with("the limit for a file is 256 MiB"));
}

#[test]
fn run_lengths_cannot_make_a_small_file_huge() {
    let text = format!("{CELLAR}\n{}", "8000#\n".repeat(4200));
    refused(&text, "4202:1 the limit for a file's run lengths is 32 MiB");
}

#[test]
fn run_lengths_count_in_full_towards_the_limit_for_solutions() {
    let level = format!("mode: sokoban\nsolution: 50000(du)\n{CELLAR}\n");
    refused(&level.repeat(200), "1338:1 the limit for a file's solutions is 16 MiB");
}

#[test]
fn an_empty_row_with_run_lengths_is_a_row_and_no_title() {
    let coded = drafts("Post\n\n3-#|\n2-|\n-|\n5#|\n#@$.#|\n5#|\n");
    assert_eq!(coded, drafts("Post\n\n   #\n-\n-\n#####\n#@$.#\n#####\n"));
    assert_eq!(coded[0].title, "Post");
}
