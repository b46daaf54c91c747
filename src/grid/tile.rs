//! The one table of tiles: how each is written, and what it does to whatever meets it.
//!
//! No match on a tile has a wildcard arm, here or elsewhere, so the compiler asks about a new one.
//! `docs/architecture.md` lists what it cannot ask.

use strum::VariantArray;

use super::{Circuit, Circuits};

/// What a cell holds before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[repr(u8)]
pub enum Tile {
    // Of two with one symbol, the reader takes the first. Large maps are scanned faster with the
    // obstacles together.
    Grille,
    Wall,
    Dull,
    Pit,
    Floor,
    Fire,
    Start,
    Cake,
    Red,
    Blue,
    Hole,
    Cube,
    Button,
    CubeOnButton,
    Door,
    /// One that a walker pushes. It has the symbol of the tilting levels' red one.
    Marble,
    // The same three parts on the other circuits, so that wiring goes wherever its cell does.
    ButtonB,
    ButtonC,
    ButtonD,
    CubeOnButtonB,
    CubeOnButtonC,
    CubeOnButtonD,
    DoorB,
    DoorC,
    DoorD,
    // Sokoban's. Its symbols are its own, and its boxes and goals are no machinery.
    Box,
    Goal,
    BoxOnGoal,
    StartOnGoal,
}

/// Each part that has a circuit, by circuit.
const WIRED: [[Tile; Circuit::COUNT]; 3] = {
    use Tile::*;
    [
        [Button, ButtonB, ButtonC, ButtonD],
        [CubeOnButton, CubeOnButtonB, CubeOnButtonC, CubeOnButtonD],
        [Door, DoorB, DoorC, DoorD],
    ]
};

/// By tile, its row and column in [`WIRED`].
const WIRING: [Option<(u8, Circuit)>; Tile::ALL.len()] = {
    let (mut wiring, mut index) = ([None; Tile::ALL.len()], 0);
    while index < WIRED.len() * Circuit::COUNT {
        let (row, column) = (index / Circuit::COUNT, index % Circuit::COUNT);
        wiring[WIRED[row][column] as usize] = Some((row as u8, Circuit::ALL[column]));
        index += 1;
    }
    wiring
};

