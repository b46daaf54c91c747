//! The play screen, for every mode.

mod caption;
mod exits;
mod hint;
mod mouse;
mod narration;
mod no_win;
mod panel;
mod view;
mod win;

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use crossterm::event::MouseEventKind;

use crate::{
    controller::{Changed, Game, Origin, Reach, Skill, Skills},
    format::text::sentence,
    grid::Dir,
    paint::{Camera, Viewport},
    play::{Page, Turn, why_refused},
    rules::{Action, Board, Colour, Level, Refusal, Side, Solution, State, Status},
    scene::{FRAME, LONGEST_WAVE, Motion},
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::Ink,
        screen::{Input, Needs, PROGRESS, Screen},
        view::View,
        widgets::{PlanList, kept},
    },
};

const RELOADED: &str = "Reloaded.";
const STAND_IN: &str = "Your level has left the file, so this is another. Your moves are kept.";

pub struct Play {
    game: Game,
    /// The colour that the next direction fires.
    aiming: Option<Colour>,
    picked: Option<mouse::Pick>,
    last_click: Option<mouse::Click>,
    message: Option<(Ink, String)>,
    /// What the last action did, and the position of which that was said.
    narration: Option<(State, String)>,
    motion: Option<Motion>,
    moment: Option<win::Moment>,
    skills: Skills,
    camera: Camera,
    /// Where the board was last drawn, for the mouse.
    viewport: RefCell<Viewport>,
    list: PlanList,
    /// The page of the hint that the player has turned to. Otherwise it shows what to do next.
    page: Option<Page>,
    /// The route that the player is looking ahead in, if the search may yet replace it.
    unproven_route: Option<Vec<Action>>,
    shows_fire_clock: bool,
    /// When the wave came into view. It spreads only then, and not again after each move.
    wave_began: Option<Instant>,
}

impl Play {
    pub fn new(level: Level, origin: Origin, context: &Context) -> Play {
        let game = Game::new(&context.controller, level, origin);
        let mut play = Play {
            game,
            aiming: None,
            picked: None,
            last_click: None,
            message: None,
            narration: None,
            motion: None,
            moment: None,
            skills: Skills::new(&context.controller),
            camera: Camera::default(),
            viewport: RefCell::default(),
            list: PlanList::default(),
            page: None,
            unproven_route: None,
            shows_fire_clock: false,
            wave_began: None,
        };
        if play.game.attempt().run_length() > 0 && play.game.status() == Status::Playing {
            let restart = context.key(Command::Restart);
            let or_else = match play.game.origin() {
                Origin::Endless(..) => {
                    format!(", or {} for a new level", context.key(Command::Next))
                }
                _ => String::new(),
            };
            let words = format!("Resumed where you left off. Press {restart} to restart{or_else}.");
            play.say(Ink::Dim, words);
        }
        play
    }

    #[cfg(test)]
    pub fn attempt(&self) -> &crate::play::Attempt {
        self.game.attempt()
    }

    /// A place on the screen that is in this cell.
    #[cfg(test)]
    pub fn screen_position(&self, pos: crate::grid::Pos) -> (u16, u16) {
        let viewport = self.viewport.borrow();
        viewport.area.positions().find(|&at| viewport.cell_at(at) == Some(pos)).unwrap().into()
    }

    #[cfg(test)]
    pub fn cell_at(&self, screen: ratatui::layout::Position) -> Option<crate::grid::Pos> {
        self.viewport.borrow().cell_at(screen)
    }

    /// One that is of no use is not shown.
    fn has_gun(&self) -> bool {
        self.game.level().takes_portals()
    }

    /// No number of undos helps then.
    fn was_never_winnable(&self) -> bool {
        self.game.par() == Some(Solution::Impossible)
    }

    fn is_lit(&self) -> bool {
        Board::new(self.game.level(), self.game.state()).is_lit()
    }

    /// The colour that the next shot would have.
    fn next_colour(&self) -> Colour {
        self.aiming.unwrap_or(self.game.attempt().loaded())
    }

    /// How long the wave has been spreading, while it still does.
    fn wave_age(&self, context: &Context) -> Option<Duration> {
        let began =
            self.wave_began.filter(|_| context.settings.animation && self.game.aid().shows_wave)?;
        Some(context.now.saturating_duration_since(began)).filter(|&age| age < LONGEST_WAVE)
    }

    fn say(&mut self, ink: Ink, text: impl Into<String>) {
        self.message = Some((ink, text.into()));
    }

    fn refuse(&mut self, why: impl Into<String>) {
        let why = why.into();
        self.narrate(narration::refusal(&why, self.game.state()));
        self.say(Ink::Warn, why)
    }

