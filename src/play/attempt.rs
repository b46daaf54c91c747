//! One attempt at a level: its actions and restarts, and a cursor into them.

use std::sync::Arc;

use crate::{
    grid::Pos,
    rules::{Action, Colour, Event, Level, Push, Refusal, State},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Act(Action),
    Restart,
}

#[derive(Clone, Debug)]
struct Played {
    turn: Turn,
    /// The colour that undo brings back.
    loaded_before: Colour,
    loaded_after: Colour,
    after: State,
    push: Option<Push>,
    /// How many restarts there have been, and actions since the last, counting this turn.
    restarts: usize,
    run_length: usize,
}

/// No turn costs more for those before it, and a clone shares the history.
#[derive(Clone, Debug)]
pub struct Attempt {
    level: Level,
    start: State,
    history: Arc<Vec<Played>>,
    cursor: usize,
    loaded: Colour,
    /// Restarts part the history into runs, and this many of the first had help. Help counts
    /// against earlier runs too, since undo leads back into them.
    helped_runs: usize,
    /// So many of the first turns have not changed since [`Attempt::update_journal`].
    journalled: usize,
}

/// An attempt without its level, as a save keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journal {
    /// Each turn, with the colour that was loaded before it.
    pub turns: Vec<(Colour, Turn)>,
    pub cursor: usize,
    pub loaded: Colour,
    pub helped_runs: usize,
}

impl Journal {
    /// Whether both have the same turns, and the same ones undone.
    pub fn has_moves_of(&self, other: &Journal) -> bool {
        (self.cursor, &self.turns) == (other.cursor, &other.turns)
    }

    /// Those since the last restart that are not undone.
    pub fn moves(&self) -> usize {
        let in_effect = self.turns.iter().take(self.cursor).rev().map(|&(_, turn)| turn);
        let run = in_effect.take_while(|&turn| turn != Turn::Restart);
        run.filter(|turn| matches!(turn, Turn::Act(Action::Move(_)))).count()
    }

    /// Both attempts with a restart between them, so that undo leads from `later` back into this.
    pub fn followed_by(mut self, later: &Journal) -> Journal {
        if self.turns.is_empty() {
            return later.clone();
        } else if later.turns.is_empty() {
            return self;
        }
        let runs = self.runs_in(self.turns.len());
        let helped_runs = match later.helped_runs {
            0 => self.helped_runs.min(runs),
            helped => runs.saturating_add(helped),
        };
        self.turns.push((self.loaded, Turn::Restart));
        let cursor = self.turns.len() + later.cursor;
        self.turns.extend(&later.turns);
        Journal { turns: self.turns, cursor, loaded: later.loaded, helped_runs }
    }

    pub fn note_help(&mut self) {
        self.helped_runs = self.helped_runs.max(self.runs_in(self.cursor));
    }

    fn runs_in(&self, turns: usize) -> usize {
        1 + self.turns[..turns].iter().filter(|(_, turn)| *turn == Turn::Restart).count()
    }
}

impl Attempt {
    pub fn new(level: Level) -> Attempt {
        let start = State::start(&level);
        Attempt {
            level,
            start,
            history: Arc::default(),
            cursor: 0,
            loaded: Colour::default(),
            helped_runs: 0,
            journalled: 0,
        }
    }

    /// Replays the journal through the rules, each run as far as they allow.
    pub fn resume(level: Level, journal: &Journal) -> Attempt {
        let (mut attempt, mut cursor, mut is_legal) = (Attempt::new(level), 0, true);
        for (index, &(loaded, turn)) in journal.turns.iter().enumerate() {
            attempt.loaded = loaded;
            match turn {
                Turn::Restart => {
                    attempt.add(turn, attempt.start.clone(), Colour::default(), None);
                    is_legal = true;
                }
                Turn::Act(action) => is_legal = is_legal && attempt.act(action).is_ok(),
            }
            if index < journal.cursor {
                cursor = attempt.history.len();
            }
        }
        attempt.cursor = cursor;
        (attempt.loaded, attempt.helped_runs) = (journal.loaded, journal.helped_runs);
        attempt
    }

