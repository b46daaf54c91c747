//! Drives the real binary through a pseudo-terminal, with the bytes that xterm sends.
#![cfg(unix)]

mod input;
mod pictures;
mod pty;
mod signals;

use std::{fs, path::Path, process::Command, thread, time::Duration};

use pty::{BINARY, Pty};
use tempfile::TempDir;

/// The file that holds the progress of `one.txt`.
const RECORD: &str = "progress/1308b8c881a374178c137a7debfe77c2.json";

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const SHIFT_UP: &str = "\x1b[1;2A";
const SHIFT_DOWN: &str = "\x1b[1;2B";
const SHIFT_RIGHT: &str = "\x1b[1;2C";
const SHIFT_LEFT: &str = "\x1b[1;2D";

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("one.txt"), "title: Switchback\nO.......\n#######.\nX.......\n")
        .unwrap();
    fs::write(home.path().join("jam.in"), "2\n1 5\nO...X\n3 3\nX..\n##.\nO..\n").unwrap();
    home
}

fn game(args: &[&str], home: &TempDir) -> Pty {
    Pty::spawn(BINARY, args, home.path(), (80, 24))
}

/// `$GAME` is the binary.
fn shell(script: &str, home: &TempDir) -> Pty {
    Pty::spawn("sh", &["-c", script], home.path(), (80, 24))
}

fn signal(name: &str, pid: impl ToString) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", pid.to_string())])
            .status()
            .unwrap()
            .success()
    );
}

fn eventually(what: &str, done: impl Fn() -> bool) {
    assert!(
        (0..6000).any(|_| done() || {
            thread::sleep(Duration::from_millis(10));
            false
        }),
        "never: {what}"
    );
}

fn holds(path: &Path, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|found| found.contains(text))
}

fn is_raw(pty: &Pty) -> bool {
    let flags = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
    !flags.contains("ICANON")
}

#[track_caller]
fn assert_restored(pty: &mut Pty) {
    pty.until("a restored screen", |pty| {
        !pty.parser.screen().alternate_screen() && !pty.parser.screen().hide_cursor()
    });
    let screen = pty.parser.screen();
    assert!(
        !screen.bracketed_paste() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    );
    eventually("cooked mode", || !is_raw(pty));
}

#[test]
fn shift_arrows_win_a_level_and_quitting_restores_the_terminal() {
    let home = home();
    let mut pty = game(&["one.txt"], &home);
    pty.shows("Moves 0").shows("Par 3");
    assert!(is_raw(&pty));
    pty.send(
        &[SHIFT_RIGHT, SHIFT_UP, UP, SHIFT_DOWN, SHIFT_UP, UP, SHIFT_LEFT, SHIFT_DOWN, DOWN]
            .concat(),
    );
    pty.shows("Solved in 3 moves").send("q");
    assert_restored(&mut pty);
    assert!(pty.child.wait().unwrap().success());
    game(&["one.txt"], &home).shows("best 3 ★★★");
}

#[test]
fn a_contest_file_on_standard_input_is_won_by_following_the_hint() {
    let home = home();
    shell("cat jam.in | $GAME - --level 2", &home)
        .shows("Case 2")
        .send(" ")
        .shows("to go, on par")
        .send(&"\r".repeat(9))
        .shows("Solved");
}

#[test]
fn a_piped_pack_is_kept_with_its_comments_now_or_after_a_new_start() {
    let text = "; thanks to Ann\ntitle: Hall\nO..X\n";
    for starts_again in [false, true] {
        let home = home();
        fs::write(home.path().join("hall.txt"), text).unwrap();
        let mut pty = shell("cat hall.txt | $GAME - --limit 5", &home);
        pty.shows("Hall");
        if starts_again {
            assert!(pty.send(RIGHT).shows("Moves 1").send("q").child.wait().unwrap().success());
            pty = game(&[], &home);
            pty.shows("Continue").send("\r").shows("Moves 1");
        }
        pty.send("\x13").shows("Kept as hall.txt");
        assert_eq!(fs::read_to_string(home.path().join("levels/hall.txt")).unwrap(), text);
    }
}

