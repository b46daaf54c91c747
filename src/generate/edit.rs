//! The random changes that the search tries. Each moves a piece or a whole part of the building.

use super::{
    Kind,
    blueprint::{Blueprint, Partition},
    brief::Brief,
    dice::Dice,
    lattice::{Lattice, Plot},
};
use crate::grid::{Dir, Tile};

/// A place to start from: open enough that it can often be won.
pub fn sketch<'a>(lattice: &'a Lattice, brief: &Brief, dice: &mut Dice) -> Blueprint<'a> {
    let mut plan = Blueprint::new(lattice, dice.pick(brief.palette.outer_walls));
    for _ in 0..lattice.plots().count() / 4 {
        rebuild_partition(&mut plan, brief, dice);
    }
    let fires = (0..brief.fires).map(|_| Tile::Fire);
    for piece in brief.kind.mode().pieces().iter().copied().chain(fires) {
        plan.pieces.push((piece, lattice.any_spot(dice)));
    }
    plan
}

pub fn change(plan: &mut Blueprint, brief: &Brief, dice: &mut Dice) {
    match dice.below(16) {
        0..7 => rebuild_partition(plan, brief, dice),
        7..9 => rebuild_two_sides(plan, brief, dice),
        9 => extend_wall(plan, brief, dice),
        10..13 => refill_room(plan, brief, dice),
        13 if brief.fires > 1 && dice.one_in(2) => light_or_douse(plan, brief, dice),
        13 => move_piece(plan, dice),
        _ => nudge_piece(plan, dice),
    }
}

fn rebuild_partition(plan: &mut Blueprint, brief: &Brief, dice: &mut Dice) {
    let sides = plan.lattice.any_room(dice).sides();
    build(plan, dice.pick(&sides), dice.pick(brief.palette.partitions), brief, dice);
}

/// Can close one way and open another, where either alone would spoil the level.
fn rebuild_two_sides(plan: &mut Blueprint, brief: &Brief, dice: &mut Dice) {
    let sides = plan.lattice.any_room(dice).sides();
    for _ in 0..2 {
        build(plan, dice.pick(&sides), dice.pick(brief.palette.partitions), brief, dice);
    }
}

/// Builds the same on one side of two rooms in a row.
fn extend_wall(plan: &mut Blueprint, brief: &Brief, dice: &mut Dice) {
    let sides = plan.lattice.any_room(dice).sides();
    let (first, partition) = (dice.pick(&sides), dice.pick(brief.palette.partitions));
    let second = match first.row.is_multiple_of(2) {
        true => Plot { col: (first.col + 2).min(plan.lattice.cols.tracks() - 2), ..first },
        false => Plot { row: (first.row + 2).min(plan.lattice.rows.tracks() - 2), ..first },
    };
    for plot in [first, second] {
        build(plan, plot, partition, brief, dice);
    }
}

fn build(plan: &mut Blueprint, plot: Plot, partition: Partition, brief: &Brief, dice: &mut Dice) {
    let outer = plan.lattice.is_outer(plot);
    let partition = match partition {
        Partition::Door(_) if !outer || brief.kind == Kind::Fire => {
            Partition::Door(dice.index(plan.lattice.area(plot)))
        }
        _ if outer => Partition::Solid(plan.outer_wall),
        _ => partition,
    };
    plan.set_partition(plot, partition);
}

fn refill_room(plan: &mut Blueprint, brief: &Brief, dice: &mut Dice) {
    plan.set_room(plan.lattice.any_room(dice), dice.pick(brief.palette.rooms));
}

fn light_or_douse(plan: &mut Blueprint, brief: &Brief, dice: &mut Dice) {
    let first_fire = brief.kind.mode().pieces().len();
    let fires = plan.pieces.len() - first_fire;
    if fires == brief.fires as usize {
        plan.pieces.remove(first_fire + dice.index(fires));
    } else {
        plan.pieces.push((Tile::Fire, plan.lattice.any_spot(dice)));
    }
}

fn move_piece(plan: &mut Blueprint, dice: &mut Dice) {
    let piece = dice.index(plan.pieces.len());
    plan.pieces[piece].1 = plan.lattice.any_spot(dice);
}

fn nudge_piece(plan: &mut Blueprint, dice: &mut Dice) {
    let piece = dice.index(plan.pieces.len());
    let (_, pos) = &mut plan.pieces[piece];
    for _ in 0..dice.within(&(1..=3)) {
        *pos = pos.step(dice.pick(&Dir::ALL));
    }
}
