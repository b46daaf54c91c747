//! The search for machinery, as the solver runs it.

use super::{
    estimate::Bounds,
    known::KnownRoutes,
    moves::Handicap,
    search::{Search, search},
    to_actions::to_actions,
};
use crate::{
    rules::{Action, Colour, Level, Solution, State},
    solve::{Budget, method::Method},
};

pub struct Machinery {
    pub bounds: Bounds,
    known: KnownRoutes,
    budget: Budget,
}

impl Method for Machinery {
    type Search = Box<dyn Search>;

    fn new(level: &Level, budget: Budget) -> Machinery {
        Machinery { bounds: Bounds::new(level, budget), known: KnownRoutes::default(), budget }
    }

    fn add_route(&mut self, state: &State, route: &[Action]) {
        self.known.add(&self.bounds.map, state, route);
    }

    fn search(&self, state: &State) -> Self::Search {
        search(&self.bounds, state, Handicap::None, self.budget)
    }

    fn learn(&self, search: &mut Self::Search, at_least: u32) {
        search.learn(&self.bounds, &self.known, at_least);
    }

    fn advance(&mut self, search: &mut Self::Search) -> bool {
        search.advance(&mut self.bounds, &self.known)
    }

    fn moves(search: &Self::Search) -> Solution<u32> {
        search.solution().map(|route| route.len() as u32)
    }

    fn route(&self, search: &Self::Search, state: &State, loaded: Colour) -> Vec<Action> {
        to_actions(&self.bounds.map, state, loaded, search.solution().best().unwrap_or_default())
    }

    fn work(search: &Self::Search) -> u64 {
        search.work()
    }
}
