//! Turns steps and jumps into actions that are legal under the real rules, with their colours.

use super::{Leg, carry::Carries};
use crate::{
    grid::{Dir, Pos},
    rules::{Action, Colour, Level, Movement, Side, State},
};

pub fn to_actions(
    level: &Level,
    state: &State,
    mut player: Pos,
    mut loaded: Colour,
    legs: &[Leg],
    carries: &Carries,
) -> Vec<Action> {
    let grid = level.grid();
    let (mut portals, mut moves) = (state.portals(), state.moves);
    let mut route = Vec::with_capacity(legs.len());
    for leg in legs {
        match *leg {
            Leg::Step(dir) => {
                route.push(Action::Move(dir));
                player = player.step(dir);
            }
            Leg::Jump(jump) => {
                let exit = Side { front: grid.pos(jump.landing as usize), dir: jump.dir };
                let mut carry = Vec::new();
                while let Some(dir) = carries.first_step(grid.index(player), moves) {
                    carry.push(Action::Move(dir));
                    (player, moves) = (player.step(dir), moves + 1);
                }
                let entry = (Dir::ALL.map(|dir| Side { front: player, dir }).into_iter())
                    .filter(|side| grid.get(side.wall()).takes_portals())
                    .min_by_key(|&side| portals.colour_on(side).is_none())
                    .expect("a carry ends beside a wall");
                let exit_colour = (portals.colour_on(exit))
                    .or(portals.colour_on(entry).map(Colour::other))
                    .unwrap_or(loaded);
                let mut fire = |colour: Colour, side: Side| {
                    portals.colour_on(side).is_none().then(|| {
                        portals = portals.with(colour, side);
                        Action::Shoot(colour, side.dir)
                    })
                };
                route.extend(fire(exit_colour, exit));
                route.extend(carry);
                route.extend(fire(exit_colour.other(), entry));
                route.push(Action::Move(entry.dir));
                loaded = Movement::Jump { entry, exit }.leaves_loaded(portals, loaded);
                player = exit.front;
            }
        }
        moves += 1;
    }
    drop_idle_shot(level, state, &mut route);
    route
}

/// A portal that stood at the outset can happen to serve as well as the first shot. No later shot
/// can be idle: without it the jump fails, or leads back to a cell that the route has been on.
fn drop_idle_shot(level: &Level, state: &State, route: &mut Vec<Action>) {
    let first_shot = route.iter().position(|action| matches!(action, Action::Shoot(..)));
    if let Some(index) = first_shot.filter(|_| state.portals().sides().next().is_some()) {
        let shot = route.remove(index);
        if !state.is_won_by(level, route) {
            route.insert(index, shot);
        }
    }
}
