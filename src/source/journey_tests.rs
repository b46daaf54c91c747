//! Holds the Journey to the conditions in `docs/levels.md`.

use std::{collections::HashSet, sync::Arc};

use super::{BUNDLED, JOURNEY, Source};
use crate::{
    grid::{Grid, Tile, TileSet, tile::Part},
    rules::{Draft, Level, State, Trick},
    solve::{self, to_the_end},
    store::LevelKey,
};

fn levels_of(source: &Source) -> Vec<Level> {
    let collection = source.load(None).unwrap();
    assert!(collection.warnings.is_empty());
    collection.items.iter().map(|item| item.level().unwrap().clone()).collect()
}

fn new_levels() -> Vec<Level> {
    levels_of(&JOURNEY).into_iter().filter(Level::has_machinery).collect()
}

fn par(level: &Level) -> Option<u32> {
    to_the_end(|cancel| solve::par(level, cancel)).found()
}

#[test]
fn it_is_eight_chapters_of_eight_with_titles_and_clues_of_their_own() {
    let levels = levels_of(&JOURNEY);
    assert_eq!((levels.len(), levels[0].title()), (64, "First Bite"));
    let mut texts = HashSet::new();
    for (index, Draft { title, clue, note, chapter, .. }) in
        levels.iter().map(Level::draft).enumerate()
    {
        assert_eq!(chapter.is_empty(), index % 8 != 0, "{title}");
        assert!(
            [title, clue].iter().all(|text| !text.is_empty() && texts.insert(*text)),
            "{title}"
        );
        // Two rows at 80 columns, with room for what the game adds to a clue.
        assert!(note.len() <= 150 && clue.len() <= 135, "{title}");
    }
}

#[test]
fn the_old_levels_keep_their_stars_and_the_rest_have_machinery_from_level_9() {
    let packs = (1..BUNDLED.len()).flat_map(|index| levels_of(&Source::Bundled(index)));
    let old: Vec<LevelKey> = packs.map(|level| LevelKey::of(level.draft())).collect();
    let levels = levels_of(&JOURNEY);
    for level in &levels {
        assert_ne!(
            level.has_machinery(),
            old.contains(&LevelKey::of(level.draft())),
            "{}",
            level.title()
        );
    }
    assert!(new_levels().len() >= 40 && levels[8].has_machinery());
}

#[test]
fn a_level_that_brings_a_new_part_has_a_note() {
    let mut known = TileSet::of(&[Tile::CubeOnButton]);
    for level in levels_of(&JOURNEY) {
        assert!(
            known.has_all(level.tiles()) || !level.draft().note.is_empty(),
            "{}",
            level.title()
        );
        known = known.union(level.tiles());
    }
}

#[test]
fn a_new_level_is_small_short_and_has_no_idle_part() {
    let mut short = 0;
    for level in new_levels() {
        let (grid, title, moves) = (level.grid(), level.title(), par(&level).unwrap());
        assert!(grid.rows() <= 9 && grid.cols() <= 12 && moves <= 50, "{title}");
        short += usize::from(moves < 30);
        let is_part =
            |tile: Tile| tile.is(Part::Cube) || tile.is(Part::Grille) || tile.starts_burning();
        for pos in grid.positions().filter(|&pos| is_part(grid.get(pos))) {
            let mut bare = Grid::clone(grid);
            bare.set(
                pos,
                if grid.get(pos) == Tile::CubeOnButton { Tile::Button } else { Tile::Floor },
            );
            let bare = Level::new(Draft { grid: Arc::new(bare), ..level.draft().clone() }).unwrap();
            assert_ne!(par(&bare), Some(moves), "{title}, without {pos:?}");
        }
    }
    assert!(short >= 32);
}

#[test]
fn most_need_a_trick_and_every_trick_is_needed_twice() {
    let needs = |level: &Level| {
        to_the_end(|cancel| {
            solve::Solver::new(level).needs(&State::start(level), solve::Budget::FULL, cancel)
        })
        .tricks
    };
    let needs: Vec<Vec<Trick>> = new_levels().iter().map(needs).collect();
    let at_least = |count: usize| needs.iter().filter(|tricks| tricks.len() >= count).count();
    assert!(at_least(1) >= 30 && at_least(3) >= 12, "{} and {}", at_least(1), at_least(3));
    // No level of the Journey has a marble to push.
    for trick in Trick::ALL.iter().filter(|trick| ![Trick::Bank, Trick::Brake].contains(trick)) {
        assert!(needs.iter().filter(|tricks| tricks.contains(trick)).count() >= 2, "{trick:?}");
    }
}
