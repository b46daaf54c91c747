//! The play screen, for every mode.

mod hint;
mod origin;
mod outings;
mod panel;
mod view;

use std::time::Instant;

use hint::{Hint, Reach};
pub use origin::Origin;

use super::{Help, open, review::Rewind};
use crate::{
    format::text::sentence,
    play::{self, Attempt, Turn},
    rules::{Action, Colour, Level, Mode, Refusal, Status},
    solve,
    store::{Best, Change, LevelKey},
    tui::{
        board::{Camera, Motion},
        context::Context,
        keys::Command,
        look::Ink,
        screen::{Nav, Screen},
        shelf::SharedShelf,
        task::Task,
        view::View,
    },
};

pub struct Play {
    origin: Origin,
    key: LevelKey,
    attempt: Attempt,
    par: Task<Option<u32>>,
    hint: Option<Hint>,
    /// The colour that the next direction fires.
    aiming: Option<Colour>,
    /// The stars of the win on the board, once par is known.
    stars: Option<u8>,
    message: Option<(Ink, String)>,
    motion: Option<Motion>,
    camera: Camera,
    rewind: Rewind,
}

impl Play {
    pub fn new(level: Level, origin: Origin, context: &mut Context) -> Play {
        let key = LevelKey::of(level.draft());
        let journal = context.progress().attempt(&key).filter(|_| !matches!(origin, Origin::Trial));
        let attempt = journal.map_or_else(
            || Attempt::new(level.clone()),
            |journal| Attempt::resume(level.clone(), journal),
        );
        let resumed = || {
            format!(
                "Resumed where you left off. Press {} to restart.",
                context.key(Command::Restart)
            )
        };
        let message = (!attempt.run().is_empty() && attempt.state().status == Status::Playing)
            .then(|| (Ink::Dim, resumed()));
        if let Some(bookmark) = origin.bookmark(level.draft(), &key) {
            context.saver.record(Change::Bookmark(bookmark));
        }
        let par = Task::on(attempt.level().grid(), &context.waker, move |cancel| {
            // The first move needs this table, and must not be the one to wait for it.
            if level.flames().is_lit() {
                level.flames().ignition();
            }
            solve::par(&level, cancel)
        });
        let (hint, aiming, stars, motion, camera, rewind) = Default::default();
        Play { origin, key, attempt, par, hint, aiming, stars, message, motion, camera, rewind }
    }

    /// The shelf's current level, if it is complete.
    pub fn on_shelf(shelf: &SharedShelf, context: &mut Context) -> Option<Play> {
        let level = shelf.borrow().item().entry.level.clone().ok()?;
        Some(Play::new(level, Origin::Shelf(shelf.clone()), context))
    }

    #[cfg(test)]
    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    fn status(&self) -> Status {
        self.attempt.state().status
    }

    fn has_gun(&self) -> bool {
        self.attempt.level().mode() == Mode::Portal
    }

    /// The colour that the next shot would have.
    fn next_colour(&self) -> Colour {
        self.aiming.unwrap_or(self.attempt.loaded())
    }

    fn say(&mut self, ink: Ink, text: impl Into<String>) {
        self.message = Some((ink, text.into()));
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        // The screen already says how the game ended, and what to do about it.
        if self.status() != Status::Playing {
            return;
        }
        match self.attempt.act(action) {
            Ok(event) => {
                self.changed(Some(action), context);
                self.motion = Some(Motion::new(
                    event,
                    self.attempt.level(),
                    self.attempt.state(),
                    context.now,
                ));
            }
            Err(refusal) => {
                let what = if matches!(action, Action::Shoot(..)) { "shot" } else { "move" };
                self.say(Ink::Warn, format!("No {what}: {refusal}."))
            }
        }
    }

    /// Brings the hint and the save up to date. `played` is the change, if it was an action.
    fn changed(&mut self, played: Option<Action>, context: &mut Context) {
        let won = self.status() == Status::Won;
        self.hint = self
            .hint
            .take()
            .filter(|_| !won)
            .and_then(|hint| hint.after(played, &self.attempt, &context.waker));
        if self.hint.is_some() {
            self.attempt.note_help();
        }
        (self.motion, self.stars) = (None, None);
        if won {
            context.hold_key = true;
            self.record(
                Change::Win(self.key.clone(), Best { route: self.attempt.run(), stars: 1 }),
                context,
            );
            self.origin
                .next_bookmark()
                .into_iter()
                .for_each(|next| self.record(Change::Bookmark(next), context));
        }
        self.keep_attempt(context);
    }

    fn keep_attempt(&self, context: &mut Context) {
        let unfinished = (self.status() != Status::Won).then(|| self.attempt.journal());
        self.record(Change::Attempt(self.key.clone(), unfinished), context);
    }

    fn record(&self, change: Change, context: &mut Context) {
        if !matches!(self.origin, Origin::Trial) {
            context.saver.record(change);
        }
    }

    fn note_help(&mut self, context: &mut Context) {
        self.attempt.note_help();
        self.keep_attempt(context);
    }

