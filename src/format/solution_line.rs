//! A level's `solution:` line, kept so that a warning can point at the action that fails.

use std::ops::Range;

use super::{line::Line, problem::Problem, row::narrow};
use crate::rules::{RouteFault, has_runs, is_direction};

#[derive(Clone, Debug)]
pub struct SolutionLine {
    number: usize,
    span: Range<usize>,
    text: String,
    /// The column at which the route begins.
    start: usize,
}

impl SolutionLine {
    pub fn new(line: &Line, start: usize) -> SolutionLine {
        SolutionLine {
            number: line.number,
            span: line.span.clone(),
            text: line.text().into(),
            start,
        }
    }

    /// `route` is the value that was read from it.
    pub fn blame(&self, route: &str, fault: RouteFault) -> Problem {
        let column = match fault {
            // With run lengths, the letters as written are not the actions one by one.
            _ if has_runs(route) => None,
            RouteFault::Notation(error) => error.column().map(|column| self.start + column - 1),
            RouteFault::Refused(index, ..) | RouteFault::Lost(index, ..) => self.column_of(index),
            RouteFault::GoesOn(count) => self.column_of(count),
            RouteFault::EndsEarly => None,
        };
        let line = Line { number: self.number, span: self.span.clone(), whole: &self.text };
        Problem::at(&line, column.unwrap_or(self.start), fault)
    }

    /// That of the direction of the action with this index.
    fn column_of(&self, index: usize) -> Option<usize> {
        let route = self.text.chars().zip(1..).skip(self.start - 1);
        route.filter(|&(c, _)| is_direction(narrow(c))).nth(index).map(|(_, column)| column)
    }
}
