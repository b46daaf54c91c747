//! Why nothing wins a position: the first obstacle without which something would, unless another
//! keeps the player from getting that far.

use super::{
    Budget, Cancel, Cancelled, Cause, Wave,
    barrier::{barrier, barrier_cells, is_walled_off},
    cause::Number,
    doors::{is_in_the_way, of_buttons, only_circuit, rivals},
    eased::{Eased, Obstacle},
    machinery::lacks_bridges,
    marbles::{self, Waiver},
    sokoban::deadlock,
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{
        Board, Level, Loss, Marbles, NEVER, Pieces, State, Status, count_moves,
        kernel::{Cell, Piece},
    },
};

/// Nothing may win from `state`.
pub fn why(level: &Level, state: &State, cancel: &Cancel) -> Result<Cause, Cancelled> {
    match (state.status, state.pieces) {
        _ if level.mode().has_boxes() => {
            let is_in_place = level
                .yard()
                .zip(state.boxes.as_ref())
                .is_some_and(|(yard, boxes)| yard.is_won(boxes));
            let general = if is_in_place { Cause::BoxesInPlace } else { Cause::Boxes };
            Ok(deadlock(level, state).map_or(general, Cause::Deadlock))
        }
        (Status::Lost(loss @ (Loss::BlueFell | Loss::OutOfTilts)), _) => Ok(Cause::Lost(loss)),
        (
            _,
            Pieces::Marbles(Marbles { red: Some(from), .. }) | Pieces::Walker { player: from, .. },
        ) if is_walled_off(level, level.grid(), from) => Ok(Cause::WalledOff(level.mode().goal())),
        (_, Pieces::Marbles(marbles)) => why_red_stays(level, marbles, state.moves, cancel),
        (_, Pieces::Walker { player, .. }) => match why_the_player_stays(level, state, cancel)? {
            Cause::Blocked(Obstacle::Fire, _) if is_fire_apart(level, state, player) => {
                Ok(Cause::FireApart)
            }
            cause @ Cause::Blocked(Obstacle::Grilles, _) => {
                Ok(jam(level, state, cancel)?.unwrap_or(cause))
            }
            cause => Ok(cause),
        },
    }
}

fn is_fire_apart(level: &Level, state: &State, player: Pos) -> bool {
    level.piece(Tile::Cake).is_some_and(|cake| {
        let clock = Board::new(level, state).fire_clock();
        [player, cake].iter().all(|&pos| clock[level.grid().index(pos)] == NEVER)
    })
}

/// The pieces without which the grilles would be no trouble.
fn jam(level: &Level, state: &State, cancel: &Cancel) -> Result<Option<Cause>, Cancelled> {
    let whole = Eased::new(level, state);
    let present = Vec::from_iter(
        [Obstacle::Cubes, Obstacle::Marbles].into_iter().filter(|&it| whole.has(it)),
    );
    Ok(only_obstacle(level, state, &present, cancel)?.map(|found| Cause::Jammed {
        piece: Tile::pushed(found == Obstacle::Marbles),
        pieces: Number::of(found, level),
    }))
}

fn why_the_player_stays(level: &Level, state: &State, cancel: &Cancel) -> Result<Cause, Cancelled> {
    let last = match first_obstacle(level, state, cancel)? {
        None => return Ok(Cause::Unknown),
        // With the pits taken away, a piece that one of them would swallow is left in the way.
        Some(pieces @ (Obstacle::Cubes | Obstacle::Marbles)) if lacks_bridges(level, state) => {
            only_obstacle(level, state, &[pieces], cancel)?.unwrap_or(Obstacle::Pits)
        }
        Some(obstacle) => obstacle,
    };
    let whole = Eased::new(level, state);
    // A barrier shows a burning cell as floor, so fire alone is not worth the search.
    let may_bar = matches!(last, Obstacle::Doors(_) | Obstacle::Pits)
        || last == Obstacle::Cubes && whole.has(Obstacle::Marbles)
        || last.earlier().iter().any(|&it| it != Obstacle::Fire && whole.has(it));
    let wave = match level.has_machinery() && may_bar {
        true => Wave::new(level, state, Budget::MOMENT, cancel)?,
        false => None,
    };
    let Some(wave) = wave else { return Ok(Cause::blocked(last, level)) };
    let nearer = nearer_obstacle(level, state, &wave, last, cancel)?;
    Ok(match nearer.unwrap_or(Cause::blocked(last, level)) {
        // Doors that stay open when the player walks off are at most half of the trouble.
        Cause::Blocked(Obstacle::Doors(Some(it)), _)
            if Board::new(level, state).is_weighed_down(it) =>
        {
            let all = Cause::blocked(Obstacle::Doors(None), level);
            rivals(level, state, Some(it), cancel)?.unwrap_or(all)
        }
        Cause::Blocked(Obstacle::Doors(None), doors)
            if only_circuit(level)
                .is_some_and(|it| Board::new(level, state).is_weighed_down(it)) =>
        {
            rivals(level, state, None, cancel)?.unwrap_or(Cause::OpenForNow(doors))
        }
        cause @ Cause::Blocked(Obstacle::Doors(circuit), _) => {
            match of_buttons(level, state, &wave, circuit, cancel)? {
                Some(cause) => cause,
                None => rivals(level, state, circuit, cancel)?.unwrap_or(cause),
            }
        }
        cause @ Cause::PassableDoors(circuit, _) => {
            rivals(level, state, circuit, cancel)?.unwrap_or(cause)
        }
        cause @ Cause::Blocked(pieces, _) if are_left_alone(level, state, pieces) => {
            unheld_door(level, state, &wave, cancel)?.unwrap_or(cause)
        }
        cause => cause,
    })
}

