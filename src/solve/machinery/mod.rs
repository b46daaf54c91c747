//! The search over whole boards, for levels with cubes, marbles, buttons, doors or grilles.
//!
//! The portals are left undecided. Shots are free and an unused portal harms no cube, so at any
//! time the standing pair could be any two of the *open* sides: the two that were last used, and
//! every side seen since. A position is a board with that set. Each move adds the sides in sight,
//! a grille empties the set, and sending the player or a cube through narrows it to the two sides
//! used. So every edge costs one move, and the shots are worked out afterwards.
//!
//! A marble is the one thing that an unused portal can harm, since it cannot stop before one. So a
//! marble that stops before a side takes that side out of the set, and two others must remain. In
//! levels with marbles the set has one more member, *no portal*, until a pair has had to stand.
//!
//! A level is first cut at its grilles, where it can be, and each [`leg`] is searched by itself.
//! [`search`] runs an exact [`proof`], which a lower bound steers, beside a [`beam`] that looks for
//! any route. So it has a bound and mostly a route to give even where the proof runs out.

mod areas;
mod astar;
mod beam;
mod bound;
mod carry;
mod earlier;
mod estimate;
mod fires;
mod flood;
mod graph;
mod guide;
mod handicap;
mod hopeless;
mod hops;
mod idle;
mod known;
mod leg;
mod locks;
mod map;
mod method;
mod moves;
mod proof;
mod refine;
mod schedule;
mod scout;
mod search;
mod sweep;
mod table;
mod to_actions;
mod tree;
mod visits;
mod wave;

pub use handicap::Handicap;
pub use hopeless::lacks_bridges;
pub use method::Machinery;
pub use wave::{Held, spread};
#[cfg(test)]
pub use {
    estimate::Bounds,
    flood::{Flood, Reach},
    hopeless::is_hopeless,
    idle::without_idle_actions,
    known::KnownRoutes,
    leg::Leg,
    search::search,
    sweep::Sweep,
    to_actions::to_actions,
};

use crate::grid::{Tile, TileSet};

/// The tiles that this search is right for.
pub const TILES: TileSet = {
    use Tile::*;
    TileSet::of(&[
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
    ])
    .on_every_circuit()
};