#[derive(Clone, Copy)]
pub struct Traits {
    pub name: &'static str,
    /// How our own files write it.
    pub symbol: char,
    /// The other characters that read as it.
    pub aliases: &'static str,
    pub walker: Walker,
    pub cube: Cube,
    pub marble: Marble,
    pub shot: Shot,
    pub fire: Fire,
    /// Set for machinery. The questions above are answered for a door that is open, and no cube.
    pub part: Option<Part>,
    /// What stays in the cell when what starts there has moved on.
    pub under: Tile,
    /// What the editor makes of it in a mode that lacks it.
    pub kin: Tile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walker {
    Walks,
    Bumps,
    Falls,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cube {
    Slides,
    Fills,
    Stops,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Cube,
    Marble,
    Button,
    Door,
    Grille,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marble {
    Rolls,
    Stops,
    Drops,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shot {
    Flies,
    FormsPortal,
    Fizzles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fire {
    Spreads,
    Stops,
    Starts,
}

impl Tile {
    pub const ALL: &[Tile] = Tile::VARIANTS;

    #[rustfmt::skip]
    #[inline(always)]
    pub const fn traits(self) -> Traits {
        use {self::{Cube as C, Fire as F, Marble as M, Part as P}, Shot::*, Tile::*, Walker::*};
        let (name, symbol, aliases, walker, cube, marble, shot, fire, part, under, kin) = match self {
            Wall   => ("wall",        '#', "",    Bumps, C::Stops,  M::Stops, FormsPortal, F::Stops,   None,            Wall,   Wall),
            Dull   => ("dull wall",   '=', "",    Bumps, C::Stops,  M::Stops, Fizzles,     F::Stops,   None,            Dull,   Wall),
            Pit    => ("pit",         '~', "",    Falls, C::Fills,  M::Stops, Flies,       F::Stops,   None,            Pit,    Wall),
            Floor  => ("floor",       '.', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Floor,  Floor),
            Fire   => ("fire",        '*', "F",   Walks, C::Slides, M::Rolls, Flies,       F::Starts,  None,            Floor,  Floor),
            Start  => ("start",       'O', "@SJ", Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Floor,  Red),
            Cake   => ("cake",        'X', "CEG", Walks, C::Stops,  M::Rolls, Flies,       F::Spreads, None,            Cake,   Hole),
            Red    => ("red marble",  'R', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Floor,  Start),
            Blue   => ("blue marble", 'B', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Floor,  Tile::Marble),
            Hole   => ("hole",        'O', "",    Walks, C::Stops,  M::Drops, Flies,       F::Spreads, None,            Hole,   Cake),
            Cube   => ("cube",        '$', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, Some(P::Cube),   Floor,  Box),
            Tile::Marble =>
                      ("marble",      'R', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, Some(P::Marble), Floor,  Blue),
            Button | ButtonB | ButtonC | ButtonD =>
                      ("button",      '_', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, Some(P::Button), self,   Goal),
            Door | DoorB | DoorC | DoorD =>
                      ("door",        '+', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, Some(P::Door),   self,   Floor),
            Grille => ("grille",      '%', "",    Walks, C::Stops,  M::Rolls, Fizzles,     F::Spreads, Some(P::Grille), Grille, Floor),
            CubeOnButton | CubeOnButtonB | CubeOnButtonC | CubeOnButtonD =>
                 ("cube on a button", '&', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, Some(P::Cube),   Button.wired_like(self), BoxOnGoal),
            Box    => ("box",         '$', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Floor,  Cube),
            Goal   => ("goal",        '.', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Goal,   Cake),
            BoxOnGoal =>
                    ("box on a goal", '*', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Goal,   Cube),
            StartOnGoal =>
                  ("start on a goal", '+', "",    Walks, C::Slides, M::Rolls, Flies,       F::Spreads, None,            Goal,   Start),
        };
        Traits { name, symbol, aliases, walker, cube, marble, shot, fire, part, under, kin }
    }

    /// That of a button, also under a cube, or of a door.
    #[inline]
    pub const fn circuit(self) -> Option<Circuit> {
        match WIRING[self as usize] {
            Some((_, circuit)) => Some(circuit),
            None => None,
        }
    }

    /// The same part on this circuit. A tile that has no circuit stays as it is.
    pub const fn on(self, circuit: Circuit) -> Tile {
        match WIRING[self as usize] {
            Some((row, _)) => WIRED[row as usize][circuit as usize],
            None => self,
        }
    }

    /// As the palette, the legend and a file's grid have it, which is on the first circuit.
    pub const fn plain(self) -> Tile {
        self.on(Circuit::A)
    }

    const fn wired_like(self, other: Tile) -> Tile {
        match other.circuit() {
            Some(circuit) => self.on(circuit),
            None => self,
        }
    }

    /// The tile of a piece that is pushed.
    pub fn pushed(is_marble: bool) -> Tile {
        if is_marble { Tile::Marble } else { Tile::Cube }
    }

    pub fn name(self) -> &'static str {
        self.traits().name
    }

    #[inline(always)]
    pub fn is_walkable(self) -> bool {
        match self.traits().walker {
            Walker::Walks => true,
            Walker::Bumps | Walker::Falls => false,
        }
    }

    /// Neither the player nor a shot gets past it.
    #[inline]
    pub fn is_wall(self) -> bool {
        !self.is_walkable() && self.stops_shots()
    }

    /// Whether a cube can ever stand on it.
    #[inline]
    pub fn holds_cubes(self) -> bool {
        self.traits().cube != Cube::Stops
    }

    #[inline(always)]
    pub fn stops_marbles(self) -> bool {
        self.traits().marble == Marble::Stops
    }

    #[inline(always)]
    pub fn stops_shots(self) -> bool {
        self.traits().shot != Shot::Flies
    }

    #[inline(always)]
    pub fn takes_portals(self) -> bool {
        self.traits().shot == Shot::FormsPortal
    }

    #[inline(always)]
    pub fn can_burn(self) -> bool {
        self.traits().fire != Fire::Stops
    }

    #[inline]
    pub fn is(self, part: Part) -> bool {
        self.traits().part == Some(part)
    }

    /// Whether it is that part, or stands on it.
    #[inline]
    pub fn has(self, part: Part) -> bool {
        self.is(part) || self.traits().under.is(part)
    }

    /// What is left of it if that part is taken away.
    pub fn without(self, part: Part) -> Tile {
        match part {
            _ if !self.has(part) => self,
            Part::Cube | Part::Marble => self.traits().under,
            Part::Button if self.is(Part::Cube) => Tile::Cube,
            Part::Button | Part::Door | Part::Grille => Tile::Floor,
        }
    }

    pub fn has_box(self) -> bool {
        matches!(self, Tile::Box | Tile::BoxOnGoal)
    }

    pub fn has_goal(self) -> bool {
        self.traits().under == Tile::Goal
    }

    /// The one tile for it on a goal, if it can be on one.
    pub fn on_goal(self) -> Tile {
        [(Tile::Box, Tile::BoxOnGoal), (Tile::Start, Tile::StartOnGoal)]
            .into_iter()
            .find_map(|(alone, on_goal)| (self == alone).then_some(on_goal))
            .unwrap_or(self)
    }

    /// What this cell holds with that put on it. Only a goal stays beneath.
    pub fn under(self, top: Tile) -> Tile {
        if self.has_goal() { top.on_goal() } else { top }
    }

    /// What is left of this cell when a start or the like moves away.
    pub(crate) fn vacated(self) -> Tile {
        if self.has_goal() { Tile::Goal } else { Tile::Floor }
    }

    pub fn starts_burning(self) -> bool {
        self.traits().fire == Fire::Starts
    }

    /// Compares with no early exit, which the compiler vectorises.
    pub fn are_equal(some: &[Tile], others: &[Tile]) -> bool {
        some.iter().zip(others).fold(some.len() == others.len(), |all, (a, b)| all & (a == b))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileSet(u64);

const _: () = assert!(Tile::ALL.len() <= u64::BITS as usize, "a TileSet needs more bits");

impl TileSet {
    pub const fn of(tiles: &[Tile]) -> TileSet {
        match tiles {
            [] => TileSet(0),
            [first, rest @ ..] => TileSet::of(rest).with(*first),
        }
    }

    pub const fn with(self, tile: Tile) -> TileSet {
        TileSet(self.0 | 1 << tile as u32)
    }

    pub const fn without(self, tile: Tile) -> TileSet {
        TileSet(self.0 & !TileSet::of(&[tile]).0)
    }

    pub const fn union(self, others: TileSet) -> TileSet {
        TileSet(self.0 | others.0)
    }

    pub const fn has(self, tile: Tile) -> bool {
        self.0 >> tile as u32 & 1 == 1
    }

    pub const fn has_all(self, others: TileSet) -> bool {
        self.0 & others.0 == others.0
    }

    /// With each of its parts on every circuit.
    pub const fn on_every_circuit(mut self) -> TileSet {
        let mut index = 0;
        while index < Tile::ALL.len() {
            if self.has(Tile::ALL[index].plain()) {
                self = self.with(Tile::ALL[index]);
            }
            index += 1;
        }
        self
    }

    pub fn circuits(self) -> Circuits {
        self.iter().filter_map(Tile::circuit).collect()
    }

    pub fn has_machinery(self) -> bool {
        self.iter().any(|tile| tile.traits().part.is_some())
    }

    pub fn iter(self) -> impl Iterator<Item = Tile> {
        Tile::ALL.iter().copied().filter(move |&tile| self.has(tile))
    }
}
