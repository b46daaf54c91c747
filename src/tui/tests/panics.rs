//! The panic hook, in a process and a terminal of its own.

use std::{env, io::Read, thread, time::Duration};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::tui;

const IS_CHILD: &str = "CAKEWALK_TEST_PANICS";

/// Runs the game until another thread panics.
fn be_the_child() {
    thread::spawn(|| {
        while !crossterm::terminal::is_raw_mode_enabled().unwrap() {
            thread::sleep(Duration::from_millis(10));
        }
        thread::sleep(Duration::from_millis(200));
        panic!("on purpose");
    });
    // The parent must not wait for ever for a game that goes on.
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(60));
        std::process::exit(1);
    });
    std::process::exit(tui::run(tui::Start::Title).unwrap().status.into());
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_reports_and_ends_the_game() {
    if env::var_os(IS_CHILD).is_some() {
        return be_the_child();
    }
    let (home, pty) =
        (tempfile::tempdir().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_on_any_thread"]);
    command.env(IS_CHILD, "1");
    command.env("CAKEWALK_HOME", home.path());
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
    let output = String::from_utf8_lossy(&output);
    let (_, after_the_game) = output.split_once("\x1b[?1049l").expect("the screen is given back");
    let (_, report) = after_the_game.split_once("panicked").expect("a report follows");
    assert!(report.contains("on purpose"), "{report}");
    assert_eq!(child.wait().unwrap().exit_code(), 101);
}
