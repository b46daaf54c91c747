//! The way that a pushed marble takes, which the hint draws and the animation follows.

use crate::{
    grid::{Dir, Pos},
    rules::Push,
};

/// A straight part of that way. At a portal, it ends or begins in the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub from: Pos,
    pub to: Pos,
    pub heading: Dir,
}

impl Run {
    /// One, or two if the marble goes through the portals.
    pub fn all_of(push: Push) -> Vec<Run> {
        let Push { from, to, dir: heading, .. } = push;
        match push.passage {
            None => vec![Run { from, to, heading }],
            Some((entry, exit)) => vec![
                Run { from, to: entry.wall(), heading },
                Run { from: exit.wall(), to, heading: exit.dir.opposite() },
            ],
        }
    }

    /// In cells.
    pub fn length(self) -> u32 {
        self.from.distance(self.to)
    }

    /// The cells between its ends.
    pub fn passed(self) -> impl Iterator<Item = Pos> {
        self.from.line_to(self.to, self.heading).filter(move |&pos| pos != self.to)
    }
}
