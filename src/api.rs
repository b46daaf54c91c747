//! The few types that tie the library's exports together.

use std::fmt;

use crate::{
    format::{Pack, Problem},
    play::Attempt,
    rules::{Action, Level, Refusal, Solution, Status, count_moves},
    solve::{self, Solver, to_the_end},
};

/// Reads the levels of a file in cakewalk's own format or in a contest's, of a Sokoban collection,
/// or of a share code. It reports no warnings, and a `solution:` that does not win is not used.
///
/// # Errors
///
/// Fails if the file has an error, or any level in it is incomplete or would be left out, as one of
/// another mode is from a Sokoban collection.
pub fn read_levels(bytes: &[u8]) -> Result<Vec<Level>, ReadError> {
    let pack = Pack::read(bytes).map_err(ReadError)?;
    let faults = pack.with_flaws(Vec::from_iter(pack.left_out.clone()));
    if !faults.is_empty() {
        return Err(ReadError(faults));
    }
    Ok(pack.entries.into_iter().filter_map(|entry| entry.level.ok()).collect())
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
    /// Which of several equally short routes it is may change between releases, and between calls.
    ///
    /// It is also `None` where [`Game::try_solve`] is undecided.
    pub fn solve(&self) -> Option<Vec<Action>> {
        self.try_solve().ok().flatten()
    }

    /// Like [`Game::solve`], but `Ok(None)` means that no route wins.
    ///
    /// # Errors
    ///
    /// Fails if the level has machinery or boxes, and too many positions to search. The budget counts
    /// work and not time, so the same calls get the same answers on every machine.
    pub fn try_solve(&self) -> Result<Option<Vec<Action>>, Undecided> {
        match self.search().0 {
            Solution::Found(route) => Ok(Some(route)),
            Solution::Impossible => Ok(None),
            Solution::Undecided { .. } => Err(Undecided),
        }
    }

    /// All that a search from here finds out, also where [`Game::try_solve`] is undecided.
    ///
    /// A [`Level`] and its clones keep the bounds and route that were found from its start, so a
    /// later search may know more.
    pub fn search(&self) -> Outlook {
        let (solver, attempt) = (Solver::new(self.0.level()), &self.0);
        Outlook(to_the_end(|cancel| solver.route(attempt.state(), attempt.loaded(), cancel)))
    }
}

/// Bounds on the fewest moves that win from a position, and the shortest route that is known.
///
/// The route is optimal if the two bounds are equal.
///
/// ```
/// let levels = cakewalk::read_levels(b"======\n=O$~X=\n======")?;
/// let outlook = cakewalk::Game::new(&levels[0]).search();
/// assert_eq!((outlook.at_least(), outlook.at_most()), (Some(3), Some(3)));
/// # Ok::<(), cakewalk::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook(Solution<Vec<Action>>);

impl Outlook {
    /// No route wins in fewer moves. It is `None` if it is proven that no route wins.
    pub fn at_least(&self) -> Option<u32> {
        match self.0 {
            Solution::Undecided { at_least, .. } => Some(at_least),
            Solution::Found(_) | Solution::Impossible => self.at_most(),
        }
    }

    /// The moves of [`Outlook::route`].
    pub fn at_most(&self) -> Option<u32> {
        self.route().map(count_moves)
    }

    /// The shortest winning route that is known, which may follow the level's `solution:`.
    pub fn route(&self) -> Option<&[Action]> {
        self.0.as_ref().best().map(Vec::as_slice)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_names_every_level_that_cannot_be_given() {
        let error = |text: &str| read_levels(text.as_bytes()).unwrap_err().to_string();
        let incomplete = error("O.X\n\nO..\n\nO.XX\n");
        assert!(
            incomplete.contains("input:3:1") && incomplete.contains("input:5:4"),
            "{incomplete}"
        );
        assert!(
            error("#####\n#@$.#\n#####\n\nO..X\n").contains("5:1: error: this level is left out")
        );
    }
}
