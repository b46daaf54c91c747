//! A level as it stands in one state, for those who ask by row and column.

use std::{borrow::Cow, cell::OnceCell};

use super::{
    Level, NEVER, Refusal, Side, State,
    kernel::{Area, Cell, Cells, Cubes, NOWHERE, Piece, Terrain, World},
};
use crate::grid::{Circuit, Dir, Pos, Tile, tile::Part};

pub struct Board<'a> {
    pub(super) level: &'a Level,
    pub world: World,
    /// Without machinery, the fire follows from `moves`.
    pub fire: Option<&'a Cells>,
    /// Those of a Sokoban level. `world` then has only the nearest.
    boxes: Option<&'a Area>,
    moves: u32,
    next_fire: OnceCell<Cells>,
}

impl<'a> Board<'a> {
    pub fn new(level: &'a Level, state: &'a State) -> Board<'a> {
        let machinery = state.machinery.as_deref();
        let player = state.player().map_or(NOWHERE, |player| level.terrain().cell(player));
        let boxes = state.boxes.as_deref();
        let world = match boxes {
            Some(boxes) => level.terrain().among_boxes(player, boxes),
            None => World { player, cubes: machinery.map_or(Cubes::NONE, |it| it.cubes) },
        };
        let fire = machinery.map(|machinery| &machinery.fire);
        Board { level, world, fire, boxes, moves: state.moves, next_fire: OnceCell::new() }
    }

    fn terrain(&self) -> &'a Terrain {
        self.level.terrain()
    }

    fn cell(&self, pos: Pos) -> Cell {
        if self.level.grid().contains(pos) { self.terrain().cell(pos) } else { NOWHERE }
    }

    /// What stays in the cell, whatever stands or burns there.
    pub fn tile(&self, pos: Pos) -> Tile {
        if self.is_filled(pos) { Tile::Floor } else { self.level.grid().get(pos).traits().under }
    }

    pub fn is_filled(&self, pos: Pos) -> bool {
        self.world.cubes.has_filled(self.cell(pos))
    }

    pub fn has_marble(&self, pos: Pos) -> bool {
        self.world.cubes.has(self.cell(pos), Piece::Marble)
    }

    /// A marble or a box counts as one, here and in [`Board::cubes`].
    pub fn has_cube(&self, pos: Pos) -> bool {
        let cell = self.cell(pos);
        self.boxes.map_or_else(|| self.world.cubes.stands_on(cell), |boxes| boxes.has(cell))
    }

    pub fn cubes(&self) -> impl Iterator<Item = Pos> {
        let cubes = self.world.cubes.standing().filter(|_| self.boxes.is_none());
        cubes.chain(self.boxes.into_iter().flat_map(Area::iter)).map(|at| self.terrain().pos(at))
    }

    /// Whether there is more than one marble, or else more than one cube.
    pub fn has_several(&self, are_marbles: bool) -> bool {
        self.cubes().filter(|&at| self.has_marble(at) == are_marbles).count() > 1
    }

    /// It takes a move to win, even if every box begins on a goal.
    pub(super) fn is_won(&self) -> bool {
        match self.terrain().yard().zip(self.boxes) {
            Some((yard, boxes)) => self.moves > 0 && yard.is_won(boxes),
            None => self.terrain().is_won(&self.world),
        }
    }

    pub fn doors(&self) -> impl Iterator<Item = Pos> {
        self.terrain().doors().iter().map(|&door| self.terrain().pos(door))
    }

    /// Whether this is a button, and all the buttons of its circuit are held down.
    pub fn is_live_button(&self, pos: Pos) -> bool {
        let tile = self.level.grid().get(pos);
        tile.has(Part::Button) && tile.circuit().is_some_and(|it| self.is_open(it))
    }

    /// Whether all of its buttons are held down.
    pub fn is_open(&self, circuit: Circuit) -> bool {
        self.terrain().is_open(&self.world, circuit)
    }

    /// Whether all of its buttons hold a cube or a marble.
    pub fn is_weighed_down(&self, circuit: Circuit) -> bool {
        self.terrain().is_weighed_down(&self.world, circuit)
    }

    pub fn is_shut(&self, pos: Pos) -> bool {
        self.terrain().is_shut(&self.world, self.cell(pos))
    }

    /// Whether anything burns.
    pub fn is_lit(&self) -> bool {
        self.fire.map_or(self.level.flames().is_lit(), |fire| !fire.is_empty())
    }

    pub fn burns(&self, pos: Pos) -> bool {
        match self.fire {
            Some(fire) => fire.has(self.cell(pos)),
            None => self.level.flames().burns(pos, self.moves),
        }
    }

    /// Whether the cell burns after a next move that pushes nothing. A door that only the player
    /// holds open then shuts on the fire, unless that move is into it.
    pub fn burns_next(&self, pos: Pos) -> bool {
        let Some(fire) = self.fire else { return self.level.flames().burns(pos, self.moves + 1) };
        let after = |player| self.terrain().burn(&World { player, ..self.world }, fire);
        let (cell, player) = (self.cell(pos), self.terrain().pos(self.world.player));
        let is_door_in_reach = self.terrain().door(cell).is_some() && pos.distance(player) == 1;
        match is_door_in_reach && !self.is_shut(pos) {
            true => after(cell).has(cell),
            false => self.next_fire.get_or_init(|| after(NOWHERE)).has(cell),
        }
    }

    /// The move on which each cell burns if nothing is pushed or opened, by grid index.
    pub fn fire_clock(&self) -> Cow<'a, [u32]> {
        let Some(&(mut fire)) = self.fire else { return self.level.flames().ignition().into() };
        let deserted = World { player: NOWHERE, ..self.world };
        let (mut clock, mut burnt) = (vec![NEVER; self.terrain().size()], Cells::NONE);
        for moves in self.moves.. {
            if burnt.has_all(&fire) {
                break;
            }
            (fire - burnt).iter().for_each(|cell| clock[cell as usize] = moves);
            (burnt, fire) = (burnt | fire, self.terrain().burn(&deserted, &fire));
        }
        clock.into()
    }

    /// The side that the player's shot hits, if that side can hold a portal.
    pub fn aim(&self, dir: Dir) -> Result<Side, Refusal> {
        let ray = self.terrain().ray(&self.world, dir)?;
        Ok(ray.side.map(|front| self.terrain().pos(front)))
    }
}
