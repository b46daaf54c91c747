//! The real binary in a 200×60 pseudo-terminal: start to first frame, and key to finished frame.
//! `cargo bench --bench latency`

mod maps;
#[path = "../tests/terminal/pty.rs"]
mod pty;

use std::{fs, path::Path, time::Duration};

use cakewalk::{Game, read_levels};
use pty::{BINARY, Pty};

const SIZE: (u16, u16) = (200, 60);

/// Ratatui hides the cursor at the end of each frame.
fn ends_a_frame(pty: &Pty, after: usize) -> bool {
    pty.raw.len() > after && pty.raw.ends_with(b"\x1b[0m\x1b[?25l")
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    println!("{name:48} median {:.2} ms   95% {:.2} ms   most {:.2} ms", at(50), at(95), at(100));
}

fn quit(mut pty: Pty) {
    pty.send("q").until("the end", |pty| !pty.parser.screen().alternate_screen());
    pty.child.wait().unwrap();
}

fn keys(name: &str, args: &[&str], home: &Path, presses: &[&str]) {
    let mut pty = Pty::spawn(BINARY, args, home, SIZE);
    pty.shows("Moves").send(" ").shows("to go, on par");
    let press = |key: &&str| {
        // A player's pace, at which the saver and any search run beside the frames.
        std::thread::sleep(Duration::from_millis(30));
        while pty.read(Duration::ZERO).is_some() {}
        let before = pty.raw.len();
        pty.send(key).until("a frame", |pty| ends_a_frame(pty, before))
    };
    report(name, presses.iter().cycle().take(200).map(press).collect());
    quit(pty);
}

/// Wins every bundled level, and leaves an attempt of 200 turns on each.
fn fill_save(home: &Path) {
    for (pack, text) in maps::packs() {
        let mut pty = Pty::spawn(BINARY, &[pack, "--level", "1"], home, SIZE);
        pty.shows("Moves");
        for level in read_levels(&text).unwrap() {
            let actions = Game::new(&level).solve().unwrap().len();
            pty.send(&format!(" {}r{}]", "\r".repeat(actions), " \rr".repeat(100)));
        }
        quit(pty);
    }
}

/// Brings the save to 20,000 levels, by way of a version 1 save that one run takes in.
fn add_levels_to_save(home: &Path) {
    let record = |key| format!(r#""{key:032x}": {{"best": {{"route": "R R D", "stars": 3}}}}"#);
    let levels = (0..19_880).map(record).collect::<Vec<_>>().join(",");
    let save = format!(r#"{{"version": 1, "progress": {{"levels": {{{levels}}}}}}}"#);
    fs::write(home.join("progress.json"), save).unwrap();
    let mut pty = Pty::spawn(BINARY, &[], home, SIZE);
    pty.shows("Continue");
    quit(pty);
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    // With animation on, a frame that was already on its way would pass for the answer.
    fs::write(home.join("settings.toml"), "animation = false").unwrap();
    fs::write(home.join("maze.txt"), maps::maze(1000)).unwrap();
    fs::write(home.join("corridor.txt"), maps::corridor(1000)).unwrap();
    keys(
        "key, bundled level, hint on",
        &["inferno", "--level", "24"],
        home,
        &["\r", "\r", "u", "u"],
    );
    keys("key, 1000×1000 maze, following the hint", &["maze.txt"], home, &["\r"]);
    keys("key, 1000×1000 maze, straying", &["maze.txt"], home, &["u"]);
    keys("key, 1000×1000 fire, following the hint", &["corridor.txt"], home, &["\r"]);
    fill_save(home);
    add_levels_to_save(home);
    let start = |args: &[&str]| {
        let mut pty = Pty::spawn(BINARY, args, home, SIZE);
        let time = pty.until("a frame", |pty| ends_a_frame(pty, 0));
        pty.send("q").child.wait().unwrap();
        time
    };
    let echo = |_| Pty::spawn("echo", &[], home, SIZE).until("a line", |pty| !pty.raw.is_empty());
    report("start of `echo`, which is this harness's share", (0..50).map(echo).collect());
    report("start to the title", (0..50).map(|_| start(&[])).collect());
    report("start to a level", (0..50).map(|_| start(&["inferno", "--level", "24"])).collect());
}
