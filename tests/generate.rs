//! `cakewalk generate`, run as a user runs it.

use std::{
    io::Read,
    process::{Command, Stdio},
};

use cakewalk::{Game, read_levels};

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cakewalk"));
    command.arg("generate").args(args.split(' '));
    command
}

fn generate(args: &str) -> String {
    let output = command(args).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Each level's text, without the pack's heading.
fn levels(pack: &str) -> Vec<&str> {
    pack.trim_end().split("\n\n").skip(1).collect()
}

#[test]
fn every_kind_gives_a_pack_of_titled_levels_that_can_be_won() {
    for kind in ["portal", "chasm", "inferno", "fire", "marbles", "machinery", "rolling"] {
        let pack = generate(&format!("--kind {kind} --difficulty easy --seed 5 --count 3"));
        let levels = read_levels(pack.as_bytes()).unwrap();
        assert_eq!(levels.len(), 3);
        for level in levels {
            assert!(!level.title().is_empty() && Game::new(&level).solve().is_some(), "{pack}");
        }
    }
}

#[test]
fn the_output_for_a_seed_never_changes() {
    let expected = "\
; cakewalk generate --kind marbles --difficulty easy --seed 7 --count 2
pack: Generated marbles, easy, seed 7

title: Clockwork Waltz
#########
#.......#
#.#######
#.......#
#..B.O..#
#.......#
#######.#
#..R....#
#########

title: Stubborn Chase
#########
#..O....#
#..B....#
#.....R.#
#...#...#
#.#####.#
#.......#
#########
";
    assert_eq!(generate("--kind marbles --difficulty easy --seed 7 --count 2"), expected);
}

#[test]
fn the_default_is_one_medium_level() {
    assert_eq!(
        generate("--kind marbles --seed 1"),
        generate("--kind marbles --seed 1 --difficulty medium --count 1")
    );
}

#[test]
fn a_level_does_not_depend_on_the_count() {
    let [short, long] = [2, 4]
        .map(|count| generate(&format!("--kind fire --difficulty easy --seed 9 --count {count}")));
    assert_eq!(levels(&short), levels(&long)[..2]);
}

#[test]
fn neighbouring_seeds_share_no_level() {
    let [first, second] = [u64::MAX - 1, u64::MAX]
        .map(|seed| generate(&format!("--kind chasm --difficulty easy --seed {seed} --count 4")));
    assert!(levels(&first).iter().all(|level| !levels(&second).contains(level)));
}

#[test]
fn a_run_without_a_seed_says_how_to_repeat_it() {
    let pack = generate("--kind portal --difficulty easy");
    let args = pack.lines().next().unwrap().strip_prefix("; cakewalk generate ").unwrap();
    assert_eq!(generate(args), pack);
}

#[test]
fn bad_usage_exits_with_2_and_names_the_option() {
    for (args, option) in [
        ("--seed 1", "--kind"),
        ("--kind maze", "--kind"),
        ("--kind fire --difficulty cruel", "--difficulty"),
        ("--kind fire --seed cake", "--seed"),
        ("--kind fire --count 0", "--count"),
        ("--kind fire --count 100001", "--count"),
    ] {
        let output = command(args).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(option), "{args}");
    }
}

#[test]
fn a_closed_pipe_ends_the_longest_run_quietly() {
    let mut command = command("--kind marbles --difficulty easy --seed 1 --count 100000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 16]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
