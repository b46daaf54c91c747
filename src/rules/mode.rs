//! The sets of rules, and what each allows on a board.

use std::{fmt, num::NonZeroU32, str::FromStr};

use super::kernel;
use crate::grid::{Grid, Tile, TileSet};

/// A set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Reach the cake with a portal gun.
    Portal,
    /// Leave the grid ahead of a spreading fire.
    Fire,
    /// Tilt the red marble, and not the blue one, into the hole.
    Marbles,
    /// Push every box onto a goal.
    Sokoban,
}

/// What a level can do. Code outside the rules asks this, and never which mode it has.
struct Abilities {
    has_gun: bool,
    has_limit: bool,
    tilts: bool,
    has_boxes: bool,
    goal: Option<Tile>,
}

const _: () = {
    let known =
        Mode::Portal.tile_set().union(Mode::Fire.tile_set()).union(Mode::Marbles.tile_set());
    let known = known.union(Mode::Sokoban.tile_set());
    assert!(known.has_all(TileSet::of(Tile::ALL)), "a tile belongs to no mode");
};

impl Mode {
    pub(crate) const ALL: [Mode; 4] = [Mode::Portal, Mode::Fire, Mode::Marbles, Mode::Sokoban];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Mode::Portal => "portal",
            Mode::Fire => "fire",
            Mode::Marbles => "marbles",
            Mode::Sokoban => "sokoban",
        }
    }

    pub(crate) fn has_gun(self) -> bool {
        self.abilities().has_gun
    }

    /// Whether a level may limit the number of moves.
    pub(crate) fn has_limit(self) -> bool {
        self.abilities().has_limit
    }

    /// Whether a move tilts the board, instead of being a step.
    pub(crate) fn tilts(self) -> bool {
        self.abilities().tilts
    }

    /// Whether the game is won by getting every box onto a goal.
    pub(crate) fn has_boxes(self) -> bool {
        self.abilities().has_boxes
    }

    /// A sentence about cubes, in this mode's word for them.
    pub(crate) fn worded(self, text: impl fmt::Display) -> String {
        let text = text.to_string();
        if self.has_boxes() { text.replace("cubes", "boxes").replace("cube", "box") } else { text }
    }

    /// The tile on which the game is won, unless that is done by leaving the grid or by boxes.
    pub(crate) fn goal(self) -> Option<Tile> {
        self.abilities().goal
    }

    pub(crate) fn exits_at_edge(self) -> bool {
        self.goal().is_none() && !self.has_boxes()
    }

    fn abilities(self) -> Abilities {
        let none = Abilities {
            has_gun: false,
            has_limit: false,
            tilts: false,
            has_boxes: false,
            goal: None,
        };
        match self {
            Mode::Portal => Abilities { has_gun: true, goal: Some(Tile::Cake), ..none },
            Mode::Fire => none,
            Mode::Marbles => {
                Abilities { has_limit: true, tilts: true, goal: Some(Tile::Hole), ..none }
            }
            Mode::Sokoban => Abilities { has_boxes: true, ..none },
        }
    }

    /// The mode's tiles, in the order of the editor's palette.
    pub(crate) const fn tiles(self) -> &'static [Tile] {
        use Tile::*;
        match self {
            Mode::Portal => &[
                Floor,
                Wall,
                Start,
                Cake,
                Pit,
                Dull,
                Fire,
                Cube,
                Button,
                CubeOnButton,
                Door,
                Grille,
                Marble,
            ],
            Mode::Fire => {
                &[Floor, Wall, Start, Fire, Pit, Cube, Button, CubeOnButton, Door, Marble]
            }
            Mode::Marbles => &[Floor, Wall, Red, Blue, Hole],
            Mode::Sokoban => &[Floor, Wall, Start, Box, Goal, BoxOnGoal],
        }
    }

    /// Those, and the ones that are made by painting over them.
    pub(crate) const fn tile_set(self) -> TileSet {
        let tiles = TileSet::of(self.tiles()).on_every_circuit();
        if tiles.has(Tile::Goal) { tiles.with(Tile::StartOnGoal) } else { tiles }
    }

    /// The tiles of which a level has exactly one.
    pub(crate) fn pieces(self) -> &'static [Tile] {
        match self {
            Mode::Portal => &[Tile::Start, Tile::Cake],
            Mode::Fire | Mode::Sokoban => &[Tile::Start],
            Mode::Marbles => &[Tile::Red, Tile::Blue, Tile::Hole],
        }
    }

    /// The most rows or columns, which keeps every hint quick, and what that limit is called.
    pub(crate) fn max_side(self, tiles: TileSet) -> (usize, &'static str) {
        match self {
            Mode::Portal | Mode::Fire if tiles.has_machinery() => {
                (kernel::MAX_SIDE, "a level with machinery")
            }
            Mode::Portal if tiles.has(Tile::Fire) => (128, "a portal level with fire"),
            Mode::Portal | Mode::Fire => (Grid::MAX_SIDE, "a level"),
            Mode::Marbles => (64, "a marbles level"),
            Mode::Sokoban => (kernel::MAX_YARD_SIDE, "a Sokoban level"),
        }
    }
}

/// The name that level files use.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How many tilts a marbles level allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Tilts(NonZeroU32),
    None,
}

impl Limit {
    pub fn tilts(self) -> Option<u32> {
        match self {
            Limit::Tilts(tilts) => Some(tilts.get()),
            Limit::None => None,
        }
    }
}

impl Default for Limit {
    fn default() -> Limit {
        Limit::Tilts(const { NonZeroU32::new(10).unwrap() })
    }
}

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Limit, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Limit::None);
        }
        text.parse()
            .map(Limit::Tilts)
            .or(Err("the limit is a number from 1 to 4294967295, or `none`"))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Tilts(tilts) => tilts.fmt(f),
            Limit::None => f.write_str("none"),
        }
    }
}
