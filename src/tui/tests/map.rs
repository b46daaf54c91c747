//! The map, its bonus rooms and side doors, and the ending.

use std::fs;

use crossterm::event::MouseEventKind;
use insta::assert_snapshot;
use serde_json::{Map, json};
use tempfile::TempDir;

use super::{Rig, Start};
use crate::{
    rules::Draft,
    source::{Collection, JOURNEY, Source},
    store::LevelKey,
};

const ASCII: &str = "glyphs = 'ascii'";

fn as_journey(text: &str) -> Collection {
    let mut collection = Source::Text(text.into()).load(None).unwrap();
    (collection.source, collection.is_fleeting) = (JOURNEY, false);
    collection.items.iter_mut().for_each(|item| item.file = JOURNEY.name().into());
    collection
}

/// A Journey of the same shape as the real one. Each level is won by one step to the right.
fn journey() -> Collection {
    let level = |index: usize| {
        let chapter = match index {
            64 => "chapter: Bonus rooms\n".into(),
            ..64 if index.is_multiple_of(8) => format!("chapter: Part {}\n", index / 8 + 1),
            _ => String::new(),
        };
        let rows = format!("OX{}\n", ".".repeat(index % 10))
            + &format!("..{}\n", ".".repeat(index % 10)).repeat(index / 10);
        format!("{chapter}title: Room {}\n{rows}\n", index + 1)
    };
    let text = format!("pack: The Journey\n\n{}", String::from_iter((0..80).map(level)));
    as_journey(&text)
}

/// A home in which the first levels have these stars, and the bookmark is on the first.
fn home_with_stars(drafts: &[Draft], stars: &[u8], settings: &str) -> TempDir {
    let record = |(draft, stars)| {
        (LevelKey::of(draft).to_string(), json!({"best": {"route": "R", "stars": stars}}))
    };
    let levels = Map::from_iter(drafts.iter().zip(stars).map(record));
    let origin = json!({"pack": {"name": "journey"}});
    let bookmark = json!({"label": "", "level": LevelKey::of(&drafts[0]), "whence": origin});
    let save = json!({"version": 1, "progress": {"levels": levels, "bookmark": bookmark}});
    let home = Rig::home(settings);
    fs::write(home.path().join("progress.json"), save.to_string()).unwrap();
    home
}

fn on_map(stars: &[u8], settings: &str) -> Rig {
    let home = home_with_stars(&journey().drafts(), stars, settings);
    // The first start imports the save, and has a notice.
    Rig::start(home, Start::Title).restarted(Start::Levels(journey(), None))
}

#[test]
fn the_map_in_characters() {
    let screens = [ASCII, "theme = 'monochrome'"].map(|settings| {
        let mut rig = on_map(&[3, 3, 2, 2, 1], settings);
        [rig.screen(), rig.press("] ] ] ]").screen()].join("\n")
    });
    assert_snapshot!(screens.join("\n"));
}

#[test]
fn the_map_in_half_blocks() {
    assert_snapshot!(on_map(&[3, 3, 2, 2, 1], "").picture());
}

#[test]
fn the_path_leads_through_every_level_to_the_ending_and_none_is_locked() {
    let mut rig = on_map(&[], ASCII);
    for number in 1..=64 {
        rig.shows(&format!(" {number}  Room {number} ")).press("Right");
    }
    rig.shows("The cake comes after level 64").press("Enter Right").shows("The cake comes after");
    rig.press("Left Enter").shows("64/64").press("]").shows("no level that way");
}

#[test]
fn keys_reach_every_bonus_room_and_side_door() {
    let (mut rig, mut seen) =
        (on_map(&[3; 64], "glyphs = 'ascii'\nanimation = false"), String::new());
    for _ in 0..8 {
        for key in "Up Up Down Down Down".split(' ') {
            seen += &rig.press(key).screen();
        }
        rig.press("]");
    }
    let rooms = (65..=80).map(|number| format!("Bonus room {number} "));
    for name in rooms.chain(["Side door: Fire".into(), "Side door: Tilt".into()]) {
        assert!(seen.contains(&name), "{name}");
    }
}

