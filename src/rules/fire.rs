//! Fire: step off the grid before the flames arrive.

use super::{Event, Level, Pieces, Refusal, Status, cornered, enter};
use crate::grid::{Dir, Pos};

pub(super) fn walk(
    level: &Level,
    player: Pos,
    dir: Dir,
    moves: u32,
) -> Result<(Pieces, Event), Refusal> {
    let to = player.step(dir);
    if level.grid().contains(to) {
        enter(level, to, moves)?;
    }
    Ok((Pieces::Fire { player: to }, Event::Step { from: player, to }))
}

pub(super) fn judge(level: &Level, player: Pos, moves: u32) -> Status {
    if !level.grid().contains(player) {
        Status::Won
    } else if Dir::ALL.into_iter().any(|dir| walk(level, player, dir, moves + 1).is_ok()) {
        Status::Playing
    } else {
        cornered(level, player, moves)
    }
}
