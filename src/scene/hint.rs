//! A route as marks on the board, with numbers that match the list beside it.

use std::collections::{BTreeMap, HashSet};

use super::{Run, Scene, Thing};
use crate::{
    grid::{Dir, Pos},
    play::{Plan, Spot, Stretch},
    rules::{Colour, Event, Movement, Push, Roll, Side},
};

/// So many stretches are drawn, unless a marble rolls first. A later one gives way if it would overlap another.
const ALWAYS_DRAWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    Next,
    Later,
    /// The way of each marble in the next tilt, or of one that is pushed next.
    Red,
    Blue,
}

pub struct Line {
    /// Each beside the one before.
    pub cells: Vec<Pos>,
    pub heading: Dir,
    pub tip: Tip,
    pub pen: Pen,
}

/// Where a line's arrowhead is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tip {
    /// On its last cell.
    On,
    /// Just before that, which has something else to show.
    Before,
    /// In the wall past it: a jump.
    Into {
        /// That of the portal there, if it is in the picture.
        colour: Option<Colour>,
        /// The stretch that begins where the jump ends.
        onwards: Option<usize>,
    },
}

pub enum Mark {
    Line(Line),
    Beam {
        from: Pos,
        side: Side,
        colour: Colour,
    },
    /// A later stretch's shot, which has no beam.
    Shot {
        from: Pos,
        dir: Dir,
        colour: Colour,
    },
    /// From where the player or a marble next goes in to where that comes out.
    Hop {
        entry: Side,
        exit: Side,
        pen: Pen,
    },
    /// Where a pushed marble will roll. It is a row of arrows, so as not to be taken for a walk.
    Trail {
        run: Run,
        pen: Pen,
    },
    /// A portal that is yet to be fired.
    Planned {
        side: Side,
        colour: Colour,
    },
    /// Where a cube or marble will come to rest.
    Ghost {
        at: Pos,
        thing: Thing,
        pen: Pen,
    },
    /// The stretches that begin on a cell, or the tilts after which red lies there.
    Numbers {
        at: Pos,
        numbers: Vec<usize>,
    },
    /// An action that lost moves.
    Slip(Spot),
    /// The place that a clue points to.
    Clue(Spot),
    /// A part that changes nothing.
    Idle(Pos),
    /// The editor's, between two opposite corners.
    Selection(Pos, Pos),
}

