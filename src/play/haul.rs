//! The fewest moves that push one cube to a cell, and move no other.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Action, Colour, Draft, Level, Push, State, Status},
    solve::{Solver, to_the_end},
};

/// A push is looked for among so many positions, which is every one in a room of 20 by 20.
const MOST_POSITIONS: usize = 160_000;

/// It fires no shot, and uses the portals as they stand. The target may be the wall of one. A marble
/// gets one roll, since finding several that lead to a cell is the puzzle itself.
pub fn haul(level: &Level, state: &State, cube: Pos, target: Pos) -> Option<Vec<Action>> {
    match state.boxes {
        Some(_) => haul_box(level, state, cube, target),
        None => haul_cube(level, state, cube, |push| {
            push.to == target || push.passage.is_some_and(|(entry, _)| entry.wall() == target)
        }),
    }
}

/// The cells that [`haul`] can take a marble to.
pub fn roll_stops(level: &Level, state: &State, marble: Pos) -> Vec<Pos> {
    let mut stops = BTreeSet::new();
    haul_cube(level, state, marble, |push| {
        stops.insert(push.to);
        false
    });
    stops.into_iter().filter(|&at| at != marble).collect()
}

/// That is a Sokoban level of its own, with one box and walls for the others.
fn haul_box(level: &Level, state: &State, from: Pos, target: Pos) -> Option<Vec<Action>> {
    let (mut grid, boxes) = (Grid::clone(level.grid()), state.boxes.as_ref()?);
    for pos in grid.positions() {
        let is_blocked = grid.get(pos).is_wall() || boxes.has(level.terrain().cell(pos));
        let tile = match pos {
            _ if pos == from => Tile::Box,
            _ if is_blocked => Tile::Wall,
            _ if Some(pos) == state.player() && pos == target => Tile::StartOnGoal,
            _ if Some(pos) == state.player() => Tile::Start,
            _ if pos == target => Tile::Goal,
            _ => Tile::Floor,
        };
        grid.set(pos, tile);
    }
    let alone = Level::new(Draft::new(level.mode(), grid)).ok()?;
    to_the_end(|cancel| Solver::new(&alone).route(&State::start(&alone), Colour::Blue, cancel))
        .best()
}

fn haul_cube(
    level: &Level,
    start: &State,
    cube: Pos,
    mut is_target: impl FnMut(Push) -> bool,
) -> Option<Vec<Action>> {
    // Each move that was tried, with the one before it.
    let mut moves: Vec<(Action, Option<usize>)> = Vec::new();
    let (mut queue, mut seen) = (VecDeque::from([(start.clone(), cube, None)]), HashSet::new());
    while let Some((state, cube, last)) = queue.pop_front().filter(|_| seen.len() < MOST_POSITIONS)
    {
        for action in Dir::ALL.map(Action::Move) {
            let Ok((next, event)) = state.step(level, action) else { continue };
            if event.push.is_some_and(|push| push.from != cube)
                || matches!(next.status, Status::Lost(_))
                || !seen.insert((next.pieces, next.machinery.clone()))
            {
                continue;
            }
            moves.push((action, last));
            let (at, last) = (event.push.map_or(cube, |push| push.to), moves.len() - 1);
            if event.push.is_some_and(&mut is_target) {
                let back = std::iter::successors(Some(last), |&index| moves[index].1);
                let mut route: Vec<Action> = back.map(|index| moves[index].0).collect();
                route.reverse();
                return Some(route);
            } else if !event.push.is_some_and(|push| push.is_lost() || push.is_marble) {
                queue.push_back((next, at, Some(last)));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format::level, rules::notation};

    fn hauled(text: &str, opening: &str, cube: (i32, i32), target: (i32, i32)) -> Option<String> {
        let level = level(&text.replace('/', "\n"));
        let state =
            State::start(&level).replay(&level, &Action::parse_all(opening).unwrap()).unwrap();
        let [cube, target] = [cube, target].map(|(row, col)| Pos::new(row, col));
        haul(&level, &state, cube, target).map(|route| notation(&route).replace(' ', ""))
    }

    #[test]
    fn a_box_goes_by_the_fewest_moves_and_never_through_another() {
        let yard = "#######/#     #/#@$ $ #/#     #/#  .. #/#######";
        assert_eq!(hauled(yard, "", (2, 2), (4, 3)).unwrap(), "RURDD");
        assert_eq!(hauled(yard, "", (2, 2), (2, 1)).unwrap().len(), 5);
        assert_eq!(hauled(yard, "", (2, 2), (2, 4)), None);
        assert_eq!(hauled("#######/#@$ $ #/###.. #/#######", "", (1, 2), (1, 5)), None);
    }

    #[test]
    fn a_marble_gets_one_roll() {
        let room = "=======/=....==/=..R.==/=O...X=/=....==/=======";
        assert_eq!(hauled(room, "", (2, 3), (2, 4)).unwrap().len(), 3);
        assert_eq!(hauled(room, "", (2, 3), (1, 4)), None);
        let level = level(&room.replace('/', "\n"));
        let stops = [(1, 3), (2, 1), (2, 4), (4, 3)].map(|(row, col)| Pos::new(row, col));
        assert_eq!(roll_stops(&level, &State::start(&level), Pos::new(2, 3)), stops);
    }

    #[test]
    fn a_cube_goes_through_the_portals_that_stand_or_into_a_pit() {
        assert_eq!(hauled("=======/=O$.~X=/=======", "", (1, 2), (1, 4)).unwrap(), "RR");
        let room = "======/=O..X=/=.$..#/=~====/=.====/=#====";
        assert_eq!(hauled(room, "", (2, 2), (4, 1)), None);
        assert_eq!(hauled(room, "bD R R D yR U L L", (2, 2), (4, 1)).unwrap(), "DRRR");
        assert_eq!(hauled(room, "bD R R D yR U L L", (2, 2), (2, 5)).unwrap(), "DRRR");
    }
}