    fn act(&mut self, action: Action, context: &Context) {
        // The screen already says how the game ended, and what to do about it.
        if self.game.status() != Status::Playing {
            return;
        }
        match self.game.act(action) {
            Ok(event) => {
                let (level, state) = (self.game.level(), self.game.state());
                if context.settings.animation {
                    self.motion = Some(Motion::new(event, level, state, context.now));
                }
                let before = self.game.attempt().state_before(1);
                self.narrate(narration::action(level, action, &event, [before, state]));
            }
            Err(refusal) => {
                let what = if matches!(action, Action::Shoot(..)) { "shot" } else { "move" };
                let state = self.game.state();
                let ahead = state.player().map(|front| Side { front, dir: action.dir() });
                let to = ahead.map(|side| state.portals().beyond(side));
                let why = why_refused(self.game.level(), state, refusal, to);
                self.refuse(format!("No {what}: {why}."))
            }
        }
        if self.game.status() == Status::Won {
            let arrival = self.motion.as_ref().and_then(|motion| motion.arrival(context.now));
            self.moment = Some(win::Moment::new(arrival, context.now));
        }
    }

    /// A shot of the player's own, which shows what they know as one of the hint's does not.
    fn fire(&mut self, colour: Colour, dir: Dir, context: &Context) {
        let before = self.game.state().portals();
        self.act(Action::Shoot(colour, dir), context);
        if self.game.state().portals() != before {
            for (skill, stood) in [(Skill::Replacing, colour), (Skill::Firing, colour.other())] {
                if before.get(stood).is_some() {
                    self.skills.note(skill);
                }
            }
        }
    }

    fn go_through_history(&mut self, command: Command, context: &Context) {
        let before = self.game.state().clone();
        let (turn, done, nothing) = match command {
            Command::Undo => (self.game.undo(), "Undone.", "Nothing to undo."),
            Command::Redo => (self.game.redo(), "Redone.", "Nothing to redo."),
            _ => (self.game.restart(), "Restarted.", "This is the start."),
        };
        match turn {
            None => return self.say(Ink::Dim, nothing),
            Some(Turn::Restart) if command != Command::Undo => {
                let undo = context.key(Command::Undo);
                self.say(Ink::Dim, format!("Restarted. Press {undo} to take that back."));
            }
            Some(_) => {}
        }
        let (level, state) = (self.game.level(), self.game.state());
        self.narrate(format!("{done} {}", narration::change(level, &before, state, None)));
        self.motion = None;
    }

    fn play_the_hint(&mut self, context: &Context) {
        if self.game.aid().hint.is_none() {
            let hint = context.key(Command::Hint);
            self.say(Ink::Dim, format!("{hint} shows the hint, and then this key plays it."));
        } else if let Some(action) = self.game.advised_action() {
            self.act(action, context);
        }
    }

    fn command(&mut self, command: Command, context: &Context) -> Option<Effect> {
        self.message = None;
        let was_picking = self.drop_pick().is_some();
        let before = self.game.status();
        let looked_ahead = self.page.is_some_and(Page::looks_ahead);
        let has_leafed = self.has_pages() && self.page.is_some_and(|page| page != Page::Whole);
        // The key was meant for a board that is not there yet.
        let is_for_the_gun = matches!(command, Command::Aim(_) | Command::Switch);
        if looked_ahead && (is_for_the_gun || is_a_move(Input::Command(command))) {
            (self.page, self.aiming) = (None, None);
            self.say(Ink::Accent, "Back in the present. Nothing was played.");
            return Some(Effect::HoldKey);
        }
        let keeps_page = match command {
            Command::Earlier | Command::Later | Command::Help => true,
            _ => !looked_ahead && !is_a_move(Input::Command(command)),
        };
        self.page = self.page.filter(|_| keeps_page);
        match (command, self.aiming.take()) {
            (Command::Fire(_) | Command::Aim(_) | Command::Switch, _) if !self.has_gun() => {
                let why = match self.game.level().mode().has_gun() {
                    true => "No wall in this level takes a portal.".into(),
                    false => sentence(Refusal::NoGun),
                };
                self.say(Ink::Warn, why)
            }
            (Command::Go(dir) | Command::Fire(dir), Some(colour)) => {
                self.skills.note(Skill::Choosing);
                self.fire(colour, dir, context)
            }
            (Command::Back, aiming) if aiming.is_some() || was_picking => {}
            (Command::Back, _) if has_leafed => self.page = Some(Page::Whole),
            (Command::Fire(dir), _) => self.fire(self.game.attempt().loaded(), dir, context),
            (Command::Go(dir), _) => self.act(Action::Move(dir), context),
            (Command::Aim(colour), was) if before == Status::Playing => {
                self.aiming = (was != Some(colour)).then_some(colour)
            }
            (Command::Switch, _) if before == Status::Playing => {
                self.skills.note(Skill::Choosing);
                self.game.switch_colour();
                self.narrate(format!("The gun has {}.", self.game.attempt().loaded().name()))
            }
            (Command::Hint | Command::Nudge, _) => {
                self.game.ask(if command == Command::Hint { Reach::Route } else { Reach::Nudge });
                self.page = self.has_pages().then_some(Page::Whole);
                self.shows_fire_clock &= self.game.aid().hint.is_none();
            }
            (Command::Clue, _) => {
                self.shows_fire_clock = false;
                self.game.show_wave(false);
                self.game.next_clue();
            }
            (Command::FireClock, _) if self.is_lit() => {
                self.shows_fire_clock ^= true;
                self.game.show_wave(false);
            }
            (Command::Wave, _) if self.game.state().player().is_none() => {
                self.say(Ink::Dim, "Nobody walks in this level.")
            }
            (Command::Wave, _) => {
                self.game.show_wave(!self.game.aid().shows_wave);
                (self.shows_fire_clock, self.wave_began, self.page) = (false, None, None);
            }
            (Command::FireClock, _) if self.game.level().flames().is_lit() => {
                self.say(Ink::Dim, "The fire is out.")
            }
            (Command::FireClock, _) => self.say(Ink::Dim, "Nothing burns in this level."),
            (Command::Earlier, _) => self.leaf(-1, context),
            (Command::Later, _) => self.leaf(1, context),
            (Command::Undo | Command::Redo | Command::Restart, _) => {
                self.go_through_history(command, context)
            }
            (Command::Confirm, _) if before != Status::Won => self.play_the_hint(context),
            (Command::Keep, _) if self.game.keep_as_solution() => return Some(Effect::Pop),
            (Command::Keep, _) if self.game.origin().is_trial() => {
                let back = context.key(Command::Back);
                self.say(Ink::Warn, format!("Nothing is saved: only a win can be kept here. {back} returns to the editor."));
            }
            (Command::Keep, _) => {
                let (draft, origin) = (self.game.level().draft(), self.game.origin());
                return Some(kept(context.controller.keep_level(draft, origin)));
            }
            _ => return self.exit(command, context),
        }
        // A key that is held through a win must not carry on past it.
        let has_won = before != Status::Won && self.game.status() == Status::Won;
        Some(if has_won { Effect::HoldKey } else { Effect::Stay })
    }
}

