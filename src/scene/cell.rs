//! What one cell shows of the things that stay where they are.

use super::{Scene, Subject};
use crate::{
    grid::{Circuit, Dir, Pos, Tile},
    rules::{
        Draft, Mode, Status,
        kernel::{Area, Yard},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub ground: Ground,
    pub thing: Option<Thing>,
    pub heat: Heat,
    /// That of a button or a door, if it has to be told from another.
    pub circuit: Option<Circuit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Floor,
    Wall,
    Dull,
    Pit,
    /// A pit with a cube in it.
    Bridge,
    Button {
        is_pressed: bool,
    },
    /// `open` runs from 0 to 1.
    Door {
        open: f32,
    },
    Grille,
    /// Outside the grid, where a step that way wins.
    WayOut(Dir),
    /// Outside the grid, where there is nothing.
    Void,
}

impl Ground {
    pub fn is_wall(self) -> bool {
        matches!(self, Ground::Wall | Ground::Dull)
    }

    /// A door that is on its way counts as what it is nearer to.
    pub fn is_open_door(self) -> bool {
        matches!(self, Ground::Door { open } if open >= 0.5)
    }
}

/// What stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Player,
    /// The player would hide a Sokoban goal, which changes nothing else on the board.
    PlayerOnGoal,
    /// The player, with the cake inside.
    Fed,
    Cake,
    /// The red marble, whether it is tilted or pushed.
    Red,
    RedOnButton,
    Blue,
    Hole,
    Cube,
    CubeOnButton,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heat {
    Cold,
    /// In the light of the fire.
    Warm,
    /// It catches on the next move.
    Glowing,
    Burning,
}

impl Cell {
    /// The cell as it is before the first move. The first circuit goes without saying.
    pub fn of(tile: Tile) -> Cell {
        let (ground, thing) = match tile {
            Tile::Wall => (Ground::Wall, None),
            Tile::Dull => (Ground::Dull, None),
            Tile::Pit => (Ground::Pit, None),
            Tile::Floor | Tile::Fire => (Ground::Floor, None),
            Tile::Grille => (Ground::Grille, None),
            Tile::Door | Tile::DoorB | Tile::DoorC | Tile::DoorD => {
                (Ground::Door { open: 0.0 }, None)
            }
            Tile::Button | Tile::ButtonB | Tile::ButtonC | Tile::ButtonD => {
                (Ground::Button { is_pressed: false }, None)
            }
            Tile::CubeOnButton
            | Tile::CubeOnButtonB
            | Tile::CubeOnButtonC
            | Tile::CubeOnButtonD
            | Tile::BoxOnGoal => (Ground::Button { is_pressed: true }, Some(Thing::CubeOnButton)),
            Tile::Goal => (Ground::Button { is_pressed: false }, None),
            Tile::StartOnGoal => (Ground::Button { is_pressed: false }, Some(Thing::PlayerOnGoal)),
            Tile::Cube | Tile::Box => (Ground::Floor, Some(Thing::Cube)),
            Tile::Start => (Ground::Floor, Some(Thing::Player)),
            Tile::Cake => (Ground::Floor, Some(Thing::Cake)),
            Tile::Red | Tile::Marble => (Ground::Floor, Some(Thing::Red)),
            Tile::Blue => (Ground::Floor, Some(Thing::Blue)),
            Tile::Hole => (Ground::Floor, Some(Thing::Hole)),
        };
        let heat = if tile.starts_burning() { Heat::Burning } else { Heat::Cold };
        let circuit = tile.circuit().filter(|&circuit| circuit != Circuit::default());
        Cell { ground, thing, heat, circuit }
    }

    pub const fn bare(ground: Ground) -> Cell {
        Cell { ground, thing: None, heat: Heat::Cold, circuit: None }
    }
}

/// The tile that this one looks like. A bright wall is one that takes portals, so with no gun there is none.
pub fn shown_as(tile: Tile, mode: Mode) -> Tile {
    if tile == Tile::Wall && !mode.has_gun() { Tile::Dull } else { tile }
}

/// What a Sokoban level shows where the player can never get. Floor outside the walls is not drawn.
fn decoration(draft: &Draft, yard: &Yard, pos: Pos) -> Option<Cell> {
    let (grid, void) = (&draft.grid, Cell::bare(Ground::Void));
    let is_in = |area: &Area, pos| grid.contains(pos) && area.has(grid.index(pos) as u32);
    if !grid.contains(pos) {
        // Outside the grid is wall, which has to be shown where the player can get to it.
        (!pos.neighbours().into_iter().any(|near| is_in(&yard.floor, near))).then_some(void)
    } else if grid.get(pos) == Tile::Floor && is_in(&yard.outside, pos) {
        Some(void)
    } else {
        (!is_in(&yard.floor, pos)).then(|| Cell::of(shown_as(grid.get(pos), draft.mode)))
    }
}

impl Scene<'_> {
    pub fn cell(&self, pos: Pos) -> Cell {
        let draft = match self.subject {
            Subject::Sample(cell) if pos == Pos::default() => return cell,
            Subject::Sample(_) => return Cell::bare(Ground::Floor),
            Subject::Board(draft) => draft,
        };
        if draft.mode.exits_at_edge() && !draft.grid.contains(pos) {
            let way = Dir::ALL.into_iter().find(|dir| self.leads_out(pos.step(dir.opposite())));
            return Cell::bare(way.map_or(Ground::Void, Ground::WayOut));
        }
        if let Some(cell) = self.yard.as_ref().and_then(|yard| decoration(draft, yard, pos)) {
            return cell;
        }
        let Some((level, state, board)) = &self.game else {
            return self.cell_of(shown_as(draft.grid.get(pos), draft.mode));
        };
        let mut cell = self.cell_of(shown_as(board.tile(pos), draft.mode));
        match &mut cell.ground {
            ground if board.is_filled(pos) => {
                *ground = if self.filling == Some(pos) { Ground::Pit } else { Ground::Bridge }
            }
            Ground::Button { is_pressed } => {
                let is_weighted = board.has_cube(pos) && self.rolling_to != Some(pos);
                *is_pressed = is_weighted || state.player() == Some(pos) && !draft.mode.has_boxes()
            }
            Ground::Door { open } => {
                let swung = self.swinging.iter().find(|(door, _)| *door == pos);
                let done = swung.map_or(1.0, |&(_, done)| done);
                *open = if board.is_shut(pos) { 1.0 - done } else { done };
            }
            _ => {}
        }
        if state.status == Status::Won && cell.thing == Some(Thing::Cake) {
            cell.thing = None;
        }
        if level.flames().is_lit() && board.tile(pos).can_burn() {
            cell.heat = if board.burns(pos) || self.is_smothering && self.rolling_to == Some(pos) {
                Heat::Burning
            } else if board.burns_next(pos) {
                Heat::Glowing
            } else if pos.neighbours().into_iter().any(|near| board.burns_next(near)) {
                Heat::Warm
            } else {
                Heat::Cold
            };
        }
        cell
    }

    /// A lone circuit needs no name, except in the editor, where it may be the first of several.
    pub(super) fn cell_of(&self, tile: Tile) -> Cell {
        match (self.has_several_circuits, self.cursor) {
            (true, _) => Cell { circuit: tile.circuit(), ..Cell::of(tile) },
            (false, Some(_)) => Cell::of(tile),
            (false, None) => Cell::of(tile.plain()),
        }
    }

    /// Whether a door or grille here runs along its row, and so is crossed up or down.
    pub fn spans_row(&self, pos: Pos) -> bool {
        let holds = |dir| {
            let ground = self.cell(pos.step(dir)).ground;
            // One wall outweighs two doors, since nobody crosses towards it.
            3 * usize::from(ground.is_wall())
                + usize::from(matches!(ground, Ground::Pit | Ground::Grille | Ground::Door { .. }))
        };
        holds(Dir::Left) + holds(Dir::Right) >= holds(Dir::Up) + holds(Dir::Down)
    }

    /// Whether the player could stand on this cell at the edge, and step off from it.
    pub(super) fn leads_out(&self, pos: Pos) -> bool {
        let Subject::Board(draft) = self.subject else { return false };
        let burns = self.game.as_ref().is_some_and(|(_, _, board)| board.burns(pos));
        let tile = draft.grid.get(pos);
        // A pit at the edge may yet be filled.
        !tile.is_wall() && !burns
    }
}
