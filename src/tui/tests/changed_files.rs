//! Files that change while the editor has them open.

use std::fs;

use super::{Rig, Start};

#[test]
fn a_file_that_changed_on_disk_is_saved_elsewhere_overwritten_or_reloaded() {
    for (choice, then, file) in [
        ("Save a copy", "Enter", "X.O\n"),
        ("Overwrite", "", "O~X\n"),
        ("Reload", "6 Space Ctrl+S", "X=O\n"),
    ] {
        let mut rig = Rig::playing("O.X").editing("test.txt");
        rig.press("Right 5 Space").tick();
        fs::write(rig.file(), "X.O\n").unwrap();
        rig.press("Ctrl+S").shows("The file has changed").click(choice).press(then);
        assert_eq!(rig.shows("Saved").text_of("test.txt"), file);
        assert_eq!(rig.home.path().join("levels/test-copy.txt").exists(), choice == "Save a copy");
        rig.restarted(Start::Title).hides("Unsaved");
    }
}

#[test]
fn a_change_by_another_program_is_told_at_once_and_a_save_of_ones_own_is_not() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    rig.press("Right 5 Space Ctrl+S").tick().shows("Saved").hides("Another program");
    fs::write(rig.file(), "title: Theirs\nX.O\n").unwrap();
    assert!(rig.app.tick(), "it is drawn with no key pressed");
    rig.shows("Another program has changed").press("Left").tick().hides("Another");
    rig.press("Ctrl+S").shows("> Save a copy").click("Reload").shows("Theirs");
    rig.tick().shows("Reloaded");
}

#[test]
fn undo_takes_back_a_reload_with_the_comments_and_all_that_came_before() {
    for theirs in ["XO\n", "; theirs\nXO\n"] {
        let rig = Rig::playing("; ours\nOX\n\nO.X\n");
        let mut rig = rig.editing("test.txt");
        fs::write(rig.press("] Right 5 Space").file(), theirs).unwrap();
        rig.press("Ctrl+S").click("Reload").shows("Undo brings back").hides("unsaved");
        rig.press("u").shows("unsaved").shows("2/2");
        rig.shows("from before the reload").press("Ctrl+S").shows("The file has changed");
        assert_eq!(rig.text_of("test.txt"), theirs);
        assert_eq!(rig.click("Overwrite").text_of("test.txt"), "; ours\nOX\n\nO~X\n");
        assert_eq!(rig.press("u Ctrl+S").text_of("test.txt"), "; ours\nOX\n\nO.X\n");
    }
}

#[test]
fn the_draft_of_an_undone_reload_still_knows_that_the_file_has_changed() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.press("Right 5 Space").file(), "XO\n").unwrap();
    rig.press("Ctrl+S").click("Reload").press("u Ctrl+R 6 Space Ctrl+S").shows("Saved");
    rig.press("u u");
    rig.editing("test.txt").shows("The file has changed");
}

#[test]
fn after_saving_a_copy_an_undone_reload_is_saved_to_that_copy() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "XO\n").unwrap();
    rig.press("Ctrl+S Enter F2 Enter").shows("test-copy.txt").press("u Ctrl+S").shows("Saved");
    assert_eq!([rig.text_of("test.txt"), rig.text_of("levels/test-copy.txt")], ["XO\n", "O.X\n"]);
}

fn write_or_delete(rig: &Rig, text: Option<&str>) {
    match text {
        Some(text) => fs::write(rig.file(), text).unwrap(),
        None => fs::remove_file(rig.file()).unwrap(),
    }
}

#[test]
fn the_work_is_unsaved_while_its_file_is_gone_or_has_no_level() {
    for left in [None, Some(""), Some("pack: Mine\n"), Some("title: One\n"), Some("Mine\n")] {
        let mut rig = Rig::playing("O.X\n").editing("test.txt");
        write_or_delete(&rig, left);
        rig.tick().shows("your work is unsaved").press("Ctrl+C").shows("Unsaved changes");
        rig.app.keep_everything();
        assert_eq!(rig.drafts(), ["O.X\n"]);
        fs::write(rig.press("Esc").file(), "O.X\n").unwrap();
        rig.tick().hides("unsaved").app.keep_everything();
        assert!(rig.drafts().is_empty());
    }
}

#[test]
fn leaving_asks_first_if_another_program_has_changed_what_was_saved_here() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "XO\n").unwrap();
    rig.tick().shows("changed the file").hides("unsaved").press("Ctrl+S Enter 5 Space Ctrl+S");
    fs::write(rig.shows("Saved").file(), "O..X\n").unwrap();
    rig.tick().shows("changed what you saved").press("Ctrl+C").shows("Unsaved changes");
    rig.app.keep_everything();
    assert_eq!(rig.drafts(), ["~O\n"]);
}

#[test]
fn a_save_that_another_overtakes_in_the_same_instant_is_unsaved_again() {
    let mut rig = Rig::playing("O..X\n").editing("test.txt");
    rig.press("Right 5 Space Ctrl+S").shows("Saved");
    let ours = fs::metadata(rig.file()).unwrap();
    let theirs = fs::read_to_string(rig.file()).unwrap().replace('.', "=");
    fs::write(rig.file(), theirs).unwrap();
    let file = fs::File::options().write(true).open(rig.file()).unwrap();
    file.set_modified(ours.modified().unwrap()).unwrap();
    rig.tick().shows("changed what you saved").press("Ctrl+C").shows("Unsaved changes");
}

