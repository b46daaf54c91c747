//! What a player can ask of the game: the hint, a nudge, clues, the wave, and a warning when nothing wins.

use super::{Adviser, Doubt, Says, Task, Worker};
use crate::{
    grid::Dir,
    play::{Attempt, Depth, Insight, Standing, insight},
    rules::{Action, Event, Movement, Status},
    solve::{Budget, Deadlock, Solver, Wave},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Route,
    /// The next action only, until it or another is played.
    Nudge,
}

/// How much the clue key has told so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClueLevel {
    #[default]
    Off,
    /// Whether the level can still be won. This one is free.
    Verdict,
    Idea,
    Place,
}

#[derive(Default)]
pub struct Aid {
    pub hint: Option<Reach>,
    pub clue: ClueLevel,
    /// Whether the player wants to hear of every position that cannot be won.
    pub warns: bool,
    /// Whether the clues tell of a route that was not proven shortest.
    pub is_idea_unproven: bool,
    /// Whether the player wants to see how soon they can stand on each cell.
    pub shows_wave: bool,
    /// Nothing until it is needed, so that a burst of keys asks once.
    wave: Option<Task<Option<Wave>>>,
    adviser: Adviser,
    /// The idea of the position where the player asked. It stays while the best route does what it says.
    insight: Option<Task<Option<Insight>>>,
    /// Whether the route that is being followed does that next, with no piece to point out. It spares
    /// each key a look at a long route.
    is_insight_next: bool,
    /// Whether the player has done what a clue said, perhaps in a way that loses.
    has_obeyed: bool,
}

