//! The chapters of a pack, and the Journey's bonus rooms.

use std::ops::Range;

use super::{Score, Totals};
use crate::source::{Collection, JOURNEY};

/// A line for each of the Journey's chapters, and then its ending.
const JOURNEY_LINES: &str = include_str!("../../assets/journey.txt");

/// The Journey's levels under this heading are off its path, and go to the chapters in order.
const BONUS_HEADING: &str = "Bonus rooms";

/// The stars of its chapter that bring each bonus room. Two for each level are enough, so that
/// nobody has to make par.
const PRICES: [usize; 2] = [10, 16];

#[derive(Clone)]
pub struct Chapter {
    /// Counted from 0.
    pub index: usize,
    pub name: String,
    pub blurb: &'static str,
    pub levels: Range<usize>,
    pub bonus_rooms: Range<usize>,
}

impl Chapter {
    pub fn has(&self, level: usize) -> bool {
        self.levels.contains(&level) || self.bonus_rooms.contains(&level)
    }

    /// Those of its levels, without its bonus rooms. `scores` are the pack's, once they are read.
    pub fn stars(&self, scores: &[Score]) -> usize {
        scores.get(self.levels.clone()).map_or(0, |scores| Totals::of(scores).stars)
    }

    /// The stars that will bring this level onto the map, if it is a bonus room that is not there
    /// yet. One that the player has begun by other means stays in sight.
    pub fn price(&self, level: usize, scores: &[Score]) -> Option<usize> {
        let (_, price) = self.bonus_rooms.clone().zip(PRICES).find(|&(room, _)| room == level)?;
        let is_known = scores.get(level).is_some_and(|score| score.is_solved() || score.is_begun);
        (!is_known && self.stars(scores) < price).then_some(price)
    }

    /// How many more stars would bring a bonus room onto the map, if one is not there yet.
    pub fn stars_to_next_room(&self, scores: &[Score]) -> Option<usize> {
        let price = self.bonus_rooms.clone().find_map(|room| self.price(room, scores))?;
        Some(price - self.stars(scores))
    }

    /// The bonus rooms that are on the map, and not solved.
    pub fn open_rooms(&self, scores: &[Score]) -> impl Iterator<Item = usize> {
        let is_open =
            |&room: &usize| self.price(room, scores).is_none() && !scores[room].is_solved();
        self.bonus_rooms.clone().filter(is_open)
    }
}

/// How many levels come before the bonus rooms. In any pack but the Journey, that is all of them.
pub fn path_length(collection: &Collection) -> usize {
    let items = collection.items.iter().take_while(|_| collection.source == JOURNEY);
    let mut headings = items.map(|item| &item.entry.draft.chapter);
    headings.position(|name| name == BONUS_HEADING).unwrap_or(collection.items.len())
}

/// None, unless a level begins one. Levels before that make a chapter with no name.
pub fn chapters(collection: &Collection) -> Vec<Chapter> {
    let mut blurbs = JOURNEY_LINES.lines().filter(|_| collection.source == JOURNEY);
    let (path, count) = (path_length(collection), collection.items.len());
    let first_room = |chapter: usize| count.min(path + chapter * PRICES.len());
    let mut chapters: Vec<Chapter> = Vec::new();
    for (level, item) in collection.items[..path].iter().enumerate() {
        let index = chapters.len();
        match (chapters.last_mut(), &item.entry.draft.chapter) {
            (Some(chapter), name) if name.is_empty() => chapter.levels.end += 1,
            (_, name) => chapters.push(Chapter {
                index,
                name: name.clone(),
                blurb: blurbs.next().unwrap_or_default(),
                levels: level..level + 1,
                bonus_rooms: first_room(index)..first_room(index + 1),
            }),
        }
    }
    if chapters.iter().all(|chapter| chapter.name.is_empty()) {
        chapters.clear();
    }
    chapters
}

pub fn ending(collection: &Collection) -> Option<&'static str> {
    JOURNEY_LINES.lines().last().filter(|_| collection.source == JOURNEY)
}