#[test]
fn a_piped_pack_is_kept_with_the_limit_that_was_given_and_with_its_own_as_a_comment() {
    for is_kept_later in [false, true] {
        let (home, text) = (home(), "; mine\ntitle: Tray\nlimit: 3\nR..B\n##O#\n");
        fs::write(home.path().join("tray.txt"), text).unwrap();
        let mut pty = shell("cat tray.txt | $GAME - --limit 7", &home);
        pty.shows("Tilts left 7").send(RIGHT).shows("Tilts left 6");
        if is_kept_later {
            assert!(pty.send("q").child.wait().unwrap().success());
            pty = game(&[], &home);
            pty.shows("Continue").send("\r").shows("Tilts left 6");
        }
        pty.send("\x13").shows("Kept as tray.txt");
        assert!(pty.send("q").child.wait().unwrap().success());
        let kept = fs::read_to_string(home.path().join("levels/tray.txt")).unwrap();
        assert_eq!(kept, "; mine\n; limit: 3\ntitle: Tray\nlimit: 7\nR..B\n##O#\n");
        let mut pty = game(&[], &home);
        pty.shows("Continue").send("\r").shows("Tilts left 6");
        fs::write(home.path().join("levels/tray.txt"), text).unwrap();
        pty.shows("Tilts left 3");
    }
}

#[test]
fn a_closed_terminal_ends_the_process_and_leaves_the_editors_draft() {
    let home = home();
    // The shell ignores the hang-up and does not pass it on, so the game must notice by itself.
    let mut pty = shell("trap '' HUP; $GAME edit one.txt; echo $? > status", &home);
    pty.shows("Par 3").send(&[RIGHT, "5 "].concat()).shows("unsaved");
    drop(pty);
    eventually("the game's end", || holds(&home.path().join("status"), "129"));
    game(&[], &home)
        .shows("unsaved work")
        .send("\r")
        .shows("Editing one.txt")
        .send("\x13")
        .shows("Saved");
    assert!(holds(&home.path().join("one.txt"), "O~......"));
}

#[test]
fn after_kill_9_the_game_starts_with_what_was_written() {
    let home = home();
    let save = home.path().join(RECORD);
    let mut pty = game(&["one.txt"], &home);
    pty.shows("Par 3").send(&RIGHT.repeat(3));
    eventually("a save with no quit", || holds(&save, "\"RRR\""));
    for round in 0..8 {
        // Keys keep the saver busy, and the kills fall around the moment of a write.
        for _ in 0..98 + round {
            pty.send(&[LEFT, "u"].concat());
            thread::sleep(Duration::from_millis(2));
        }
        signal("KILL", pty.child.process_id().unwrap());
        pty.child.wait().unwrap();
        pty = game(&[], &home);
        pty.shows("Continue").send("\r").shows("Resumed");
    }
    assert!(!home.path().join("progress.damaged").exists());
}

#[test]
fn after_kill_9_the_editors_work_is_offered_back() {
    let home = home();
    let mut pty = game(&["edit", "one.txt"], &home);
    pty.shows("Par 3").send(&[RIGHT, "5 "].concat()).shows("unsaved");
    let draft = home.path().join(format!("drafts/draft-{}.txt", pty.child.process_id().unwrap()));
    eventually("a draft with no quit", || holds(&draft, "O~......"));
    signal("KILL", pty.child.process_id().unwrap());
    pty.child.wait().unwrap();
    game(&[], &home).shows("unsaved work").send("\r").shows("Editing one.txt");
}

#[test]
fn two_windows_keep_both_results() {
    let home = home();
    let mut windows =
        [game(&["jam.in", "--level", "1"], &home), game(&["jam.in", "--level", "2"], &home)];
    windows.iter_mut().for_each(|pty| _ = pty.shows("Moves 0"));
    windows.iter_mut().zip(["ddddq", "ddwwaaq"]).for_each(|(pty, keys)| _ = pty.send(keys));
    windows.iter_mut().for_each(|pty| assert!(pty.child.wait().unwrap().success()));
    game(&["jam.in"], &home).shows("2/2 solved");
}

#[test]
fn with_no_room_on_disk_the_game_says_so_and_plays_on() {
    let home = home();
    let mut before = game(&["one.txt"], &home);
    before.shows("Par 3").send("dq").child.wait().unwrap();
    let save = fs::read(home.path().join(RECORD)).unwrap();
    let mut pty = shell("ulimit -f 0; exec $GAME one.txt", &home);
    pty.shows("Par 3").send(RIGHT).shows("cannot save").send(RIGHT).shows("Moves 3").send("q");
    pty.shows("Quit anyway").send("\x03").shows("not kept");
    assert!(pty.child.wait().unwrap().success());
    assert_eq!(fs::read(home.path().join(RECORD)).unwrap(), save);
}

