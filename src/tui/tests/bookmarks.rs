//! Bookmarks whose level has moved in the Journey, or is in no file.

use std::{fs, time::Duration};

use crossterm::event::Event;
use serde_json::json;

use super::{Rig, SWITCHBACK, Start};
use crate::{
    format::{level, share},
    rules::Draft,
    source::{JOURNEY, Source},
    store::LevelKey,
};

/// A save of this version, which has the level as the Journey's 37th.
fn with_bookmark_on(draft: &Draft, version: u8) -> Rig {
    let bookmark = json!({
        "label": format!("The Journey 37/64: {}", draft.title),
        "level": LevelKey::of(draft),
        "whence": {"pack": {"name": "journey", "limit": null}},
        "code": share::encode(draft),
    });
    let (name, save) = match version {
        1 => (
            "progress.json",
            json!({"version": 1, "progress": {"levels": {}, "bookmark": bookmark}}),
        ),
        _ => (
            "progress/index.json",
            json!({"version": version, "revision": 1, "bookmark": bookmark}),
        ),
    };
    let home = Rig::home("");
    let path = home.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, save.to_string()).unwrap();
    Rig::start(home, Start::Title)
}

#[test]
fn a_bookmark_follows_its_level_to_another_place_or_pack() {
    let fire = Source::bundled("fire").unwrap();
    for (source, index, place) in [(JOURNEY, 4, "The Journey 5/64"), (fire, 22, "Fire 23/24")] {
        let draft = source.load(None).unwrap().drafts().swap_remove(index);
        for version in 1..=3 {
            let mut rig = with_bookmark_on(&draft, version);
            rig.shows(&format!("{place}: ")).hides("37/64").press("Enter").shows(place);
            assert_eq!(rig.play().unwrap().attempt().level().draft(), &draft);
        }
    }
}

#[test]
fn a_bookmarked_level_that_is_in_no_pack_is_played_from_the_bookmarks_copy() {
    with_bookmark_on(level(SWITCHBACK).draft(), 3)
        .press("Enter")
        .shows("Switchback")
        .shows("Par 3");
}

#[test]
fn a_pasted_pack_goes_on_to_its_end_after_the_game_was_closed() {
    let mut rig = pasted_and_left("pack: P\n\nOX\n\nO.X\n\nO..X\n", "Enter Right Enter Right");
    rig.press("Enter").shows("P 2/3").shows("Moves 1").press("Right Enter").shows("P 3/3");
}

/// The menu after a paste, these keys, and a new start.
fn pasted_and_left(text: &str, keys: &str) -> Rig {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.app.handle(Event::Paste(text.into()));
    rig.press(keys).app.context.controller.flush();
    rig.restarted(Start::Title)
}

#[test]
fn a_paste_is_kept_as_it_came_even_after_a_new_start() {
    let text = "; to do\npack: P\nauthor: Ann\n\nO..X\n";
    let mut rig = pasted_and_left(text, "Right");
    rig.press("Enter").shows("Moves 1").press("Ctrl+S");
    assert_eq!(fs::read_to_string(rig.home.path().join("levels/p.txt")).unwrap(), text);
}

#[test]
fn a_pasted_code_is_kept_with_its_comment_and_only_once() {
    let text = format!("; by Kim\r{}", share::encode_file(b"O..X"));
    let mut rig = pasted_and_left(&text, "Right Ctrl+S");
    rig.press("Enter").shows("Moves 1").press("Ctrl+S").shows("Kept as my-levels.txt");
    let kept = fs::read_to_string(rig.home.path().join("levels/my-levels.txt")).unwrap();
    assert_eq!(kept, "; by Kim\n\nO..X\n");
}

#[test]
fn a_note_between_a_contests_cases_is_kept_between_them() {
    let rig = pasted_and_left("2\n2 1\n*@\n; the second\n3 1\n*@.\n", "Ctrl+S");
    let kept = fs::read_to_string(rig.home.path().join("levels/my-levels.txt")).unwrap();
    assert_eq!(kept, "title: Case 1\n*@\n\n; the second\n\ntitle: Case 2\n*@.\n");
}

