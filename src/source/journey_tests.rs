//! Holds the Journey to the conditions in `docs/levels.md`.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use strum::VariantArray;

use super::{BUNDLED, JOURNEY, Source};
use crate::{
    grid::{Grid, Pos, Tile, tile::Part},
    rules::{Colour, Draft, Level, Mode, State, Trick},
    solve::{Budget, Solver, to_the_end},
    store::LevelKey,
};

const CHAPTERS: usize = 8;
const CHAPTER_LENGTH: usize = 8;
const MAIN_PATH: usize = CHAPTERS * CHAPTER_LENGTH;
const FINALE: usize = MAIN_PATH - 1;
const BONUS_ROOMS_PER_CHAPTER: usize = 2;

/// The work of about 50 ms and of about a second, since the full budget takes six seconds.
const HINT_BUDGET: Budget = Budget { work: Budget::FULL.work / 120, ..Budget::FULL };
const FINALE_BUDGET: Budget = Budget { work: Budget::FULL.work / 6, ..Budget::FULL };

/// What a player has to be told about when it first appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
enum Feature {
    Pit,
    DullWall,
    Cube,
    Door,
    Marble,
    Fire,
    Circuits,
    Grille,
}

impl Feature {
    fn is_in(self, level: &Level) -> bool {
        let tiles = level.tiles();
        let has = |part| tiles.iter().any(|tile| tile.has(part));
        match self {
            Feature::Pit => tiles.has(Tile::Pit),
            Feature::DullWall => tiles.has(Tile::Dull),
            Feature::Cube => has(Part::Cube),
            Feature::Door => has(Part::Door),
            Feature::Marble => has(Part::Marble),
            Feature::Fire => tiles.has(Tile::Fire),
            Feature::Circuits => tiles.circuits().are_several(),
            Feature::Grille => has(Part::Grille),
        }
    }

    /// The index of the level that brings it.
    fn debut(self, levels: &[Level]) -> usize {
        levels.iter().position(|level| self.is_in(level)).unwrap()
    }
}

fn levels_of(source: &Source) -> Vec<Level> {
    let collection = source.load(None).unwrap();
    assert!(collection.warnings.is_empty());
    collection.items.iter().map(|item| item.level().unwrap().clone()).collect()
}

fn all_but_the_finale() -> Vec<Level> {
    let mut levels = levels_of(&JOURNEY);
    levels.remove(FINALE);
    levels
}

fn keys_of(source: &Source) -> BTreeSet<LevelKey> {
    levels_of(source).iter().map(|level| LevelKey::of(level.draft())).collect()
}

fn keys_in_packs() -> BTreeSet<LevelKey> {
    (1..BUNDLED.len()).flat_map(|index| keys_of(&Source::Bundled(index))).collect()
}

fn par(level: &Level, budget: Budget) -> Option<u32> {
    to_the_end(|cancel| Solver::with_budget(level, budget).par(cancel)).found()
}

/// The stretches of six cells or more that walls, pits, doors and grilles part from each other.
fn rooms(grid: &Grid) -> Vec<HashSet<Pos>> {
    let is_floor =
        |tile: Tile| tile.is_walkable() && !tile.is(Part::Door) && !tile.is(Part::Grille);
    let mut unseen: HashSet<Pos> =
        grid.positions().filter(|&pos| is_floor(grid.get(pos))).collect();
    let mut rooms = Vec::new();
    for first in grid.positions() {
        let (mut room, mut stack) = (HashSet::new(), vec![first]);
        while let Some(pos) = stack.pop() {
            if unseen.remove(&pos) {
                room.insert(pos);
                stack.extend(pos.neighbours());
            }
        }
        rooms.extend((room.len() >= 6).then_some(room));
    }
    rooms
}

#[test]
fn it_is_eight_chapters_of_eight_and_sixteen_bonus_rooms_all_with_the_gun() {
    let levels = levels_of(&JOURNEY);
    assert_eq!(levels.len(), MAIN_PATH + CHAPTERS * BONUS_ROOMS_PER_CHAPTER);
    for (index, level) in levels.iter().enumerate() {
        let begins_a_chapter = index <= MAIN_PATH && index % CHAPTER_LENGTH == 0;
        assert_eq!(!level.draft().chapter.is_empty(), begins_a_chapter, "{}", level.title());
        assert_eq!(level.mode(), Mode::Portal, "{}", level.title());
    }
}

#[test]
fn each_level_has_its_own_title_and_a_clue_in_the_players_voice() {
    let mut texts = HashSet::new();
    for Draft { title, clue, note, .. } in levels_of(&JOURNEY).iter().map(Level::draft) {
        let is_new = |text: &String| !text.is_empty() && texts.insert(text.clone());
        assert!([title, clue].into_iter().all(is_new), "{title}");
        // Two rows at 80 columns, with room for what the game adds to a clue.
        assert!(note.len() <= 150 && clue.len() <= 135, "{title}");
        let mut words = clue.split(|c: char| !c.is_alphabetic());
        assert!(!words.any(|word| word.to_lowercase().starts_with("you")), "{title}");
    }
}

#[test]
fn at_most_ten_levels_are_also_in_a_pack() {
    assert!(keys_of(&JOURNEY).intersection(&keys_in_packs()).count() <= 10);
}

#[test]
fn every_level_of_the_released_journey_is_still_bundled() {
    let bundled = &keys_of(&JOURNEY) | &keys_in_packs();
    let released = include_str!("../../tests/fixtures/journey-cbaee36.txt");
    let released = levels_of(&Source::Text(released.into()));
    assert_eq!(released.len(), 64);
    for level in released {
        assert!(bundled.contains(&LevelKey::of(level.draft())), "{}", level.title());
    }
}

