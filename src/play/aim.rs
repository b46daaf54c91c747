//! What it means to point at a cell.

use crate::{
    grid::{Dir, Pos, Tile},
    rules::{Action, Board, Level, Refusal, State},
    solve::walk::{MOST_POSITIONS, walk},
};

#[derive(Debug, PartialEq, Eq)]
pub enum Aim {
    /// Steps and jumps, or the jump into the portal that was pointed at.
    Walk(Vec<Action>),
    /// The rules may yet refuse the shot, and say why.
    Fire(Dir),
    OutOfSight,
    /// Nobody can stand there as things are.
    Barred(Refusal),
    OutOfReach,
    /// There is no player to send.
    Nobody,
}

pub fn aim_at(level: &Level, state: &State, target: Pos) -> Aim {
    let Some(player) = state.player() else { return Aim::Nobody };
    let board = Board::new(level, state);
    let is_wall = |pos| board.tile(pos).is_wall();
    if !is_wall(target) || !level.takes_portals() {
        let barred = || bar(board, target).map_or(Aim::OutOfReach, Aim::Barred);
        return walk_to(level, state, target).map_or_else(barred, Aim::Walk);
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

fn bar(board: Board, target: Pos) -> Option<Refusal> {
    match board.tile(target) {
        tile if tile.is_wall() => Some(Refusal::Wall),
        Tile::Pit => Some(Refusal::Pit),
        _ if board.is_shut(target) => Some(Refusal::Door),
        _ => board.burns(target).then_some(Refusal::Burning),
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
    fn a_cell_that_no_walk_leads_to_is_told_by_what_bars_it() {
        let room = "=======/=O.~.X=/=.=+=*=/=_=====/=======";
        assert_eq!(aim(room, "", (0, 0)), Aim::Barred(Refusal::Wall));
        assert_eq!(aim(room, "", (1, 3)), Aim::Barred(Refusal::Pit));
        assert_eq!(aim(room, "", (2, 3)), Aim::Barred(Refusal::Door));
        assert_eq!(aim(room, "", (2, 5)), Aim::Barred(Refusal::Burning));
        assert_eq!(aim(room, "", (1, 4)), Aim::OutOfReach);
    }

    #[test]
    fn a_walk_crosses_a_grille_only_to_save_a_move() {
        let room = "O.%.../.....X";
        assert_eq!(aim(room, "bU R D", (0, 3)), by("R R U"));
        assert_eq!(aim(room, "bU R", (0, 3)), by("R R"));
        assert_eq!(aim(room, "bU R", (0, 1)), by(""));
    }
}
