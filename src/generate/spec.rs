//! What is asked of each kind at each difficulty, and what it may be built from.

use std::ops::RangeInclusive;

use super::{
    Difficulty, Style,
    blueprint::Partition,
    dice::Dice,
    lattice::{Lattice, Symmetry},
};
use crate::{
    grid::{Grid, Tile},
    rules::{Draft, Limit},
};

pub struct Spec {
    pub kind: Style,
    pub difficulty: Difficulty,
    pub par: RangeInclusive<u32>,
    /// The most rows and columns, with the outer wall.
    pub size: (u32, u32),
    /// The most fires.
    pub fires: u32,
    /// The most edits in one attempt.
    pub steps: u32,
    pub palette: Palette,
}

/// Each list is drawn from evenly, so an entry that is repeated is likelier.
pub struct Palette {
    pub room_sides: &'static [u32],
    pub symmetries: &'static [Symmetry],
    pub outer_walls: &'static [Tile],
    pub rooms: &'static [Tile],
    /// A door's gap is placed when it is built.
    pub partitions: &'static [Partition],
}

impl Spec {
    pub fn new(kind: Style, difficulty: Difficulty) -> Spec {
        let par = difficulty.select(match kind {
            Style::Portal => [5..=7, 9..=13, 15..=20],
            Style::Chasm => [5..=9, 12..=18, 22..=32],
            Style::Inferno => [6..=9, 11..=15, 17..=25],
            Style::Fire => [8..=13, 16..=23, 26..=36],
            Style::Marbles => [4..=6, 8..=10, 16..=28],
        });
        let size = difficulty.select(match kind {
            Style::Portal | Style::Chasm | Style::Inferno => [(10, 14), (13, 19), (16, 23)],
            Style::Fire => [(10, 14), (13, 19), (17, 24)],
            Style::Marbles => [(9, 9), (10, 12), (13, 15)],
        });
        let fires = difficulty.select(match kind {
            Style::Portal | Style::Chasm | Style::Marbles => [0, 0, 0],
            Style::Inferno => [1, 1, 2],
            Style::Fire => [1, 2, 3],
        });
        // As many as fit in the time. An edit takes longest to judge where there are pits.
        let steps = difficulty.select(match kind {
            Style::Portal => [1200, 3000, 4500],
            Style::Chasm | Style::Inferno => [1200, 3000, 3500],
            Style::Fire | Style::Marbles => [1200, 3000, 5000],
        });
        Spec { kind, difficulty, par, size, fires, steps, palette: Palette::of(kind) }
    }

    pub fn lattice(&self, dice: &mut Dice) -> Lattice {
        let symmetry = dice.pick(self.palette.symmetries);
        Lattice::new(self.size, self.palette.room_sides, symmetry, dice)
    }

    /// Hard marble boards are too deep for the usual limit of tilts.
    pub fn draft(&self, grid: Grid) -> Draft {
        let deep = self.kind == Style::Marbles && self.difficulty == Difficulty::Hard;
        let limit = if deep { Limit::None } else { Limit::default() };
        Draft { limit, ..Draft::new(self.kind.mode(), grid) }
    }
}

impl Palette {
    fn of(kind: Style) -> Palette {
        use Partition::{Door, Open, Solid};
        use Symmetry::{Free, HalfTurn, Mirror};
        use Tile::{Dull, Floor, Pit, Wall};
        let building = Palette {
            room_sides: &[1, 2, 2, 3, 3, 3],
            symmetries: &[Free],
            outer_walls: &[Wall],
            rooms: &[Floor, Floor, Wall],
            partitions: &[Open, Solid(Wall), Door(0)],
        };
        match kind {
            Style::Portal => Palette { room_sides: &[1, 2, 3, 3, 3, 3], ..building },
            Style::Chasm => Palette {
                room_sides: &[1, 2, 2, 3, 3],
                outer_walls: &[Wall, Wall, Dull],
                rooms: &[Floor, Floor, Pit, Pit, Wall],
                partitions: &[Open, Open, Open, Solid(Wall), Solid(Dull), Solid(Pit), Door(0)],
                ..building
            },
            Style::Inferno => Palette {
                rooms: &[Floor, Floor, Floor, Pit, Wall],
                partitions: &[Open, Open, Solid(Wall), Solid(Wall), Door(0), Door(0), Solid(Pit)],
                ..building
            },
            Style::Fire => Palette { symmetries: &[Free, Free, Mirror, HalfTurn], ..building },
            Style::Marbles => Palette {
                room_sides: &[1, 1, 2, 2, 3],
                symmetries: &[Mirror, HalfTurn],
                partitions: &[Open, Open, Solid(Wall), Door(0)],
                ..building
            },
        }
    }
}