#[test]
fn no_color_sends_no_colour_and_a_resize_redraws() {
    let home = home();
    let mut pty = shell("NO_COLOR=1 exec $GAME one.txt", &home);
    pty.shows("? help");
    let raw = String::from_utf8_lossy(&pty.raw).into_owned();
    assert!(!raw.contains("38;") && !raw.contains("48;") && raw.contains("\x1b[7m"));
    for ((cols, rows), text) in [((30, 8), "too small"), ((100, 30), "Par 3")] {
        pty.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        pty.master.resize(portable_pty::PtySize { rows, cols, ..Default::default() }).unwrap();
        pty.shows(text);
    }
}

#[test]
fn a_multiplexer_gets_only_what_it_passes_on() {
    for (variables, has_mouse, has_unicode) in [
        ("LC_ALL=C", true, true),
        ("LC_ALL=C TMUX=1", true, false),
        ("LC_ALL=C.UTF-8 TERM=screen-256color", true, true),
        ("LC_ALL=en_GB.utf8 TERM=screen.xterm-256color", false, true),
        ("LC_ALL=C STY=1", false, false),
    ] {
        let home = home();
        let mut pty = shell(&format!("{variables} exec $GAME one.txt"), &home);
        pty.shows("? help");
        let asks_for_mouse = String::from_utf8_lossy(&pty.raw).contains("\x1b[?1000h");
        assert_eq!((asks_for_mouse, !pty.raw.is_ascii()), (has_mouse, has_unicode), "{variables}");
    }
}

#[test]
fn a_level_is_drawn_saved_shared_and_won_from_its_code() {
    let home = home();
    let mut editor = game(&["edit", "new.txt"], &home);
    editor.shows("has no start").send("3 ").shows("has no cake");
    editor
        .send(&[&RIGHT.repeat(5), "5 ", &SHIFT_DOWN.repeat(6), &RIGHT.repeat(5), "4 "].concat())
        .shows("Par 2");
    editor.send("tOver the gap\r\x13").shows("Saved").send("q");
    assert!(editor.child.wait().unwrap().success());
    let code =
        Command::new(BINARY).current_dir(&home).args(["share", "new.txt"]).output().unwrap().stdout;
    let mut pty = game(&[String::from_utf8(code).unwrap().trim()], &home);
    pty.shows("Over the gap")
        .send(&[SHIFT_RIGHT, SHIFT_UP, UP, SHIFT_DOWN, SHIFT_UP, UP].concat())
        .shows("Solved in 2 moves")
        .send("c");
    pty.until("the clipboard", |pty| String::from_utf8_lossy(&pty.raw).contains("\x1b]52;c;"));
}

#[test]
fn a_dumb_terminal_is_refused() {
    shell("TERM=dumb $GAME one.txt; echo status $?", &home()).shows("is `dumb`").shows("status 2");
}

#[test]
fn a_code_that_arrives_as_plain_keys_opens_and_does_not_quit() {
    let home = home();
    let share = |level: usize| {
        let mut command = Command::new(BINARY);
        let output = command.args(["share", "portal", "--level", &level.to_string()]).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let code = (1..=24).map(share).find(|code| code.contains('q')).unwrap();
    game(&[], &home).shows("Settings").send(code.trim()).shows("Moves 0");
}

#[test]
fn backspace_sent_as_ctrl_h_undoes() {
    game(&["one.txt"], &home())
        .shows("Par 3")
        .send("dd")
        .shows("Moves 2")
        .send("\x08")
        .shows("Moves 1");
}

#[test]
fn without_colorterm_a_known_terminal_still_gets_its_colours() {
    for (name, code) in [("xterm-kitty", "38;2;"), ("xterm", "38;5;")] {
        let home = home();
        let mut pty = shell(&format!("COLORTERM= TERM={name} exec $GAME one.txt"), &home);
        assert!(pty.shows("? help").count(0, code.as_bytes()) > 0, "{name}");
    }
}
