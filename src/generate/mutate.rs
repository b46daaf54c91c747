//! The random changes that the search tries. Each moves a piece or a whole part of the building.

use super::{
    Style,
    blueprint::{Blueprint, Partition},
    dice::Dice,
    lattice::{Lattice, Plot},
    room_graph::{self, RoomGraph},
    spec::Spec,
};
use crate::grid::{Dir, Tile};

/// A place to start from: open enough that it can often be won.
pub fn sketch<'a>(lattice: &'a Lattice, spec: &Spec, dice: &mut Dice) -> Blueprint<'a> {
    let mut plan = Blueprint::new(lattice, dice.pick(spec.palette.outer_walls));
    for _ in 0..lattice.plots().count() / 4 {
        rebuild_partition(&mut plan, spec, dice);
    }
    if spec.kind == Style::Chasm {
        // No single edit cuts a hall into islands, though one can join them.
        for _ in 0..spec.difficulty.select([1, 3, 4]) {
            dig_moat(&mut plan, spec, dice);
        }
    }
    let fires = (0..spec.fires).map(|_| Tile::Fire);
    for piece in spec.kind.mode().pieces().iter().copied().chain(fires) {
        plan.pieces.push((piece, lattice.any_spot(dice)));
    }
    plan
}

pub fn mutate(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    match dice.below(20) {
        0..7 => rebuild_partition(plan, spec, dice),
        7..9 => rebuild_two_sides(plan, spec, dice),
        9..11 => build_along(plan, spec, dice),
        11..14 => refill_room(plan, spec, dice),
        14 => merge_room(plan, spec, dice),
        15 if spec.fires > 1 => light_or_douse(plan, spec, dice),
        15..18 => move_piece(plan, dice),
        _ => nudge_piece(plan, dice),
    }
    if spec.kind != Style::Marbles && dice.one_in(6) {
        fill_idle_rooms(plan, spec, dice);
    }
}

/// Lets a way be closed in one step, along with the dead ends that this leaves.
fn fill_idle_rooms(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let Some(grid) = plan.draw() else { return };
    let idle = RoomGraph::new(&grid, plan.lattice).idle_rooms();
    // Filling more at once leaves a board too small to grow back.
    if idle.count_ones() > 2 {
        return;
    }
    let filling = if spec.kind == Style::Chasm && !dice.one_in(4) { Tile::Pit } else { Tile::Wall };
    room_graph::members(idle).for_each(|room| plan.set_room(Plot::of_room(room), filling));
}

/// Refills a room and takes down its walls.
fn merge_room(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let (lattice, room) = (plan.lattice, plan.lattice.any_room(dice));
    plan.set_room(room, dice.pick(spec.palette.rooms));
    for side in room.sides().into_iter().filter(|&side| !lattice.is_outer(side)) {
        plan.set_partition(side, Partition::Open);
    }
}

fn rebuild_partition(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let sides = plan.lattice.any_room(dice).sides();
    build(plan, dice.pick(&sides), dice.pick(spec.palette.partitions), spec, dice);
}

/// Can close one way and open another, where either alone would spoil the level.
fn rebuild_two_sides(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let sides = plan.lattice.any_room(dice).sides();
    for _ in 0..2 {
        build(plan, dice.pick(&sides), dice.pick(spec.palette.partitions), spec, dice);
    }
}

/// Builds the same along several rooms in a row: a long wall, a row of doors, or a moat.
fn build_along(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let lattice = plan.lattice;
    let sides = lattice.any_room(dice).sides();
    let (through, partition) = (dice.pick(&sides), dice.pick(spec.palette.partitions));
    let line = lattice.line_through(through);
    let length = dice.pick(&[2, 2, 3, line.len()]).min(line.len());
    for &plot in &line[dice.index(line.len() - length + 1)..][..length] {
        build(plan, plot, partition, spec, dice);
    }
}

fn dig_moat(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let sides = plan.lattice.any_room(dice).sides();
    for plot in plan.lattice.line_through(dice.pick(&sides)) {
        build(plan, plot, Partition::Solid(Tile::Pit), spec, dice);
    }
}

/// The outer wall stays whole, but for the exits of a fire level.
fn build(plan: &mut Blueprint, plot: Plot, partition: Partition, spec: &Spec, dice: &mut Dice) {
    let outer = plan.lattice.is_outer(plot);
    let partition = match partition {
        Partition::Door(_) if !outer || spec.kind == Style::Fire => {
            Partition::Door(dice.centred_index(plan.lattice.area(plot)))
        }
        _ if outer => Partition::Solid(plan.outer_wall),
        _ => partition,
    };
    plan.set_partition(plot, partition);
}

fn refill_room(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    plan.set_room(plan.lattice.any_room(dice), dice.pick(spec.palette.rooms));
}

fn light_or_douse(plan: &mut Blueprint, spec: &Spec, dice: &mut Dice) {
    let first_fire = spec.kind.mode().pieces().len();
    let fires = plan.pieces.len() - first_fire;
    if fires == spec.fires as usize {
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
    let lattice = plan.lattice;
    let (_, pos) = &mut plan.pieces[piece];
    for _ in 0..dice.pick(&[1, 2, 3]) {
        *pos = lattice.indoors(pos.step(dice.pick(&Dir::ALL)));
    }
}