#[test]
fn continue_leads_to_the_file_that_a_paste_was_kept_as_and_says_if_that_is_gone() {
    let text = "pack: P\n\ntitle: Old\nO..X\n\nOX\n";
    for keys in ["Ctrl+S Enter Right", "Enter Right Ctrl+S", "Enter Right Esc Ctrl+S"] {
        let mut rig = pasted_and_left(text, keys);
        let file = rig.home.path().join("levels/p.txt");
        fs::write(&file, text.replace("Old", "Newer")).unwrap();
        rig.press("Enter").shows("Newer").shows("Moves 1").app.context.controller.flush();
        let mut rig = rig.restarted(Start::Title);
        fs::remove_file(&file).unwrap();
        rig.press("Enter").shows("p.txt is gone, so this is a copy").shows("Moves 1");
    }
}

#[test]
fn continue_tells_apart_two_levels_with_one_grid() {
    let mut rig = pasted_and_left("pack: P\n\nO..X\n\nO..X\n", "Down Enter Right");
    rig.shows("P 2/2").press("Enter").shows("P 2/2").shows("Moves 1");
}

#[test]
fn continue_promises_no_pack_that_was_too_long_to_copy() {
    let text = format!("pack: P\n\ntitle: First\nO..X\n\n{}OX\n", "; remark\n".repeat(30_000));
    pasted_and_left(&text, "Enter Right")
        .hides("1/2")
        .press("Enter")
        .shows("First")
        .shows("Moves 1");
}

#[test]
fn a_paste_that_is_too_long_to_copy_says_so_at_once() {
    for (remarks, is_told) in [(30_000, true), (20_000, false)] {
        let mut rig = Rig::start(Rig::home(""), Start::Title);
        rig.app.handle(Event::Paste(format!("O..X\n\n{}OX\n", "; remark\n".repeat(remarks))));
        assert_eq!(rig.tick().screen().contains("too large for Continue"), is_told);
    }
}

#[test]
fn continue_and_unfinished_name_a_level_as_its_file_does_now() {
    let mut rig = Rig::playing("pack: P\n\ntitle: Old\nO...X\n\nXO");
    fs::write(rig.press("Right").file(), "pack: Q\n\nOX\n\nXO\n\ntitle: New\nO...X").unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.shows("Q 3/3: New");
    unfinished(rig).hides("Old").click("Q 3/3: New").shows("Moves 1");
}

