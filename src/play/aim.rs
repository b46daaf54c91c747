//! What it means to point at a cell.

use crate::{
    grid::{Dir, Pos},
    rules::{Action, Board, Level, State},
    solve::walk::{MOST_POSITIONS, walk},
};

#[derive(Debug, PartialEq, Eq)]
pub enum Aim {
    /// Steps and jumps, or the jump into the portal that was pointed at.
    Walk(Vec<Action>),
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
        return walk_to(level, state, target).map_or(Aim::OutOfReach, Aim::Walk);
    }
    let first_wall = |dir| {
        std::iter::successors(Some(player), |pos| Some(pos.step(dir))).find(|&pos| is_wall(pos))
    };
    match Dir::ALL.into_iter().find(|&dir| first_wall(dir) == Some(target)) {
        Some(dir)
            if state.portals().sides().any(|side| (side.front, side.dir) == (player, dir)) =>
        {
            Aim::Walk(vec![Action::Move(dir)])
        }
        Some(dir) => Aim::Fire(dir),
        None => Aim::OutOfSight,
    }
}

/// Of the shortest walks, it is one that keeps the portals if any does.
fn walk_to(level: &Level, start: &State, target: Pos) -> Option<Vec<Action>> {
    let arrives = |state: &State| state.player() == Some(target);
    if arrives(start) {
        return Some(Vec::new());
    }
    let mut positions_left = 2 * MOST_POSITIONS;
    let any = walk(level, start, arrives, usize::MAX, &mut positions_left)?;
    let keeps_portals = |state: &State| arrives(state) && state.portals() == start.portals();
    if start.replay(level, &any).is_ok_and(|end| keeps_portals(&end)) {
        return Some(any);
    }
    walk(level, start, keeps_portals, any.len(), &mut positions_left).or(Some(any))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::level;

    fn aim(rows: &str, opening: &str, (row, col): (i32, i32)) -> Aim {
        let level = level(&rows.replace('/', "\n"));
        let state = State::start(&level).replay(&level, &Action::parse_all(opening).unwrap());
        aim_at(&level, &state.unwrap(), Pos::new(row, col))
    }

    fn by(route: &str) -> Aim {
        Aim::Walk(Action::parse_all(route).unwrap())
    }

    #[test]
    fn a_walk_goes_through_the_portals_where_that_is_shorter_or_the_only_way() {
        assert_eq!(aim("O.....X.", "bL yR", (0, 7)), by("L"));
        assert_eq!(aim("O......./X=======", "bL yR", (0, 6)), by("L L"));
        assert_eq!(aim("O......./X=======", "bL yR", (0, 2)), by("R R"));
        assert_eq!(aim("O~../X===", "bL yR", (0, 2)), by("L L"));
    }

    #[test]
    fn a_walk_crosses_a_grille_only_to_save_a_move() {
        let room = "O.%.../.....X";
        assert_eq!(aim(room, "bU R D", (0, 3)), by("R R U"));
        assert_eq!(aim(room, "bU R", (0, 3)), by("R R"));
        assert_eq!(aim(room, "bU R", (0, 1)), by(""));
    }
}
