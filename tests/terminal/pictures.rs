//! When pictures are sent, when they are taken away, and what a slow link gets.

use super::{
    pty::{KITTY, PLAIN, SIXEL},
    *,
};

const KITTY_IMAGE: &[u8] = b"a=T";
const SIXEL_IMAGE: &[u8] = b"\x1bP";
const FRAME_END: &[u8] = b"\x1b[?2026l";

#[track_caller]
fn until_sent(pty: &mut Pty, start: usize, bytes: &[u8]) {
    pty.until(&String::from_utf8_lossy(bytes), |pty| pty.count(start, bytes) > 0);
}

#[test]
fn each_terminal_gets_its_own_protocol() {
    for (answer, sent, unsent) in
        [(KITTY, KITTY_IMAGE, SIXEL_IMAGE), (SIXEL, SIXEL_IMAGE, KITTY_IMAGE)]
    {
        let home = home();
        let mut pty = game(&["one.txt"], &home).answering(answer);
        until_sent(&mut pty, 0, sent);
        assert_eq!(pty.send(RIGHT).shows("Moves 1").count(0, unsent), 0);
    }
}

#[test]
fn characters_are_used_wherever_pictures_are_not_wanted() {
    let cases = [
        (PLAIN, "", ""),
        ("", "", ""),
        (KITTY, "TMUX=1", ""),
        (KITTY, "TERM=screen-256color", ""),
        (KITTY, "NO_COLOR=1", ""),
        (KITTY, "", "pictures = false"),
        (KITTY, "", "glyphs = 'ascii'"),
        (KITTY, "", "theme = 'monochrome'"),
    ];
    for (answer, variable, settings) in cases {
        let home = home();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let mut pty = shell(&format!("{variable} exec $GAME one.txt"), &home).answering(answer);
        pty.shows("Par 3").send(RIGHT).shows("Moves 1").send(RIGHT).shows("Moves 2");
        assert_eq!(pty.count(0, KITTY_IMAGE), 0, "{variable}{settings}");
    }
}

#[test]
fn keys_before_a_late_reply_are_kept_and_the_reply_is_no_key() {
    let home = home();
    let mut pty = game(&["one.txt"], &home).answering("");
    until_sent(&mut pty, 0, b"a=q");
    pty.send("dd").shows("Moves 2").answer = PLAIN;
    until_sent(pty.send(KITTY), 0, KITTY_IMAGE);
    let screen = pty.send("d").shows("Moves 3").parser.screen().contents();
    assert!(!screen.contains("means nothing") && pty.count(0, b"\x1b]52") == 0);
}

#[test]
fn images_go_at_a_resize_a_stop_and_the_end() {
    let home = home();
    let mut pty = Pty::spawn("sh", &["-i"], home.path(), (80, 24)).answering(KITTY);
    until_sent(pty.send("$GAME one.txt\n"), 0, KITTY_IMAGE);
    let (start, remove_all) = (pty.shows("? help").raw.len(), b"d=A");
    pty.master
        .resize(portable_pty::PtySize { rows: 24, cols: 70, pixel_width: 700, pixel_height: 480 })
        .unwrap();
    until_sent(&mut pty, start, remove_all);
    for key in ["\x1a", "q"] {
        pty.send(key);
        assert_restored(&mut pty);
        let last = |bytes: &[u8]| pty.raw.windows(3).rposition(|window| window == bytes);
        assert!(last(remove_all) > last(KITTY_IMAGE), "{key:?}");
        if key != "q" {
            let start = pty.shows("Stopped").raw.len();
            until_sent(pty.send("fg\n"), start, KITTY_IMAGE);
        }
    }
}

#[test]
fn a_terminal_that_is_behind_misses_frames_and_no_key() {
    let home = home();
    let mut pty = game(&["one.txt"], &home).answering(KITTY);
    until_sent(&mut pty, 0, KITTY_IMAGE);
    let start = pty.shows("? help").raw.len();
    // Nothing is read meanwhile, so nothing is answered.
    for key in "da".repeat(25).chars() {
        pty.send(&key.to_string());
        thread::sleep(Duration::from_millis(10));
    }
    let frames = pty.shows("Moves 50").count(start, FRAME_END);
    assert!(frames < 25, "{frames}");
}
