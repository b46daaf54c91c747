//! One level's searches, and all that they have learnt. Par, the hint, clues, the editor and the
//! commands all ask it. Work that is cancelled goes on where it stopped when it is next asked for.

use std::sync::{Arc, Mutex};

use super::{
    Budget, Cancel, Cancelled, Solved, fixed,
    machinery::{Handicap, Machinery},
    method::Method,
    sokoban::Sokoban,
    tighten::note_win,
};
use crate::{
    lock::locked,
    rules::{Action, Colour, Level, Solution, State, Status, count_moves},
};

/// A table that is filled ahead of any hint may cost so many times what par did.
const TABLE_FOR_PAR: u64 = 30;

/// Par that took less work than this leaves hints quick enough with no table.
const QUICK_PAR: u64 = 400_000;

/// A search with a handicap has this much work with the level's tables, before it fills its own.
const FIRST_TRY: u64 = 300_000;

/// Clones share the work. It may take much memory, which is freed with the last of them.
#[derive(Clone)]
pub struct Solver(Arc<Shared>);

struct Shared {
    level: Level,
    budget: Budget,
    /// A level uses one of these at most.
    machinery: Mutex<Option<Work<Machinery>>>,
    sokoban: Mutex<Option<Work<Sokoban>>>,
    /// It has a lock of its own, so that a frame never waits for a search.
    notes: Mutex<Notes>,
}

struct Work<M: Method> {
    method: M,
    /// By [`Slot`].
    searches: [Option<(State, M::Search)>; 2],
    /// Whether the method has heard of the route that earlier solvers left with the level.
    has_inherited: bool,
}

#[derive(Default)]
struct Notes {
    /// By [`Slot`].
    progress: [Option<(State, Progress)>; 2],
    /// Winning routes from the start that the searches have yet to hear of.
    offered: Vec<Vec<Action>>,
    /// The latest position of which it was told how short no route is.
    bound: Option<(State, u32)>,
}

/// The search for par is kept whatever else is asked. Of the others, the latest is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Start,
    Elsewhere,
}

/// What a search that is under way knows.
#[derive(Clone)]
pub struct Progress {
    pub solution: Solution<Vec<Action>>,
    /// How much of its budget it has spent, in percent.
    pub percent: u8,
}

/// Says of what a search knows whether that is enough.
pub type Until<'a> = &'a dyn Fn(Solution<u32>) -> bool;

pub const TO_THE_END: Until = &|_| false;
pub const ANY_ROUTE: Until = &|known| known.best().is_some();

impl Solver {
    pub fn new(level: &Level) -> Solver {
        Solver::with_budget(level, Budget::FULL)
    }

    pub fn with_budget(level: &Level, budget: Budget) -> Solver {
        let (machinery, sokoban, notes) = Default::default();
        Solver(Arc::new(Shared { level: level.clone(), budget, machinery, sokoban, notes }))
    }

    pub fn level(&self) -> &Level {
        &self.0.level
    }

    pub fn budget(&self) -> Budget {
        self.0.budget
    }

    /// Tells it of a route that wins from the start.
    pub fn offer(&self, route: &[Action]) {
        if self.level().has_pushing() {
            let tight = note_win(self.level(), route);
            // A player who is on the long way round can still follow it.
            locked(&self.0.notes).offered.extend([route.into(), tight]);
        }
    }

    /// Tells it that no route from `state` has fewer moves.
    pub fn offer_bound(&self, state: &State, at_least: u32) {
        locked(&self.0.notes).bound = Some((state.clone(), at_least));
    }

    /// Whether a route that it has found or been offered wins from `state`. This does not search.
    pub fn knows_route(&self, state: &State) -> bool {
        match self.level().has_machinery() {
            true => self.knows_route_by(&self.0.machinery, state),
            false => self.level().has_pushing() && self.knows_route_by(&self.0.sokoban, state),
        }
    }

    fn knows_route_by<M: Method>(&self, work: &Mutex<Option<Work<M>>>, state: &State) -> bool {
        let mut work = locked(work);
        let work = self.started(&mut work);
        self.inherit(work);
        let method = &work.method;
        let mut search = method.search(state);
        method.learn(&mut search, 0);
        M::moves(&search).best().is_some()
    }

