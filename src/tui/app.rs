//! The stack of screens, and the way of each event to the top one. It knows no real terminal.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
};

use super::{
    context::Context,
    keys::{Command, Key, hangul},
    screen::{Nav, Screen},
    screens::{Help, Title},
    view::{Click, View},
};
use crate::grid::Dir;

/// A key that comes again sooner than this is being held down.
const REPEAT_GAP: Duration = Duration::from_millis(120);

pub struct App {
    pub context: Context,
    /// Empty once the player has quit.
    stack: Vec<Box<dyn Screen>>,
    clicks: Vec<(Rect, Click)>,
    held: Option<(Key, Instant)>,
    told_of_hangul: bool,
    /// Set for the main loop, which owns the terminal.
    pub wants_suspend: bool,
}

impl App {
    /// `screens` go on top of the title screen.
    pub fn new(context: Context, screens: Vec<Box<dyn Screen>>) -> App {
        let stack = [Box::new(Title::default()) as _].into_iter().chain(screens).collect();
        let mut app = App {
            context,
            stack,
            clicks: Vec::new(),
            held: None,
            told_of_hangul: false,
            wants_suspend: false,
        };
        app.enter();
        app.update();
        app
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.stack.last().map(AsRef::as_ref)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key.into()),
            Event::Mouse(event) => self.mouse(event),
            Event::Paste(text) => self.on_top(|screen, context| match screen.field() {
                Some(field) => {
                    field.paste(&text);
                    Nav::Stay
                }
                None => screen.paste(&text, context),
            }),
            _ => {}
        }
        self.update();
    }

    pub fn update(&mut self) {
        self.on_top(|screen, context| screen.update(context));
    }

    /// Looks at what changes with no event. Says whether there is something new to draw.
    pub fn poll(&mut self) -> bool {
        let news = self.context.saver.news();
        let reloaded =
            self.stack.last_mut().is_some_and(|screen| screen.poll_files(&mut self.context));
        let changed = reloaded || !news.is_empty();
        news.into_iter().for_each(|text| self.context.notify(text));
        changed
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        if let Some(screen) = self.stack.last_mut() {
            self.clicks = View::show(buffer, &self.context, |view| screen.draw(view));
        }
    }

    fn key(&mut self, key: Key) {
        let now = self.context.now;
        if self.held.take().is_some_and(|(held, last)| held == key && now < last + REPEAT_GAP) {
            return self.held = Some((key, now));
        }
        self.context.dismiss_read_notices();
        let Some(screen) = self.stack.last_mut() else { return };
        if screen.intercept(key) || screen.field().is_some_and(|field| field.key(key)) {
            return;
        }
        if let Some(command) = self.context.keymap().command(key, screen.scope()) {
            self.command(command);
        } else if let Some(letters) = key.typed().and_then(hangul::keys) {
            letters
                .chars()
                .for_each(|letter| self.key(Key::new(KeyCode::Char(letter), KeyModifiers::NONE)));
            if !std::mem::replace(&mut self.told_of_hangul, true) {
                self.context.notify("Korean input is on, so letter keys may lag or lose Shift. Arrows, digits and Backspace do not: the help lists them.".into());
            }
        }
        if std::mem::take(&mut self.context.hold_key) {
            self.held = Some((key, now));
        }
    }

    fn mouse(&mut self, event: MouseEvent) {
        if self.stack.last_mut().is_some_and(|screen| screen.mouse(event, &mut self.context)) {
            return;
        }
        let under = self
            .clicks
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position::new(event.column, event.row)));
        match (event.kind, under.map(|&(_, click)| click)) {
            (MouseEventKind::Down(MouseButton::Left), Some(Click::Command(command))) => {
                self.command(command)
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Click::Item(item))) => {
                self.on_top(|screen, context| screen.pick(item, context))
            }
            (MouseEventKind::ScrollUp, _) if self.scrolls() => self.command(Command::Go(Dir::Up)),
            (MouseEventKind::ScrollDown, _) if self.scrolls() => {
                self.command(Command::Go(Dir::Down))
            }
            _ => {}
        }
        self.context.hold_key = false;
        if matches!(event.kind, MouseEventKind::Down(_)) {
            self.context.dismiss_read_notices();
        }
    }

    fn scrolls(&self) -> bool {
        self.clicks.iter().any(|(_, click)| matches!(click, Click::Wheel))
    }

    fn command(&mut self, command: Command) {
        self.wants_suspend |= command == Command::Suspend;
        self.on_top(|screen, context| {
            screen.command(command, context).unwrap_or_else(|| match command {
                Command::Back => Nav::Pop,
                Command::Help => Nav::push(Help::default()),
                Command::Quit => Nav::Quit,
                _ => Nav::Stay,
            })
        });
    }

    fn on_top(&mut self, action: impl FnOnce(&mut dyn Screen, &mut Context) -> Nav) {
        let Some(screen) = self.stack.last_mut() else { return };
        match action(screen.as_mut(), &mut self.context) {
            Nav::Stay => return,
            Nav::Push(screens) => self.stack.extend(screens),
            Nav::Replace(screens) => _ = self.stack.splice(self.stack.len() - 1.., screens),
            // Esc may be the start of a garbled sequence, so it never ends the game.
            Nav::Pop => self.stack.truncate((self.stack.len() - 1).max(1)),
            Nav::Quit => {
                let asks = self.stack.iter().rposition(|screen| screen.has_unsaved_work());
                self.stack.truncate(asks.map_or(0, |index| index + 1));
                return self.command(Command::Quit);
            }
        }
        self.clicks.clear();
        self.enter();
    }

    fn enter(&mut self) {
        if let Some(screen) = self.stack.last_mut() {
            screen.enter(&mut self.context);
        }
    }
}

/// Signals, a closed terminal and panics all end here.
impl Drop for App {
    fn drop(&mut self) {
        for screen in self.stack.iter_mut().filter(|screen| screen.has_unsaved_work()) {
            screen.rescue(&self.context);
        }
    }
}
