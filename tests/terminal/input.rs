//! Input that comes late, in pieces or without its end, and the modes that it needs.

use super::{pty::KITTY, *};

#[test]
fn ctrl_c_quits_after_a_paste_with_no_end() {
    let home = home();
    let mut pty = game(&["one.txt"], &home);
    assert_restored(pty.shows("Par 3").send("\x1b[200~abc").send("\x03"));
    assert!(pty.child.wait().unwrap().success());
}

#[test]
fn a_reply_after_a_quick_quit_does_not_reach_the_shell() {
    let home = home();
    let mut pty =
        shell("$GAME one.txt; echo ended; read line; echo \"got <$line>\"", &home).answering("");
    pty.until("the queries", |pty| pty.count(0, b"\x1b[c") > 0);
    pty.send("q").until("the end", |pty| pty.count(0, b"\x1b[?1049l") > 0);
    thread::sleep(Duration::from_millis(100));
    pty.send(KITTY).shows("ended").send("typed\n").shows("got <typed>");
}

#[test]
fn the_pad_is_asked_for_moves_and_is_given_back() {
    let home = home();
    let mut pty = game(&["one.txt"], &home);
    assert!(pty.shows("Par 3").parser.screen().application_keypad());
    assert_restored(pty.send("\x1bOv\x1bOv\x1bOt").shows("Moves 3").send("q"));
    assert!(!pty.parser.screen().application_keypad());
}

#[test]
fn the_cursor_follows_the_player_hidden_or_shown() {
    for (settings, is_hidden) in [("", true), ("narration = true", false)] {
        let home = home();
        fs::write(home.path().join("settings.toml"), format!("animation = false\n{settings}"))
            .unwrap();
        let mut pty = game(&["one.txt"], &home);
        let mut after = |keys: &str, text: &str| {
            pty.shows("Par 3").send(keys).shows(text);
            pty.until("a whole frame", |pty| pty.raw.ends_with(b"\x1b[?2026l"));
            assert_eq!(pty.parser.screen().hide_cursor(), is_hidden);
            pty.parser.screen().cursor_position()
        };
        let (first, second) = (after(RIGHT, "Moves 1"), after(RIGHT, "Moves 2"));
        assert!(first.0 == second.0 && first.1 < second.1, "{first:?} {second:?}");
    }
}