#[test]
fn a_level_is_kept_as_a_copy_unless_the_menu_lists_its_file_already() {
    for (name, opened_as, files) in [
        ("mine.txt", "levels/mine.txt", 1),
        ("mine.txt", "levels/../levels/mine.txt", 1),
        ("mine.txt", "levels", 1),
        ("mine.txt~", "levels/mine.txt~", 2),
        (".mine", "levels/.mine", 2),
    ] {
        for keys in ["Ctrl+S", "Esc Ctrl+S"] {
            let home = Rig::home("");
            let folder = home.path().join("levels");
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join(name), "; mine\npack: Solo\n\nO..X\n\nOX\n").unwrap();
            let levels = Source::Path(home.path().join(opened_as)).load(None).unwrap();
            let mut rig = Rig::start(home, Start::Levels(levels, Some(0)));
            rig.press(keys).shows("Kept as");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), files, "{opened_as} {keys}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_pack_that_came_by_the_path_of_a_stream_comes_back_and_is_kept_whole() {
    use std::{io::Write, os::fd::AsRawFd};

    let text = "; to do\npack: P\n\nO..X\n\nOX\n";
    let (pipe, mut writer) = std::io::pipe().unwrap();
    writer.write_all(text.as_bytes()).unwrap();
    drop(writer);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    for stream in [pipe.as_raw_fd(), file.as_raw_fd()] {
        let source = Source::Path(format!("/dev/fd/{stream}").into());
        let start = Start::Levels(source.load_to_play(None).unwrap(), Some(0));
        let mut rig = Rig::start(Rig::home(""), start);
        rig.press("Right").shows("keep");
        let mut rig = unfinished(rig);
        rig.shows("in no file").click("P 1/2").shows("Moves 1").press("Ctrl+S");
        assert_eq!(fs::read_to_string(rig.home.path().join("levels/p.txt")).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_bookmark_whose_file_has_become_a_pipe_opens_its_copy() {
    let mut rig = Rig::playing("title: Solo\nO...X");
    let file = rig.press("Right").file();
    fs::remove_file(&file).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&file).status().unwrap().success());
    rig.restarted(Start::Title).press("Enter").shows("Solo").shows("Moves 1");
}

fn unfinished(rig: Rig) -> Rig {
    let mut rig = rig.restarted(Start::Title);
    rig.click("More").click("Unfinished");
    rig
}

#[test]
fn levels_from_anywhere_wait_among_the_unfinished_until_they_are_won() {
    let mut rig = pasted_and_left("pack: P\n\nOX\n\nO.X\n\nO..X\n", "Enter Right Enter Right");
    rig.app.handle(Event::Paste(share::encode(level("title: Sent\nO...X").draft())));
    rig.press("Right Right u u");
    let mut rig = rig.restarted(Start::Levels(JOURNEY.load(None).unwrap(), Some(0)));
    rig.press("Right");
    let mut rig = unfinished(rig);
    rig.shows("The Journey 1/64").click("Sent").press("End End").shows("Moves 2");
    let mut rig = unfinished(rig);
    rig.click("P 2/3").shows("Moves 1").press("Right").shows("Solved");
    let mut rig = unfinished(rig);
    rig.hides("P 2/3").click("P 3/3").press("Right Right Right").shows("Solved");
    unfinished(rig).shows("Sent").hides("P 3/3");
}

#[test]
fn the_code_of_one_level_does_not_put_its_pasted_pack_out_of_reach() {
    let mut rig = pasted_and_left("pack: P\n\nO...X\n\nOX\n", "Enter Right");
    rig.app.handle(Event::Paste(share::encode(level("O...X").draft())));
    rig.press("Right");
    unfinished(rig).click("P 1/2").shows("Moves 2");
}

#[test]
fn an_unfinished_level_that_has_left_its_file_opens_as_a_copy() {
    unfinished(Rig::playing("OX")).shows("There are none");
    let mut rig = Rig::playing("title: Solo\nO...X");
    fs::write(rig.press("Right").file(), "XO").unwrap();
    unfinished(rig)
        .shows("no longer in its file")
        .click("Solo")
        .shows("a copy of it as it was")
        .shows("Moves 1");
}

#[test]
fn continue_says_why_a_rewired_level_starts_afresh() {
    let mut rig = Rig::playing("title: Solo\ncircuits: AABB\nO._+._+X");
    fs::write(rig.press("Right").file(), "title: Solo\ncircuits: ABBA\nO._+._+X").unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter").shows("Moves 0").shows("The level has changed");
    unfinished(rig).click("Solo").shows("Moves 1");
}

#[test]
fn continue_opens_an_edited_level_of_a_pack_and_else_tells_where_the_old_one_is() {
    for (second, words) in [("title: B\nX...O", "has changed"), ("title: C\nX...O", "has a copy")] {
        let mut rig = Rig::playing("OX\n\ntitle: B\nO...X");
        fs::write(rig.press("] Right").file(), format!("OX\n\n{second}")).unwrap();
        let mut rig = rig.restarted(Start::Title);
        let title = rig.press("Enter").shows(words).play().map(|it| it.attempt().level().title());
        assert_eq!(title, (words == "has changed").then_some("B"));
    }
}

#[test]
fn an_untitled_neighbour_that_has_moved_up_is_not_taken_for_the_level_as_edited() {
    let mut rig = Rig::playing("OX\n\nO..~X\n.....\n\nX.$.\n..O.");
    fs::write(rig.press("] Right").file(), "OX\n\nX.$.\n..O.\n\nXO").unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter").shows("has a copy");
    rig.reopen(rig.level(1));
    rig.press("Right");
    unfinished(rig).shows("no longer in its file");
}

#[test]
fn a_level_that_was_edited_in_its_file_is_not_said_to_have_left_it() {
    for edited in ["OX\n\ntitle: B\nO....X", "title: B\nO....\n\nOX"] {
        let mut rig = Rig::playing("title: B\nO...X");
        fs::write(rig.press("Right").file(), edited).unwrap();
        let mut rig = rig.restarted(Start::Title);
        rig.press("Enter").shows("The level has changed");
        unfinished(rig).shows("since edited");
    }
}

#[test]
fn continue_shows_what_is_wrong_with_its_file_and_takes_it_up_once_it_is_mended() {
    let mut rig = Rig::playing("OX\n\nO..~X\n.....");
    let file = rig.press("] Right").file();
    fs::write(&file, "OX\n\nO..~X\n..?..").unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter").shows("Moves 1").shows("The file is broken").shows(":4:3: error");
    fs::write(&file, "X.O\n\nO..~X\n...~.\n\n").unwrap();
    rig.tick().shows("2/2").hides("broken");
}

#[test]
fn a_mended_file_goes_on_with_the_level_that_is_most_like_the_one_in_play() {
    let text = |row: &str| format!("O....X\n\nO.....\n{row}");
    let mut rig = Rig::playing(&text("#####X"));
    let file = rig.press("] Right").file();
    fs::write(&file, text("####X")).unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter").shows("The file is broken");
    fs::write(&file, text("####.X")).unwrap();
    rig.tick().shows("2/2");
}

#[test]
fn a_level_whose_edit_was_taken_back_resumes_with_no_word_of_lost_moves() {
    let mut rig = Rig::playing("title: B\nO...X");
    let file = rig.press("Right Right").file();
    fs::write(&file, "title: B\nO....X").unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter Right");
    fs::write(&file, "title: B\nO...X").unwrap();
    rig.restarted(Start::Title).press("Enter").shows("Moves 2").hides("has changed");
}

#[test]
fn a_deleted_level_stays_unfinished_though_another_has_its_title() {
    let other = "title: B\nX.$.\n..O.";
    let mut rig = Rig::playing(&format!("title: B\nO..~X\n.....\n\n{other}"));
    fs::write(rig.press("Right").file(), other).unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter Right");
    unfinished(rig).shows("1/2: B");
}

#[test]
fn a_level_that_was_edited_and_moved_is_told_from_another_with_its_title() {
    let other = "title: B\nX.$.\n..O.";
    let mut rig = Rig::playing(&format!("title: B\nO..~X\n.....\n\n{other}"));
    let edited = format!("OX\n\ntitle: B\nO..~X\n...~.\n\n{other}");
    fs::write(rig.press("Right").file(), edited).unwrap();
    rig.restarted(Start::Title).press("Enter").shows("has changed").shows("2/3");
}

#[test]
fn a_paste_of_several_codes_says_that_only_the_first_is_taken() {
    let [one, two] =
        ["title: One\nO.X", "title: Two\nX.O"].map(|it| share::encode(level(it).draft()));
    for (second, is_told) in [(&two, true), (&one, false)] {
        let menu = || Rig::start(Rig::home(""), Start::Title);
        let mut entry = menu();
        entry.click("More").click("Enter a code");
        for (mut rig, keys) in
            [(menu(), ""), (entry, "Enter"), (Rig::playing("OX").editing("test.txt"), "")]
        {
            rig.app.handle(Event::Paste(format!("Try {one} and\n{second}!")));
            let screen = rig.press(keys).tick().shows("One").screen();
            assert_eq!(screen.contains("the first of 2 share codes"), is_told, "{screen}");
        }
    }
}

#[test]
fn a_grid_opens_that_is_pasted_where_a_code_is_asked_for() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("More").click("Enter a code");
    rig.app.handle(Event::Paste("title: Stray\nO.X\n".into()));
    rig.tick().shows("Stray").shows("Par 1");
}

