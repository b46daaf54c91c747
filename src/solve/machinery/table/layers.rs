//! Which sides must have been in sight before they can be come out of, and from where they are.
//!
//! Layer 0 of the table is for a player who has no side open but those that are taken for granted.
//! Each other layer is for one who also has a side of that layer's group open. Seeing such a side
//! leads from layer 0 to its layer, and a passage keeps only the layers of its own two sides.

use std::collections::BTreeSet;

use super::stage::Stage;
use crate::{
    grid::Circuit,
    rules::kernel::Cells,
    solve::machinery::{
        graph::FAR,
        map::{AnySides, Map, SideId},
    },
};

pub type Layer = u8;

/// The rows of one layout are kept track of in one word.
pub const MOST_LAYERS: usize = 64;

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
            for sight in map.sights_from(cell).filter(|sight| is_wanted(sight.side)) {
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

/// By side, its layer. With one or two layers only the hidden sides need to be seen. With more, all
/// do, and the two ends of a line of sight share a layer, since they are seen together. Hidden sides
/// have the last layer, or none if the table `ends_at_hidden` ones. The sides away from the `useful` cells
/// hardly matter, and share one layer.
pub fn assign(
    map: &Map,
    hidden: &AnySides,
    useful: &Cells,
    layers: usize,
    ends_at_hidden: bool,
) -> Vec<Option<Layer>> {
    let line = |side: SideId| {
        let (front, dir) = (map.front(side), map.sides[usize::from(side)].dir);
        let across = map.sights[front as usize][dir.opposite() as usize];
        let first = map.terrain().pos(across.map_or(front, |far| front.min(map.front(far.side))));
        if dir.is_vertical() { (true, first.col, first.row) } else { (false, first.row, first.col) }
    };
    let (sides, is_useful) = (0..map.sides.len() as SideId, |side| useful.has(map.front(side)));
    let lines = sides.clone().filter(|&side| !hidden.has(side) && is_useful(side));
    let lines: BTreeSet<_> = lines.map(line).collect();
    let groups = layers - 1 - usize::from(!ends_at_hidden);
    let has_useless = sides.clone().any(|side| !hidden.has(side) && !is_useful(side));
    let for_lines = groups.saturating_sub(has_useless.into());
    let layer = |side| match groups {
        _ if hidden.has(side) => (!ends_at_hidden).then_some(layers - 1),
        0 => Some(0),
        _ if !is_useful(side) => Some(groups),
        // With more lines than layers, those that lie side by side share one.
        _ => Some(1 + lines.range(..line(side)).count() * for_lines / lines.len()),
    };
    sides.map(|side| layer(side).map(|layer| layer as Layer)).collect()
}

/// The sides that cannot be seen until the player has got past a door, a pit or a grille, and that
/// have fewer of those between them and the goal. Seeing one counts as seeing all, so any other side
/// among them would be a short cut to the goal.
pub fn hidden_sides(map: &Map) -> AnySides {
    let is_barrier =
        |cell| map.is_door(cell) || map.is_pit(cell) || map.terrain().closes_portals(cell);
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
