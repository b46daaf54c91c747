//! What is asked of each kind at each difficulty, and what it may be built from.

use std::ops::RangeInclusive;

use super::{Difficulty, Kind, blueprint::Partition, lattice::Symmetry};
use crate::{
    grid::{Grid, Tile},
    rules::{Draft, Limit},
};

pub struct Brief {
    pub kind: Kind,
    pub difficulty: Difficulty,
    pub par: RangeInclusive<u32>,
    /// The most rows and columns, with the outer wall.
    pub size: (u32, u32),
    pub fires: u32,
    /// Edits in one attempt.
    pub steps: u32,
    pub palette: Palette,
}

/// Each list is drawn from evenly, so an entry that is repeated is likelier.
pub struct Palette {
    pub room_sides: &'static [u32],
    pub symmetries: &'static [Symmetry],
    pub outer_walls: &'static [Tile],
    pub rooms: &'static [Tile],
    pub partitions: &'static [Partition],
}

impl Brief {
    pub fn new(kind: Kind, difficulty: Difficulty) -> Brief {
        let (par, size, fires, steps) = difficulty.select(match kind {
            Kind::Portal => [
                (5..=7, (10, 14), 0, 600),
                (9..=13, (13, 19), 0, 1500),
                (15..=20, (17, 24), 0, 2500),
            ],
            Kind::Chasm => [
                (5..=9, (10, 14), 0, 800),
                (12..=18, (13, 19), 0, 2000),
                (22..=32, (16, 23), 0, 3000),
            ],
            Kind::Inferno => [
                (6..=9, (10, 14), 1, 1000),
                (11..=16, (13, 19), 1, 2000),
                (18..=26, (16, 23), 2, 3000),
            ],
            Kind::Fire => [
                (8..=13, (10, 14), 1, 800),
                (16..=23, (13, 19), 2, 2000),
                (26..=36, (17, 24), 3, 3000),
            ],
            Kind::Marbles => {
                [(4..=6, (9, 9), 0, 800), (8..=10, (10, 12), 0, 2000), (16..=28, (13, 15), 0, 4000)]
            }
        });
        Brief { kind, difficulty, par, size, fires, steps, palette: Palette::of(kind) }
    }

    pub fn draft(&self, grid: Grid) -> Draft {
        let deep = self.kind == Kind::Marbles && self.difficulty == Difficulty::Hard;
        let limit = if deep { Limit::None } else { Limit::default() };
        Draft { limit, ..Draft::new(self.kind.mode(), grid) }
    }
}

impl Palette {
    fn of(kind: Kind) -> Palette {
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
            Kind::Portal => Palette { room_sides: &[1, 2, 3, 3, 3, 3], ..building },
            Kind::Chasm => Palette {
                room_sides: &[1, 2, 2, 3, 3],
                outer_walls: &[Wall, Wall, Dull],
                rooms: &[Floor, Floor, Pit, Pit, Wall],
                partitions: &[Open, Open, Open, Solid(Wall), Solid(Dull), Solid(Pit), Door(0)],
                ..building
            },
            Kind::Inferno => Palette {
                rooms: &[Floor, Floor, Floor, Pit, Wall],
                partitions: &[Open, Open, Solid(Wall), Solid(Wall), Door(0), Door(0), Solid(Pit)],
                ..building
            },
            Kind::Fire => Palette { symmetries: &[Free, Free, Mirror, HalfTurn], ..building },
            Kind::Marbles => Palette {
                room_sides: &[1, 1, 2, 2, 3],
                symmetries: &[Mirror, HalfTurn],
                partitions: &[Open, Open, Solid(Wall), Door(0)],
                ..building
            },
        }
    }
}