#[test]
fn a_notice_of_one_paste_does_not_stay_for_the_next() {
    let [one, two] = ["O.X", "X.O"].map(|it| share::encode(level(it).draft()));
    let mut rig = Rig::playing("OX").editing("test.txt");
    rig.app.handle(Event::Paste(format!("{one} {two}")));
    rig.tick().shows("the first of 2");
    rig.app.context.now += Duration::from_secs(20);
    rig.app.handle(Event::Paste(two));
    rig.shows("3/3").hides("the first of 2");
    rig.app.handle(Event::Paste(format!("cw1:cut {one}")));
    rig.tick().shows("Nothing is pasted").hides("the first of 2");
}

#[test]
fn a_list_opens_on_the_level_that_was_being_played_though_it_has_been_edited() {
    let text = |last: &str| format!("title: One\nOX\n\ntitle: Two\nO.X\n\ntitle: Three\n{last}");
    let mut rig = Rig::playing(&text("O..X"));
    rig.press("] ] Right");
    fs::write(rig.file(), text("O...X")).unwrap();
    let list = Start::Levels(Source::Path(rig.file()).load(None).unwrap(), None);
    rig.restarted(list).press("Enter").shows("3/3");
}

#[test]
fn once_a_source_is_all_solved_continue_goes_back_to_the_one_that_was_played_before() {
    let mut rig = Rig::playing("OX");
    rig.reopen(Start::Levels(JOURNEY.load(None).unwrap(), Some(19)));
    rig.press("Right Right");
    rig.reopen(rig.level(0));
    rig.press("Right").shows("Solved");
    rig.restarted(Start::Title).shows("The Journey 20/64").press("Enter").shows("20/64");
}

