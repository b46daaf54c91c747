//! Stars come whenever par is known, and only help that was shown costs one.

use std::fs;

use super::{Rig, Start};
use crate::{controller::Patience, rules::Solution, source::Source, store::LevelKey};

/// Par is two steps to the right.
const CORRIDOR: &str = "=====\n=O.X=\n=====\n";

impl Rig {
    /// A window that does not wait for the worker, on a level whose par is known.
    fn impatient(levels: &str) -> Rig {
        let mut rig = Rig::playing(levels);
        rig.app = Rig::window(&rig.home, rig.level(0), Patience::Brief);
        rig.eventually("par", |rig| rig.screen().contains("Par 2"));
        rig
    }

    fn on_the_list(self) -> Rig {
        let start = Start::Levels(Source::Path(self.file()).load(None).unwrap(), None);
        self.restarted(start)
    }
}

#[test]
fn a_win_that_was_left_before_par_was_known_gets_its_stars_in_play_and_in_the_list() {
    for is_in_play in [true, false] {
        let mut rig = Rig::impatient(&format!("{CORRIDOR}\n====\n=OX=\n====\n"));
        let (start, busy) = (rig.level(0), rig.block_worker());
        // The level is opened anew, so that its par has to be found again.
        rig.reopen(start);
        rig.press("Right Right").shows("best 2 *--").shows("stars come with par").app.close();
        drop(busy);
        if is_in_play {
            let start = rig.level(0);
            rig.restarted(start).shows("best 2 ***");
        } else {
            rig.on_the_list().shows("***    2    2").shows("* 3/6");
        }
    }
}

