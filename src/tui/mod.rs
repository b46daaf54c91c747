//! The game in a terminal: key, then command, then update, then draw.

mod app;
mod context;
mod effect;
mod keys;
mod look;
mod navigation;
mod pace;
mod screen;
mod screens;
pub mod settings;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod widgets;

use std::{
    io::{self, IsTerminal},
    panic,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use app::{App, TerminalRequest};
use color_eyre::eyre::{Result, WrapErr};
use context::Context;
pub use navigation::Start;
use pace::Pace;
use settings::{Pictures, Setting};
use terminal::{HUNG_UP, Message, Terminal, multiplexer, signals};

use crate::{
    controller::{Controller, Patience, Worker},
    environment,
    store::Dirs,
};

/// How often files, the saver and the terminal itself are looked at.
const POLL: Duration = Duration::from_millis(300);

/// Input that has piled up is handled for this long before a frame is drawn anyway.
const CATCH_UP: Duration = Duration::from_millis(30);

/// A game that is woken in the background waits this long to be ended, before it stops again.
const GRACE: Duration = Duration::from_millis(200);

const PANICKED: u8 = 101;

/// How the game ended.
pub struct Ending {
    pub status: u8,
    /// Trouble with the save that came too late for the screen.
    pub news: Vec<String>,
}

pub fn run(start: Start) -> Result<Ending> {
    let (sender, messages) = mpsc::channel();
    install_panic_hook(sender.clone());
    signals::listen(sender.clone()).wrap_err("cannot listen for signals")?;
    let waker = {
        let sender = sender.clone();
        Box::new(move || _ = sender.send(Message::Redraw))
    };
    let controller = Controller::new(Dirs::find(), Worker::new(waker, Patience::Brief));
    let defaults = [
        environment::no_colour().then_some((Setting::Theme, look::ThemeName::Monochrome.into())),
        (!multiplexer::allows_unicode()).then_some((Setting::Glyphs, look::Glyphs::Ascii.into())),
    ];
    let defaults = Vec::from_iter(defaults.into_iter().flatten());
    let mut app = App::new(Context::new(controller, look::Depth::of_terminal(), &defaults), start);
    let mut terminal = Terminal::open(sender, app.context.settings.pictures != Pictures::Off)
        .wrap_err("cannot take over the terminal")?;
    let status = main_loop(&mut app, &mut terminal, &messages);
    drop(terminal);
    let news = app.close();
    let status = status
        .or_else(|error| if io::stdout().is_terminal() { Err(error) } else { Ok(HUNG_UP) })?;
    Ok(Ending { status, news })
}

/// The report must come after the terminal is restored, and a panic on any thread ends the game.
fn install_panic_hook(sender: mpsc::Sender<Message>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        terminal::restore();
        report(info);
        let _ = sender.send(Message::End(PANICKED));
    }));
}

fn main_loop(app: &mut App, terminal: &mut Terminal, messages: &Receiver<Message>) -> Result<u8> {
    let mut next_poll = Instant::now();
    let (mut next_frame, mut pace) = (Some(next_poll), Pace::default());
    loop {
        app.context.now = Instant::now();
        if next_poll <= app.context.now {
            next_poll = app.context.now + POLL;
            if !io::stdout().is_terminal() {
                return Ok(HUNG_UP);
            } else if app.tick() {
                next_frame = Some(app.context.now);
            }
        }
        if next_frame.is_some_and(|due| due <= app.context.now) {
            app.context.show_pictures(terminal.canvas());
            app.update();
            let Some(needs) = app.needs() else { return Ok(0) };
            next_frame = if terminal.is_ready() {
                let cost = terminal
                    .draw(needs.mouse, |buffer| app.draw(buffer))
                    .wrap_err("cannot draw on the terminal")?;
                pace.next_frame(cost, &needs, app.context.now)
            } else {
                Some(next_poll)
            };
            serve_requests(app, terminal);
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
                Message::Redraw => {}
                Message::Stop if signals::can_stop() => {
                    app.keep_everything();
                    terminal::restore();
                    signals::stop();
                }
                Message::Stop => {}
                Message::Continued if signals::is_in_background() => {
                    match end_within(GRACE, messages) {
                        Some(status) => return Ok(status),
                        None => signals::stop(),
                    }
                }
                Message::Continued => {
                    terminal.reopen().wrap_err("cannot take the terminal back after a stop")?
                }
                Message::End(status) => return Ok(status),
            }
            serve_requests(app, terminal);
            if woke.elapsed() > CATCH_UP {
                break;
            }
        }
    }
}

/// `kill %1` continues a stopped job only so that it can end.
fn end_within(time: Duration, messages: &Receiver<Message>) -> Option<u8> {
    std::iter::from_fn(|| messages.recv_timeout(time).ok()).find_map(|message| match message {
        Message::End(status) => Some(status),
        _ => None,
    })
}

fn serve_requests(app: &mut App, terminal: &mut Terminal) {
    for request in std::mem::take(&mut app.terminal_requests) {
        match request {
            TerminalRequest::Copy(text) => terminal.copy(&text),
            TerminalRequest::Suspend if signals::can_stop() => {
                // The shell takes the terminal as soon as any process of the job has stopped.
                terminal::restore();
                signals::stop_job();
            }
            TerminalRequest::Suspend => {}
        }
    }
}