#[test]
fn going_back_to_a_level_that_was_edited_or_broken_meanwhile_says_so() {
    for (grid, words) in [("O....X", "The level has changed"), ("O..?.X", "The file is broken")] {
        let mut rig = Rig::playing("title: B\nO...X");
        rig.press("Right");
        rig.reopen(Start::Levels(Source::Text("O.X".into()).load(None).unwrap(), Some(0)));
        fs::write(rig.press("Right Right").file(), format!("title: B\n{grid}")).unwrap();
        rig.restarted(Start::Title).press("Enter").shows(words);
    }
}

#[test]
fn an_unfinished_level_stays_chosen_as_another_window_begins_one() {
    let mut rig = Rig::playing("pack: P\n\nO..X\n\nO...X\n\nO....X");
    rig.press("Right ] Right");
    let mut rig = unfinished(rig);
    rig.press("Down").meanwhile(Start::Title, |other| _ = other.press("Enter ] Right"));
    rig.tick().shows("P 3/3").press("u").shows("Take P 1/3");
}

#[test]
fn a_level_that_is_edited_and_moved_is_unfinished_only_once() {
    let mut rig = Rig::playing("pack: P\n\ntitle: A\nOX\n\ntitle: B\nO...X");
    fs::write(rig.press("] Right").file(), "pack: P\n\ntitle: B\nO....X\n\ntitle: A\nOX").unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter Right");
    unfinished(rig).shows("P 1/2: B").hides("P 2/2");
}

#[test]
fn untitled_levels_that_change_places_both_stay_unfinished() {
    let mut rig = Rig::playing("pack: P\n\nO...X\n\nO....X");
    fs::write(rig.press("Right").file(), "pack: P\n\nO....X\n\nO...X").unwrap();
    rig.reopen(rig.level(0));
    rig.press("Right");
    unfinished(rig).shows("P 1/2").shows("P 2/2");
}

#[test]
fn continue_names_what_it_opens_once_a_level_has_moved_or_gone() {
    for (rest, label) in [("XO\n\ntitle: B\nX...O", "P 3/3: B"), ("XO", "P")] {
        let mut rig = Rig::playing("pack: P\n\nOX\n\ntitle: B\nO...X");
        fs::write(rig.press("] Right").file(), format!("pack: P\n\nOX\n\n{rest}")).unwrap();
        let mut rig = rig.restarted(Start::Title);
        let screen = rig.screen();
        assert!(
            screen.lines().any(|line| line.trim_end().ends_with(&format!("  {label}"))),
            "{screen}"
        );
        assert_eq!(rig.press("Enter").play().is_some(), label != "P");
    }
}

#[test]
fn the_copy_of_a_level_whose_file_is_gone_keeps_its_author() {
    let mut rig = Rig::playing("author: Zoe\n\ntitle: Solo\nO...X");
    fs::remove_file(rig.press("Right").file()).unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter").shows("by Zoe").press("Ctrl+S");
    assert!(rig.text_of("levels/solo.txt").contains("; author: Zoe\ntitle: Solo"));
}

#[test]
fn a_save_of_an_older_release_is_told_once_where_its_levels_went() {
    for version in 1..=3 {
        let mut rig = with_bookmark_on(level(SWITCHBACK).draft(), version);
        assert_eq!(rig.screen().contains("is rebuilt"), version < 3);
        rig.press("Enter Right");
        rig.restarted(Start::Title).hides("is rebuilt");
    }
}

