//! What can be drawn over a board.

use super::{Scene, Thing};
use crate::{
    grid::{Dir, Pos},
    play::{Run, Spot},
    rules::{Colour, Event, Movement, Side},
};

/// Whose way a mark shows, which gives its colour, and how boldly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub of: Thing,
    pub is_bold: bool,
}

pub struct Line {
    /// Each beside the one before. A line that comes out of a portal begins in its wall.
    pub cells: Vec<Pos>,
    pub heading: Dir,
    pub tip: Tip,
    pub pen: Pen,
    /// Whether it, or another line, also runs the other way between two of its cells.
    pub is_two_way: bool,
}

impl Line {
    pub fn new(cells: Vec<Pos>, heading: Dir, tip: Tip, pen: Pen) -> Line {
        let is_two_way = cells.windows(3).any(|cells| cells[0] == cells[2]);
        Line { cells, heading, tip, pen, is_two_way }
    }

    pub fn straight(from: Pos, to: Pos, heading: Dir, tip: Tip, pen: Pen) -> Line {
        Line::new(
            std::iter::once(from).chain(from.line_to(to, heading)).collect(),
            heading,
            tip,
            pen,
        )
    }
}

/// Where a line's arrowhead is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tip {
    /// On its last cell.
    On,
    /// Just before that, which has something else to show.
    Before,
    /// In the portal past it, which has this colour if it is in the picture.
    Into(Option<Colour>),
}

pub enum Mark {
    Line(Line),
    /// A side on which the next shot could land.
    Aim {
        side: Side,
        colour: Colour,
    },
    /// The portal that the next shot would remove.
    Doomed {
        side: Side,
        colour: Colour,
    },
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
    /// From where the player or a piece goes in to where that comes out.
    Hop {
        entry: Side,
        exit: Side,
        pen: Pen,
    },
    /// The ends of hops that are on one side, for a painter that cannot draw arcs. Each has a letter.
    Letters {
        side: Side,
        letters: String,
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
    /// Where a cube or marble will come to rest, or the player will come out.
    Ghost {
        at: Pos,
        pen: Pen,
    },
    /// The stretches that begin on a cell, or after which a piece lies there.
    Numbers {
        at: Pos,
        numbers: Vec<usize>,
        pen: Pen,
    },
    /// Which of several cubes or marbles the words for a plan mean, such as "2nd".
    Ordinal {
        at: Pos,
        text: String,
    },
    /// An action that lost moves.
    Slip(Spot),
    /// The place that a clue points to.
    Clue(Spot),
    /// Which of several cubes or marbles that clue is about.
    Meant(Pos),
    /// A part that does not change par.
    Idle(Pos),
    /// The editor's, between two opposite corners.
    Selection(Pos, Pos),
}

impl<'a> Scene<'a> {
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

    /// Gives both ends of each hop one letter. Hops between the same two sides share it.
    pub(super) fn with_letters(self) -> Scene<'a> {
        let (mut pairs, mut ends) = (Vec::new(), Vec::<(Side, String, Pen)>::new());
        for mark in &self.marks {
            let Mark::Hop { entry, exit, pen } = *mark else { continue };
            if pairs.contains(&[entry, exit]) || pairs.contains(&[exit, entry]) {
                continue;
            }
            // In ASCII, those two stand for the blue and yellow portals.
            let mut letters = ('a'..='z').filter(|letter| !matches!(letter, 'b' | 'y'));
            let Some(letter) = letters.nth(pairs.len()) else { break };
            pairs.push([entry, exit]);
            for side in [entry, exit] {
                match ends.iter_mut().find(|end| end.0 == side) {
                    Some((_, letters, _)) => letters.push(letter),
                    None => ends.push((side, letter.into(), pen)),
                }
            }
        }
        self.with_marks(ends.into_iter().map(|(side, letters, pen)| Mark::Letters {
            side,
            letters,
            pen,
        }))
    }

    pub fn has_letters_on(&self, wanted: Side) -> bool {
        self.marks.iter().any(|mark| matches!(*mark, Mark::Letters { side, .. } if side == wanted))
    }

    /// The cells that the caption speaks of, in its order, each with its name: a mark, or where a
    /// stretch leaves its piece.
    pub fn landmarks(&self) -> impl Iterator<Item = (Pos, String)> {
        let is_one_stretch = self.has_one_stretch();
        let tilts = self.game.as_ref().is_some_and(|(level, ..)| level.mode().tilts());
        let by_stretch = |mark: &Mark| match *mark {
            Mark::Clue(spot) | Mark::Slip(spot) => Some((0, spot.cell(), "mark".into())),
            // The words for a tilt are about red.
            Mark::Ghost { at, pen } if pen.of == Thing::Blue => Some((1, at, "blue".into())),
            Mark::Ghost { at, pen } if is_one_stretch && pen.of != Thing::Player => {
                Some((0, at, "stop".into()))
            }
            Mark::Numbers { at, ref numbers, pen } if pen.of != Thing::Player || tilts => {
                numbers.first().map(|&number| (number, at, format!("part {number}")))
            }
            _ => None,
        };
        let mut all: Vec<_> = self.marks.iter().filter_map(by_stretch).collect();
        all.sort_by_key(|&(number, ..)| number);
        all.into_iter().map(|(_, at, name)| (at, name))
    }

    /// The piece that a clue means.
    pub fn meant(&self) -> Option<Pos> {
        self.marks.iter().find_map(|mark| match *mark {
            Mark::Meant(pos) => Some(pos),
            _ => None,
        })
    }

    /// Whether the marks are those of one stretch at most, which needs no number.
    pub fn has_one_stretch(&self) -> bool {
        !self.marks.iter().any(|mark| matches!(mark, Mark::Numbers { .. }))
    }

    /// Whether the board shows some of a plan.
    pub fn has_lines(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Line(_)))
    }

    pub fn with_marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Scene<'a> {
        self.marks.extend(marks);
        self
    }
}
