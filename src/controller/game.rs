//! One level being played: its attempt, par, hint and stars, and what the save hears of them.

use super::{Aid, Controller, Origin, Reach, Task};
use crate::{
    generate,
    play::{self, Attempt, Journal, Slip, Turn},
    rules::{Action, Colour, Event, Level, Refusal, Solution, State, Status},
    solve,
    store::{Best, Change, LevelKey, Record, SharedJournal, locked},
};

pub struct Game {
    controller: Controller,
    origin: Origin,
    key: LevelKey,
    attempt: Attempt,
    journal: SharedJournal,
    /// Only its best win is kept up to date.
    record: Record,
    par: Task<Solution<u32>>,
    aid: Aid,
    /// The stars of the win on the board, once par is known.
    stars: Option<u8>,
    /// A win moves the bookmark on, and playing again fetches it back.
    is_bookmarked: bool,
}

impl Game {
    /// Carries on from what the save has now.
    pub fn new(controller: &Controller, level: Level, origin: Origin) -> Game {
        let key = LevelKey::of(level.draft());
        let mut record =
            if origin.is_trial() { Record::default() } else { controller.saver.level(key) };
        let attempt = Attempt::resume(level.clone(), &record.attempt.take().unwrap_or_default());
        let par = controller.worker.request(move |cancel| {
            // The first move needs this table, and must not be the one to wait for it.
            if level.flames().is_lit() && !level.has_machinery() {
                level.flames().ignition();
            }
            solve::par(&level, cancel)
        });
        let (controller, journal) = (controller.clone(), SharedJournal::default());
        let mut game = Game {
            controller,
            origin,
            key,
            attempt,
            journal,
            record,
            par,
            aid: Aid::default(),
            stars: None,
            is_bookmarked: false,
        };
        // A look at one level does not take Continue from another that is under way.
        let is_begun = |key| game.controller.saver.level(key).is_under_way();
        if game.attempt.run_length() > 0
            || !game.controller.saver.bookmark().is_some_and(|other| is_begun(other.level))
        {
            game.bookmark();
        }
        // The first release kept a daily's win, but not its date.
        game.note_daily();
        game
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    pub fn level(&self) -> &Level {
        self.attempt.level()
    }

    pub fn state(&self) -> &State {
        self.attempt.state()
    }

    pub fn status(&self) -> Status {
        self.state().status
    }

    /// Nothing, while it is being worked out.
    pub fn par(&self) -> Option<Solution<u32>> {
        self.par.get().copied()
    }

    /// How much of its budget the search for par has spent, in percent.
    pub fn par_progress(&self) -> u8 {
        self.par.percent()
    }

    pub fn is_over_par(&self) -> bool {
        self.par().is_none_or(|par| par.found().is_some_and(|par| par < self.state().moves))
    }

    pub fn best(&self) -> Option<&Best> {
        self.record.best.as_ref()
    }

    pub fn stars(&self) -> Option<u8> {
        self.stars
    }

    pub fn aid(&self) -> &Aid {
        &self.aid
    }

    pub fn is_searching(&self) -> bool {
        self.par().is_none() || self.aid.is_searching()
    }

    pub fn act(&mut self, action: Action) -> Result<Event, Refusal> {
        let event = self.attempt.act(action)?;
        self.changed(Some(action));
        Ok(event)
    }

    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.attempt.undo()?;
        self.changed(None);
        Some(turn)
    }

    pub fn redo(&mut self) -> Option<Turn> {
        let turn = self.attempt.redo()?;
        Some(self.went_on_to(turn))
    }

    pub fn restart(&mut self) -> Option<Turn> {
        self.attempt.restart().then(|| self.went_on_to(Turn::Restart))
    }

    /// Goes back to where a review has shown a better way.
    pub fn rewind(&mut self, undos: usize) {
        for _ in 0..undos {
            self.attempt.undo();
        }
        self.attempt.note_help();
        self.changed(None);
    }

    pub fn switch_colour(&mut self) {
        self.attempt.load(self.attempt.loaded().other());
        self.aid.forget_route();
        self.keep_look();
    }

    /// Turns the hint on, or the whole route off again.
    pub fn ask(&mut self, reach: Reach) {
        if self.status() != Status::Won {
            let is_repeated = (self.aid.hint, reach) == (Some(Reach::Route), Reach::Route);
            self.aid.hint = (!is_repeated).then_some(reach);
            self.note_help();
        }
    }

    /// Goes one rung further with the clues.
    pub fn climb(&mut self) {
        if self.status() != Status::Won {
            self.await_advice();
            self.aid.climb();
            if self.aid.is_help() {
                self.note_help();
            }
        }
    }

    /// What the hint would play next, if it has a quick answer.
    pub fn advised_action(&mut self) -> Option<Action> {
        self.await_advice();
        self.aid.next_action()
    }