#[test]
fn stars_bring_a_chapters_bonus_rooms_onto_the_map() {
    let mut rig = on_map(&[], ASCII);
    rig.press("Enter Right Enter Right Enter Right Esc").shows(":10*:").hides("(65)");
    rig.press("Up").shows("at 10 stars in chapter 1. You have 9.").hides("Room 65");
    rig.press("Enter e").shows("You have 9.").press("Tab").shows("a bonus room, for 10 stars");
    rig.press("Enter e").hides("Room 65").press("Tab").click("( 4 )").press("Enter Right Esc");
    rig.shows("(65)").shows(":16*:").press("Up Enter").shows("Bonus room 65");
    rig.press("Right").shows("back to the map").press("Enter").shows("4/64 solved  * 12/192 +3");
}

#[test]
fn only_the_win_that_brings_a_bonus_room_says_so() {
    let (mut rig, news) = (on_map(&[3, 3], ASCII), "A bonus room has come onto the map.");
    rig.press("Enter Right").shows("3/64").shows("Solved").hides(news);
    rig.press("Enter Right").shows(news).press("r Right").shows("Solved").hides(news);
    rig.press("Enter Right").shows("Solved").hides(news).press("Enter Right").shows(news);
    rig.press("Enter Right").shows("Solved").hides(news);
}

#[test]
fn the_map_opens_where_the_player_left_off() {
    let again = |rig: Rig| rig.restarted(Start::Levels(journey(), None));
    let mut rig = on_map(&[3], ASCII);
    rig.shows("[ 2 ]").press("] ] ] Enter Right");
    let mut rig = again(rig);
    rig.shows("[26]").shows("next chapter").press("] ] ] ] Enter Down");
    again(rig).shows("[57]").hides("next chapter");
}

#[test]
fn the_map_keeps_its_place_while_another_level_is_played() {
    let mut rig = Rig::start(Rig::home(ASCII), Start::Levels(journey(), Some(1)));
    rig.press("Down Esc ] ] Enter Right");
    let mut rig =
        rig.restarted(Start::Levels(Source::Text("O..X".into()).load(None).unwrap(), None));
    rig.press("Right");
    rig.restarted(Start::Levels(journey(), None)).shows("[18]");
}

#[test]
fn after_a_bonus_room_the_journey_goes_on_in_its_chapter() {
    let mut rig = Rig::start(Rig::home(ASCII), Start::Levels(journey(), Some(68)));
    rig.press("Right").shows("Solved");
    rig.restarted(Start::Levels(journey(), None)).shows("[17]");
}

#[test]
fn the_ending_counts_no_bonus_room_among_the_levels_with_three_stars() {
    let mut rig = on_map(&[3; 66], ASCII);
    rig.press("] ] ] ] ] ] ]").click("(64)").press("Enter Right Enter");
    rig.shows("192/192 +6, and 64 with three stars");
}

#[test]
fn the_end_of_a_chapter_offers_its_bonus_rooms_and_leads_to_the_next_island() {
    let mut rig = on_map(&[], ASCII);
    rig.click("( 5 )").press("Enter Right Enter Right Enter Right Enter Right Enter");
    rig.shows("End of chapter 1").shows("Room 65").hides("Room 66").shows("4 more stars here");
    rig.press("Enter").shows("2. Part 2").shows("[ 9 ]");
}

#[test]
fn a_hidden_bonus_room_opens_by_its_number_and_then_stays_on_the_map() {
    let mut rig = Rig::start(Rig::home(ASCII), Start::Levels(journey(), Some(79)));
    rig.shows("Room 80").press("Down Esc").shows("8. Part 8").shows("[80]").shows(":10*:");
}

