//! The rules again, on packed boards and open sides. The tests hold them to `State::step`.

use super::{
    board::{Board, Cubes, Fires, NO_FIRE},
    map::{Cell, Map, SideId},
    sides::Sides,
};
use crate::{
    grid::{
        Dir,
        tile::{Cube, Walker},
    },
    rules::Trick,
};

#[derive(Clone, Copy)]
pub struct Move {
    pub dir: Dir,
    /// The entry and the exit, if the player or a cube goes through.
    pub through: Option<(SideId, SideId)>,
}

impl Map<'_> {
    /// The moves that are worth a try, with those towards `heading` last.
    #[inline]
    pub fn moves<const WORDS: usize>(
        &self,
        board: &Board,
        open: &Sides<WORDS>,
        heading: Dir,
        moves: &mut Vec<Move>,
    ) {
        moves.clear();
        let mut plain = [None; 4];
        for turn in 1..=4 {
            let dir = Dir::ALL[(heading as usize + turn) % 4];
            let ahead = self.next(board.player, dir);
            let entry = match self.spot(board.player).entries[dir as usize] {
                None if board.cubes.stands_on(ahead) => self.spot(ahead).entries[dir as usize],
                entry => entry,
            };
            match entry {
                None if self.spot(ahead).walker == Walker::Bumps => {}
                None => plain[turn - 1] = Some(Move { dir, through: None }),
                Some(entry) if open.has(entry) => {
                    let exits = open.iter().filter(|&exit| exit != entry);
                    moves.extend(exits.map(|exit| Move { dir, through: Some((entry, exit)) }));
                }
                Some(_) => {}
            }
        }
        moves.extend(plain.into_iter().flatten());
    }

    #[inline]
    pub fn are_doors_open(&self, cubes: &Cubes, player: Cell) -> bool {
        self.buttons.iter().all(|&button| button == player || cubes.stands_on(button))
    }

    /// The board after a move, unless that is refused, loses, or takes a forbidden trick.
    #[inline]
    pub fn play(
        &self,
        board: &Board,
        are_doors_open: bool,
        mv: Move,
        fires: &mut Fires,
    ) -> Option<Board> {
        let (cubes, ahead) = (&board.cubes, self.next(board.player, mv.dir));
        let exit = mv.through.map(|(_, exit)| self.sides[usize::from(exit)]);
        let jumps = exit.is_some() && !cubes.stands_on(ahead);
        // Where the player goes, and where a cube that stands there would.
        let (to, beyond) = match exit {
            Some((front, into)) if jumps => (front, self.next(front, into.opposite())),
            Some((front, _)) => (ahead, front),
            None => (ahead, self.next(ahead, mv.dir)),
        };
        let is_shut = |cell| self.spot(cell).is_door && !are_doors_open && cell != board.player;
        let mut after = Board { player: to, ..*board };
        if cubes.stands_on(to) {
            let spot = self.spot(beyond);
            if spot.cube == Cube::Stops || cubes.stands_on(beyond) || is_shut(beyond) {
                return None;
            }
            let sinks = spot.cube == Cube::Fills && !cubes.has_filled(beyond);
            let is_forbidden = sinks && self.forbids(Trick::Bridge)
                || exit.is_some() && self.forbids(if jumps { Trick::Shove } else { Trick::Send })
                || beyond == board.player && self.forbids(Trick::Swap)
                || spot.is_door && self.forbids(Trick::Wedge)
                || self.spot(to).is_button && self.forbids(Trick::Reuse)
                || self.forbids(Trick::Smother) && fires.get(board.fire).has(spot.pos);
            if is_forbidden {
                return None;
            }
            after.cubes = cubes.moved(to, beyond, sinks);
        } else if !self.is_ground(cubes, to) || is_shut(to) {
            return None;
        }
        if board.fire == NO_FIRE { Some(after) } else { self.burn(after, fires) }
    }

    fn burn(&self, board: Board, fires: &mut Fires) -> Option<Board> {
        let (mut fuel, player) = (self.fixtures.fuel, self.spot(board.player));
        if !self.are_doors_open(&board.cubes, board.player) {
            fuel = fuel.without(&self.fixtures.doors);
            if player.is_door {
                fuel.insert(player.pos);
            }
        }
        for pit in board.cubes.sunk() {
            fuel.insert(self.spot(pit).pos);
        }
        for cube in board.cubes.standing() {
            fuel.remove(self.spot(cube).pos);
        }
        let fire = fires.get(board.fire).spread(&fuel);
        if fire.has(player.pos) || self.cake.is_some_and(|cake| fire.has(cake)) {
            return None;
        }
        Some(Board { fire: fires.number(fire), ..board })
    }

    #[inline]
    fn is_ground(&self, cubes: &Cubes, cell: Cell) -> bool {
        match self.spot(cell).walker {
            Walker::Walks => true,
            Walker::Falls => cubes.has_filled(cell),
            Walker::Bumps => false,
        }
    }

    /// The sides that are open on `board`, if `before` were on the way to it.
    #[inline]
    pub fn open_sides<const WORDS: usize>(
        &self,
        board: &Board,
        before: &Sides<WORDS>,
    ) -> Sides<WORDS> {
        let spot = self.spot(board.player);
        if spot.is_grille {
            return Sides::NONE;
        }
        let mut open = *before;
        for side in spot.sights.into_iter().flatten() {
            if !open.has(side) && self.is_in_sight(board, side) {
                open = open.with(side);
            }
        }
        open
    }

    #[inline]
    fn is_in_sight(&self, board: &Board, side: SideId) -> bool {
        let ((front, dir), mut cell) = (self.sides[usize::from(side)], board.player);
        while cell != front {
            cell = self.next(cell, dir);
            if board.cubes.stands_on(cell)
                || self.spot(cell).is_door && !self.are_doors_open(&board.cubes, board.player)
            {
                return false;
            }
        }
        self.is_ground(&board.cubes, front)
    }
}
