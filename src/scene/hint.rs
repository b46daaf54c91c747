//! A route as marks on the board, with numbers that match the list beside it.

use super::{Scene, Thing};
use crate::{
    grid::{Dir, Pos},
    play::{Step, StepKind},
    rules::{Colour, Deed as Event, Deed, Roll, Side},
};

/// Only so many steps get a number on the board, where there is room for one digit.
const NUMBERED_STEPS: usize = 9;

/// The next stretch, which stands out, ends with the first jump if that is among so many steps.
const STRETCH_STEPS: usize = 5;

#[derive(Clone, Copy)]
pub enum Emphasis {
    Next,
    Later,
}

pub enum Mark {
    Beam {
        from: Pos,
        side: Side,
        colour: Colour,
    },
    Arrow {
        at: Pos,
        dir: Dir,
        emphasis: Emphasis,
    },
    Jump {
        entry: Side,
        number: Option<usize>,
        emphasis: Emphasis,
    },
    Shot {
        side: Side,
        colour: Colour,
        number: usize,
    },
    /// A marble's way in the next tilt.
    Roll {
        marble: Thing,
        roll: Roll,
        dir: Dir,
    },
    /// Where red lies after a later tilt.
    Stop {
        at: Pos,
        number: usize,
        emphasis: Emphasis,
    },
    /// An action that lost moves.
    Slip(Spot),
}

pub enum Spot {
    Cell(Pos),
    Side(Side),
}

impl<'a> Scene<'a> {
    pub fn with_route(mut self, steps: &[Step]) -> Scene<'a> {
        for step in steps.iter().take(NUMBERED_STEPS).rev() {
            if let [(_, Deed::Shot { from, colour, side })] = step.events[..] {
                self.marks.push(Mark::Beam { from, side, colour });
            }
        }
        if let Some(&(dir, Deed::Step { to, .. })) =
            steps.last().and_then(|step| step.events.last())
        {
            self.marks.push(Mark::Arrow { at: to, dir, emphasis: Emphasis::Next });
        }
        let jump = steps
            .iter()
            .take(STRETCH_STEPS)
            .position(|step| matches!(step.kind, StepKind::Jump(_)));
        // Later steps go first, so that where the route crosses itself the earlier one shows.
        for (index, step) in steps.iter().enumerate().rev() {
            let emphasis =
                if index <= jump.unwrap_or(0) { Emphasis::Next } else { Emphasis::Later };
            let number = (index < NUMBERED_STEPS).then_some(index + 1);
            for &(dir, event) in step.events.iter().rev() {
                self.mark(dir, event, number, emphasis);
            }
        }
        self
    }

    fn mark(&mut self, dir: Dir, event: Event, number: Option<usize>, emphasis: Emphasis) {
        match (event, number) {
            (Deed::Step { from, .. }, _) => {
                self.marks.push(Mark::Arrow { at: from, dir, emphasis })
            }
            (Deed::Jump { entry, .. }, _) => {
                self.marks.push(Mark::Jump { entry, number, emphasis })
            }
            (Deed::Shot { colour, side, .. }, Some(number)) => {
                self.marks.push(Mark::Shot { side, colour, number })
            }
            (Deed::Tilt { red, blue }, Some(1)) => {
                for (marble, roll) in [(Thing::Blue, blue), (Thing::Red, red)] {
                    let roll = roll.filter(|roll| roll.from != roll.to);
                    self.marks.extend(roll.map(|roll| Mark::Roll { marble, roll, dir }));
                }
            }
            (Deed::Tilt { red: Some(roll), .. }, Some(number)) => {
                self.marks.push(Mark::Stop { at: roll.to, number, emphasis })
            }
            (Deed::Shot { .. } | Deed::Tilt { .. }, _) => {}
        }
    }

    pub fn with_slip(mut self, step: Option<&Step>) -> Scene<'a> {
        let spot = match step.map(|step| &step.events[..]) {
            Some(&[(_, Deed::Step { to, .. })]) => Spot::Cell(to),
            Some(&[(_, Deed::Jump { exit, .. })]) => Spot::Cell(exit.front),
            Some(&[(_, Deed::Shot { side, .. })]) => Spot::Side(side),
            Some(&[(_, Deed::Tilt { red: Some(roll), .. })]) => Spot::Cell(roll.to),
            _ => return self,
        };
        self.marks.push(Mark::Slip(spot));
        self
    }
}