    /// What is known of a position so far, if its search has taken a while. This never waits.
    pub fn progress(&self, state: &State) -> Option<Progress> {
        let notes = locked(&self.0.notes);
        let (_, progress) = notes.progress.iter().flatten().find(|(at, _)| at.is_like(state))?;
        Some(progress.clone())
    }

    /// An optimal route from `state`. Where either colour would do, it fires `loaded`.
    pub fn route(&self, state: &State, loaded: Colour, cancel: &Cancel) -> Solved<Vec<Action>> {
        self.route_until(state, loaded, TO_THE_END, cancel)
    }

    pub fn route_until(
        &self,
        state: &State,
        loaded: Colour,
        until: Until,
        cancel: &Cancel,
    ) -> Solved<Vec<Action>> {
        match state.status {
            Status::Won => Ok(Solution::Found(Vec::new())),
            Status::Lost(_) => Ok(Solution::Impossible),
            Status::Playing if self.level().has_machinery() => {
                self.search(&self.0.machinery, state, loaded, until, cancel)
            }
            Status::Playing if self.level().mode().has_boxes() => {
                self.search(&self.0.sokoban, state, loaded, until, cancel)
            }
            Status::Playing => {
                fixed::route(self.level(), state, loaded, cancel).map(Solution::from)
            }
        }
    }

    /// The fewest further moves that win.
    pub fn moves_left(&self, state: &State, until: Until, cancel: &Cancel) -> Solved<u32> {
        if state.status == Status::Playing && !self.level().has_pushing() {
            return fixed::moves_left(self.level(), state, cancel).map(Solution::from);
        }
        Ok(self.route_until(state, Colour::default(), until, cancel)?.moves())
    }

    pub fn par(&self, cancel: &Cancel) -> Solved<u32> {
        if let Some(par) = self.level().known_par() {
            return Ok(par);
        }
        let par = self.moves_left(&State::start(self.level()), TO_THE_END, cancel)?;
        if self.is_final(par) {
            let _ = self.level().findings().par.set(par);
        } else {
            let _ = self.level().findings().brief_par.set(par);
        }
        Ok(par)
    }

    /// Gets ready for hints from any position, in a level whose par was not quickly found.
    pub fn prepare(&self, cancel: &Cancel) -> Result<(), Cancelled> {
        let is_slow = |&&work: &&u64| work > QUICK_PAR && self.level().has_machinery();
        let Some(&spent) = self.level().findings().work.get().filter(is_slow) else {
            return Ok(());
        };
        let mut work = locked(&self.0.machinery);
        let method = &mut self.started(&mut work).method;
        while method.prepare(TABLE_FOR_PAR * spent) {
            cancel.check()?;
        }
        Ok(())
    }

    /// The fewest moves in which a player with a handicap wins a level with machinery.
    pub(super) fn moves_with(
        &self,
        handicap: Handicap,
        state: &State,
        (budget, until): (Budget, Until),
        cancel: &Cancel,
    ) -> Solved<u32> {
        if state.status != Status::Playing {
            return self.moves_left(state, until, cancel);
        }
        let run = |method: &mut Machinery, budget| {
            let mut search = method.search_with(state, handicap, budget);
            while !until(Machinery::moves(&search)) && method.advance(&mut search) {
                cancel.check()?;
            }
            Ok(Machinery::moves(&search))
        };
        let first = Budget { work: FIRST_TRY.min(budget.work), ..budget };
        let moves = run(&mut self.started(&mut locked(&self.0.machinery)).method, first)?;
        if !moves.is_undecided() || until(moves) {
            return Ok(moves);
        }
        // The level's tables keep their memory meanwhile.
        let rest = Budget { work: budget.work - first.work, bytes: budget.bytes / 2 };
        run(&mut Machinery::with_handicap(self.level(), handicap, rest), rest)
    }