fn is_a_move(input: Input) -> bool {
    use Command::{Confirm, Fire, Go, Redo, Restart, Undo};
    match input {
        Input::Command(command) => {
            matches!(command, Go(_) | Fire(_) | Undo | Redo | Restart | Confirm)
        }
        Input::Mouse(event) => matches!(event.kind, MouseEventKind::Down(_)),
        _ => false,
    }
}

impl Screen for Play {
    fn draw(&self, view: &mut View) {
        self.draw_all(view);
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        // A key comes again as its command, which is when the game can tell whether it is a move.
        if matches!(input, Input::Key(_)) {
            return None;
        }
        let is_press = matches!(input, Input::Command(_)) || is_a_move(input);
        if is_press && self.moment.take().is_some() {
            self.motion = None;
        }
        let changed = self.game.catch_up();
        if changed == Changed::Board {
            (self.aiming, self.motion, self.message, self.page) = (None, None, None, None);
            self.picked = None;
            // A move that was meant for the old board must not be made on the new one.
            if is_a_move(input) {
                return Some(Effect::Stay);
            }
        }
        match input {
            Input::Command(command) => return self.command(command, context),
            Input::Paste(_) => self.say(Ink::Dim, "Paste levels into a menu or the editor."),
            Input::Rewind(undos) => {
                self.game.rewind(undos);
                self.motion = None;
                self.say(Ink::Good, "Play on from here.");
            }
            Input::Mouse(event) => self.click(event, context)?,
            Input::Shown => return Some(Effect::Withdraw(exits::IS_A_COPY)),
            Input::Pick(page) => self.turn_to(page),
            Input::Tick | Input::SaveChanged => {
                self.game.look_for_changes();
                return (changed != Changed::Nothing).then_some(Effect::Stay);
            }
            _ => return None,
        }
        Some(Effect::Stay)
    }

    fn update(&mut self, context: &Context) -> Effect {
        if self.game.take_changes() {
            (self.aiming, self.motion, self.camera) = (None, None, Camera::default());
            self.page = self.has_pages().then_some(Page::Whole);
            (self.moment, self.picked) = (None, None);
            match self.game.origin() {
                Origin::Pack(pack) if pack.borrow().has_stand_in() => self.say(Ink::Warn, STAND_IN),
                _ => self.say(Ink::Good, RELOADED),
            }
        } else if self.game.origin().file_error().is_some() {
            self.message.take_if(|(_, text)| text == RELOADED);
        }
        self.game.update(context.settings.warnings);
        self.leave_a_replaced_route();
        self.shows_fire_clock &= self.is_lit();
        if self.game.aid().wave().is_some() {
            self.wave_began.get_or_insert(context.now);
        }
        Effect::Stay
    }

    fn needs(&self, context: &Context) -> Needs {
        let next_frame = self.motion.as_ref().and_then(|motion| motion.next_frame(context.now));
        let next_frame = self.wave_age(context).map(|_| context.now + FRAME).or(next_frame);
        let next_frame = next_frame.or(self.game.is_searching().then(|| context.now + PROGRESS));
        let next_frame =
            next_frame.into_iter().chain(self.moment.and_then(|it| it.next_frame(context))).min();
        let arrival = self.motion.as_ref().and_then(|motion| motion.arrival(context.now));
        Needs { next_frame, arrival, is_in_a_level: true, ..Needs::default() }
    }
}
