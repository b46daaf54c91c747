//! The stack of screens, and the way of each event to the top one. It knows no real terminal.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyEventState, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use jiff::civil::Date;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
};

use super::{
    context::Context,
    effect::{Destination, Effect, Topic},
    keys::{COMMANDS, Command, Key, Preset, Scope, hangul, pad},
    navigation::{self, Screens, Start},
    screen::{Input, Needs, Screen},
    view::{Click, Drawn, View},
};

use crate::{
    controller::{News, today},
    format::text::clean,
};

/// A key that comes again sooner than this is being held down.
const REPEAT_GAP: Duration = Duration::from_millis(120);

/// A click that comes sooner than this after another was not aimed anew.
const CLICK_GAP: Duration = Duration::from_secs(2);

const LOST: &str = "Your latest moves and wins are not kept.";

pub struct App {
    /// Empty once the player has quit.
    stack: Screens,
    pub context: Context,
    clicks: Vec<(Rect, Click)>,
    is_too_small: bool,
    /// The key that is being handled.
    pressed: Option<Key>,
    held: Option<(Key, Instant)>,
    /// The last click, if it resized a board. That can move its button from under the pointer.
    resized: Option<Clicked>,
    /// What a digit has asked for, which the next key may confirm.
    proposed: Option<Command>,
    told_of_hangul: bool,
    /// The date at the last tick.
    pub(super) today: Date,
    /// For the main loop, which owns the terminal.
    pub terminal_requests: Vec<TerminalRequest>,
}

struct Clicked {
    button: Rect,
    command: Command,
    place: Position,
    time: Instant,
}

impl Clicked {
    /// A pointer that is still on the same cell has not been aimed anew, however long it has waited.
    fn is_repeated(&self, place: Position, now: Instant) -> bool {
        self.place == place || self.button.contains(place) && now < self.time + CLICK_GAP
    }
}

#[derive(Debug, PartialEq)]
pub enum TerminalRequest {
    Suspend,
    Copy(String),
}

impl App {
    pub fn new(mut context: Context, start: Start) -> App {
        let mut app = App {
            stack: navigation::first_screens(start, &mut context),
            context,
            clicks: Vec::new(),
            is_too_small: false,
            pressed: None,
            held: None,
            resized: None,
            proposed: None,
            told_of_hangul: false,
            today: today(),
            terminal_requests: Vec::new(),
        };
        app.show_top();
        app
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.stack.last().map(AsRef::as_ref)
    }

