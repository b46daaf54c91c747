//! The islands that a pack's chapters make, and where keys lead on them.

use std::ops::Range;

use crate::{
    controller::{Chapter, OpenPack, Score},
    grid::Dir,
    scene::map::{Island, LEVELS_AN_ISLAND, SideDoor, Sign},
};

/// The Journey's side doors, each in the chapter that brings its subject.
const DOORS: [(usize, SideDoor); 2] = [(3, SideDoor::Tilt), (4, SideDoor::Fire)];

/// What can be chosen on the map.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Level(usize),
    Door(SideDoor),
    Ending,
}

pub struct Atlas<'a> {
    pack: &'a OpenPack,
    scores: &'a [Score],
    /// The chapter and the levels of each island.
    pub islands: Vec<(&'a Chapter, Range<usize>)>,
}

impl<'a> Atlas<'a> {
    pub fn new(pack: &'a OpenPack, scores: &'a [Score]) -> Atlas<'a> {
        let of_chapter = |chapter: &'a Chapter| {
            let end = chapter.levels.end;
            let firsts = chapter.levels.clone().step_by(LEVELS_AN_ISLAND);
            firsts.map(move |first| (chapter, first..end.min(first + LEVELS_AN_ISLAND)))
        };
        Atlas { pack, scores, islands: pack.chapters().iter().flat_map(of_chapter).collect() }
    }

    /// Its levels, and then what lies off its path or after it.
    pub fn targets(&self, island: usize) -> Vec<Target> {
        let (chapter, levels) = &self.islands[island];
        let rooms = chapter.bonus_rooms.clone().filter(|_| levels.end == chapter.levels.end);
        let mut targets = Vec::from_iter(levels.clone().chain(rooms).map(Target::Level));
        if self.pack.ending().is_some() {
            let doors = DOORS.iter().filter(|&&(chapter, _)| chapter == island);
            targets.extend(doors.map(|&(_, door)| Target::Door(door)));
            targets.extend((island + 1 == self.islands.len()).then_some(Target::Ending));
        }
        targets
    }

    /// The island that a target is on, and its stop there.
    pub fn find(&self, target: Target) -> (usize, usize) {
        let stop = |island| self.targets(island).iter().position(|&other| other == target);
        (0..self.islands.len()).find_map(|island| Some((island, stop(island)?))).unwrap_or_default()
    }

    pub fn stars(&self, level: usize) -> u8 {
        self.scores.get(level).map_or(0, Score::stars)
    }

    pub fn is_begun(&self, level: usize) -> bool {
        self.scores.get(level).is_some_and(|score| score.is_begun)
    }

    fn sign(&self, target: Target) -> Sign {
        match target {
            Target::Level(level) => {
                let (number, stars) = (level + 1, self.stars(level));
                match self.pack.price(level, self.scores) {
                    Some(price) => Sign::Hidden { price },
                    None if self.pack.is_bonus_room(level) => Sign::Bonus { number, stars },
                    None => Sign::Level { number, stars },
                }
            }
            Target::Door(door) => Sign::Door(door),
            Target::Ending => Sign::Ending,
        }
    }

    pub fn island(&self, index: usize) -> Island {
        let (chapter, levels) = &self.islands[index];
        let signs = Vec::from_iter(self.targets(index).into_iter().map(|each| self.sign(each)));
        let before = levels.start.checked_sub(1).map(|level| self.sign(Target::Level(level)));
        Island::new(chapter.index, &signs, before, index + 1 == self.islands.len())
    }

    /// The level that is the target, or else the one on the path beside it.
    pub fn level_at(&self, target: Target) -> usize {
        match target {
            Target::Level(level) => level,
            Target::Door(_) | Target::Ending => self.junction(target),
        }
    }

    /// The level on the path that is nearest to a target.
    fn junction(&self, target: Target) -> usize {
        let (island, stop) = self.find(target);
        let levels = &self.islands[island].1;
        let stop = self.island(island).stops[stop].junction.unwrap_or(stop);
        (levels.start + stop).min(levels.end - 1)
    }

    /// Left and right follow the path, and up and down turn off it.
    pub fn step(&self, from: Target, dir: Dir) -> Target {
        let ((island, stop), level) = (self.find(from), self.junction(from));
        let is_at_the_end = level + 1 == self.pack.path_length();
        match dir {
            Dir::Up | Dir::Down => {
                self.targets(island)[self.island(island).turn_off(stop, dir).unwrap_or(stop)]
            }
            _ if dir == Dir::Right && from == Target::Ending => from,
            _ if from != Target::Level(level) => Target::Level(level),
            Dir::Left => Target::Level(level.saturating_sub(1)),
            Dir::Right if is_at_the_end && self.pack.ending().is_some() => Target::Ending,
            Dir::Right if is_at_the_end => from,
            Dir::Right => Target::Level(level + 1),
        }
    }

    /// An island's first level that is not solved, or else its first.
    pub fn landing(&self, island: usize) -> Target {
        let levels = &self.islands[island].1;
        Target::Level(levels.clone().find(|&level| self.stars(level) == 0).unwrap_or(levels.start))
    }
}
