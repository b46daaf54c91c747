//! A route to watch. One that was found early can be watched while the search goes on.

use super::{Task, Worker};
use crate::{
    rules::{Action, Colour, Solution, State, count_moves},
    solve::Solver,
};

pub struct BestRoute {
    search: Task<Solution<Vec<Action>>>,
    /// It stays until [`BestRoute::catch_up`], since a route cannot change while it plays.
    stopgap: Option<Vec<Action>>,
}

impl BestRoute {
    pub(super) fn new(solver: &Solver, start: &State, worker: &Worker) -> BestRoute {
        let progress = solver.progress(start).filter(|_| solver.level().known_par().is_none());
        let (solver, start) = (solver.clone(), start.clone());
        BestRoute {
            stopgap: progress.and_then(|it| it.solution.best()),
            search: worker.request(move |cancel| solver.route(&start, Colour::default(), cancel)),
        }
    }

    /// One that no search is needed for.
    pub fn given(route: Vec<Action>) -> BestRoute {
        BestRoute { search: Task::ready(Solution::Found(route)), stopgap: None }
    }

    fn latest(&self) -> Option<&Vec<Action>> {
        self.search.get()?.as_ref().best()
    }

    pub fn actions(&self) -> Option<&[Action]> {
        self.stopgap.as_ref().or(self.latest()).map(Vec::as_slice)
    }

    /// How much of its budget the search has spent, while there is nothing to watch yet.
    pub fn percent(&self) -> Option<u8> {
        (self.stopgap.is_none() && self.search.get().is_none()).then(|| self.search.percent())
    }

    /// Whether the search has ended with a route that is shorter than the one in use.
    pub fn is_outdated(&self) -> bool {
        let both = self.stopgap.as_ref().zip(self.latest());
        both.is_some_and(|(stopgap, latest)| count_moves(latest) < count_moves(stopgap))
    }

    /// Whether it is not known if a shorter one exists.
    pub fn is_unproven(&self) -> bool {
        self.actions().is_some() && self.search.get().is_none_or(|it| it.is_undecided())
    }

    pub fn catch_up(&mut self) {
        if self.is_outdated() {
            self.stopgap = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        controller::Patience,
        format::level,
        solve::{ANY_ROUTE, to_the_end},
    };

    #[test]
    fn an_early_route_is_kept_until_it_is_told_to_catch_up() {
        let level = level("........=\n.O..$.._=\n........=\n======+==\n======X==");
        let (solver, start) = (Solver::new(&level), State::start(&level));
        let long = Action::parse_all("R R R R R D D D").unwrap();
        solver.offer(&long);
        let early = to_the_end(|cancel| solver.moves_left(&start, ANY_ROUTE, cancel));
        let worker = Worker::new(Box::new(|| {}), Patience::Endless);
        let release = worker.block();
        let mut route = BestRoute::new(&solver, &start, &worker);
        let moves = |route: &BestRoute| route.actions().map(count_moves);
        assert_eq!((moves(&route), route.is_unproven()), (early.best(), true));
        drop(release);
        worker.settle();
        assert_eq!((moves(&route), route.is_outdated()), (early.best(), true));
        route.catch_up();
        assert_eq!(moves(&route), to_the_end(|cancel| solver.par(cancel)).found());
        assert!(!route.is_unproven() && !route.is_outdated());
    }
}
