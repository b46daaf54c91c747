//! How soon the player can stand on each cell. It is the search with no goal: a wave from the player.
//!
//! The cake ends the game, so the wave reaches it and never passes it. It stops when the cake burns.

use super::{
    Budget, Cancel, Cancelled,
    machinery::{self, Held},
    portal,
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Board, Level, NEVER, State, Status, distances},
};

pub struct Wave {
    level: Level,
    /// By grid index.
    moves: Vec<u32>,
    /// The most moves that any cell takes.
    pub depth: u32,
    /// Without this, the search ran out, and a cell with no number may yet be reached in more moves.
    pub is_whole: bool,
    /// The fewest moves that win, if the wave gets that far.
    pub to_win: Option<u32>,
    pub held: Held,
    /// Whether some floor that is not burning has no number.
    pub has_blanks: bool,
}

impl Wave {
    /// Nothing, in a level where nobody walks. `budget` is for one with machinery.
    pub fn new(
        level: &Level,
        state: &State,
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<Option<Wave>, Cancelled> {
        let (Some(player), grid) = (state.player(), level.grid()) else { return Ok(None) };
        let mut moves = vec![NEVER; grid.tiles().len()];
        let (mut is_whole, mut held) = (true, Held::default());
        match state.status {
            Status::Playing if level.has_machinery() => {
                is_whole = machinery::spread(level, state, budget, (&mut moves, &mut held), cancel)?
            }
            Status::Playing if level.mode().has_boxes() => moves = walks(level, state, player),
            Status::Playing => portal::spread(level, state, player, &mut moves, cancel)?,
            Status::Won | Status::Lost(_) => moves[grid.index(player)] = 0,
        }
        let board = Board::new(level, state);
        let has_blanks = grid.positions().any(|pos| {
            moves[grid.index(pos)] == NEVER && grid.get(pos).is_walkable() && !board.burns(pos)
        });
        let mut wave = Wave {
            level: level.clone(),
            moves,
            depth: 0,
            is_whole,
            to_win: None,
            held,
            has_blanks,
        };
        let goal = level.mode().goal().and_then(|goal| level.piece(goal));
        // With no goal, the game is won on the ring outside the grid.
        let outside = grid.edge().flat_map(Pos::neighbours).filter(|&pos| !grid.contains(pos));
        let ends = goal.into_iter().chain(outside).map(|pos| wave.moves[grid.index(pos)]);
        wave.to_win = ends.min().filter(|&moves| moves != NEVER);
        wave.depth =
            wave.moves.iter().filter(|&&moves| moves != NEVER).max().map_or(0, |&most| most);
        Ok(Some(wave))
    }

    /// Counted from the position that the wave began in.
    pub fn moves_to(&self, pos: Pos) -> Option<u32> {
        let grid = self.level.grid();
        grid.contains(pos).then(|| self.moves[grid.index(pos)]).filter(|&moves| moves != NEVER)
    }
}

/// Boxes can lie in too many ways for a wave, and a player wants to know what can be walked to.
fn walks(level: &Level, state: &State, player: Pos) -> Vec<u32> {
    let mut grid = Grid::clone(level.grid());
    Board::new(level, state).cubes().for_each(|pos| grid.set(pos, Tile::Wall));
    distances(&grid, [grid.index(player)].into_iter(), Tile::is_walkable)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::{
        format::{level, level_text},
        grid::tile::Part,
        rules::{Loss, Mode},
        solve::{
            Solver, TO_THE_END,
            tests::{after, every_state},
            to_the_end,
        },
        testing::{actions, any_level, levels, seeded},
    };

    fn wave(level: &Level, state: &State, budget: Budget) -> Option<Wave> {
        to_the_end(|cancel| Wave::new(level, state, budget, cancel))
    }

    fn reached(level: &Level, from: &State) -> Vec<State> {
        let goes_on = |state: &State, next: &State, _: &_| {
            state.status == Status::Playing && next.status != Status::Lost(Loss::CakeBurnt)
        };
        every_state(level, from, goes_on).collect()
    }

    fn exhaustive(level: &Level, from: &State) -> HashMap<Pos, u32> {
        let mut fewest = HashMap::new();
        for state in reached(level, from) {
            fewest.entry(state.player().unwrap()).or_insert(state.moves - from.moves);
        }
        fewest
    }

    fn with_long_carries() -> impl Strategy<Value = Level> {
        levels(Mode::Portal, &[(Tile::Floor, 8), (Tile::Dull, 3), (Tile::Pit, 3)], 5, 7)
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_cell_has_the_fewest_moves(level in prop_oneof![any_level(), with_long_carries()], opening in actions(5)) {
            let state = after(&level, &opening);
            if let Some(wave) = wave(&level, &state, Budget::FULL).filter(|_| state.status == Status::Playing && state.boxes.is_none()) {
                let (expected, text) = (exhaustive(&level, &state), level_text(level.draft()));
                for pos in level.grid().positions() {
                    prop_assert_eq!(wave.moves_to(pos), expected.get(&pos).copied(), "{:?} in\n{}", pos, text);
                }
                let left = to_the_end(|cancel| Solver::new(&level).moves_left(&state, TO_THE_END, cancel));
                prop_assert_eq!((wave.to_win, wave.is_whole), (left.found(), true), "{}", text);
            }
        }

        #[test]
        fn it_finds_each_circuit_that_pieces_can_hold_open(level in any_level()) {
            let (start, grid) = (State::start(&level), level.grid());
            if let Some(wave) = wave(&level, &start, Budget::FULL).filter(|_| level.has_machinery() && start.status == Status::Playing) {
                let states = reached(&level, &start);
                let loads = |circuit, state| -> Vec<bool> {
                    let is_button = |&pos: &Pos| grid.get(pos).has(Part::Button) && grid.get(pos).circuit() == Some(circuit);
                    grid.positions().filter(is_button).map(|pos| Board::new(&level, state).has_cube(pos)).collect()
                };
                let circuits = level.tiles().circuits();
                let on_all = circuits.iter().filter(|&it| states.iter().any(|state| !loads(it, state).contains(&false))).collect();
                let on_any = circuits.iter().filter(|&it| states.iter().any(|state| loads(it, state).contains(&true))).collect();
                prop_assert_eq!((wave.held.on_all, wave.held.on_any), (on_all, on_any), "{}", level_text(level.draft()));
            }
        }
    }

    #[test]
    fn among_boxes_it_only_walks() {
        let level = level("######\n#@$ .#\n#   ##\n######");
        let wave = wave(&level, &State::start(&level), Budget::FULL).unwrap();
        assert_eq!([2, 3, 4].map(|col| wave.moves_to(Pos::new(1, col))), [None, Some(4), Some(5)]);
    }

    #[test]
    fn a_wave_that_runs_out_says_so_and_is_right_as_far_as_it_goes() {
        let level = level("O.......\n.$......\n......~X");
        let found =
            |work| wave(&level, &State::start(&level), Budget { work, ..Budget::FULL }).unwrap();
        let (part, whole) = (found(100), found(Budget::FULL.work));
        assert!(!part.is_whole && whole.is_whole && (1..whole.depth).contains(&part.depth));
        let agrees =
            |pos| part.moves_to(pos).is_none_or(|moves| Some(moves) == whole.moves_to(pos));
        assert!(level.grid().positions().all(agrees));
    }
}