#[test]
fn the_level_that_brings_a_feature_has_a_note_and_cubes_come_by_level_6() {
    let levels = levels_of(&JOURNEY);
    for feature in Feature::VARIANTS {
        assert!(!levels[feature.debut(&levels)].draft().note.is_empty(), "{feature:?}");
    }
    assert!(Feature::Cube.debut(&levels) < 6);
}

#[test]
fn a_part_meets_each_earlier_part_in_the_chapter_that_brings_it() {
    use Feature::*;
    let (levels, parts) = (levels_of(&JOURNEY), [Cube, Door, Marble, Fire, Circuits, Grille]);
    assert!(parts.is_sorted_by_key(|part| part.debut(&levels)));
    for (index, part) in parts.iter().enumerate() {
        let chapter = levels.chunks(CHAPTER_LENGTH).nth(part.debut(&levels) / CHAPTER_LENGTH);
        for earlier in &parts[..index] {
            let has_both = |level: &Level| part.is_in(level) && earlier.is_in(level);
            assert!(chapter.unwrap().iter().any(has_both), "{part:?} and {earlier:?}");
        }
    }
}

#[test]
fn a_bonus_room_has_only_what_its_chapter_knows() {
    let levels = levels_of(&JOURNEY);
    for (index, room) in levels[MAIN_PATH..].iter().enumerate() {
        let chapter = index / BONUS_ROOMS_PER_CHAPTER;
        for feature in Feature::VARIANTS.iter().filter(|feature| feature.is_in(room)) {
            assert!(feature.debut(&levels) / CHAPTER_LENGTH <= chapter, "{}", room.title());
        }
    }
}

#[test]
fn sixteen_levels_on_the_main_path_have_a_marble_and_ten_have_circuits() {
    let levels = &levels_of(&JOURNEY)[..MAIN_PATH];
    let count = |feature: Feature| levels.iter().filter(|level| feature.is_in(level)).count();
    assert!(count(Feature::Marble) >= 16 && count(Feature::Circuits) >= 10);
}

#[test]
fn a_chapter_ends_on_a_level_of_two_or_three_rooms() {
    for chapter in levels_of(&JOURNEY)[..FINALE].chunks_exact(CHAPTER_LENGTH) {
        let last = chapter.last().unwrap();
        assert!((2..=3).contains(&rooms(last.grid()).len()), "{}", last.title());
    }
}

#[test]
fn the_finale_has_every_feature_and_takes_one_cube_and_one_marble_through_five_rooms() {
    let finale = &levels_of(&JOURNEY)[FINALE];
    assert!(Feature::VARIANTS.iter().all(|feature| feature.is_in(finale)));
    let (grid, start) = (finale.grid(), State::start(finale));
    let solver = Solver::with_budget(finale, FINALE_BUDGET);
    let route = to_the_end(|cancel| solver.route(&start, Colour::default(), cancel));
    let route = route.found().unwrap();
    let pushes: Vec<_> =
        start.trace(finale, &route).filter_map(|(_, event, _)| event.push).collect();
    for piece in [Tile::Cube, Tile::Marble] {
        assert_eq!(grid.find(piece).count(), 1);
        let pushes = pushes.iter().filter(|push| push.is_marble == (piece == Tile::Marble));
        let cells: HashSet<Pos> = pushes.flat_map(|push| [push.from, push.to]).collect();
        let visited = rooms(grid).iter().filter(|room| !room.is_disjoint(&cells)).count();
        assert_eq!(visited, 5, "{piece:?}");
    }
}

#[test]
fn any_other_level_is_small_short_and_quick_to_solve() {
    for level in all_but_the_finale() {
        let (grid, title) = (level.grid(), level.title());
        assert!(grid.rows() <= 9 && grid.cols() <= 13, "{title}");
        assert!(par(&level, HINT_BUDGET).is_some_and(|moves| moves <= 35), "{title}");
    }
}

#[test]
fn taking_away_a_cube_marble_grille_or_fire_changes_par() {
    for level in all_but_the_finale().iter().filter(|level| level.has_machinery()) {
        let (grid, moves) = (level.grid(), par(level, Budget::FULL));
        for pos in grid.positions() {
            let tile = grid.get(pos);
            let part = [Part::Cube, Part::Marble, Part::Grille].into_iter().find(|&p| tile.is(p));
            let left = match part {
                Some(part) => tile.without(part),
                None if tile.starts_burning() => Tile::Floor,
                None => continue,
            };
            let mut bare = Grid::clone(grid);
            bare.set(pos, left);
            let bare = Level::new(Draft { grid: Arc::new(bare), ..level.draft().clone() }).unwrap();
            assert_ne!(par(&bare, Budget::FULL), moves, "{}, without {pos:?}", level.title());
        }
    }
}

#[test]
fn fifty_need_a_trick_twenty_need_three_and_each_trick_is_needed_three_times() {
    let needs = |level: &Level| {
        to_the_end(|cancel| Solver::new(level).needs(&State::start(level), Budget::FULL, cancel))
            .tricks
    };
    let needs: Vec<Vec<Trick>> = levels_of(&JOURNEY)[..FINALE].iter().map(needs).collect();
    let at_least = |count: usize| needs.iter().filter(|tricks| tricks.len() >= count).count();
    assert!(at_least(1) >= 50 && at_least(3) >= 20, "{} and {}", at_least(1), at_least(3));
    for trick in Trick::ALL {
        assert!(needs.iter().filter(|tricks| tricks.contains(trick)).count() >= 3, "{trick:?}");
    }
}