    /// Nothing, once the player has quit.
    pub fn needs(&self) -> Option<Needs> {
        self.top().map(|screen| screen.needs(&self.context))
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.key(key.into(), key.state.contains(KeyEventState::KEYPAD))
            }
            _ if self.is_too_small => {}
            Event::Mouse(event) => self.mouse(event),
            Event::Paste(text) => {
                self.context.dismiss_notices();
                self.send(Input::Paste(&text));
            }
            _ => {}
        }
    }

    /// Gets the top screen ready to be drawn, with the answers that are quick to come.
    pub fn update(&mut self) {
        self.update_top();
        self.context.controller.worker.settle();
        self.update_top();
        self.show_news();
    }

    /// Looks at what changes with no event. Says whether there is something new to draw.
    pub fn tick(&mut self) -> bool {
        self.tick_covered();
        // At midnight the same save means another streak, and a daily that is not done.
        let is_new_day = std::mem::replace(&mut self.today, today()) != self.today;
        let has_changed = (self.context.controller.has_save_changed() || is_new_day)
            && self.send(Input::SaveChanged);
        has_changed | self.send(Input::Tick) | self.context.drop_read_notices() | self.show_news()
    }

    pub fn draw(&mut self, buffer: &mut Buffer) -> Drawn {
        self.context.rows = buffer.area.height;
        let Some(screen) = self.stack.last() else { return Drawn::default() };
        let is_unsaved = || {
            self.last_with_unsaved_work().is_some()
                || self.context.controller.why_unsaved().is_some()
        };
        let mut drawn = View::show(buffer, &self.context, is_unsaved, |view| screen.draw(view));
        (self.clicks, self.is_too_small) = (std::mem::take(&mut drawn.clicks), drawn.is_too_small);
        drawn
    }

    /// For a stop, from which the game may never wake.
    pub fn keep_everything(&mut self) {
        for screen in &mut self.stack {
            screen.handle(Input::Stopping, &self.context);
        }
        self.context.controller.flush();
    }

    /// Closes every screen, writes all that is unsaved, and returns the news that came too late.
    pub fn close(&mut self) -> Vec<String> {
        self.stack.clear();
        let unkept = self.context.keep_settings().err();
        let unkept =
            unkept.map(|error| format!("Your changes to the settings are not kept: {error}."));
        let controller = &self.context.controller;
        controller.flush();
        let loss = controller.why_unsaved().map(|cause| format!("{cause} {LOST}"));
        News::still_true(controller.news()).into_iter().chain(loss).chain(unkept).collect()
    }

    fn tick_covered(&mut self) {
        for screen in self.stack.iter_mut().rev().skip(1) {
            screen.tick_covered(&self.context);
        }
    }

    fn update_top(&mut self) {
        if let Some(screen) = self.stack.last_mut() {
            let effect = screen.update(&self.context);
            self.apply(effect);
        }
    }

    fn show_news(&mut self) -> bool {
        // After the last screen, they are printed instead.
        let news = if self.stack.is_empty() { Vec::new() } else { self.context.controller.news() };
        let any = !news.is_empty();
        for news in news {
            match news {
                News::Tell(text) => self.context.notify(text),
                News::Withdraw(opening) => self.context.withdraw(opening),
            }
        }
        any
    }

    fn key(&mut self, key: Key, is_on_pad: bool) {
        let now = self.context.now;
        self.resized = None;
        if self.held.take().is_some_and(|(held, last)| held == key && now < last + REPEAT_GAP) {
            self.held = Some((key, now));
            return;
        }
        let Some(needs) = self.needs() else { return };
        let meaning = |key| self.context.keymap().command(key, needs.scope);
        let bound = meaning(key).or_else(|| key.stand_ins().into_iter().find_map(meaning));
        if self.is_too_small {
            // With no screen to see, any other key could make a move, cost a star or discard work unawares.
            if let Some(command @ (Command::Quit | Command::Suspend)) = bound {
                self.command_by_key(command, key);
            }
            return;
        }
        self.context.dismiss_notices();
        self.context.remark = None;
        let proposed = self.proposed.take();
        if self.send(Input::Key(key)) {
            return;
        }
        // The editor needs its digits for the brushes.
        let is_on_pad = is_on_pad
            || self.context.settings.preset == Preset::Numpad
                && needs.scope == Scope::Play
                && bound.is_none();
        let is_digit = key.typed().is_some_and(|typed| typed.is_ascii_digit());
        let command = match is_on_pad {
            true => pad::command(key, needs.scope).or(bound.filter(|_| !is_digit)),
            false => bound,
        };
        if let Some(command) = command {
            if is_digit && needs.is_in_a_level && self.propose(key, command) {
                return;
            }
            let confirmed = proposed.filter(|_| command == Command::Confirm);
            self.command_by_key(confirmed.unwrap_or(command), key);
        } else if is_on_pad && is_digit {
            self.context.remark = Some(pad::LAYOUT.into());
        } else if let Some(letters) = key.typed().and_then(hangul::keys) {
            for letter in letters.chars() {
                self.key(Key::new(KeyCode::Char(letter), KeyModifiers::NONE), false);
            }
            if !std::mem::replace(&mut self.told_of_hangul, true) {
                self.context.notify("Korean input is on, so letter keys may lag or lose Shift. Arrows, digits and Backspace do not: the help lists them.".into());
            }
        } else {
            let (key, help) = (clean(&key.to_string()), self.context.key(Command::Help));
            self.context.remark =
                Some(format!("The key {key} means nothing here. {help} lists those that do."));
        }
    }

    fn command_by_key(&mut self, command: Command, key: Key) {
        self.pressed = Some(key);
        self.command(command);
        self.pressed = None;
    }

    /// Most terminals send the pad's keys as digits, so a digit may be meant as a move. Says whether
    /// the command is one that waits to be confirmed, which no key of the player's own choice does.
    fn propose(&mut self, digit: Key, command: Command) -> bool {
        let settings = &self.context.settings;
        let Some(what) = pad::costly(command) else { return false };
        if COMMANDS.iter().any(|it| it.command == command && settings.is_rebound(it.name)) {
            return false;
        }
        let confirm = self.context.key(Command::Confirm);
        self.context.remark =
            Some(format!("{digit}, then {confirm}: {what}. To move with digits, see Settings."));
        self.proposed = Some(command);
        true
    }

    fn mouse(&mut self, event: MouseEvent) {
        if matches!(event.kind, MouseEventKind::Down(_)) {
            self.context.dismiss_notices();
            if self.proposed.take().is_some() {
                self.context.remark = None;
            }
        }
        let place = Position::new(event.column, event.row);
        let under = self.clicks.iter().rev().find(|(area, _)| area.contains(place)).copied();
        if event.kind == MouseEventKind::Down(MouseButton::Left)
            && let Some(last) = self.resized.take()
            && last.is_repeated(place, self.context.now)
        {
            return self.click(last.button, last.command, place);
        }
        if self.send(Input::Mouse(event)) {
            return;
        }
        let wheel = self.clicks.iter().rev().find_map(|&(_, click)| match click {
            Click::Wheel(commands) => Some(commands),
            Click::Command(_) | Click::Item(_) => None,
        });
        match (event.kind, under) {
            (MouseEventKind::Down(MouseButton::Left), Some((area, Click::Command(command)))) => {
                self.click(area, command, place)
            }
            (MouseEventKind::Down(MouseButton::Left), Some((_, Click::Item(item)))) => {
                _ = self.send(Input::Pick(item))
            }
            (MouseEventKind::ScrollUp, _) if let Some([up, _]) = wheel => self.command(up),
            (MouseEventKind::ScrollDown, _) if let Some([_, down]) = wheel => self.command(down),
            _ => {}
        }
    }

    fn click(&mut self, button: Rect, command: Command, place: Position) {
        self.command(command);
        let clicked = Clicked { button, command, place, time: self.context.now };
        self.resized = matches!(command, Command::Resize(_)).then_some(clicked);
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::Suspend => self.terminal_requests.push(TerminalRequest::Suspend),
            Command::Pictures => return self.context.switch_pictures(),
            _ => {}
        }
        if !self.send(Input::Command(command)) {
            self.apply(match command {
                Command::Back => Effect::Pop,
                Command::Help => Effect::Push(Destination::Help(Topic::Start)),
                Command::Quit => Effect::Quit,
                _ => Effect::Stay,
            });
        }
    }

    /// Says whether the top screen has used the input.
    fn send(&mut self, input: Input) -> bool {
        // These may put another list in the place of one, before a frame has shown that.
        if matches!(input, Input::Command(_) | Input::Pick(_) | Input::Paste(_)) {
            self.clicks.retain(|(_, click)| !matches!(click, Click::Item(_)));
        }
        let Some(screen) = self.stack.last_mut() else { return true };
        screen.handle(input, &self.context).map(|effect| self.apply(effect)).is_some()
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Stay => {}
            Effect::Push(destination) => {
                self.stack.extend(navigation::screens_of(destination, &self.context));
                self.show_top();
            }
            Effect::Replace(destination) => {
                self.stack.pop();
                self.apply(Effect::Push(destination));
            }
            Effect::Pop => {
                // Esc may be the start of a garbled sequence, so it never ends the game.
                self.stack.truncate(self.stack.len().saturating_sub(1).max(1));
                self.show_top();
            }
            Effect::Return(destination) => {
                self.stack.truncate(1);
                self.apply(Effect::Push(destination));
            }
            Effect::Rewind(undos) => {
                self.apply(Effect::Pop);
                self.send(Input::Rewind(undos));
            }
            Effect::Quit => self.quit(),
            Effect::QuitAnyway => self.stack.clear(),
            Effect::Notify(text) => self.context.notify(text),
            Effect::Withdraw(opening) => self.context.withdraw(opening),
            Effect::Copy(text) => self.terminal_requests.push(TerminalRequest::Copy(text)),
            Effect::Set(setting, value) => self.context.change(setting, value),
            Effect::Bind(command, keys) => self.context.bind(command, keys),
            Effect::TakeKeys(stored) => self.context.settings.take_keys_of(*stored),
            Effect::HoldKey => self.held = self.pressed.map(|key| (key, self.context.now)),
            Effect::All(effects) => effects.into_iter().for_each(|effect| self.apply(effect)),
        }
    }

    fn last_with_unsaved_work(&self) -> Option<usize> {
        self.stack.iter().rposition(|screen| screen.needs(&self.context).has_unsaved_work)
    }

    fn quit(&mut self) {
        self.tick_covered();
        if let Some(index) = self.last_with_unsaved_work() {
            self.stack.truncate(index + 1);
            return self.command(Command::Quit);
        }
        self.context.controller.flush();
        let Some(cause) = self.context.controller.why_unsaved() else { return self.stack.clear() };
        self.apply(Effect::HoldKey);
        self.apply(Effect::Push(Destination::Unsaved(cause.clone())));
        // The question says the same, and needs the room.
        self.context.withdraw(&cause);
    }

    /// Keys that are already on their way are meant for the new screen, so it gets ready at once.
    fn show_top(&mut self) {
        self.clicks.clear();
        self.context.controller.worker.expect_quick();
        self.send(Input::Shown);
        self.update();
    }
}

/// Signals, a closed terminal and panics all end here.
impl Drop for App {
    fn drop(&mut self) {
        self.close();
    }
}
