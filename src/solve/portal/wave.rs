//! The fewest moves to every cell of a board that never changes, by Dijkstra's algorithm over the
//! same steps and jumps as the search. Without a gun there are only the steps.

use super::{bucket_queue::BucketQueue, carry::Carries, sight::Sights};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Level, NEVER, Side, State},
    solve::{Cancel, Cancelled},
};

/// Fills in `moves`, which is by grid index and starts as [`NEVER`].
pub fn spread(
    level: &Level,
    state: &State,
    player: Pos,
    moves: &mut [u32],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let (grid, mode) = (level.grid(), level.mode());
    let ignition = level.flames().is_lit().then(|| level.flames().ignition());
    let burns_on = |cell: usize| ignition.map_or(NEVER, |ignition| ignition[cell]);
    let cake = level.piece(Tile::Cake).map(|cake| grid.index(cake));
    let deadline = cake.map_or(NEVER, burns_on);
    // No shot can be carried over the cake, so to a carry it is a pit.
    let mut ground = Grid::clone(grid);
    ground.replace(Tile::Cake, Tile::Pit);
    let gun = mode.has_gun().then(|| (Sights::new(grid), Carries::over(&ground, false, ignition)));
    let (start, mut pending) = (grid.index(player), BucketQueue::new());
    moves[start] = 0;
    pending.add(0, 0, start as u32);
    for now in 0.. {
        cancel.check()?;
        while let Some(cell) = pending.take_due(now) {
            let cell = cell as usize;
            if moves[cell] != now || Some(cell) == cake || !grid.tiles()[cell].is_walkable() {
                continue;
            }
            let mut offer = |to: usize, arrival: u32| {
                if arrival < moves[to] && state.moves + arrival < burns_on(to).min(deadline) {
                    moves[to] = arrival;
                    pending.add(now, arrival, to as u32);
                }
            };
            for next in Dir::ALL.map(|dir| grid.next(cell, dir)) {
                if grid.tiles()[next].is_walkable()
                    || mode.exits_at_edge() && !grid.contains(grid.pos(next))
                {
                    offer(next, now + 1);
                }
            }
            let Some((sights, carries)) = &gun else { continue };
            let Some(carry) = carries.length(cell, state.moves + now) else { continue };
            let standing = state.portals().sides().filter(|_| cell == start);
            let in_sight = sights.along_row(cell).into_iter().chain(sights.along_column(cell));
            for (front, dir) in
                in_sight.chain(standing.map(|Side { front, dir }| (grid.index(front), dir)))
            {
                if grid.tiles()[front].is_walkable()
                    && grid.tiles()[grid.next(front, dir)].takes_portals()
                {
                    offer(front, now + carry + 1);
                }
            }
        }
        if pending.is_empty() {
            break;
        }
    }
    Ok(())
}
