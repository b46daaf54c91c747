//! Marbles: tilt red, and not blue, into the hole.

use super::{Event, Level, Loss, Movement, Pieces, Refusal, Roll, Status};
use crate::grid::{Dir, Grid, Pos, tile::Marble};

/// Where the marbles lie. One that has dropped out is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marbles {
    pub red: Option<Pos>,
    pub blue: Option<Pos>,
}

impl Roll {
    fn rest(self) -> Option<Pos> {
        (!self.dropped).then_some(self.to)
    }
}

pub(super) fn tilt(level: &Level, before: Marbles, dir: Dir) -> Result<(Pieces, Event), Refusal> {
    let (down, right) = dir.delta();
    let lead = |marble: Option<Pos>| marble.map(|pos| pos.row * down + pos.col * right);
    // The marble in front rolls first, since it decides where the other stops.
    let roll_both = |first: Option<Pos>, second: Option<Pos>| {
        let first = first.map(|from| roll(level.grid(), from, dir, None));
        (first, second.map(|from| roll(level.grid(), from, dir, first.and_then(Roll::rest))))
    };
    let (red, blue) = if lead(before.red) >= lead(before.blue) {
        roll_both(before.red, before.blue)
    } else {
        let (blue, red) = roll_both(before.blue, before.red);
        (red, blue)
    };
    let after = Marbles { red: red.and_then(Roll::rest), blue: blue.and_then(Roll::rest) };
    if after == before {
        return Err(Refusal::NothingRolls);
    }
    Ok((Pieces::Marbles(after), Movement::Tilt { red, blue }.into()))
}

pub(super) fn judge(level: &Level, marbles: Marbles, moves: u32) -> Status {
    match marbles {
        Marbles { blue: None, .. } => Status::Lost(Loss::BlueFell),
        Marbles { red: None, .. } => Status::Won,
        _ if level.move_limit() == Some(moves) => Status::Lost(Loss::OutOfTilts),
        _ => Status::Playing,
    }
}

fn roll(grid: &Grid, from: Pos, dir: Dir, other: Option<Pos>) -> Roll {
    let mut to = from;
    let drops = |pos| grid.get(pos).traits().marble == Marble::Drops;
    while !drops(to) && !grid.get(to.step(dir)).stops_marbles() && other != Some(to.step(dir)) {
        to = to.step(dir);
    }
    Roll { from, to, dropped: drops(to) }
}