#[test]
fn quitting_asks_first_if_the_file_has_gone_under_a_dialog_a_test_play_or_the_help() {
    for key in ["Tab", "p", "?"] {
        let mut rig = Rig::playing("O.X\n").editing("test.txt");
        fs::remove_file(rig.press(key).file()).unwrap();
        rig.press("Ctrl+C").shows("the only copy");
    }
}

#[test]
fn a_file_that_goes_during_a_test_play_gets_a_draft_at_once_and_is_told_of_afterwards() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::remove_file(rig.press("p").file()).unwrap();
    rig.eventually("a draft", |rig| rig.drafts() == ["O.X\n"]);
    rig.press("Right Right F2").tick().shows("Your win in 2 moves").shows("The file is gone");
}

#[test]
fn saved_work_that_is_lost_while_a_dialog_is_open_gets_a_draft_at_once() {
    for key in ["Tab", "n", "m", "/", "F2"] {
        for left in [None, Some("O.X\n")] {
            let mut rig = Rig::playing("O.X\n").editing("test.txt");
            write_or_delete(rig.press("Right 5 Space Ctrl+S").press(key), left);
            rig.eventually("a draft", |rig| rig.drafts() == ["O~X\n"]).shows(", unsaved");
        }
    }
}

#[test]
fn saving_right_after_another_program_does_not_suggest_to_reload_over_saved_work() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.press("Right 5 Space Ctrl+S").file(), "O.X\n").unwrap();
    rig.press("Ctrl+S").shows("> Save a copy").shows("loses yours");
}

#[test]
fn the_header_tells_of_a_changed_file_until_it_is_reloaded() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "XO\n").unwrap();
    rig.tick().press("Right").shows("file changed").press("Ctrl+S Enter").hides("file changed");
}

#[test]
fn a_file_that_never_had_a_level_has_lost_none_when_it_is_touched_or_saving_is_tried() {
    let rig = Rig::playing("O.X\n");
    fs::write(rig.file(), "Dear diary\n").unwrap();
    let mut rig = rig.editing("test.txt");
    rig.shows("has errors").press("Enter Ctrl+S Esc").tick().hides("unsaved").hides("changed");
}

#[test]
fn overwriting_asks_again_if_the_file_has_changed_since_the_question() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "XO\n").unwrap();
    fs::write(rig.press("Right 5 Space Ctrl+S").file(), "X..O\n").unwrap();
    assert_eq!(rig.click("Overwrite").shows("changed again").text_of("test.txt"), "X..O\n");
    assert_eq!(rig.click("Overwrite").shows("Saved").text_of("test.txt"), "O~X\n");
}

#[test]
fn overwriting_asks_no_more_if_the_file_has_been_put_back_emptied_or_deleted() {
    for left in [Some("O.X\n"), Some(""), None] {
        let mut rig = Rig::playing("O.X\n").editing("test.txt");
        fs::write(rig.file(), "XO\n").unwrap();
        write_or_delete(rig.press("Right 5 Space Ctrl+S"), left);
        assert_eq!(rig.click("Overwrite").shows("Saved").text_of("test.txt"), "O~X\n");
    }
}

#[test]
fn a_file_that_has_lost_its_levels_is_not_reloaded_over_the_only_copy() {
    for left in [None, Some(""), Some("pack: Mine\n")] {
        let mut rig = Rig::playing("O.X\n").editing("test.txt");
        fs::write(rig.file(), "XO\n").unwrap();
        rig.press("Ctrl+S").shows("shows their version");
        write_or_delete(&rig, left);
        rig.press("Enter").shows("has no level now").press("Esc").shows("the only copy");
        rig.app.keep_everything();
        assert_eq!(rig.drafts(), ["O.X\n"]);
    }
}

#[test]
fn saving_asks_before_it_writes_over_a_heading_but_not_over_a_blank_file() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "\n").unwrap();
    assert_eq!(rig.press("Ctrl+S").shows("Saved").text_of("test.txt"), "O.X\n");
    fs::write(rig.file(), "pack: Mine\n").unwrap();
    rig.press("Ctrl+S").shows("The file has changed");
}

#[test]
fn discarding_asks_again_if_the_file_has_gone_since_the_question() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::remove_file(rig.press("Right 5 Space Esc").hides("only copy").file()).unwrap();
    rig.click("Discard").shows("the only copy").click("Discard").hides("Unsaved changes");
    rig.app.keep_everything();
    assert!(rig.drafts().is_empty());
}

#[test]
fn an_emptied_sokoban_collection_leaves_unsaved_work_too() {
    let mut rig = Rig::playing("#####\n#@$.#\n#####\n").editing("test.txt");
    fs::write(rig.shows("sokoban").file(), "").unwrap();
    rig.tick().shows("your work is unsaved").press("Ctrl+C").shows("Unsaved changes");
}