impl Aid {
    pub fn says(&self) -> Says<'_> {
        self.adviser.says()
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.adviser.doubt()
    }

    /// How many actions in a row have been played as advised.
    pub fn in_step(&self) -> usize {
        self.adviser.in_step
    }

    /// To undo or redo an action is not to stray, so the pieces keep their names.
    pub(super) fn keep_in_step(&mut self, actions: usize) {
        self.adviser.in_step = actions;
    }

    /// The box to point at, when the player is told that nothing wins.
    pub fn dead_box(&self) -> Option<Deadlock> {
        self.adviser.dead_box()
    }

    /// Whether the player has asked, or wants to be warned, if nothing wins.
    pub fn tells_of_no_win(&self, attempt: &Attempt) -> bool {
        self.hint.is_some() || self.clue == ClueLevel::Verdict || self.gives_warning(attempt)
    }

    pub fn next_action(&self) -> Option<Action> {
        self.hint.and(self.adviser.next_action())
    }

    pub fn insight(&self) -> Option<&Insight> {
        self.insight.as_ref()?.get()?.as_ref()
    }

    /// That of the insight, by the route from the present position.
    pub fn standing(&self, attempt: &Attempt) -> Option<Standing> {
        match (self.insight(), self.says()) {
            (Some(insight), Says::Route(route)) if !self.is_insight_next => {
                insight.standing(attempt.level(), attempt.state(), route)
            }
            _ => Some(Standing::default()),
        }
    }

    pub fn wave(&self) -> Option<&Wave> {
        self.wave.as_ref().filter(|_| self.shows_wave)?.get()?.as_ref()
    }

    pub fn is_searching(&self) -> bool {
        self.adviser.is_searching()
            || self.insight.as_ref().is_some_and(|task| task.get().is_none())
    }

    /// Whether the screen shows a route, its idea or the wave, which costs the third star.
    pub(super) fn is_help(&self) -> bool {
        self.next_action().is_some()
            || self.wave().is_some()
            || (self.clue >= ClueLevel::Idea && self.insight().is_some())
    }

    /// Whether the player is to be told, unasked, that nothing wins.
    fn gives_warning(&self, attempt: &Attempt) -> bool {
        self.says().is_no_win() && self.is_watchful(attempt)
    }

    /// Whether to look for a lost position unasked. That is always done for a player with no step
    /// left, since the rules do not end the game while they can still jump on the spot. It is also done
    /// while a clue's idea is shown, which would otherwise lead them on, and when they have obeyed it.
    fn is_watchful(&self, attempt: &Attempt) -> bool {
        let (level, state) = (attempt.level(), attempt.state());
        let can_go = |dir| {
            let outcome = state.step(level, Action::Move(dir));
            outcome.is_ok_and(|(_, event)| !matches!(event.movement, Movement::Jump { .. }))
        };
        let is_wanted = self.warns || self.clue >= ClueLevel::Idea || self.has_obeyed;
        state.status == Status::Playing && (is_wanted || !Dir::ALL.into_iter().any(can_go))
    }

    /// The clues go past the free verdict only once a route has been found.
    pub(super) fn next_clue(&mut self) {
        self.clue = match (self.clue, self.says()) {
            (ClueLevel::Off, _) | (ClueLevel::Verdict, Says::Thinking(_)) => ClueLevel::Verdict,
            (ClueLevel::Verdict, Says::Route(_)) => ClueLevel::Idea,
            (ClueLevel::Idea, Says::Route(_) | Says::Thinking(_)) => ClueLevel::Place,
            (ClueLevel::Idea, _) => ClueLevel::Verdict,
            (ClueLevel::Verdict | ClueLevel::Place, _) => ClueLevel::Off,
        };
        self.insight = None;
    }

    pub(super) fn update(&mut self, attempt: &Attempt, solver: &Solver, worker: &Worker) {
        if !self.shows_wave {
            self.wave = None;
        } else if self.wave.is_none() {
            let (level, state) = (attempt.level().clone(), attempt.state().clone());
            self.wave = Some(
                worker.request(move |cancel| Wave::new(&level, &state, Budget::BRIEF, cancel)),
            );
        }
        let wants_insight = self.clue >= ClueLevel::Idea && self.insight.is_none();
        let is_asked = self.hint.is_some() || self.clue == ClueLevel::Verdict || wants_insight;
        if is_asked || self.is_watchful(attempt) {
            let is_shown = self.hint.is_some() || self.clue >= ClueLevel::Idea;
            let depth = if is_shown { Depth::ShortestRoute } else { Depth::WhetherItWins };
            self.adviser.ask(attempt, depth, solver, worker);
        }
        self.has_obeyed &= matches!(self.says(), Says::Thinking(_)) || self.says().is_no_win();
        let standing = self.standing(attempt);
        let is_final = matches!(self.says(), Says::Route(_)) && self.doubt().is_none();
        self.is_insight_next =
            standing == Some(Standing::default()) && is_final && self.insight().is_some();
        let is_outdated = standing.is_none();
        let is_proven_since =
            self.is_idea_unproven && self.insight.is_some() && self.doubt().is_none();
        match self.says() {
            Says::Route(route) if wants_insight || is_proven_since || is_outdated => {
                let (solver, state) = (solver.clone(), attempt.state().clone());
                let route = route.to_vec();
                (self.is_idea_unproven, self.is_insight_next) = (self.doubt().is_some(), false);
                self.insight =
                    Some(worker.request(move |cancel| insight(&solver, &state, &route, cancel)));
            }
            Says::Thinking(_) | Says::Route(_) => {}
            _ if wants_insight => self.clue = ClueLevel::Verdict,
            _ => {}
        }
    }

    /// Keeps up with a change of position. `played` is the change, if it was an action.
    pub(super) fn follow(&mut self, played: Option<Action>) {
        self.is_insight_next &= self.adviser.has_advised(played);
        self.adviser.follow(played);
        self.wave = None;
        self.hint = self.hint.filter(|&reach| reach == Reach::Route);
        // The next press is then the free one again.
        if self.clue == ClueLevel::Verdict {
            self.clue = ClueLevel::Off;
        }
    }

    /// A clue goes once the player has done what it tells of.
    pub(super) fn put_away_clue_met_by(&mut self, event: &Event) {
        if self.insight().is_some_and(|insight| insight.is_met_by(event)) {
            (self.clue, self.insight, self.has_obeyed) = (ClueLevel::Off, None, true);
        }
    }

    /// The route is found again when the loaded colour changes, since its shots depend on that.
    pub(super) fn forget_route(&mut self) {
        (self.adviser, self.is_insight_next) = (Adviser::default(), false);
    }

    pub(super) fn put_away(&mut self) {
        *self = Aid { warns: self.warns, ..Aid::default() };
    }
}
