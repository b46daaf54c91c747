//! The advice for the position on the board. It follows the player, and asks the solver again only
//! when they stray, or may now get a better answer. The hint, the clues and the warnings share it.

use super::{Task, Worker};
use crate::{
    play::{Advice, Attempt, Depth, advise},
    rules::{Action, Solution, count_moves},
    solve::{Cause, Deadlock, Solver, deadlock},
};

#[derive(Default)]
pub struct Adviser {
    /// Nothing until it is needed, so that a burst of keys asks once.
    advice: Option<(Depth, Task<Advice>)>,
    /// How many actions have been played since, all of them as advised.
    followed: usize,
    /// The same since the player last strayed, however often the advice has been asked for since.
    pub in_step: usize,
    /// The best route so far while the search goes on, and how short none is.
    stopgap: Option<(Vec<Action>, u32)>,
    /// A box that is plainly lost, once the position has been looked at. It is told with no search.
    dead: Option<Option<Deadlock>>,
}

/// What is known of the current position.
#[derive(Clone, Copy)]
pub enum Says<'a> {
    /// With how much of its budget the search has spent, in percent.
    Thinking(u8),
    /// [`Adviser::doubt`] says whether it is proven shortest.
    Route(&'a [Action]),
    Undo(usize, Cause),
    Hopeless(Cause),
    /// Nothing wins from here, and whether anything did before is undecided.
    Lost(Cause),
    /// With how many undos lead to a known route, if any do.
    Undecided(Option<usize>),
}

/// What is known beside a route that is not proven shortest.
#[derive(Clone, Copy)]
pub struct Doubt {
    pub at_least: u32,
    /// How much of its budget the search has spent, while it goes on.
    pub percent: Option<u8>,
}

impl Says<'_> {
    pub fn is_no_win(self) -> bool {
        matches!(self, Says::Undo(..) | Says::Hopeless(_) | Says::Lost(_))
    }
}

impl Adviser {
    /// Also takes in what the search has found so far.
    pub fn ask(&mut self, attempt: &Attempt, depth: Depth, solver: &Solver, worker: &Worker) {
        self.dead.get_or_insert_with(|| deadlock(attempt.level(), attempt.state()));
        let is_final = !matches!(self.answer(), None | Some(Advice::Unproven { .. }));
        if !is_final && self.advice.as_ref().is_some_and(|&(asked, _)| asked < depth) {
            self.ask_again(0);
        }
        self.advice.get_or_insert_with(|| {
            if let Some((_, at_least)) = self.stopgap {
                solver.offer_bound(attempt.state(), at_least);
            }
            let (attempt, solver) = (attempt.clone(), solver.clone());
            (depth, worker.request(move |cancel| advise(&attempt, &solver, depth, cancel)))
        });
        if self.is_searching()
            && let Some(progress) = solver.progress(attempt.state())
            && let Solution::Undecided { at_least, best: Some(route) } = progress.solution
            && self.stopgap.as_ref().is_none_or(|(old, _)| count_moves(&route) <= count_moves(old))
        {
            self.stopgap = Some((route, at_least));
        }
        self.offer_whole_route(attempt, solver);
    }

    /// The moves so far and the advice are a route from the start, which may be the shortest known.
    fn offer_whole_route(&self, attempt: &Attempt, solver: &Solver) {
        if solver.level().has_pushing()
            && let Solution::Undecided { best, .. } = solver.level().par_so_far()
            && let Says::Route(rest) = self.says()
            && best.is_none_or(|best| attempt.state().moves + count_moves(rest) < best)
        {
            solver.offer(&[&attempt.run(), rest].concat());
        }
    }

    fn answer(&self) -> Option<&Advice> {
        self.advice.as_ref()?.1.get()
    }

    fn percent(&self) -> u8 {
        self.advice.as_ref().map_or(0, |(_, task)| task.percent())
    }

