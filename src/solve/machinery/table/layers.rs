//! Which sides lie behind doors, and from where they are in sight.
//!
//! Layer 0 of a coarse table is for a player who has none of those open. A table that goes on past
//! them has a layer 1, for a player who has one. Seeing such a side leads from layer 0 to layer 1,
//! and a passage between two other sides leads back.

use super::{allowed::shots_from, stage::Stage};
use crate::{
    grid::Circuit,
    rules::kernel::Cells,
    solve::machinery::{
        graph::FAR,
        map::{AnySides, Map, SideId},
    },
};

pub type Layer = u8;

/// The cells from which some sides are in sight.
pub struct Lookouts {
    pub always: Cells,
    /// By circuit, those from which they are while its doors are open.
    pub by_door: [Cells; Circuit::COUNT],
    pub all: Cells,
}

impl Lookouts {
    pub fn new(map: &Map, stage: &Stage, is_wanted: impl Fn(SideId) -> bool) -> Lookouts {
        let (mut always, mut by_door) = (Cells::NONE, [Cells::NONE; Circuit::COUNT]);
        for &cell in &map.cells {
            let sights = shots_from(map, cell).filter(|&sight| stage.may_see(map, cell, sight));
            for sight in sights.filter(|sight| is_wanted(sight.side)) {
                stage
                    .gate(sight.doors)
                    .map_or(&mut always, |circuit| &mut by_door[circuit as usize])
                    .insert(cell);
            }
        }
        Lookouts {
            always,
            by_door,
            all: by_door.into_iter().fold(always, |all, cells| all | cells),
        }
    }
}

/// The sides that cannot be seen until the player has got past a door, a pit or a grille, and that
/// have fewer of those between them and the goal. Seeing one counts as seeing all, so any other side
/// among them would be a short cut to the goal.
pub fn hidden_sides(map: &Map) -> AnySides {
    let is_barrier = |cell| map.is_barrier(cell);
    let (mut reached, mut seen) = (Cells::NONE, AnySides::NONE);
    let on_foot = map.walks(|to| (!is_barrier(to)).then_some(1), None);
    let mut starts = vec![map.cells[0]];
    while let Some(start) = starts.pop() {
        if reached.has(start) || is_barrier(start) {
            continue;
        }
        let steps = on_foot.distances([start]);
        for &cell in map.cells.iter().filter(|&&c| steps[c as usize] < FAR && !is_barrier(c)) {
            reached.insert(cell);
            for sight in map.sights_from(cell).filter(|sight| sight.doors.is_empty()) {
                seen.insert(sight.side);
                starts.push(map.front(sight.side));
            }
        }
    }
    let barriers = map.walks(|to| Some(is_barrier(to).into()), None).distances(map.goals());
    let fewest = reached.iter().map(|cell| barriers[cell as usize]).min().unwrap_or(FAR);
    let is_nearer = |side| barriers[map.front(side) as usize] < fewest;
    (0..map.sides.len() as u16).filter(|&side| !seen.has(side) && is_nearer(side)).collect()
}