#[test]
fn continue_goes_to_a_bonus_room_only_once_it_is_on_the_map() {
    let drafts = JOURNEY.load(None).unwrap().drafts();
    for (stars, is_on_the_map) in [(1, false), (2, true)] {
        let mut rig = Rig::start(home_with_stars(&drafts, &[stars; 64], ""), Start::Title);
        let screen = rig.shows("Continue").hides("/64").screen();
        assert_eq!(screen.contains("Bonus room 65"), is_on_the_map && drafts.len() > 64);
    }
}

#[test]
fn side_doors_lead_to_their_packs_and_back() {
    let mut rig = on_map(&[], ASCII);
    rig.press("] ] ]").click("(Tilt)").shows("Side door: Tilt").click("[Tilt]").shows(" Marbles ");
    rig.press("Esc").shows("[Tilt]").press("]").click("(Fire)").press("Enter").shows("0/24 solved");
    rig.shows(" Fire ").press("Esc Down").shows("Room 38");
}

#[test]
fn the_mouse_chooses_and_plays() {
    let mut rig = on_map(&[], ASCII);
    rig.click("( 7 )").shows("Room 7").mouse(MouseEventKind::ScrollDown, (0, 0)).shows("Room 8");
    rig.click("6........").press("?").shows("Each island is a chapter").press("Esc");
    rig.shows("Room 41").click("[41]").shows("41/64");
}

#[test]
fn the_ending_follows_the_finale_and_counts_what_was_done() {
    let text = "chapter: Only\nO$~.X\n\nO~X";
    let short = || as_journey(text);
    let mut rig = Rig::start(Rig::home(ASCII), Start::Levels(short(), Some(1)));
    rig.press("b Right y Left Left Enter").shows("The End");
    rig.shows("You solved 1 of the 2 rooms, with 1 move, 2 shots")
        .shows("One room")
        .hides("bridged");
    rig.click("Not yet solved").press("Right Right Right Right Esc Right Right Enter");
    rig.shows("You solved all 2 rooms, with 5 moves").shows("1 pit bridged").hides("waiting");
    rig.size = (40, 12);
    rig.shows("You solved all 2").shows("* 4/6").shows("to the map");
}

#[test]
fn the_ending_keeps_its_choices_at_any_size() {
    let mut rig = on_map(&[2; 60], ASCII);
    rig.click("(64)").press("Enter Right Enter");
    for width in [40, 41, 71, 72, 73, 80, 200] {
        for height in 12..26 {
            rig.size = (width, height);
            rig.shows("You solved 61 of the 64").shows("Not yet solved").shows("to the map");
        }
    }
}

#[test]
fn a_long_chapter_of_any_pack_takes_several_islands() {
    let levels = (1..=19).map(|length| format!("O{}X\n\n", ".".repeat(length)));
    let mut rig = Rig::playing(&format!("chapter: Long\n{}", String::from_iter(levels)));
    rig.press("Esc ] ]").shows("[17]").shows("(19)").hides("(End)");
    rig.press("Left").shows("[16]").press("] Right Right Right Enter").shows("19/19");
}

#[test]
fn the_chosen_stop_is_in_view_and_nothing_panics_at_any_size() {
    for (settings, cell) in [(ASCII, None), ("", None), ("", Some((4, 9)))] {
        let mut rig = on_map(&[3, 3, 3, 3], settings);
        rig.app.context.show_pictures(cell.map(super::canvas));
        for (keys, chosen) in [("Up", "[65]"), ("Down Down", "[16*]"), ("] ] ]", "[25]")] {
            rig.press(keys);
            for size in [(40, 12), (41, 40), (79, 13), (120, 36), (300, 12), (250, 70)] {
                rig.size = size;
                assert!(rig.screen().contains(chosen) || settings != ASCII, "{chosen} {size:?}");
            }
        }
    }
}
