use std::{fs, time::Duration};

use crossterm::event::{Event, MouseButton, MouseEventKind};

use super::{Patience, Rig, SWITCHBACK, Start};
use crate::{
    controller::Work,
    format::{level, share},
    source::Source,
};

pub fn editing(text: &str) -> Rig {
    let home = Rig::home("glyphs = 'ascii'");
    let path = home.path().join("test.txt");
    fs::write(&path, text).unwrap();
    Rig::start(home, Start::Editor(Work::File(path, None)))
}

pub fn saved(rig: &Rig, name: &str) -> String {
    fs::read_to_string(rig.home.path().join(name)).unwrap()
}

#[test]
fn each_stroke_shows_par_or_why_there_is_none() {
    let mut rig = editing("O....");
    rig.shows("The level has no cake.")
        .press("4 Right Space")
        .shows("Par 1")
        .shows("portals save no moves");
    rig.press("Shift+Right 2 Left Space").shows("cannot be won").press("5 Space").shows("Par 3");
    rig.press("p").shows("Trying").press("Esc Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O~X..\n");
    rig.app.context.controller.flush();
    assert!(!rig.home.path().join("progress").exists());
}

#[test]
fn a_drag_draws_a_line_that_one_undo_takes_back() {
    let mut rig = editing("O.......\n.......X");
    rig.mouse(MouseEventKind::Down(MouseButton::Left), (10, 10))
        .mouse(MouseEventKind::Drag(MouseButton::Left), (36, 10));
    rig.mouse(MouseEventKind::Down(MouseButton::Right), (22, 10)).press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O##.##..\n.......X\n");
    rig.press("u u Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O.......\n.......X");
}

#[test]
fn size_mode_texts_limit_and_the_order_of_levels_can_be_changed() {
    let mut rig = editing("O.X\n");
    rig.press("c t q 2 Enter n h i Enter > + m m Enter i 0 Enter")
        .shows("The limit is a number")
        .press("Backspace 3 Enter 4 Down Space 5 Right Space");
    rig.press("Tab Shift+Up N x Enter Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "title: q2\nnote: hi\nlimit: 3\nR...\nBO..\n\nO.X\n");
}

#[test]
fn a_contest_file_is_saved_under_another_name_that_the_menu_lists() {
    let mut rig = editing("1 3\nS.C\n");
    rig.press("Ctrl+S")
        .shows("never written over")
        .press("m i n e Enter Esc")
        .click("More")
        .click("Levels")
        .shows("mine.txt");
    assert_eq!(
        (saved(&rig, "test.txt"), saved(&rig, "levels/mine.txt")),
        ("1 3\nS.C\n".into(), "title: Case 1\nO.X\n".into())
    );
}

#[test]
fn quitting_asks_about_unsaved_work_also_from_a_trial() {
    let mut rig = editing("O.X");
    rig.press("Right 5 Space p q").shows("Unsaved changes").press("Esc Ctrl+C Up Enter");
    assert!(rig.app.top().is_none());
    assert_eq!(saved(&rig, "test.txt"), "O.X");
    rig.restarted(Start::Title).hides("Unsaved");
}

#[test]
fn the_key_that_saves_answers_the_question_about_unsaved_work() {
    assert_eq!(
        saved(editing("O.X\n").press("t A Enter Esc Ctrl+S"), "test.txt"),
        "title: A\nO.X\n"
    );
}

#[test]
fn a_draft_is_offered_back_until_it_is_saved() {
    let mut rig = editing("; mine\nO.X\n");
    rig.press("Right 5 Space");
    let mut rig = rig.restarted(Start::Title);
    rig.shows("unsaved work")
        .click("Later")
        .click("Unsaved work")
        .click("Restore")
        .shows("unsaved");
    let mut rig = rig.restarted(Start::Title);
    rig.click("Restore").press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "; mine\nO~X\n");
    rig.restarted(Start::Title).hides("Unsaved");
}

#[test]
fn a_copy_of_the_level_being_played_can_be_edited() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("e").shows("Editing new pack").shows("Par 3").press("Ctrl+S Enter");
    assert_eq!(saved(&rig, "levels/switchback.txt"), SWITCHBACK);
}