#[test]
fn saving_brings_back_a_file_that_is_gone() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::remove_file(rig.file()).unwrap();
    assert_eq!(rig.tick().press("Ctrl+S").hides("unsaved").text_of("test.txt"), "O.X\n");
}

#[test]
fn a_change_that_is_taken_back_is_no_longer_told() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    fs::write(rig.file(), "XO").unwrap();
    fs::write(rig.tick().shows("Another program").file(), "O.X").unwrap();
    rig.tick().hides("Another program");
}

#[test]
fn a_file_with_errors_is_not_reloaded_and_the_work_stays() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    rig.press("Right 5 Space").tick();
    fs::write(rig.file(), "OQX\n").unwrap();
    rig.press("Ctrl+S").click("Reload").shows("has errors now").shows("OQX").hides("Reloaded");
    rig.press("Enter").shows("unsaved").app.keep_everything();
    assert_eq!(rig.drafts(), ["O~X\n"]);
    assert_eq!(rig.press("Ctrl+S").click("Overwrite").text_of("test.txt"), "O~X\n");
}

#[test]
fn a_draft_that_is_older_than_its_file_asks_at_once() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    rig.press("Right 5 Space");
    fs::write(rig.file(), "title: Newer\nX.O\n").unwrap();
    rig.editing("test.txt").shows("The file has changed").click("Reload").shows("Newer");
}

#[test]
fn reloading_a_changed_file_is_said_to_lose_changes_only_if_there_are_any() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    fs::write(rig.file(), "O..X\n").unwrap();
    rig.press("Ctrl+S").shows("shows their version");
    rig.press("Esc Right Space Ctrl+S").shows("loses yours");
}

#[test]
fn a_file_that_gains_errors_leaves_unsaved_work_and_reloading_is_not_suggested() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "<<<<<<< HEAD\nO..~X\n=======\nO.~.X\n>>>>>>> theirs\n").unwrap();
    rig.tick().shows("has errors now").press("Ctrl+S").shows("> Save a copy");
    rig.shows("only lists its errors").click("Reload").shows("a merge conflict");
    rig.press("Enter Ctrl+C").shows("the only copy");
}

#[test]
fn a_file_that_is_never_written_over_can_be_reloaded_when_it_changes() {
    for (before, after) in [
        ("#####\n#@$.#\n#####\n", "Theirs\n#####\n#.$@#\n#####\n"),
        ("O.X\n\nOQX\n", "title: Theirs\nXO\n"),
    ] {
        let mut rig = Rig::playing("O.X\n");
        fs::write(rig.file(), before).unwrap();
        rig = rig.editing("test.txt");
        fs::write(rig.file(), after).unwrap();
        if rig.screen().contains("has errors") {
            rig.press("Enter");
        }
        rig.tick().shows("offers to reload").press("Ctrl+S").hides("Overwrite");
        rig.press("Enter").shows("Theirs").hides("file changed");
    }
}

#[test]
fn the_header_follows_the_undo_and_redo_of_a_reload() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    fs::write(rig.file(), "XO\n").unwrap();
    rig.press("Ctrl+S Enter u").shows("file changed, unsaved");
    rig.press("Ctrl+R").hides("file changed").hides("unsaved");
}

#[test]
fn work_is_saved_once_another_program_has_made_the_same_change() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    fs::write(rig.press("Right 5 Space").file(), "O~X\n").unwrap();
    rig.tick().hides("unsaved").hides("changed").press("u").shows("unsaved");
}

#[test]
fn a_reload_stays_on_a_level_that_has_moved() {
    for (ours, theirs) in
        [("title: B\nO..X", "title: B\nO.~X"), ("O..X", "O..X"), ("O~..X", "O~.~X")]
    {
        let mut rig = Rig::playing(&format!("O.X\n\n{ours}\n")).editing("test.txt");
        fs::write(rig.press("]").file(), format!("OX\n\nO.X\n\n{theirs}\n")).unwrap();
        rig.press("Ctrl+S Enter").shows("3/3").press("u").shows("2/2");
    }
}

#[test]
fn a_reload_stays_on_a_level_that_is_edited_as_one_before_it_is_deleted() {
    let mut rig = Rig::playing("OX\n\nO~..X\n\nX.O\n").editing("test.txt");
    fs::write(rig.press("]").file(), "O~.~X\n\nX.O\n").unwrap();
    rig.press("Ctrl+S Enter").shows("1/2");
}

#[test]
fn a_file_that_is_no_text_opens_as_a_new_level_and_is_never_written() {
    let rig = Rig::playing("O.X");
    fs::write(rig.file(), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0").unwrap();
    let mut rig = rig.editing("test.txt");
    rig.shows("No level could be read").press("Enter Space Ctrl+S").shows("could not be read");
}

#[test]
fn a_file_that_grows_past_the_limit_is_not_read() {
    let mut rig = Rig::playing("O.X").editing("test.txt");
    let file = fs::File::options().write(true).open(rig.file()).unwrap();
    file.set_len(crate::format::MAX_BYTES as u64 + 1).unwrap();
    rig.press("Right Space Ctrl+S").shows("256 MiB");
}