    pub fn says(&self) -> Says<'_> {
        // The box may have been pushed on since the advice was asked for.
        let dead = self.dead_box().map(Cause::Deadlock);
        match (self.answer(), &self.stopgap) {
            (None, None) if let Some(cause) = dead => Says::Lost(cause),
            (None, None) => Says::Thinking(self.percent()),
            (None, Some((route, _))) => Says::Route(route),
            (Some(Advice::Route(route) | Advice::Unproven { route, .. }), _) => {
                Says::Route(&route[self.followed..])
            }
            (Some(&Advice::Undo(undos, cause)), _) => {
                Says::Undo(undos + self.followed, dead.unwrap_or(cause))
            }
            (Some(&Advice::Hopeless(cause)), _) => Says::Hopeless(dead.unwrap_or(cause)),
            (Some(&Advice::Lost(cause)), _) => Says::Lost(dead.unwrap_or(cause)),
            (Some(&Advice::Undecided(undos)), _) => Says::Undecided(undos),
        }
    }

    pub fn dead_box(&self) -> Option<Deadlock> {
        self.dead.flatten()
    }

    pub fn doubt(&self) -> Option<Doubt> {
        match (self.answer(), &self.stopgap) {
            (None, &Some((_, at_least))) => Some(Doubt { at_least, percent: Some(self.percent()) }),
            (Some(Advice::Unproven { route, at_least }), _) => {
                let at_least = at_least.saturating_sub(count_moves(&route[..self.followed]));
                Some(Doubt { at_least, percent: None })
            }
            _ => None,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.advice.is_some() && self.answer().is_none()
    }

    pub fn next_action(&self) -> Option<Action> {
        match self.says() {
            Says::Route(route) => route.first().copied(),
            _ => None,
        }
    }

    /// Whether a change of position is the action that it would have played.
    pub fn has_advised(&self, played: Option<Action>) -> bool {
        played.is_some() && played == self.next_action()
    }

    /// Keeps up with a change of position. `played` is the change, if it was an action.
    pub fn follow(&mut self, played: Option<Action>) {
        let says_no_win = self.says().is_no_win();
        self.dead = None;
        let is_advised = self.has_advised(played);
        self.in_step += 1;
        if is_advised && self.doubt().is_some() {
            // Nearer the goal there is less to search, so a proof may yet come.
            self.ask_again(1);
        } else if is_advised || played.is_some() && says_no_win && self.answer().is_some() {
            // No action makes a lost position better.
            self.followed += 1;
        } else {
            *self = Adviser::default();
        }
    }

    /// Forgets the answer, but keeps an unproven route, less its first actions, to show meanwhile.
    fn ask_again(&mut self, played: usize) {
        let stopgap = match (self.says(), self.doubt()) {
            (Says::Route(route), Some(Doubt { at_least, .. })) => {
                let (behind, ahead) = route.split_at(played);
                Some((ahead.into(), at_least.saturating_sub(count_moves(behind))))
            }
            _ => None,
        };
        *self = Adviser { stopgap, in_step: self.in_step, ..Adviser::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        controller::Patience,
        format::level,
        rules::{Colour, State},
        solve::{Budget, to_the_end},
    };

    /// Its solver knows one route, and has no budget to find another.
    struct Player {
        adviser: Adviser,
        attempt: Attempt,
        solver: Solver,
    }

    impl Player {
        fn new(text: &str, route: &[Action]) -> Player {
            let level = level(text);
            let solver = Solver::with_budget(&level, Budget { work: 1, ..Budget::FULL });
            solver.offer(route);
            Player { adviser: Adviser::default(), attempt: Attempt::new(level), solver }
        }

        fn play(&mut self, actions: &[Action]) -> &Adviser {
            let worker = Worker::new(Box::new(|| {}), Patience::Endless);
            for &action in actions {
                self.attempt.act(action).unwrap();
                self.adviser.follow(Some(action));
            }
            self.adviser.ask(&self.attempt, Depth::ShortestRoute, &self.solver, &worker);
            worker.settle();
            &self.adviser
        }
    }

    fn shortest(text: &str) -> Vec<Action> {
        let level = level(text);
        let (solver, start) = (Solver::new(&level), State::start(&level));
        to_the_end(|cancel| solver.route(&start, Colour::Blue, cancel)).found().unwrap()
    }

    const CUBES: &str =
        "........=\n.O..$.._=\n........=\n..$.....=\n_.......=\n======+==\n======X==";
    const BOXES: &str =
        "#########\n#       #\n#@  $  .#\n#       #\n# $     #\n#      .#\n#########";

    #[test]
    fn the_bound_falls_by_no_more_than_the_moves_that_follow_the_hint() {
        let route = shortest(CUBES);
        let mut player = Player::new(CUBES, &route);
        let first_move = route.iter().position(|action| matches!(action, Action::Move(_))).unwrap();
        player.play(&route[..=first_move]);
        player.solver.offer_bound(player.attempt.state(), count_moves(&route) - 2);
        player.adviser = Adviser::default();
        player.play(&[]);
        for _ in 0..4 {
            let adviser = player.play(&[player.adviser.next_action().unwrap()]);
            let Says::Route(rest) = adviser.says() else { panic!("the route is lost") };
            assert_eq!(adviser.doubt().map(|it| it.at_least), Some(count_moves(rest) - 1));
        }
    }

    #[test]
    fn a_way_that_the_hint_finds_from_the_middle_of_a_level_lowers_par() {
        let route = shortest(CUBES);
        let level = level(CUBES);
        level.findings().keep(&Solution::Undecided { at_least: 3, best: None }, 0);
        let (solver, attempt) = (Solver::new(&level), Attempt::new(level.clone()));
        let mut player = Player { adviser: Adviser::default(), attempt, solver };
        player.play(&route[..route.len() - 3]);
        player.play(&[]);
        assert_eq!(level.known_par().unwrap().best(), Some(count_moves(&route)));
        assert!(State::start(&level).is_won_by(&level, &level.findings().route().unwrap()));
    }

    #[test]
    fn a_player_who_strays_from_the_only_known_route_is_told_how_far_back_it_is() {
        for text in [CUBES, BOXES] {
            let mut player = Player::new(text, &shortest(text));
            let astray = Action::parse_all("U R R R D U").unwrap();
            let Says::Undecided(Some(undos)) = player.play(&astray).says() else {
                panic!("no undos are told for {text}")
            };
            let is_known = |undos| player.solver.knows_route(player.attempt.state_before(undos));
            assert!(is_known(undos) && !(0..undos).any(is_known), "{text}");
        }
    }
}
