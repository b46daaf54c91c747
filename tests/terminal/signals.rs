//! Signals and job control.

use std::sync::atomic::Ordering::SeqCst;

use super::*;

/// A shell with job control, in which the game is on its first move. Also gives the game's process.
fn job(home: &TempDir) -> (Pty, String) {
    let mut pty = Pty::spawn("bash", &["--norc", "--noediting", "-i"], home.path(), (80, 24));
    pty.send("sh -c 'echo $$ > pid; exec $GAME one.txt'\n")
        .shows("Par 3")
        .send(RIGHT)
        .shows("Moves 1");
    (pty, fs::read_to_string(home.path().join("pid")).unwrap().trim().into())
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_attempt() {
    let home = home();
    for (moves, (name, status)) in (1..).zip([("TERM", 143), ("INT", 130), ("HUP", 129)]) {
        let mut pty = game(&["one.txt"], &home);
        pty.shows("Par 3").send(RIGHT).shows(&format!("Moves {moves}"));
        signal(name, pty.child.process_id().unwrap());
        assert_restored(&mut pty);
        assert_eq!(pty.child.wait().unwrap().exit_code(), status);
    }
}

#[test]
fn ctrl_z_suspends_and_fg_resumes() {
    let home = home();
    let mut pty = Pty::spawn("sh", &["-i"], home.path(), (80, 24));
    pty.send("$GAME one.txt\n")
        .shows("Par 3")
        .send(RIGHT)
        .shows("Moves 1")
        .send("\x1a")
        .shows("Stopped");
    assert!(!pty.parser.screen().alternate_screen());
    pty.send("fg\n").shows("Moves 1").send(RIGHT).shows("Moves 2").send("q");
}

#[test]
fn a_suspended_game_is_ended_by_kill() {
    let home = home();
    let (mut pty, pid) = job(&home);
    pty.send("\x1a").shows("Stopped");
    pty.send(&format!("kill %1; while kill -0 {pid}; do sleep 0.05; done; echo gone$?\n"));
    assert_restored(pty.shows("gone0"));
    assert!(holds(&home.path().join(RECORD), "\"R\""));
}

#[test]
fn a_stop_from_outside_gives_the_shell_its_screen() {
    let home = home();
    let (mut pty, pid) = job(&home);
    signal("TSTP", pid);
    assert_restored(pty.shows("Stopped"));
    pty.send("fg\n").shows("Moves 1").send(RIGHT).shows("Moves 2").send("q");
}

#[test]
fn a_terminal_that_has_stopped_reading_does_not_hold_up_the_end() {
    let home = home();
    // It never answers, so the game writes until the terminal's buffer is full.
    let mut pty = Pty::spawn(BINARY, &["one.txt"], home.path(), (300, 100)).answering("");
    pty.shows("Par 3").is_stalled.store(true, SeqCst);
    for _ in 0..40 {
        pty.send("?");
        thread::sleep(Duration::from_millis(10));
    }
    pty.send(RIGHT);
    eventually("the move's save", || holds(&home.path().join(RECORD), "\"R\""));
    signal("TERM", pty.child.process_id().unwrap());
    assert_eq!(pty.child.wait().unwrap().exit_code(), 143);
}

#[test]
fn the_editors_draft_is_written_before_a_stop() {
    let home = home();
    let mut pty = Pty::spawn("sh", &["-i"], home.path(), (80, 24));
    pty.send("$GAME edit one.txt\n")
        .shows("Par 3")
        .send(&[RIGHT, "5 \x1a"].concat())
        .shows("Stopped");
    let mut drafts = fs::read_dir(home.path().join("drafts")).unwrap();
    assert!(drafts.any(|draft| holds(&draft.unwrap().path(), "O~......")));
    pty.send("kill -9 %1\n");
}