#[test]
fn several_parts_that_change_nothing_share_one_remark() {
    editing("=========\n=O$.~..X=\n=.$====$=\n=========").shows("2 marked parts do not change par");
}

#[test]
fn the_idea_of_the_route_keeps_a_row_beside_a_long_remark() {
    editing("=========\n=O$.~..X=\n=.$====$=\n=========")
        .press("o")
        .shows("Push the cube")
        .shows("Note: ");
}

#[test]
fn a_board_that_grows_too_large_still_shows_every_circuit() {
    let mut rig = editing("circuits: AABB\nO_+_+X");
    rig.press(&"+ ".repeat(32)).shows("33x6").shows("AHB_BH");
}

#[test]
fn the_board_is_reshaped_by_key_or_from_the_list_and_every_text_can_be_set() {
    let mut rig = editing("O.X\n");
    rig.press("/ Enter | P A Enter B M e Enter C 1 Enter I ? Enter Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "pack: A\nauthor: Me\n\nchapter: 1\nclue: ?\n...\nX.O\n");
    rig.press("u u u u u u Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O.X\n");
}

#[test]
fn the_list_shows_each_par_and_a_paste_adds_its_levels() {
    let mut rig = editing("O.X\n\nO..\n");
    rig.app.handle(Event::Paste("1 3\rS#C\r".into()));
    rig.shows("Pasted 1 level").press("Tab").shows("par 1").shows("cannot win").shows("incomplete");
    rig.app.handle(Event::Paste("O.X\r...\r.".into()));
    rig.shows("Nothing is pasted: line 3: short row");
}

#[test]
fn a_pasted_level_opens_is_kept_with_one_key_and_is_found_by_its_name() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.app.handle(Event::Paste(SWITCHBACK.replace('\n', "\r")));
    rig.shows("Par 3").shows("Ctrl+S keep").press("Ctrl+S").shows("Kept as switchback.txt");
    rig.press("Ctrl+S").hides("switchback-2");
    assert_eq!(saved(&rig, "levels/switchback.txt"), SWITCHBACK);
    let dirs = rig.app.context.controller.dirs.clone();
    for (name, shown) in
        [("switchback.txt", "Par 3"), ("switchback", "Par 3"), ("marbles", "new pack 1/24")]
    {
        rig = rig.restarted(Start::Editor(Work::named(name.as_ref(), &dirs).unwrap()));
        rig.shows(shown);
    }
}

