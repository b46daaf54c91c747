//! The real binary in a pseudo-terminal: start to first frame, key to finished frame, and bytes.
//! `cargo bench --bench latency`

mod maps;
#[path = "../tests/terminal/pty.rs"]
mod pty;

use std::{
    fs,
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use cakewalk::{Game, read_levels};
use pty::{BINARY, KITTY, PLAIN, Pty, SIXEL};

const SMALL: (u16, u16) = (80, 24);
const SIZE: (u16, u16) = (200, 60);
const TERMINALS: [(&str, &str); 3] = [("characters", PLAIN), ("kitty", KITTY), ("sixel", SIXEL)];

/// Each frame is one synchronized update.
fn ends_a_frame(pty: &Pty, after: usize) -> bool {
    pty.raw.len() > after && pty.raw.ends_with(b"\x1b[?2026l")
}

/// Reads until nothing comes for half a second, and gives the number of bytes.
fn settle(pty: &mut Pty) -> usize {
    let before = pty.raw.len();
    while pty.read(Duration::from_millis(500)).is_some() {}
    pty.raw.len() - before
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

fn keys(name: &str, mut pty: Pty, presses: &[&str]) {
    pty.shows("Moves").send(" ").shows("to go, on par");
    let press = |key: &&str| {
        // A player's pace, at which the saver and any search run beside the frames.
        sleep(Duration::from_millis(30));
        while pty.read(Duration::ZERO).is_some() {}
        let before = pty.raw.len();
        pty.send(key).until("a frame", |pty| ends_a_frame(pty, before))
    };
    report(name, presses.iter().cycle().take(200).map(press).collect());
    quit(pty);
}

/// The bytes of each action of a level's route, with its animation, and then of standing still.
fn step_bytes(terminal: &str, answer: &'static str) {
    for (pack, level) in [("journey", "67"), ("inferno", "20"), ("journey", "79")] {
        let home = tempfile::tempdir().unwrap();
        let mut pty =
            Pty::spawn(BINARY, &[pack, "--level", level], home.path(), SMALL).answering(answer);
        settle(pty.shows("Moves").send(" "));
        let mut steps: Vec<usize> = (0..12).map(|_| settle(pty.send("\r"))).collect();
        steps.sort();
        let (median, most, idle) = (steps[6] / 1000, steps[11] / 1000, settle(&mut pty));
        println!(
            "step, {pack} {level}, {terminal}: median {median} KB   most {most} KB   idle {idle} B"
        );
        quit(pty);
    }
}

/// How long the screen trails a key that was held for five seconds, at 16 KB/s.
fn slow_link(terminal: &str, answer: &'static str) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("hall.txt"), format!("O{}X", ".".repeat(200))).unwrap();
    let mut pty = Pty::spawn(BINARY, &["hall.txt"], home.path(), SMALL).answering(answer);
    settle(pty.shows("Moves"));
    let (start, mut keys, mut free) = (Instant::now(), 0, Instant::now());
    while !pty.parser.screen().contents().contains("Moves 150") {
        if keys < 150 && start.elapsed() > Duration::from_millis(33) * keys {
            pty.send("d");
            keys += 1;
        }
        let before = pty.raw.len();
        if free < Instant::now() && pty.read(Duration::ZERO).is_some() {
            free = Instant::now() + Duration::from_secs_f64((pty.raw.len() - before) as f64 / 16e3);
        }
        sleep(Duration::from_millis(1));
    }
    let trail = (free - start).as_secs_f64() - 0.033 * 149.0;
    println!("held key at 16 KB/s, {terminal}: trails by {trail:.2} s");
    quit(pty);
}

/// From a step off the route to a proven hint, all along the route of a room whose par is known.
fn hints_in_a_room(name: &str, room: &str) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "animation = false").unwrap();
    fs::write(home.path().join("room.txt"), room.replace('/', "\n")).unwrap();
    let mut pty = Pty::spawn(BINARY, &["room.txt"], home.path(), SMALL);
    settle(pty.shows("Moves").send(" ").shows("to go, on par"));
    let mut times = Vec::new();
    let is_answered = |pty: &Pty| {
        let screen = pty.parser.screen().contents();
        [" par", "No win", "Solved"].iter().any(|words| screen.contains(words))
    };
    for key in ["w", "a", "s", "d"].iter().cycle().take(20) {
        let (before, shown) = (pty.raw.len(), pty.parser.screen().contents());
        times.push(
            pty.send(key).until("a hint", |pty| ends_a_frame(pty, before) && is_answered(pty)),
        );
        let moves = |screen: &str| screen.split("Moves").nth(1).map(|rest| rest[..4].to_owned());
        if moves(&shown) != moves(&pty.parser.screen().contents()) {
            settle(pty.send("u"));
        }
        settle(pty.send("\r"));
    }
    report(name, times);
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
    for (terminal, answer) in TERMINALS {
        for size @ (cols, rows) in [SMALL, SIZE] {
            let pty = Pty::spawn(BINARY, &["inferno", "--level", "24"], home, size);
            let name = format!("key, hint on, {terminal}, {cols}×{rows}");
            keys(&name, pty.answering(answer), &["\r", "\r", "\r", "\r", "u", "u", "u", "u"]);
        }
        step_bytes(terminal, answer);
        slow_link(terminal, answer);
    }
    hints_in_a_room("hint after a stray step, 2 cubes", maps::TWO_CUBES);
    hints_in_a_room("hint after a stray step, 3 cubes", maps::THREE_CUBES);
    let open = |file| Pty::spawn(BINARY, &[file], home, SIZE);
    keys("key, 1000×1000 maze, following the hint", open("maze.txt"), &["\r"]);
    keys("key, 1000×1000 maze, straying", open("maze.txt"), &["u"]);
    keys("key, 1000×1000 fire, following the hint", open("corridor.txt"), &["\r"]);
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
