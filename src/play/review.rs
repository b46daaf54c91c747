//! Finds the actions of a win that cost moves.

use super::states;
use crate::{
    rules::{Action, Colour, Level},
    solve::{self, Cancel, Cancelled},
};

const BETTER_ACTIONS: usize = 60;

/// An action after which the best possible total was higher than before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub index: usize,
    pub cost: u32,
    /// How the best route from there began.
    pub better: Vec<Action>,
}

/// The slips of a winning run, in order. Their costs add up to its moves over par.
pub fn review(level: &Level, run: &[Action], cancel: &Cancel) -> Result<Vec<Slip>, Cancelled> {
    let states = states(level, run);
    let best_total = |index: usize| {
        let left = solve::moves_left(level, &states[index], cancel)?;
        Ok((index, states[index].moves + left.unwrap_or_default()))
    };
    // The best total never falls, so a stretch with equal ends has no slip in it.
    let mut stretches = vec![(best_total(0)?, best_total(states.len() - 1)?)];
    let lost = stretches[0].1.1 - stretches[0].0.1;
    let (mut slips, mut found) = (Vec::new(), 0);
    while let Some((first @ (from, before), last @ (to, after))) = stretches.pop() {
        if after > before && to == from + 1 {
            let mut better =
                solve::route(level, &states[from], Colour::default(), cancel)?.unwrap_or_default();
            better.truncate(BETTER_ACTIONS);
            better.shrink_to_fit();
            found += after - before;
            cancel.report(found.into(), lost.into());
            slips.push(Slip { index: from, cost: after - before, better });
        } else if after > before {
            let middle = best_total(from.midpoint(to))?;
            stretches.extend([(middle, last), (first, middle)]);
        }
    }
    Ok(slips)
}
