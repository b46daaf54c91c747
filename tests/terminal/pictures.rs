//! When pictures are sent, when they are taken away, and what a slow link gets.

use super::{
    pty::{KITTY, PLAIN, SIXEL},
    *,
};

const KITTY_IMAGE: &[u8] = b"a=T";
const SIXEL_IMAGE: &[u8] = b"\x1bP";
const INLINE_IMAGE: &[u8] = b"1337;File";
const FRAME_END: &[u8] = b"\x1b[?2026l";

const F7: &str = "\x1b[18~";

const XTERM_JS: &str = "\x1b[6;16;8t\x1b[?2;0;843;480S\x1b[?62;4;9;22c";
const TMUX: &str = "\x1bP>|tmux 3.6a\x1b\\\x1b[6;20;10t\x1b[?2;3;0S\x1b[?1;2;4c";
const CLAIMS_SIXEL: &str = "\x1b[?61;4c";

#[track_caller]
fn until_sent(pty: &mut Pty, start: usize, bytes: &[u8]) {
    pty.until(&String::from_utf8_lossy(bytes), |pty| pty.count(start, bytes) > 0);
}

#[test]
fn each_terminal_gets_its_own_protocol() {
    for (answer, sent, unsent) in [
        (KITTY, KITTY_IMAGE, SIXEL_IMAGE),
        (SIXEL, SIXEL_IMAGE, KITTY_IMAGE),
        (XTERM_JS, INLINE_IMAGE, SIXEL_IMAGE),
    ] {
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
        (CLAIMS_SIXEL, "", ""),
        (TMUX, "", "pictures = 'always'"),
        (KITTY, "TMUX=1", ""),
        (SIXEL, "ZELLIJ=0", ""),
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
        let images = pty.count(0, KITTY_IMAGE) + pty.count(0, SIXEL_IMAGE);
        assert_eq!(images, 0, "{answer:?}{variable}{settings}");
    }
}

#[test]
fn one_key_switches_and_the_choice_is_kept() {
    let home = home();
    let settings = home.path().join("settings.toml");
    let mut pty = game(&["one.txt"], &home).answering(KITTY);
    until_sent(&mut pty, 0, KITTY_IMAGE);
    assert_restored(pty.send(F7).shows("in characters").send("q"));
    assert!(holds(&settings, "pictures = false"));
    let mut pty = game(&["one.txt"], &home).answering(KITTY);
    assert_eq!(pty.shows("Par 3").send(RIGHT).shows("Moves 1").count(0, KITTY_IMAGE), 0);
    until_sent(pty.send(F7), 0, KITTY_IMAGE);
    assert!(holds(&settings, "pictures = true"));
    let mut pty = game(&["one.txt"], &home).answering(CLAIMS_SIXEL);
    until_sent(pty.shows("Par 3").send(F7), 0, SIXEL_IMAGE);
    assert!(holds(&settings, "pictures = \"always\""));
    game(&["one.txt"], &home).answering(TMUX).shows("Par 3").send(F7).shows("offers no pictures");
}

#[test]
fn sixel_images_keep_to_the_limit_that_is_told_after_a_resize() {
    let home = home();
    let mut pty = game(&["one.txt"], &home).answering(SIXEL);
    until_sent(&mut pty, 0, SIXEL_IMAGE);
    pty.answer = "\x1b[6;16;8t\x1b[?2;0;100;100S\x1b[?62;4;22c";
    let size = portable_pty::PtySize { rows: 24, cols: 70, pixel_width: 700, pixel_height: 480 };
    pty.master.resize(size).unwrap();
    // It is a whole number of the cells that were told, and not of those that the window gives.
    until_sent(&mut pty, 0, b"\"1;1;96;96#");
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
