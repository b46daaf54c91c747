//! The game in a terminal: key, then command, then update, then draw.

mod app;
mod board;
mod context;
mod events;
mod keys;
mod look;
mod screen;
mod screens;
pub mod settings;
mod shelf;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod widgets;

use std::{
    env,
    io::{self, IsTerminal},
    panic,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use app::App;
use context::Context;
use events::Message;
pub use screens::Start;
use terminal::Terminal;

use crate::store::Dirs;

/// How often files, the saver and the terminal itself are looked at.
const POLL: Duration = Duration::from_millis(300);

/// Input that has piled up is handled for this long before a frame is drawn anyway.
const CATCH_UP: Duration = Duration::from_millis(30);

const PANICKED: u8 = 101;

/// How the game ended.
pub struct Ending {
    pub status: u8,
    /// Trouble with the save that came too late for the screen.
    pub news: Vec<String>,
}

pub fn run(start: Start) -> io::Result<Ending> {
    let (sender, messages) = mpsc::channel();
    install_panic_hook(sender.clone());
    events::forward_signals(sender.clone())?;
    let waker = {
        let sender = sender.clone();
        Arc::new(move || _ = sender.send(Message::TaskFinished))
    };
    let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut context = Context::new(Dirs::find(), look::Depth::of_terminal(), no_colour, waker);
    let screens = start.screens(&mut context);
    let mut app = App::new(context, screens);
    let mut terminal = Terminal::open()?;
    events::forward_input(sender);
    let status = main_loop(&mut app, &mut terminal, &messages);
    drop(terminal);
    app.context.saver.flush();
    let status = status.or_else(|error| {
        if io::stdout().is_terminal() { Err(error) } else { Ok(events::HUNG_UP) }
    })?;
    Ok(Ending { status, news: app.context.saver.news() })
}

/// The report must come after the terminal is restored, and a panic on any thread ends the game.
fn install_panic_hook(sender: mpsc::Sender<Message>) {
    let _ = color_eyre::install();
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        terminal::restore();
        report(info);
        let _ = sender.send(Message::End(PANICKED));
    }));
}

fn main_loop(
    app: &mut App,
    terminal: &mut Terminal,
    messages: &Receiver<Message>,
) -> io::Result<u8> {
    let mut next_poll = Instant::now();
    let mut next_frame = Some(next_poll);
    loop {
        app.context.now = Instant::now();
        if next_poll <= app.context.now {
            next_poll = app.context.now + POLL;
            if !io::stdout().is_terminal() {
                return Ok(events::HUNG_UP);
            } else if app.poll() {
                next_frame = Some(app.context.now);
            }
        }
        if next_frame.is_some_and(|due| due <= app.context.now) {
            app.update();
            let Some(wants_mouse) = app.top().map(|screen| screen.wants_mouse()) else {
                return Ok(0);
            };
            terminal.draw(wants_mouse, |buffer| app.draw(buffer))?;
            app.context.clipboard.take().inspect(|text| terminal.copy(text));
            next_frame = app.top().and_then(|screen| screen.next_frame(&app.context));
        }
        let wait = next_frame
            .map_or(next_poll, |due| due.min(next_poll))
            .saturating_duration_since(Instant::now());
        let Ok(first) = messages.recv_timeout(wait) else { continue };
        let woke = Instant::now();
        next_frame = Some(woke);
        for message in std::iter::once(first).chain(messages.try_iter()) {
            app.context.now = Instant::now();
            match message {
                Message::Input(event) => app.handle(event),
                Message::TaskFinished => {}
                Message::Continued => terminal.reopen()?,
                Message::End(status) => return Ok(status),
            }
            if std::mem::take(&mut app.wants_suspend) {
                app.context.saver.flush();
                terminal.suspend()?;
            }
            if woke.elapsed() > CATCH_UP {
                break;
            }
        }
    }
}
