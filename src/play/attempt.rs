//! One attempt at a level: its actions and restarts, and a cursor into them.

use crate::{
    grid::Dir,
    rules::{Action, Colour, Event, Level, Refusal, State},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Act(Action),
    Restart,
}

#[derive(Clone, Copy, Debug)]
struct Played {
    turn: Turn,
    /// The colour that undo brings back.
    loaded_before: Colour,
    after: State,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    level: Level,
    start: State,
    history: Vec<Played>,
    cursor: usize,
    loaded: Colour,
    /// Restarts part the history into runs, and this many of the first had help. Help counts
    /// against earlier runs too, since undo leads back into them.
    helped_runs: usize,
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

impl Attempt {
    pub fn new(level: Level) -> Attempt {
        let start = State::start(&level);
        Attempt {
            level,
            start,
            history: Vec::new(),
            cursor: 0,
            loaded: Colour::default(),
            helped_runs: 0,
        }
    }

    /// Replays the journal through the rules, as far as they allow.
    pub fn resume(level: Level, journal: &Journal) -> Attempt {
        let mut attempt = Attempt::new(level);
        for &(loaded, turn) in &journal.turns {
            attempt.loaded = loaded;
            match turn {
                Turn::Restart => attempt.push(turn, attempt.start),
                Turn::Act(action) if attempt.act(action).is_ok() => {}
                Turn::Act(_) => break,
            }
        }
        attempt.cursor = journal.cursor.min(attempt.history.len());
        (attempt.loaded, attempt.helped_runs) = (journal.loaded, journal.helped_runs);
        attempt
    }

    pub fn journal(&self) -> Journal {
        let turns = self.history.iter().map(|played| (played.loaded_before, played.turn)).collect();
        Journal { turns, cursor: self.cursor, loaded: self.loaded, helped_runs: self.helped_runs }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn state(&self) -> &State {
        self.history[..self.cursor].last().map_or(&self.start, |played| &played.after)
    }

    pub fn loaded(&self) -> Colour {
        self.loaded
    }

    pub fn load(&mut self, colour: Colour) {
        self.loaded = colour;
    }

    /// The shot that the gun would fire.
    pub fn shot(&self, dir: Dir) -> Action {
        Action::Shoot(self.loaded, dir)
    }

    pub fn act(&mut self, action: Action) -> Result<Event, Refusal> {
        let (after, event) = self.state().step(&self.level, action)?;
        self.push(Turn::Act(action), after);
        Ok(event)
    }

    /// Returns whether anything changed.
    pub fn restart(&mut self) -> bool {
        // A new run is also how a player who only looked at the hint starts afresh.
        let changes = !self.run().is_empty() || self.was_helped();
        if changes {
            self.helped_runs = self.helped_runs.min(self.restarts() + 1);
            self.push(Turn::Restart, self.start);
        }
        changes
    }

    pub fn undo(&mut self) -> Option<Turn> {
        self.cursor = self.cursor.checked_sub(1)?;
        self.loaded = self.history[self.cursor].loaded_before;
        Some(self.history[self.cursor].turn)
    }

    pub fn redo(&mut self) -> Option<Turn> {
        let played = *self.history.get(self.cursor)?;
        self.advance(played);
        Some(played.turn)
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
        let mut run: Vec<Action> =
            self.history[..self.cursor].iter().rev().map_while(action).collect();
        run.reverse();
        run
    }

    fn restarts(&self) -> usize {
        self.history[..self.cursor].iter().filter(|played| played.turn == Turn::Restart).count()
    }

    fn push(&mut self, turn: Turn, after: State) {
        let played = Played { turn, loaded_before: self.loaded, after };
        self.history.truncate(self.cursor);
        self.history.push(played);
        self.advance(played);
    }

    fn advance(&mut self, played: Played) {
        self.cursor += 1;
        self.loaded = match played.turn {
            Turn::Act(Action::Shoot(colour, _)) => colour.other(),
            Turn::Act(_) => played.loaded_before,
            Turn::Restart => Colour::default(),
        };
    }
}