impl<'a> Scene<'a> {
    pub fn with_plan(self, plan: &Plan) -> Scene<'a> {
        // A marble goes far and is followed far, so whatever came after a roll would bury it.
        let to_first_roll = plan.stretches.iter().position(Stretch::rolls).map(|index| index + 1);
        self.with_stretches(plan, to_first_roll.unwrap_or(usize::MAX).min(ALWAYS_DRAWN))
    }

    /// For a picture that has no list beside it.
    pub fn with_whole_plan(self, plan: &Plan) -> Scene<'a> {
        self.with_stretches(plan, usize::MAX)
    }

    /// The first so many are drawn in full.
    fn with_stretches(mut self, plan: &Plan, in_full: usize) -> Scene<'a> {
        let (mut taken, mut has_pushed) = (HashSet::<Pos>::new(), false);
        let (mut layers, mut numbered) = (Vec::new(), BTreeMap::<Pos, Vec<usize>>::new());
        for (stretch, number) in plan.stretches.iter().zip(1..) {
            let cells: Vec<Pos> = stretch.cells().collect();
            // After a push, a line would be on a board that is not the one in view.
            let is_clear = !has_pushed && cells.iter().all(|pos| !taken.contains(pos));
            has_pushed |= stretch.events.iter().any(|event| event.push.is_some());
            let (marks, at) = match stretch.events[0].movement {
                Movement::Tilt { red, blue } => {
                    let marks =
                        tilt_marks(number, number <= in_full, stretch.legs[0].dir, red, blue);
                    (marks, red.map(|red| red.to))
                }
                _ if number <= in_full || is_clear => {
                    taken.extend(&cells);
                    let is_last = number == plan.stretches.len();
                    (
                        self.stretch_marks(stretch, number, number <= in_full, is_last),
                        cells.first().copied(),
                    )
                }
                _ => continue,
            };
            layers.push(marks);
            if let Some(at) = at {
                numbered.entry(at).or_default().push(number);
            }
        }
        // Later stretches go first, so that where the route crosses itself the earlier one shows.
        self.marks.extend(layers.into_iter().rev().flatten());
        let numbers = numbered.into_iter().map(|(at, numbers)| Mark::Numbers { at, numbers });
        self.marks.extend(numbers);
        if !plan.stretches.is_empty() {
            self.aims.clear();
        }
        self
    }

    fn stretch_marks(
        &self,
        stretch: &Stretch,
        number: usize,
        is_full: bool,
        is_last: bool,
    ) -> Vec<Mark> {
        let pen = if number == 1 { Pen::Next } else { Pen::Later };
        let (mut marks, mut portals) = (Vec::new(), Vec::new());
        if pen == Pen::Next {
            portals.extend(self.portals.iter().map(|portal| (portal.side, portal.colour)));
        }
        for event in &stretch.events {
            match event.movement {
                Movement::Shot { from, colour, side } if pen == Pen::Next => {
                    marks.extend([
                        Mark::Beam { from, side, colour },
                        Mark::Planned { side, colour },
                    ]);
                    portals.push((side, colour));
                }
                Movement::Jump { entry, exit } if pen == Pen::Next => {
                    marks.push(Mark::Hop { entry, exit, pen })
                }
                Movement::Shot { from, colour, side } if is_full => {
                    marks.push(Mark::Shot { from, dir: side.dir, colour })
                }
                _ => {}
            }
        }
        let cells: Vec<Pos> = stretch.cells().collect();
        let moves =
            stretch.events.iter().zip(stretch.legs.iter().flat_map(|leg| vec![leg.dir; leg.count]));
        let Some((event, heading)) =
            moves.filter(|(event, _)| !matches!(event.movement, Movement::Shot { .. })).last()
        else {
            return marks;
        };
        let tip = match event.movement {
            Movement::Jump { entry, .. } => Tip::Into {
                colour: portals.iter().rfind(|(side, _)| *side == entry).map(|&(_, colour)| colour),
                onwards: (!is_last).then_some(number + 1),
            },
            // The next stretch has its number there.
            Movement::Step { to, .. } if !is_last || self.cell(to).thing.is_some() => Tip::Before,
            _ => Tip::On,
        };
        if let Some(push) = event.push.filter(|_| is_full) {
            marks.extend(push_marks(push, pen));
        }
        marks.push(Mark::Line(Line { cells, heading, tip, pen }));
        marks
    }

    pub fn with_slip(mut self, event: Option<&Event>) -> Scene<'a> {
        self.marks.extend(event.and_then(|event| {
            Some(Mark::Slip(match event.movement {
                Movement::Step { to, .. } => Spot::Cell(to),
                Movement::Jump { exit, .. } => Spot::Cell(exit.front),
                Movement::Shot { side, .. } => Spot::Side(side),
                Movement::Tilt { red, .. } => Spot::Cell(red?.to),
            }))
        }));
        self
    }

    pub fn with_marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Scene<'a> {
        self.marks.extend(marks);
        self
    }
}

/// Where a cube or a marble stops, and how a marble gets there.
fn push_marks(push: Push, pen: Pen) -> Vec<Mark> {
    if !push.is_marble {
        return vec![Mark::Ghost { at: push.to, thing: Thing::Cube, pen }];
    }
    let mut marks: Vec<Mark> =
        Run::all_of(push).into_iter().map(|run| Mark::Trail { run, pen }).collect();
    if let Some((entry, exit)) = push.passage.filter(|_| pen == Pen::Next) {
        marks.push(Mark::Hop { entry, exit, pen: Pen::Red });
    }
    marks.push(Mark::Ghost { at: push.to, thing: Thing::Red, pen });
    marks
}

/// Both marbles' ways in the next tilt, and red's in a later one that is drawn in full.
fn tilt_marks(
    number: usize,
    is_full: bool,
    heading: Dir,
    red: Option<Roll>,
    blue: Option<Roll>,
) -> Vec<Mark> {
    let rolls = match number {
        1 => vec![(blue, Pen::Blue), (red, Pen::Red)],
        _ if is_full => vec![(red, Pen::Later)],
        _ => Vec::new(),
    };
    let mut marks = Vec::new();
    for (roll, pen) in rolls {
        let Some(Roll { from, to, .. }) = roll.filter(|roll| roll.from != roll.to) else {
            continue;
        };
        let cells = std::iter::once(from).chain(from.line_to(to, heading)).collect();
        marks.push(Mark::Line(Line { cells, heading, tip: Tip::Before, pen }));
        if pen == Pen::Blue {
            marks.push(Mark::Ghost { at: to, thing: Thing::Blue, pen });
        }
    }
    marks
}