/// Doors that are in the way and never entered, and whose buttons can no longer be held down.
fn unheld_door(
    level: &Level,
    state: &State,
    wave: &Wave,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    for circuit in level.tiles().circuits().iter() {
        let named = Some(circuit).filter(|_| level.has_several_circuits());
        let doors = Obstacle::Doors(named);
        if is_in_the_way(level, state, doors)
            && !enters(level.grid(), wave, doors)
            && let Some(cause) = of_buttons(level, state, wave, named, cancel)?
        {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

/// Of the obstacles that were taken away before `last`, one that cuts the player off all by itself.
/// Doors are named by the circuit that does so. Those that the player can get into give way to any obstacle.
fn nearer_obstacle(
    level: &Level,
    state: &State,
    wave: &Wave,
    last: Obstacle,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let tiles = barrier(level, state, wave);
    let Obstacle::Doors(circuit) = last else {
        let pieces = [Tile::Cube, Tile::Marble];
        if matches!(last, Obstacle::Cubes | Obstacle::Marbles)
            && tiles.iter().all(|tile| pieces.contains(tile))
            && pieces.iter().all(|piece| tiles.contains(piece))
        {
            return Ok(Some(Cause::CubesAndMarbles));
        }
        // A cube that only holds a marble in the way is not what the player runs into.
        let others = if last == Obstacle::Cubes { &Obstacle::ALL } else { last.earlier() };
        // Nor is a piece that they never come up to or have left alone, while doors are part of what stops them.
        let doors = Some(Obstacle::Doors(None)).filter(|&it| {
            tiles.iter().any(|&tile| it.is(tile))
                && !enters(level.grid(), wave, it)
                && (are_out_of_reach(Board::new(level, state), wave, last)
                    || are_left_alone(level, state, last))
        });
        let Some(nearer) = made_of(level, &tiles, others).or(doors) else {
            return if last == Obstacle::Pits {
                plug(level, state, wave, cancel)
            } else {
                Ok(None)
            };
        };
        // Doors that stand open are no trouble, or the level would be won without them.
        let is_open = |it| Board::new(level, state).is_weighed_down(it);
        if tiles.iter().all(|tile| tile.circuit().is_some_and(is_open)) {
            return Ok(None);
        }
        // An open door is at the barrier too, where a piece plugs it. The fire goes with the doors,
        // since they may have held it back. It also bars the way if the player gets no further without the grilles.
        let unlit = Eased::new(level, state).without(Obstacle::Fire);
        let bars = !matches!(nearer, Obstacle::Doors(_))
            || unlit.without(nearer).leads_past(wave, cancel)?
            || last == Obstacle::Grilles && !unlit.without(last).leads_past(wave, cancel)?;
        return Ok(bars.then(|| Cause::blocked(nearer, level)));
    };
    let found = made_of(level, &tiles, &Obstacle::ALL).map(|it| Cause::blocked(it, level));
    let is_passable = enters(level.grid(), wave, last) && !tiles.iter().any(|&tile| last.is(tile));
    Ok(match found {
        Some(Cause::Blocked(Obstacle::Doors(_), _)) => found,
        Some(Cause::Blocked(Obstacle::Pits, pits)) if !is_passable => {
            Some(Cause::PitsAndDoors { pits, circuit, doors: Number::of(last, level) })
        }
        _ => is_passable
            .then(|| found.unwrap_or(Cause::PassableDoors(circuit, Number::of(last, level)))),
    })
}

/// The pieces that plug a way past the pits, now or wherever they are pushed. The pits are then no
/// more to blame than walls are.
fn plug(
    level: &Level,
    state: &State,
    wave: &Wave,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let (whole, board) = (Eased::new(level, state), Board::new(level, state));
    let mut firm = Grid::clone(level.grid());
    let pits = level.grid().positions().filter(|&pos| board.tile(pos) == Tile::Pit);
    pits.for_each(|pit| firm.set(pit, Tile::Wall));
    let mut gaps = barrier_cells(level, wave);
    gaps.retain(|&gap| !firm.get(gap).is_wall() && !is_walled_off(level, &firm, gap));
    for pieces in [Obstacle::Cubes, Obstacle::Marbles] {
        if !gaps.is_empty()
            && whole.has(pieces)
            && let Some(freed) = whole.without(pieces).wave(cancel)?
            && gaps.iter().any(|&gap| freed.moves_to(gap).is_some())
        {
            return Ok(Some(Cause::blocked(pieces, level)));
        }
    }
    Ok(None)
}

pub(super) fn enters(grid: &Grid, wave: &Wave, doors: Obstacle) -> bool {
    grid.positions().any(|pos| doors.is(grid.get(pos)) && wave.moves_to(pos).is_some())
}

/// Whether the obstacle is cubes or marbles, and the player can get beside none of them.
fn are_out_of_reach(board: Board, wave: &Wave, pieces: Obstacle) -> bool {
    let own = board.cubes().filter(|&at| pieces.is(Tile::pushed(board.has_marble(at))));
    matches!(pieces, Obstacle::Cubes | Obstacle::Marbles)
        && own.flat_map(Pos::neighbours).all(|pos| wave.moves_to(pos).is_none())
}

/// Whether the obstacle is cubes or marbles, and only the other kind has moved.
fn are_left_alone(level: &Level, state: &State, pieces: Obstacle) -> bool {
    let [then, now] = [&State::start(level), state].map(|it| Board::new(level, it).world.cubes);
    let is_own = |&(_, piece): &(Cell, Piece)| Some(piece) == pieces.piece();
    matches!(pieces, Obstacle::Cubes | Obstacle::Marbles)
        && then != now
        && then.iter().filter(is_own).eq(now.iter().filter(is_own))
}

/// The one of these obstacles that makes up the whole of a barrier.
fn made_of(level: &Level, barrier: &[Tile], obstacles: &[Obstacle]) -> Option<Obstacle> {
    let first = barrier.first()?;
    let is_all_of_it = |it: &&Obstacle| barrier.iter().all(|&tile| it.is(tile));
    let has_one_circuit = level.has_several_circuits() && barrier.iter().all(|tile| tile == first);
    obstacles.iter().find(is_all_of_it).map(|&obstacle| match obstacle {
        Obstacle::Doors(_) => Obstacle::Doors(first.circuit().filter(|_| has_one_circuit)),
        obstacle => obstacle,
    })
}

fn why_red_stays(
    level: &Level,
    marbles: Marbles,
    moves: u32,
    cancel: &Cancel,
) -> Result<Cause, Cancelled> {
    let without = |waiver| marbles::route_without(waiver, level, marbles, moves, cancel);
    Ok(match without(Waiver::Limit)?.zip(level.move_limit()) {
        Some((route, limit)) => Cause::OverLimit { tilts: moves + count_moves(&route), limit },
        None if without(Waiver::LimitAndBlue)?.is_some() => Cause::BlueDrops,
        None => Cause::RedMisses,
    })
}

/// The one with which the position is first won, as each is taken away on top of those before it.
/// A later one is preferred if it is the only obstacle. Nothing, if a search on the way is undecided.
fn first_obstacle(
    level: &Level,
    state: &State,
    cancel: &Cancel,
) -> Result<Option<Obstacle>, Cancelled> {
    let mut eased = Eased::new(level, state);
    let present: Vec<Obstacle> = Obstacle::ALL.into_iter().filter(|&it| eased.has(it)).collect();
    for (index, &obstacle) in present.iter().enumerate() {
        if obstacle == Obstacle::Doors(None) && level.has_several_circuits() {
            // A door that lies ahead is sooner to blame than one that has been passed, or is open.
            let mut circuits = Vec::from_iter(level.tiles().circuits().iter());
            circuits.sort_by_cached_key(|&it| {
                let is_ahead = is_in_the_way(level, state, Obstacle::Doors(Some(it)));
                (!is_ahead, Board::new(level, state).is_weighed_down(it))
            });
            for doors in circuits.into_iter().map(|it| Obstacle::Doors(Some(it))) {
                if eased.without(doors).wins(Budget::BRIEF, cancel)? == Some(true) {
                    return Ok(Some(doors));
                }
            }
        }
        eased = eased.without(obstacle);
        // With nothing else in the way and no wall, a walk wins.
        if index + 1 == present.len() {
            return Ok(Some(obstacle));
        }
        match eased.wins(Budget::BRIEF, cancel)? {
            Some(true) if index == 0 => return Ok(Some(obstacle)),
            Some(true) => {
                let only = only_obstacle(level, state, &present[index..], cancel)?;
                return Ok(only.or(Some(obstacle)));
            }
            Some(false) => {}
            None => break,
        }
    }
    Ok(None)
}

/// The first of these that is all that keeps the player from winning.
fn only_obstacle(
    level: &Level,
    state: &State,
    obstacles: &[Obstacle],
    cancel: &Cancel,
) -> Result<Option<Obstacle>, Cancelled> {
    let whole = Eased::new(level, state);
    for &obstacle in obstacles.iter().filter(|_| state.status == Status::Playing) {
        if whole.without(obstacle).wins(Budget::MOMENT, cancel)? == Some(true) {
            return Ok(Some(obstacle));
        }
    }
    Ok(None)
}
