//! The first level, the ends of chapters and packs, Continue, and the calendar.

use super::{Rig, Start};
use crate::controller::today;

impl Rig {
    fn win(&mut self) -> &mut Rig {
        self.press("Space");
        while !self.screen().contains("Solved") {
            self.press("Enter");
        }
        self
    }
}

#[test]
fn play_starts_the_journey_and_its_map_shows_stars_and_what_is_next() {
    let mut rig = Rig::start(Rig::home("glyphs = 'ascii'"), Start::Title);
    rig.press("Enter").shows("First Bite").win().press("Enter Esc").shows("**-").shows("[ 2 ]");
    rig.press("]").shows("the post room").press("Enter").shows("9/64");
    rig.press("Esc Tab").shows("best  par");
}

#[test]
fn a_star_that_was_won_in_a_pack_is_on_the_map() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("More").click("Levels").click("Portal").press("Enter").win().press("Esc Esc Esc Esc");
    rig.click("Map").shows("1/64 solved");
}

#[test]
fn the_end_of_a_chapter_or_a_pack_is_marked_and_leads_on() {
    let mut rig = Rig::playing("chapter: One\nOX\n\nO.X\n\nchapter: Two\ntitle: Last\nXO");
    rig.press("]")
        .win()
        .press("Enter")
        .shows("End of chapter 1")
        .shows("1/2 solved")
        .shows("Next: Two");
    rig.press("Enter Enter")
        .shows("Last")
        .win()
        .press("Enter")
        .shows("End of test.txt")
        .shows("Not yet solved");
    rig.press("Enter").shows("1/3");
}

#[test]
fn the_end_of_a_chapter_offers_its_own_unsolved_level_first() {
    let pack = "chapter: A\nOX\n\nchapter: B\nO.X\n\nO..X\n\nchapter: C\nXO";
    let mut rig = Rig::playing(pack);
    rig.press("] ]").win().press("Enter").shows("End of chapter 2");
    rig.click("Not yet solved").shows("2/4");
}

#[test]
fn continue_passes_over_what_is_solved() {
    let mut rig = Rig::playing("title: One\nOX\n\ntitle: Two\nO.X");
    rig.press("]").win();
    let mut rig = rig.restarted(Start::Title);
    rig.shows("1/2: One").press("Enter").shows("One").win();
    let mut rig = rig.restarted(Start::Title);
    rig.shows("1/64: First Bite")
        .click("More")
        .click("Levels")
        .click("Chasm")
        .press("Enter")
        .win()
        .press("r Space Enter");
    rig.restarted(Start::Title).shows("Chasm 1/24");
}

#[test]
fn a_solved_daily_is_marked_counts_for_the_streak_and_is_not_continued() {
    let mut rig = Rig::start(Rig::home("glyphs = 'ascii'"), Start::Daily(None));
    rig.win().press("Enter").shows("streak 1 day").shows(&format!("{}+", today().day()));
    rig.press("Right Left")
        .shows("not solved")
        .press("Enter")
        .shows(&today().yesterday().unwrap().to_string());
    rig.win().press("Enter").shows("streak 2 days");
    rig.restarted(Start::Title).shows("done +, streak 2 days").shows("First Bite");
}

#[test]
fn a_look_at_another_level_does_not_take_continue_from_one_under_way() {
    let mut rig = Rig::playing("title: One\nO..X\n\ntitle: Two\nO...X");
    rig.press("Right ]").shows("Two");
    let mut rig = rig.restarted(Start::Title);
    rig.shows("1/2: One").press("Enter ] Right");
    rig.restarted(Start::Title).shows("2/2: Two");
}

#[test]
fn the_smallest_window_has_the_whole_note_clue_and_map() {
    let mut rig = Rig::start(Rig::home("glyphs = 'ascii'"), Start::Title);
    rig.size = (40, 12);
    rig.press("Enter").shows("to fire.").press("i").shows("star.").press("i").shows("where?)");
    rig.press("Esc Right Right Right Right Right Right Right").shows("[ 8 ]").shows("take long.");
}