#[test]
fn an_old_save_gets_the_stars_that_it_proves_and_loses_none() {
    let levels: Vec<_> = (1..=99).map(|gap| format!("O{}X\n\n", ".".repeat(gap))).collect();
    let key = |index: usize| LevelKey::of(crate::format::level(&levels[index]).draft());
    let record = |index, route, stars| {
        format!(r#""{}": {{"best": {{"route": "{route}", "stars": {stars}}}}}"#, key(index))
    };
    // These are on par, over par, and on par far down the list.
    let records = [record(0, "bR yL L", 1), record(1, "R R R", 3), record(98, "bR yL L", 1)];
    let save = format!(r#"{{"version": 1, "progress": {{"levels": {{{}}}}}}}"#, records.join(","));
    let home = Rig::home("glyphs = 'ascii'");
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/mine.txt"), levels.concat()).unwrap();
    fs::write(home.path().join("progress.json"), save).unwrap();
    let mut rig = Rig::start(home, Start::Title);
    rig.click("More").click("Levels").shows("* 5/297").click("mine.txt");
    rig.eventually("the stars", |rig| rig.screen().contains("* 7/297"));
    rig.restarted(Start::Title).click("More").click("Levels").shows("* 7/297");
}

#[test]
fn help_that_had_nothing_to_show_costs_no_star() {
    for keys in ["Space Space", "n", "i i i", "o Esc", "e o Esc", "Space"] {
        let mut rig = Rig::impatient(CORRIDOR);
        let _busy = rig.block_worker();
        rig.press(keys).hides("helped").press("Right Right").shows("Solved   ***");
    }
    let mut rig = Rig::playing("=======\n=O.X..*\n=======");
    rig.press("Right Left Space").shows("No win from here").hides("helped");
    rig.press("u").shows("helped");
    let mut rig = Rig::playing("======\n=O.X*=\n======");
    rig.press("Right").shows("burnt").press("f").hides("helped").press("u").hides("helped");
}

#[test]
fn a_level_with_no_win_promises_no_stars() {
    Rig::playing(CORRIDOR).press("f").shows("helped: two stars at most");
    Rig::playing("O.=X").press("f").shows("helped").hides("stars");
}

#[test]
fn a_route_that_comes_late_is_help() {
    for (keys, route, back) in [("Space", "2 moves to go", ""), ("o", "0 of 2", "Esc")] {
        let mut rig = Rig::impatient(CORRIDOR);
        let busy = rig.block_worker();
        rig.press(keys).shows("Thinking");
        drop(busy);
        rig.eventually("the route", |rig| rig.screen().contains(route)).press(back).shows("helped");
    }
}

#[test]
fn the_route_in_the_editor_or_a_replay_is_help_even_if_the_game_ends_there() {
    for (keys, back) in
        [("e o", "Esc"), ("e p Space", "Esc Esc"), ("e p o", "Esc Esc Esc"), ("o", "Esc")]
    {
        Rig::playing(CORRIDOR).press(keys).press(back).press("Right Right").shows("Solved   **-");
        let mut rig = Rig::playing(CORRIDOR);
        let start = rig.press(keys).level(0);
        rig.restarted(start).shows("helped").press("r Right Right").shows("Solved   ***");
    }
    Rig::playing(CORRIDOR).press("e p Esc Esc Right Right").shows("Solved   ***");
}

#[test]
fn watching_the_route_after_a_win_takes_nothing_from_it() {
    let mut rig = Rig::playing(CORRIDOR);
    let start = rig.press("Right Right o Esc").shows("Solved   ***").level(0);
    rig.restarted(start).shows("best 2 ***");
}

#[test]
fn a_win_that_wastes_moves_is_not_its_own_yardstick_where_par_is_undecided() {
    for (keys, stars) in [("", "***"), ("Up Down Up Down", "*--")] {
        let mut rig = Rig::playing("#######\n#     #\n#@ $ .#\n#######");
        let Start::Levels(levels, index) = rig.level(0) else { unreachable!() };
        let no_route = Solution::Undecided { at_least: 2, best: None };
        levels.items[0].level().unwrap().findings().keep(&no_route, 0);
        rig.reopen(Start::Levels(levels, index));
        rig.shows("Par ?").press(keys).press("Right Right Right");
        rig.shows(&format!("Solved   {stars}")).shows("Par 2-3");
    }
}

#[test]
fn a_window_that_is_too_small_takes_no_key_but_quit() {
    let mut rig = Rig::playing("=====\n=O.X=\n=====");
    rig.size = (30, 8);
    rig.shows("too small").press("Space Space f f Right e");
    rig.size = (80, 24);
    rig.shows("Moves 0").hides("helped").press("Right Right").shows("***");
    rig.size = (30, 8);
    rig.shows("too small").press("q");
    assert!(rig.app.needs().is_none());
}

#[test]
fn a_worse_win_asks_for_no_star_that_the_level_has() {
    let mut rig = Rig::playing(CORRIDOR);
    rig.press("Right Left Right Right").shows("For two stars");
    rig.press("r Right Right").shows("Nobody can do better");
    rig.press("r Right Left Right Right").shows("You keep your ***.").hides("For two stars");
}

#[test]
fn a_review_and_the_authors_solution_are_help() {
    let mut rig = Rig::playing(CORRIDOR);
    rig.press("Right Left Right Right v").shows("Instead").press("Esc u u u Right");
    rig.shows("Solved   **-").press("r Right Right").shows("Solved   ***");
    let mut rig = Rig::playing(CORRIDOR);
    let start = rig.press("Right Left Right Right v Enter").level(0);
    rig.restarted(start).shows("Moves 1").shows("helped");
    for (key, stars) in [("solution: R R\n", "**-"), ("", "***")] {
        let mut rig = Rig::playing(&format!("{key}{CORRIDOR}"));
        rig.press("e !").shows("Solution").press("Esc Esc Right Right");
        rig.shows(&format!("Solved   {stars}"));
    }
}

#[test]
fn a_level_that_stands_in_for_a_missing_one_does_not_get_its_hint() {
    let mut rig = Rig::playing("O.X\n\nX...O");
    fs::write(rig.press("Space").shows("helped").file(), "X...O").unwrap();
    rig.tick().shows("this is another").hides("helped");
}
