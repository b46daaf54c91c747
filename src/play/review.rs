//! Finds the actions of a win that cost moves.

use crate::{
    rules::{Action, Colour, Level, State, states},
    solve::{Answer, Cancel, Solver, TO_THE_END},
};

const BETTER_ACTIONS: usize = 60;

/// What a step the wrong way and the step back take.
const THERE_AND_BACK: u32 = 2;

/// An action after which the best possible total was higher than before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misstep {
    pub index: usize,
    pub cost: u32,
    /// How the best route from there began.
    pub better: Vec<Action>,
}

/// One mistake: a misstep, or all those of a walk the wrong way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Never empty, and with no action between them.
    pub missteps: Vec<Misstep>,
}

impl Slip {
    /// That of its first action.
    pub fn index(&self) -> usize {
        self.missteps[0].index
    }

    pub fn cost(&self) -> u32 {
        self.missteps.iter().map(|it| it.cost).sum()
    }
}

/// The best total that was possible before the action with this index.
#[derive(Clone, Copy)]
struct Prospect {
    index: usize,
    total: u32,
}

/// The slips of a winning run, in order. Their costs add up to its moves over par. There is no
/// review if a position on the way is undecided.
pub fn review(solver: &Solver, run: &[Action], cancel: &Cancel) -> Answer<Vec<Slip>> {
    let states = states(solver.level(), run);
    let prospect = |index: usize| {
        let left = solver.moves_left(&states[index], TO_THE_END, &cancel.quietly())?.found();
        Ok(left.map(|left| Prospect { index, total: states[index].moves + left }))
    };
    let (Some(start), Some(end)) = (prospect(0)?, prospect(states.len() - 1)?) else {
        return Ok(None);
    };
    // The best total never falls, so a part of the run with equal ends has no slip in it.
    let (mut parts, mut missteps) = (vec![(start, end)], Vec::new());
    while let Some((first, last)) = parts.pop() {
        let cost = last.total - first.total;
        if cost > 0 && last.index == first.index + 1 {
            let route = solver.route(&states[first.index], Colour::default(), &cancel.quietly())?;
            let better = route.found().into_iter().flatten().take(BETTER_ACTIONS).collect();
            missteps.push(Misstep { index: first.index, cost, better });
            cancel.report((last.total - start.total).into(), (end.total - start.total).into());
        } else if cost > 0 {
            let Some(middle) = prospect(first.index.midpoint(last.index))? else { return Ok(None) };
            parts.extend([(middle, last), (first, middle)]);
        }
    }
    Ok(Some(slips(solver.level(), (&states, run), &missteps)))
}

/// A step that pushes something, or costs more than going back would, is a slip of its own.
fn slips(level: &Level, (states, run): (&[State], &[Action]), missteps: &[Misstep]) -> Vec<Slip> {
    let strays = |&Misstep { index, cost, .. }: &Misstep| {
        cost <= THERE_AND_BACK
            && states[index].step(level, run[index]).is_ok_and(|(_, event)| event.is_plain_step())
    };
    let walks =
        missteps.chunk_by(|one, next| one.index + 1 == next.index && strays(one) && strays(next));
    walks.map(|walk| Slip { missteps: walk.to_vec() }).collect()
}