    fn started<'a, M: Method>(&self, work: &'a mut Option<Work<M>>) -> &'a mut Work<M> {
        let level = self.level();
        let work = work.get_or_insert_with(|| {
            locked(&self.0.notes).offered.extend(level.author_route().ok().flatten());
            let method = M::new(level, self.budget());
            Work { method, searches: [None, None], has_inherited: false }
        });
        self.take_offers(&mut work.method);
        if level.known_par().is_some() {
            self.inherit(work);
        }
        work
    }

    /// The search for par does without this. A route changes how it spends its budget, and it should
    /// end the same however often its level was left.
    fn inherit<M: Method>(&self, work: &mut Work<M>) {
        if !std::mem::replace(&mut work.has_inherited, true)
            && let Some(route) = self.level().findings().route()
        {
            work.method.add_route(&State::start(self.level()), &route);
        }
    }

    /// Says whether there were any.
    fn take_offers(&self, method: &mut impl Method) -> bool {
        let routes = std::mem::take(&mut locked(&self.0.notes).offered);
        routes.iter().for_each(|route| method.add_route(&State::start(self.level()), route));
        !routes.is_empty()
    }

    /// How short no route is from a position that is not the start, by what was proven elsewhere.
    fn at_least(&self, state: &State, from_start: Solution<u32>) -> u32 {
        let from_start = self.level().findings().narrowed(from_start).at_least();
        let notes = locked(&self.0.notes);
        let offered = notes.bound.as_ref().filter(|(at, _)| at.is_like(state));
        // A shorter win from here would have made a shorter one from the start.
        from_start.saturating_sub(state.moves).max(offered.map_or(0, |&(_, at_least)| at_least))
    }

    fn search<M: Method>(
        &self,
        work: &Mutex<Option<Work<M>>>,
        state: &State,
        loaded: Colour,
        until: Until,
        cancel: &Cancel,
    ) -> Solved<Vec<Action>> {
        let (level, mut work) = (self.level(), locked(work));
        if level.known_par() == Some(Solution::Impossible) {
            return Ok(Solution::Impossible);
        }
        let slot = if state.is_like(&State::start(level)) { Slot::Start } else { Slot::Elsewhere };
        let work = self.started(&mut work);
        let at_least = match slot {
            Slot::Start => level.known_par().map_or(0, Solution::at_least),
            Slot::Elsewhere => {
                self.inherit(work);
                let par = work.searches[Slot::Start as usize].as_ref();
                self.at_least(state, par.map_or(Solution::UNKNOWN, |(_, par)| M::moves(par)))
            }
        };
        let Work { method, searches, .. } = work;
        let kept = &mut searches[slot as usize];
        kept.take_if(|(at, _)| !at.is_like(state));
        let (_, search) = kept.get_or_insert_with(|| (state.clone(), method.search(state)));
        method.learn(search, at_least);
        let mut goes_on = slot != Slot::Start || level.known_par().is_none();
        let mut route: Option<Vec<Action>> = None;
        loop {
            if self.take_offers(method) {
                method.learn(search, 0);
            }
            goes_on = goes_on && (until(M::moves(search)) || method.advance(search));
            let length = route.as_deref().map(count_moves);
            if M::moves(search).best().is_some_and(|best| Some(best) != length) {
                let best = method.route(search, state, loaded);
                method.add_route(state, route.insert(best));
            }
            let mut solution = M::moves(search).map(|_| route.clone().unwrap_or_default());
            if slot == Slot::Start {
                solution = level.findings().improved(solution);
                goes_on &= solution.is_undecided();
                match self.is_final(solution.moves()) {
                    true if goes_on => level.findings().note(&solution),
                    true => level.findings().keep(&solution, M::work(search)),
                    false => {}
                }
            }
            if solution.is_undecided() {
                let percent = (M::work(search) * 100 / self.budget().work).min(99) as u8;
                cancel.report(percent.into(), 100);
                let progress = Progress { solution: solution.clone(), percent };
                locked(&self.0.notes).progress[slot as usize] = Some((state.clone(), progress));
            }
            if !goes_on || until(solution.moves()) {
                return Ok(solution);
            }
            cancel.check()?;
        }
    }

    /// Whether no solver with the usual budget would find out more.
    fn is_final(&self, par: Solution<u32>) -> bool {
        !par.is_undecided() || self.budget().work >= Budget::FULL.work
    }
}
