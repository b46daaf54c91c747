//! What it means to point at a cell.

use std::collections::{HashMap, VecDeque};

use crate::{
    grid::{Dir, Pos},
    rules::{Action, Board, Event, Level, Movement, State, Status},
};

/// A walk is looked for among this many cells, which is far more than a window shows.
const MOST_CELLS: usize = 50_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Aim {
    /// Ordinary steps, or one into the portal that was pointed at.
    Walk(Vec<Dir>),
    /// The rules may yet refuse the shot, and say why.
    Fire(Dir),
    OutOfSight,
    OutOfReach,
    /// There is no player to send.
    Nobody,
}

pub fn aim_at(level: &Level, state: &State, target: Pos) -> Aim {
    let Some(player) = state.player() else { return Aim::Nobody };
    let board = Board::new(level, state);
    let is_wall = |pos| board.tile(pos).is_wall();
    if !is_wall(target) || !level.mode().has_gun() {
        return walk(level, state, target).map_or(Aim::OutOfReach, Aim::Walk);
    }
    let first_wall = |dir| {
        std::iter::successors(Some(player), |pos| Some(pos.step(dir))).find(|&pos| is_wall(pos))
    };
    match Dir::ALL.into_iter().find(|&dir| first_wall(dir) == Some(target)) {
        Some(dir)
            if state.portals().sides().any(|side| (side.front, side.dir) == (player, dir)) =>
        {
            Aim::Walk(vec![dir])
        }
        Some(dir) => Aim::Fire(dir),
        None => Aim::OutOfSight,
    }
}

/// With nothing pushed, the doors follow from where the player stands and the fire only grows, so
/// the first way to each cell is the best.
fn walk(level: &Level, start: &State, target: Pos) -> Option<Vec<Dir>> {
    let mut came_by = HashMap::from([(start.player()?, None)]);
    let mut queue = VecDeque::from([start.clone()]);
    while !came_by.contains_key(&target) && came_by.len() < MOST_CELLS {
        let state = queue.pop_front()?;
        for dir in Dir::ALL {
            if let Ok((next, Event { movement: Movement::Step { from, to }, push: None, .. })) =
                state.step(level, Action::Move(dir))
                && !came_by.contains_key(&to)
            {
                came_by.insert(to, Some((from, dir)));
                queue.extend((next.status == Status::Playing).then_some(next));
            }
        }
    }
    let (mut steps, mut pos) = (Vec::new(), target);
    while let Some((from, dir)) = *came_by.get(&pos)? {
        steps.push(dir);
        pos = from;
    }
    steps.reverse();
    Some(steps)
}