#[test]
fn a_copy_that_is_played_on_leads_back_to_its_file_when_that_returns() {
    let mut rig = Rig::playing("pack: P\n\nO...X\n\nXO");
    let (file, away) = (rig.press("Right").file(), rig.home.path().join("away"));
    fs::rename(&file, &away).unwrap();
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter").shows("this is a copy").press("Right");
    fs::rename(&away, &file).unwrap();
    rig.restarted(Start::Title).press("Enter").shows("P 1/2").shows("Moves 2");
}

#[test]
fn unfinished_levels_with_long_or_like_names_can_be_told_apart() {
    unfinished(Rig::playing("OX")).hides("Enter open");
    let text = format!("pack: {}\n\ntitle: Cellar\nO...X\n\nXO", "Long ".repeat(30));
    unfinished(pasted_and_left(&text, "Enter Right")).shows("1/2: Cellar").shows("in no file");
    let marbles = Source::bundled("marbles").unwrap().load(Some("7".parse().unwrap())).unwrap();
    let mut rig = Rig::start(Rig::home(""), Start::Levels(marbles, Some(9)));
    rig.press("Left Up Right");
    unfinished(rig).shows("limit 7");
}

#[test]
fn the_calendar_and_the_map_tell_of_a_level_that_is_begun() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("Daily").press("Enter Space Enter Esc").shows("…").shows("begun");
    rig.press("Left").shows("not solved");
    // As in an older save, only the level's own file tells of the attempt.
    let mut rig = rig.restarted(Start::Title);
    for folder in ["progress", "progress.backup"] {
        let index = rig.home.path().join(folder).join("index.json");
        fs::write(index, r#"{"version": 2, "revision": 9, "bookmark": null}"#).unwrap();
    }
    rig.click("today's").hides("begun").press("Enter Esc").shows("begun");
    let mut rig = rig.restarted(Start::Title);
    rig.click("Map").hides("begun").press("Enter Right Esc").shows("begun, par");
    rig.shows("Chapter 1…·");
}

#[test]
fn a_pack_that_is_kept_is_listed_once_and_in_its_file() {
    let mut rig = pasted_and_left("pack: P\n\nO....X\n\nXO\n", "Enter Right Ctrl+S Right");
    rig.click("More").click("Unfinished").shows("in levels").hides("in no file");
    assert_eq!(unfinished(rig).screen().matches("P 1/2").count(), 1);
    let rig = pasted_and_left("pack: P\n\nO..X\n\nOX\n", "Enter Right ] Right Ctrl+S");
    unfinished(rig).shows("P 1/2  1 move, in levels");
}

#[test]
fn a_pasted_pack_is_listed_with_a_level_that_was_begun_before_one_that_was_not() {
    let rig = pasted_and_left("pack: P\n\nO..X\n\nOX\n\nXO\n", "Enter Right ] Right");
    unfinished(rig).click("P 1/3").shows("Moves 1");
}

#[test]
fn a_levels_code_does_not_take_the_place_of_its_entry_in_a_file() {
    let mut rig = Rig::playing("O...X");
    rig.press("Right Esc").app.handle(Event::Paste(share::encode(level("O...X").draft())));
    rig.press("Right").shows("Shared level").shows("Moves 2");
    unfinished(rig).shows("test.txt");
}

#[test]
fn an_unfinished_level_is_forgotten_only_when_that_is_confirmed_and_keeps_its_moves() {
    let mut rig = pasted_and_left("O.....X", "Right r Right Right Right Shift+Up u u");
    rig.app.handle(Event::Paste("O....X".into()));
    rig.press("Right");
    let mut rig = unfinished(rig);
    rig.shows("1 move,").shows("2 moves,").press("Down u Enter").shows("2 moves,");
    rig.press("u Down Enter").shows("1 move,").hides("2 moves,");
    let mut rig = unfinished(rig);
    rig.hides("2 moves,").app.handle(Event::Paste("O.....X".into()));
    rig.shows("Moves 2");
}

#[test]
fn continue_names_the_level_however_long_the_name_of_its_pack() {
    let mut rig = Rig::playing(&format!("pack: {}\n\ntitle: Attic\nO..X", "Long ".repeat(20)));
    rig.press("Right");
    rig.restarted(Start::Title).eventually("the title", |rig| rig.screen().contains("Attic"));
}
