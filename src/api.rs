//! The few types that tie the library's exports together.

use std::fmt;

use crate::{
    format::{Pack, Problem},
    play::Attempt,
    rules::{Action, Level, Refusal, Solution, Status},
    solve::{self, to_the_end},
};

/// Reads the levels of a file in cakewalk's own format or in a contest's.
///
/// # Errors
///
/// Fails if the file has an error, or any level in it is incomplete.
pub fn read_levels(bytes: &[u8]) -> Result<Vec<Level>, ReadError> {
    let entries = Pack::read(bytes).map_err(ReadError)?.entries;
    entries.into_iter().map(|entry| entry.level.map_err(ReadError)).collect()
}

/// What is wrong with a level file. It displays the line, column and cause of each fault.
#[derive(Clone, Debug)]
pub struct ReadError(Vec<Problem>);

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports: Vec<String> =
            self.0.iter().map(|problem| problem.report("input", "error")).collect();
        f.write_str(&reports.join("\n"))
    }
}

impl std::error::Error for ReadError {}

/// A level being played.
#[derive(Clone, Debug)]
pub struct Game(Attempt);

impl Game {
    /// The level before its first move.
    pub fn new(level: &Level) -> Game {
        Game(Attempt::new(level.clone()))
    }

    /// Plays one action.
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, if the rules do not allow it.
    pub fn play(&mut self, action: Action) -> Result<(), Refusal> {
        self.0.act(action).map(drop)
    }

    /// The moves made so far. Shots do not count.
    pub fn moves(&self) -> u32 {
        self.0.state().moves
    }

    /// Whether the game is won, lost or going on.
    pub fn status(&self) -> Status {
        self.0.state().status
    }

    /// A route that wins from here in the fewest moves, if any route wins.
    ///
    /// Which of several equally short routes it is may change between releases.
    ///
    /// It is also `None` where [`Game::try_solve`] is undecided.
    pub fn solve(&self) -> Option<Vec<Action>> {
        self.try_solve().ok().flatten()
    }

    /// Like [`Game::solve`], but `Ok(None)` means that no route wins.
    ///
    /// # Errors
    ///
    /// Fails if the level has machinery and too many positions to search. The budget counts
    /// positions and not time, so the answer is the same on every machine.
    pub fn try_solve(&self) -> Result<Option<Vec<Action>>, Undecided> {
        match to_the_end(|cancel| {
            solve::route(self.0.level(), self.0.state(), self.0.loaded(), cancel)
        }) {
            Solution::Found(route) => Ok(Some(route)),
            Solution::Impossible => Ok(None),
            Solution::Undecided => Err(Undecided),
        }
    }
}

/// The search ran out of its budget, so a route may or may not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided;

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(solve::WHY_UNDECIDED)
    }
}

impl std::error::Error for Undecided {}