    /// Brings up to date a journal that is empty, or was last given to this method.
    pub fn update_journal(&mut self, journal: &mut Journal) {
        journal.turns.truncate(self.journalled);
        let fresh = &self.history[journal.turns.len()..];
        journal.turns.extend(fresh.iter().map(|played| (played.loaded_before, played.turn)));
        (journal.cursor, journal.loaded) = (self.cursor, self.loaded);
        journal.helped_runs = self.helped_runs;
        self.journalled = self.history.len();
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    pub fn state(&self) -> &State {
        self.state_before(0)
    }

    /// The position so many undos back.
    pub fn state_before(&self, undos: usize) -> &State {
        self.history[..self.cursor - undos].last().map_or(&self.start, |played| &played.after)
    }

    pub fn loaded(&self) -> Colour {
        self.loaded
    }

    pub fn load(&mut self, colour: Colour) {
        self.loaded = colour;
    }

    pub fn act(&mut self, action: Action) -> Result<Event, Refusal> {
        let (after, event) = self.state().step(&self.level, action)?;
        let loaded = event.movement.leaves_loaded(self.state().portals(), self.loaded);
        self.add(Turn::Act(action), after, loaded, event.push);
        Ok(event)
    }

    /// Returns whether anything changed.
    pub fn restart(&mut self) -> bool {
        // A new run is also how a player who only looked at the hint starts afresh.
        let changes = self.run_length() > 0 || self.was_helped();
        if changes {
            self.helped_runs = self.helped_runs.min(self.restarts() + 1);
            self.add(Turn::Restart, self.start.clone(), Colour::default(), None);
        }
        changes
    }

    pub fn undo(&mut self) -> Option<Turn> {
        self.cursor = self.cursor.checked_sub(1)?;
        self.loaded = self.history[self.cursor].loaded_before;
        Some(self.history[self.cursor].turn)
    }

    pub fn redo(&mut self) -> Option<Turn> {
        let Played { turn, loaded_after, .. } = *self.history.get(self.cursor)?;
        self.cursor += 1;
        self.loaded = loaded_after;
        Some(turn)
    }

    pub fn note_help(&mut self) {
        self.helped_runs = self.helped_runs.max(self.restarts() + 1);
    }

    /// Whether help was used since the last restart.
    pub fn was_helped(&self) -> bool {
        self.restarts() < self.helped_runs
    }

    /// The actions since the last restart.
    pub fn run(&self) -> Vec<Action> {
        let action = |played: &Played| match played.turn {
            Turn::Act(action) => Some(action),
            Turn::Restart => None,
        };
        self.history[self.cursor - self.run_length()..self.cursor]
            .iter()
            .filter_map(action)
            .collect()
    }

    /// The pushes of the last so many actions of the run.
    pub fn pushes(&self, actions: usize) -> Vec<Push> {
        let first = self.cursor - actions.min(self.run_length());
        self.history[first..self.cursor].iter().filter_map(|played| played.push).collect()
    }

    /// What the earliest of the actions did that so many undos take back.
    pub fn undone_by(&self, undos: usize) -> Option<Event> {
        let (kept, undone) = self.split_by(undos)?;
        let Turn::Act(action) = undone.first()?.turn else { return None };
        let before = kept.last().map_or(&self.start, |played| &played.after);
        Some(before.step(&self.level, action).ok()?.1)
    }

    /// Where the piece now lies which that action pushed. Nothing, if it has gone into a pit.
    pub fn piece_undone_by(&self, undos: usize) -> Option<Pos> {
        let (_, undone) = self.split_by(undos)?;
        let follow = |at: Pos, push: Push| match push.from == at {
            true => (!push.is_lost()).then_some(push.to),
            false => Some(at),
        };
        undone.iter().filter_map(|it| it.push).try_fold(undone.first()?.push?.from, follow)
    }

    /// The turns that so many undos leave, and those that they take back.
    fn split_by(&self, undos: usize) -> Option<(&[Played], &[Played])> {
        Some(self.history[..self.cursor].split_at(self.cursor.checked_sub(undos)?))
    }

    pub fn run_length(&self) -> usize {
        self.history[..self.cursor].last().map_or(0, |played| played.run_length)
    }

    fn restarts(&self) -> usize {
        self.history[..self.cursor].last().map_or(0, |played| played.restarts)
    }

    fn add(&mut self, turn: Turn, after: State, loaded_after: Colour, push: Option<Push>) {
        let (restarts, run_length) = match turn {
            Turn::Act(_) => (self.restarts(), self.run_length() + 1),
            Turn::Restart => (self.restarts() + 1, 0),
        };
        let played = Played {
            turn,
            loaded_before: self.loaded,
            loaded_after,
            after,
            push,
            restarts,
            run_length,
        };
        let history = Arc::make_mut(&mut self.history);
        history.truncate(self.cursor);
        history.push(played);
        self.journalled = self.journalled.min(self.cursor);
        self.redo();
    }
}