    fn ask(&mut self, reach: Reach, context: &mut Context) {
        match &mut self.hint {
            _ if self.attempt.state().status == Status::Won => {}
            Some(hint) if hint.reach == Reach::Route && reach == Reach::Route => self.hint = None,
            Some(hint) => hint.reach = reach,
            None => {
                self.hint = Some(Hint::new(reach, &self.attempt, &context.waker));
                self.note_help(context);
            }
        }
    }

    fn switch_colour(&mut self, context: &mut Context) {
        self.attempt.load(self.attempt.loaded().other());
        // Which colour a route fires depends on the one that is loaded.
        self.hint =
            self.hint.take().map(|hint| Hint::new(hint.reach, &self.attempt, &context.waker));
        self.keep_attempt(context);
    }

    fn go_through_history(&mut self, command: Command, context: &mut Context) {
        let (turn, nothing) = match command {
            Command::Undo => (self.attempt.undo(), "Nothing to undo."),
            Command::Redo => (self.attempt.redo(), "Nothing to redo."),
            _ => (self.attempt.restart().then_some(Turn::Restart), "This is the start."),
        };
        match turn {
            None => return self.say(Ink::Dim, nothing),
            Some(Turn::Restart) if command != Command::Undo => {
                // A hint left on would cost the new run its third star.
                self.hint = None;
                self.say(
                    Ink::Dim,
                    format!("Restarted. Press {} to take that back.", context.key(Command::Undo)),
                );
            }
            Some(_) => {}
        }
        self.changed(None, context);
    }

    fn confirm(&mut self, context: &mut Context) -> Nav {
        match self.hint.as_ref().map(Hint::next_action) {
            _ if self.status() == Status::Won => return self.onwards(context),
            Some(Some(action)) => self.act(action, context),
            Some(None) => {}
            None => self.say(
                Ink::Dim,
                format!(
                    "{} shows the hint, and then this key plays it.",
                    context.key(Command::Hint)
                ),
            ),
        }
        Nav::Stay
    }
}

impl Screen for Play {
    fn draw(&mut self, view: &mut View) {
        self.draw_all(view);
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        self.message = None;
        match (command, self.aiming.take()) {
            (Command::Fire(_) | Command::Aim(_) | Command::Switch, _) if !self.has_gun() => {
                self.say(Ink::Warn, sentence(Refusal::NoGun))
            }
            (Command::Go(dir) | Command::Fire(dir), Some(colour)) => {
                self.act(Action::Shoot(colour, dir), context)
            }
            (Command::Back, Some(_)) => {}
            (Command::Fire(dir), _) => self.act(self.attempt.shot(dir), context),
            (Command::Go(dir), _) => self.act(Action::Move(dir), context),
            (Command::Aim(colour), was) if self.status() == Status::Playing => {
                self.aiming = (was != Some(colour)).then_some(colour)
            }
            (Command::Switch, _) if self.status() == Status::Playing => self.switch_colour(context),
            (Command::Hint, _) => self.ask(Reach::Route, context),
            (Command::Nudge, _) => self.ask(Reach::Nudge, context),
            (Command::Undo | Command::Redo | Command::Restart, _) => {
                self.go_through_history(command, context)
            }
            (Command::Confirm, _) => return Some(self.confirm(context)),
            (Command::Help, _) => return Some(Nav::push(Help::about(self.attempt.level().mode()))),
            _ => return self.outing(command, context),
        }
        Some(Nav::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        if let Some(undos) = self.rewind.take() {
            (0..undos).for_each(|_| _ = self.attempt.undo());
            self.attempt.note_help();
            self.changed(None, context);
            self.say(Ink::Good, "Play on from here.");
        }
    }

    fn update(&mut self, context: &mut Context) -> Nav {
        if let (Status::Won, None, Some(&Some(par))) = (self.status(), self.stars, self.par.get()) {
            let stars = *self.stars.insert(play::stars(
                self.attempt.state().moves,
                par,
                self.attempt.was_helped(),
            ));
            self.record(
                Change::Win(self.key.clone(), Best { route: self.attempt.run(), stars }),
                context,
            );
        }
        Nav::Stay
    }

    fn poll_files(&mut self, context: &mut Context) -> bool {
        let Origin::Shelf(shelf) = self.origin.clone() else { return false };
        let changed = shelf.borrow_mut().refresh(true);
        if changed
            && shelf.borrow().broken.is_none()
            && let Some(mut fresh) = Play::on_shelf(&shelf, context)
        {
            open::tell_of_problems(&shelf.borrow(), context);
            if fresh.key == self.key {
                fresh.attempt =
                    Attempt::resume(fresh.attempt.level().clone(), &self.attempt.journal());
            }
            let reach = self.hint.as_ref().map(|hint| hint.reach);
            *self = fresh;
            reach.into_iter().for_each(|reach| self.ask(reach, context));
            self.say(Ink::Good, "Reloaded.");
        }
        changed
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.motion.as_ref()?.next_frame(context)
    }
}