#[test]
fn a_chapter_outlives_its_first_level() {
    let mut rig = editing("chapter: A\nO.X\n\nO..X\n");
    rig.press("Tab x Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "chapter: A\nO..X\n");
}

#[test]
fn the_list_names_the_chapter_that_a_level_has_moved_into() {
    let mut rig = editing("chapter: Ash\nO.X\n\ntitle: Mover\nOX\n\nchapter: Birch\nO..X\n");
    rig.press("Tab Down").shows("2 Ash            Mover");
    rig.press("Shift+Down").shows("3 Birch          Mover");
    editing("O.X\n").press("Tab").shows("1 (no title)                 portal  1x3");
}

#[test]
fn a_narrow_list_keeps_the_titles_and_pars() {
    for chapter in ["", "chapter: Ash\n"] {
        for width in [40, 50, 60] {
            let mut rig = editing(&format!("{chapter}title: Bank shot two\nO.X\n"));
            rig.size = (width, 12);
            rig.press("Tab").shows("Bank shot two  ").shows(" par 1");
        }
    }
}

#[test]
fn a_paste_into_another_mode_names_what_it_cannot_keep() {
    let mut rig = editing("O$_+X\n\nR..B.\n##O##\n");
    rig.press("y Y").hides("floor or wall").press("] Y");
    rig.shows("Pasted as floor or wall, since a marbles level has none: cube, button, door.");
}

#[test]
fn a_file_with_an_error_keeps_its_name_and_author_in_the_copy() {
    let mut rig = editing("pack: P\nauthor: Me\n\nO.X\n\nO..X\n....\n.\n");
    rig.press("Enter F2 z Enter");
    assert!(saved(&rig, "levels/z.txt").starts_with("pack: P\nauthor: Me\n"));
}

#[test]
fn marbles_and_a_second_circuit_are_painted_by_key() {
    let mut rig = editing("O_+....X");
    rig.press("Right Right Right 9 z").shows("paint now are on circuit B");
    rig.press("Space").shows("button on B").shows("Circuit B has a button and no door");
    rig.press("Right g Space Right M Space Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: A A B B\nO_+_+R.X\n");
    rig.press("v Left Left Left Left z f Ctrl+S").shows("button on C");
    assert_eq!(saved(&rig, "test.txt"), "O_+_+R.X\n");
    rig.press("u").shows("button on A");
}

#[test]
fn a_click_on_a_circuit_takes_the_wire_which_changes_only_buttons_and_doors() {
    let mut rig = editing("O_+..&+X\n........");
    rig.click(" D").shows("Paint over a button or door to put it on circuit D");
    rig.mouse(MouseEventKind::Down(MouseButton::Left), (5, 10))
        .mouse(MouseEventKind::Drag(MouseButton::Left), (22, 10))
        .press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: D D A A\nO_+..&+X\n........\n");
}

#[test]
fn a_low_panel_has_the_circuits_and_leaves_the_tricks_to_the_caption() {
    for height in 15..=17 {
        let mut rig = editing("=====\n=O$~X\n=====");
        rig.size = (80, height);
        rig.shows("z circuit").shows("Needs bridge");
    }
}

#[test]
fn a_panel_that_is_too_low_for_the_palette_names_the_brush() {
    for size in [(100, 12), (80, 13), (80, 14)] {
        let mut rig = editing("O_+X");
        rig.size = size;
        rig.press("z Z").shows("Brush: wire, circuit B");
    }
}

#[test]
fn a_tilting_level_offers_no_circuits() {
    editing("RBO").hides("circuit").hides("wire").press("z").shows("Only portal and fire levels");
}

#[test]
fn the_route_shows_what_becomes_of_every_piece() {
    let mut rig =
        editing("circuits: AABB\n===========\n=OR._=...==\n=....+.R._=\n======+====\n======X====");
    rig.press("o").shows("oooo>A").shows("oooo>B").shows("Roll the 1st marble");
    // The idle button has its number and its `?` side by side.
    rig.shows(" 1  ?====").shows(" 2   ====").size = (120, 36);
    rig.shows("Roll the 2nd marble onto button B");
}

#[test]
fn an_idle_cube_on_a_button_keeps_its_letter() {
    editing("circuits: AABB\n===========\n=O..&=...==\n=....+.R._=\n======+====\n======X====")
        .shows("?&&A====");
}

#[test]
fn idle_parts_keep_their_shapes_on_the_smallest_tiles() {
    let floor = "\n........".repeat(11);
    editing(&format!("circuits: AABB\nOX._+.&+{floor}")).shows("A_AH  &BBH");
}

#[test]
fn a_key_that_has_no_tile_in_this_mode_says_so() {
    editing("mode: fire\n#@.#\n").press("M").shows("A fire level has no tile on that key");
}

#[test]
fn a_mode_is_chosen_with_its_cost_in_view_and_no_other_is_passed_through() {
    let mut rig = editing("mode: fire\ncircuits: A A B B\n#@R_+\n#*$_+\n");
    rig.press("m").shows("portal   loses nothing").shows("sokoban  loses: fire, ");
    rig.press("m m Enter Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: A A B B\n#OR_+\n#*$_+\n");
    let file = "limit: 3\nR.BO\n";
    editing("mode: sokoban\n#@$*.#").press("m").shows("portal   loses: goal");
    let mut rig = editing(file);
    rig.press("m").shows("portal   loses: tilt limit").press("Esc m Up Enter m Enter u Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), file);
}

#[test]
fn the_list_of_modes_says_which_lost_tiles_become_walls() {
    let mut rig = editing("O.~$=X\n");
    rig.press("m").shows("Becomes a wall: dull wall ").hides("wall, pit ");
    rig.press("m").shows("Becomes a wall: dull wall, pit ");
    rig.press("Up Up").hides("Becomes a wall");
}

#[test]
fn the_route_has_a_key_to_its_portal_letters_and_in_a_tall_window_its_list() {
    let mut rig = editing("==X====\n==+====\n=...R.#\n#.$.~O=\n===.._=\n");
    rig.hides("portal to the other").press("o").shows("portal to the other a");
    rig.hides("the whole plan").size = (140, 42);
    rig.shows("4 reach the cake").shows("Tab levels").press("o").hides("reach the cake");
}

const PACK: &str = "pack: P\nauthor: Me\n\nO.X\n\nO..X\n";

#[test]
fn a_pasted_pack_is_kept_whole_from_one_of_its_levels_and_from_an_empty_editor() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.app.handle(Event::Paste(PACK.into()));
    rig.press("Enter Right").shows("S keep").press("Ctrl+S").shows("Kept as p.txt").hides("S keep");
    assert_eq!(saved(&rig, "levels/p.txt"), PACK);
    let mut rig = editing("");
    rig.app.handle(Event::Paste(PACK.into()));
    assert_eq!(saved(rig.press("Ctrl+S"), "test.txt"), PACK);
}

#[test]
fn a_code_brings_its_levels_and_credits_into_the_editor_from_a_paste_or_a_file() {
    let pack = "pack: P\nauthor: Me\n\nO.X\n\n; author: Bo\nO..X\n";
    let code = share::encode_file(pack.as_bytes());
    let added = "OX\n\n; pack: P\n; author: Me\n\n; author: Me\nO.X\n\n; author: Bo\nO..X\n";
    for (before, after) in [("", pack), ("OX\n", added)] {
        let mut rig = editing(before);
        rig.app.handle(Event::Paste(format!("Try this: {code}")));
        assert_eq!(saved(rig.shows("Pasted 2 levels").press("Ctrl+S"), "test.txt"), after);
    }
    let mut rig = editing(&format!("; from Ann\n```\n{code}\n```\n"));
    rig.shows("1/2").press("Ctrl+S Ctrl+U c Enter");
    assert_eq!(saved(&rig, "levels/c.txt"), format!("; from Ann\n{pack}"));
}

#[test]
fn a_paste_is_kept_with_its_comments_and_with_line_feeds() {
    for (text, file) in [
        ("; for Friday\npack: P\n\n; the easy one\nO.X\n", "levels/p.txt"),
        ("; by Ann\n\n#####\n#@$.#\n#####\nTitle: Yard\nAuthor: Bo\n", "levels/yard.txt"),
    ] {
        let mut rig = Rig::start(Rig::home(""), Start::Title);
        rig.app.handle(Event::Paste(text.trim_end().replace('\n', "\r")));
        assert_eq!(saved(rig.press("Ctrl+S"), file), text);
    }
}

#[test]
fn a_pack_is_kept_with_its_comments_in_any_form_and_with_the_limit_that_it_was_played_with() {
    let code = format!("; by Ann\n{}", share::encode_file(b"OX"));
    for (text, kept) in [
        ("; by Ann\nRB.O\n", "; by Ann\nlimit: none\nRB.O\n"),
        ("; by Ann\nS.E\n", "; by Ann\nO.X\n"),
        ("; by Ann\n1 3\nS.C\n", "; by Ann\n\ntitle: Case 1\nO.X\n"),
        (&code, "; by Ann\n\nOX\n"),
    ] {
        let pack = Source::Text(text.into()).load_to_play(Some("none".parse().unwrap())).unwrap();
        let mut rig = Rig::start(Rig::home(""), Start::Levels(pack, Some(0)));
        let name = if kept.contains("Case") { "case-1" } else { "my-levels" };
        assert_eq!(saved(rig.press("Ctrl+S"), &format!("levels/{name}.txt")), kept);
    }
}

#[test]
fn a_lone_pasted_level_keeps_its_author_when_the_pack_gets_another() {
    for before in ["", "pack: P\n"] {
        let mut rig = editing(before);
        rig.app.handle(Event::Paste("author: Bo\n\nO.X".into()));
        let file = saved(rig.press("B M e Enter Ctrl+S"), "test.txt");
        let pack = crate::format::Pack::read(file.as_bytes()).unwrap();
        assert_eq!(
            (&*pack.author, pack.entries[0].author.as_deref()),
            ("Me", Some("Bo")),
            "{file}"
        );
    }
}

#[test]
fn a_pasted_code_names_its_author_once_and_takes_that_along_when_it_goes() {
    for (keys, added) in [("", "\n; author: Bo\nO.X\n"), ("Tab x Esc", "")] {
        let mut rig = editing("OX\n");
        rig.app.handle(Event::Paste(share::encode_by(level("O.X").draft(), "Bo")));
        assert_eq!(saved(rig.press(keys).press("Ctrl+S"), "test.txt"), format!("OX\n{added}"));
    }
    let mut rig = editing("OX\n");
    rig.app.handle(Event::Paste("author: Ann\n\n; author: Bo\nO.X".into()));
    let both = "OX\n\n; author: Ann\n\n; author: Bo\nO.X\n";
    assert_eq!(saved(rig.press("Ctrl+S"), "test.txt"), both);
}

#[test]
fn levels_that_are_pasted_into_the_editor_bring_their_comments() {
    let mut rig = editing("; mine\nOX\n");
    rig.app.handle(Event::Paste("; by Ann\rauthor: Bo\r\rO.X\r; easy\r\r; hard\rO..X".into()));
    assert_eq!(
        saved(rig.press("Ctrl+S"), "test.txt"),
        "; mine\nOX\n\n; author: Bo\n; by Ann\n\n; easy\n; author: Bo\nO.X\n\n; hard\n; author: Bo\nO..X\n"
    );
}

#[test]
fn a_pasted_level_keeps_the_comments_under_its_chapter_and_after_its_values() {
    let mut rig = editing("OX\n");
    let text = "pack: G\r\r; all\rchapter: C\r; mine\rlimit: 3 ; tight\rRB.O\r\rXO";
    rig.app.handle(Event::Paste(text.into()));
    let (start, first) =
        ("OX\n\n; pack: G\n; all\n\nchapter: C\n", "; mine\n; limit: tight\nlimit: 3\nRB.O\n");
    assert_eq!(saved(rig.press("Ctrl+S"), "test.txt"), format!("{start}{first}\nXO\n"));
    rig.press("Tab Shift+Down Enter Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), format!("{start}XO\n\n{first}"));
}

#[test]
fn the_comment_on_a_chapter_follows_it_to_the_level_that_begins_it() {
    let file = |one: &str, two: &str| format!("chapter: A\n{one}\n; hard\nchapter: B\n{two}");
    for (keys, moved) in [
        ("Down Shift+Down", file("OX\n", "XO\n\nO.X\n\nX.O\n")),
        ("Down Down Shift+Up", file("OX\n\nXO\n\nO.X\n", "X.O\n")),
        ("Down Down x", file("OX\n\nO.X\n", "X.O\n")),
    ] {
        let mut rig = editing(&file("OX\n\nO.X\n", "XO\n\nX.O\n"));
        rig.press("Tab").press(keys).press("Enter Ctrl+S");
        assert_eq!(saved(&rig, "test.txt"), moved, "{keys}");
    }
}

#[test]
fn a_credit_above_a_chapters_key_goes_with_its_level() {
    for (keys, rest) in [("Shift+Down", "\n; author: Bo\nXO\n"), ("x", "")] {
        let mut rig = editing("OX\n\n; hard\n; author: Bo\nchapter: B\nXO\n\nX.O\n");
        let file = saved(rig.press("Tab Down").press(keys).press("Enter Ctrl+S"), "test.txt");
        assert_eq!(file, format!("OX\n\n; hard\nchapter: B\nX.O\n{rest}"));
    }
}

#[test]
fn the_comment_on_a_chapter_follows_it_under_a_new_name() {
    let mut rig = editing("pack: P\n\nchapter: A\nOX\n\n; hard\nchapter: B\nXO\n");
    let file = saved(rig.press("] C 2 Enter Tab Shift+Up Enter Ctrl+S"), "test.txt");
    assert_eq!(file, "pack: P\n\n; hard\nchapter: B2\nXO\n\nchapter: A\nOX\n");
}

#[test]
fn a_sokoban_levels_author_is_written_once_and_goes_with_it() {
    let (yard, mut rig) = ("#####\n#@$.#\n#####\n", editing("OX\n"));
    rig.app.handle(Event::Paste(format!("{yard}\n; Author: Lee\n\n{yard}")));
    let level = format!("mode: sokoban\n{yard}");
    let file = saved(rig.press("Tab Shift+Down Enter Ctrl+S"), "test.txt");
    assert_eq!(file, format!("OX\n\n; author: Lee\n{level}\n{level}"));
}

#[test]
fn a_second_copy_in_the_pack_has_the_levels_own_author() {
    let mut rig = editing("author: Ann\n\n; Author: Bo\nOX\n");
    let copies = "\n; author: Bo\nOX\n".repeat(2);
    assert!(saved(rig.press("c c Ctrl+S"), "test.txt").ends_with(&copies));
}

#[test]
fn a_copy_of_a_level_keeps_the_credit_of_its_pack() {
    let mut rig = Rig::playing("pack: Set\nauthor: Ann\n\ntitle: One\nO.X\n\nXO");
    let copy = saved(rig.press("e Ctrl+S Enter"), "levels/one.txt");
    assert_eq!(copy, "; A copy from Set\n\n; author: Ann\ntitle: One\nO.X\n");
}

#[test]
fn a_copy_names_the_author_in_its_levels_own_comment() {
    for (above, author) in [("; Author: Bo\n; easy\n", "Bo"), ("; author: Bo\n\n", "Ann")] {
        let mut rig = Rig::playing(&format!("pack: Set\nauthor: Ann\n\n{above}title: One\nO.X\n"));
        let copy = saved(rig.press("e Ctrl+S Enter"), "levels/one.txt");
        assert_eq!(copy, format!("; A copy from Set\n\n; author: {author}\ntitle: One\nO.X\n"));
    }
}

#[test]
fn a_file_with_only_comments_or_a_heading_takes_its_first_level_below_them() {
    for (before, keys, after) in [
        ("", "", ""),
        ("; ideas", "", "; ideas\n\n"),
        ("; ideas\npack: P\n\n", "", "; ideas\npack: P\n\n"),
        ("; ideas\npack: P\n", "P Q Enter", "; ideas\npack: PQ\n\n"),
    ] {
        let mut rig = editing(before);
        rig.hides("errors").app.handle(Event::Paste("O.X".into()));
        assert_eq!(saved(rig.press(keys).press("Ctrl+S"), "test.txt"), format!("{after}O.X\n"));
    }
}

#[test]
fn a_key_that_is_not_understood_is_named_on_opening_and_on_pasting() {
    let text = "circuit: BBAA\nO_+_+X\n";
    editing(text).shows("unknown key `circuit`");
    let mut rig = editing("");
    rig.app.handle(Event::Paste(text.into()));
    rig.shows("unknown key `circuit`");
}

#[test]
fn text_that_is_being_typed_is_saved_or_asked_about() {
    let mut rig = editing("O.X\n");
    assert_eq!(saved(rig.press("t h i Ctrl+S"), "test.txt"), "title: hi\nO.X\n");
    rig.press("n s o Ctrl+C").shows("Unsaved changes").press("Enter");
    assert_eq!(saved(&rig, "test.txt"), "title: hi\nnote: so\nO.X\n");
}

#[test]
fn the_prompt_for_a_solution_stays_open_on_a_typo() {
    let mut rig = editing("O.X\n...");
    rig.press("! R Q Enter").shows("A route that wins").press("Backspace R Enter Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "solution: RR\nO.X\n...");
}

#[test]
fn the_list_of_levels_has_the_par_that_the_panel_has_without_a_search() {
    let mut rig = editing("=======\n=O$.~X=\n=======");
    let start = Start::Editor(Work::File(rig.file(), None));
    rig.app = Rig::window(&rig.home, start, Patience::Brief);
    let _busy = rig.eventually("par", |rig| rig.screen().contains("Needs bridge")).block_worker();
    rig.press("Tab").shows("par 4");
}

#[test]
fn a_dialog_leaves_no_scrap_of_a_word_beside_it() {
    let mut rig = Rig::playing(&format!("O.........X{}", "\n...........".repeat(5)));
    let row = rig.press("e").place_of("marble").1;
    let screen = rig.press("m").screen();
    assert!(screen.lines().nth(row.into()).unwrap().trim_end().ends_with('|'), "{screen}");
}

#[test]
fn a_test_play_shows_the_way_back() {
    Rig::playing("O.X").press("e p").shows("Esc: back to the editor");
}

#[test]
fn an_undo_or_redo_that_the_board_does_not_show_is_told() {
    for (keys, deed) in [
        ("Tab Shift+Down Enter", "moving a level"),
        ("Tab x Enter", "deleting a level"),
        ("N", "adding a level"),
        ("I a Enter", "setting the clue"),
        ("! R R Enter", "setting the solution"),
        ("P a Enter", "naming the pack"),
        ("B a Enter", "naming the author"),
    ] {
        let mut rig = Rig::playing("O.X\n\nO..X\n").editing("test.txt");
        rig.press(keys).press("Right 5 Space u").hides("Undid");
        rig.press("u").shows(&format!("Undid {deed}.")).press("u").shows("Nothing to undo");
        rig.press("Ctrl+R").shows(&format!("Redid {deed}.")).press("Ctrl+R").hides("Redid");
    }
}

#[test]
fn a_board_that_shrinks_names_what_it_loses_but_for_floor_and_walls() {
    let rows = "circuits: ABBA\nO_.+.=\n_$.+~X\n#...==\n";
    for (keys, lost) in [
        ("<", "cake"),
        ("< <", "cake, pit"),
        ("< Space <", "pit"),
        ("< c <", "pit"),
        ("< < <", "cake, door x2, pit"),
        ("v < <", "cake, pit"),
        ("Down R", "button, cake, cube, door, pit"),
        ("Right Right Right E", "door x2"),
    ] {
        let mut rig = Rig::playing(rows).editing("test.txt");
        rig.press(keys).shows(&format!("Cut off, unless you undo it: {lost}."));
    }
    Rig::playing(rows).editing("test.txt").press("-").shows("2x6").hides("Cut off");
}

#[test]
fn a_trim_that_changes_nothing_says_why() {
    let mut rig = Rig::playing("O.X\n...\n").editing("test.txt");
    rig.press("T").shows("1x3").hides("Nothing to trim").press("T").shows("Nothing to trim");
}

#[test]
fn deleting_a_level_says_so() {
    let mut rig = Rig::playing("O.X\n\nO..X\n").editing("test.txt");
    rig.press("Tab Down x").shows("Deleted what was level 2.").press("u").shows("Undid deleting");
}

#[test]
fn a_file_of_one_level_is_edited_in_place_from_the_menu_and_as_a_copy_from_its_board() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.app.handle(Event::Paste("title: First\rO.X".into()));
    rig.shows("Par 1").press("Ctrl+S");
    let mut rig = rig.restarted(Start::Title);
    rig.click("More").click("Levels").hides("  e edit").click("first.txt");
    rig.press_after(Duration::ZERO, "e");
    rig.shows("Editing new pack").shows("This is a copy").press("Esc");
    rig.hides("This is a copy").press("Esc");
    rig.shows("  e edit").press("e").shows("Editing first.txt").press("Right 5 Space Ctrl+S");
    assert_eq!(saved(&rig, "levels/first.txt"), "title: First\nO~X\n");
}

#[test]
fn a_pasted_level_still_tells_what_the_hint_costs() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.app.handle(Event::Paste("O.X".into()));
    rig.shows("Shift+arrow shoot").shows("hint (costs ★)").shows("Ctrl+S keeps it");
}