    /// A key may come before the frame that would have asked.
    fn await_advice(&mut self) {
        self.aid.update(&self.attempt, &self.controller.worker);
        if self.aid.is_searching() {
            self.controller.worker.settle();
        }
    }

    /// An optimal route from the start, to watch. That counts as help.
    pub fn optimal_route(&mut self) -> Task<Vec<Action>> {
        self.note_help();
        let level = self.level().clone();
        self.controller.worker.request(move |cancel| {
            Ok(solve::route(&level, &State::start(&level), Colour::default(), cancel)?
                .found()
                .unwrap_or_default())
        })
    }

    pub fn review(&self) -> Task<Option<Vec<Slip>>> {
        let (level, run) = (self.level().clone(), self.attempt.run());
        self.controller.worker.request(move |cancel| play::review(&level, &run, cancel))
    }

    /// Asks for what the next frame needs, and takes in what the worker has found.
    pub fn update(&mut self, warns: bool) {
        self.aid.warns = warns;
        self.aid.update(&self.attempt, &self.controller.worker);
        self.award_stars();
    }

    pub fn look_for_changes(&self) {
        if let Origin::Pack(pack) = &self.origin {
            pack.borrow_mut().look_for_changes();
        }
    }

    /// Says whether the level's file has been read again, and this is now the level in it.
    pub fn take_changes(&mut self) -> bool {
        let Origin::Pack(pack) = &self.origin else { return false };
        if !pack.borrow_mut().take_changes(true) || pack.borrow().broken.is_some() {
            return false;
        }
        let Ok(level) = pack.borrow().level() else { return false };
        let mut fresh = Game::new(&self.controller, level, self.origin.clone());
        // The save has no attempt for a win that is still on the board.
        if fresh.key == self.key && self.status() == Status::Won {
            let mut journal = Journal::default();
            self.attempt.update_journal(&mut journal);
            fresh.attempt = Attempt::resume(fresh.level().clone(), &journal);
        }
        if let Some(reach) = self.aid.hint {
            fresh.ask(reach);
        }
        *self = fresh;
        true
    }

    fn went_on_to(&mut self, turn: Turn) -> Turn {
        if turn == Turn::Restart {
            // A hint left on would cost the new run its third star.
            self.aid.put_away();
        }
        self.changed(None);
        turn
    }

    /// Brings the hint and the save up to date. `played` is the change, if it was an action.
    fn changed(&mut self, played: Option<Action>) {
        let is_won = self.status() == Status::Won;
        self.aid.follow(played);
        if is_won {
            self.aid.put_away();
        } else if self.aid.is_help() {
            self.attempt.note_help();
        }
        self.stars = None;
        self.attempt.update_journal(&mut locked(&self.journal));
        self.save(Change::Attempt(self.key, (!is_won).then(|| self.journal.clone())));
        if is_won {
            // The win is safe at once, even if par takes long or the player leaves.
            self.save_win(1);
            if let Some(next) = self.origin.next_bookmark() {
                self.save(Change::Bookmark(next));
                self.is_bookmarked = false;
            }
            if self.par().is_none() {
                self.controller.worker.settle();
            }
            self.award_stars();
        } else if played.is_some() {
            self.bookmark();
        }
    }

    fn bookmark(&mut self) {
        if !std::mem::replace(&mut self.is_bookmarked, true)
            && let Some(bookmark) = self.origin.bookmark(self.level().draft(), self.key)
        {
            self.save(Change::Bookmark(bookmark));
        }
    }

    fn award_stars(&mut self) {
        if let (Status::Won, None, Some(par)) = (self.status(), self.stars, self.par()) {
            let (moves, was_helped) = (self.state().moves, self.attempt.was_helped());
            let stars = par.found().map_or(1, |par| play::stars(moves, par, was_helped));
            self.stars = Some(stars);
            self.save_win(stars);
        }
    }

    fn save_win(&mut self, stars: u8) {
        if !self.origin.is_trial() {
            let win = Best { route: self.attempt.run(), stars };
            self.record.add_win(&win);
            self.save(Change::Win(self.key, win));
            self.note_daily();
        }
    }

    fn note_daily(&self) {
        if let (Origin::Daily, Some(_), Some(date)) =
            (&self.origin, self.best(), generate::date_of_daily(self.level()))
        {
            self.save(Change::Daily(date.to_string()));
        }
    }

    fn note_help(&mut self) {
        self.attempt.note_help();
        self.keep_look();
    }

    fn keep_look(&mut self) {
        if self.status() != Status::Won {
            self.attempt.update_journal(&mut locked(&self.journal));
            self.save(Change::Look(self.key, self.journal.clone()));
        }
    }

    fn save(&self, change: Change) {
        if !self.origin.is_trial() {
            self.controller.saver.record(change);
        }
    }
}
