//! The chapters of a pack.

use std::ops::Range;

use crate::source::{Collection, JOURNEY};

/// A line for each of the Journey's chapters, and then its ending.
const JOURNEY_LINES: &str = include_str!("../../assets/journey.txt");

#[derive(Clone)]
pub struct Chapter {
    /// Counted from 0.
    pub index: usize,
    pub name: String,
    pub blurb: &'static str,
    pub levels: Range<usize>,
}

/// None, unless a level begins one. Levels before that make a chapter with no name.
pub fn chapters(collection: &Collection) -> Vec<Chapter> {
    let mut blurbs = JOURNEY_LINES.lines().filter(|_| collection.source == JOURNEY);
    let mut chapters: Vec<Chapter> = Vec::new();
    for (level, item) in collection.items.iter().enumerate() {
        match (chapters.last_mut(), &item.entry.draft.chapter) {
            (Some(chapter), name) if name.is_empty() => chapter.levels.end += 1,
            (_, name) => chapters.push(Chapter {
                index: chapters.len(),
                name: name.clone(),
                blurb: blurbs.next().unwrap_or_default(),
                levels: level..level + 1,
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
