//! What the [`Solver`](super::Solver) needs of a search that has a budget.

use super::Budget;
use crate::rules::{Action, Colour, Level, Solution, State};

/// All that has been worked out for one level, and serves every search in it.
pub trait Method {
    /// One search from one position.
    type Search;

    fn new(level: &Level, budget: Budget) -> Self;

    /// Notes a route that wins from `state`, which later searches can rejoin.
    fn add_route(&mut self, state: &State, route: &[Action]);

    /// `state` must be one in which the game goes on.
    fn search(&self, state: &State) -> Self::Search;

    /// Takes in the routes that are known, and a bound that was proven elsewhere.
    fn learn(&self, search: &mut Self::Search, at_least: u32);

    /// Does a slice of work, and says whether there is more to do.
    fn advance(&mut self, search: &mut Self::Search) -> bool;

    fn moves(search: &Self::Search) -> Solution<u32>;

    /// The best route of a search from `state`. Where either colour would do, it fires `loaded`.
    fn route(&self, search: &Self::Search, state: &State, loaded: Colour) -> Vec<Action>;

    /// How much of the budget's work is done.
    fn work(search: &Self::Search) -> u64;
}
