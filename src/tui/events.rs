//! Input, signals and finished tasks, all on one channel.
//!
//! Crossterm's `read` spins for ever once the terminal has closed, so it gets a thread that the
//! main loop never waits for.

use std::{io, sync::mpsc::Sender, thread};

use crossterm::event::{self, Event, MouseEvent, MouseEventKind};

pub enum Message {
    Input(Event),
    TaskFinished,
    /// The process runs again after a stop.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    /// The game must end, with this exit status.
    End(u8),
}

/// What a shell reports for a hang-up.
pub const HUNG_UP: u8 = 129;

pub fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if !matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })) {
                let _ = sender.send(Message::Input(event));
            }
        }
        let _ = sender.send(Message::End(HUNG_UP));
    });
}

#[cfg(unix)]
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::{consts::signal::*, iterator::Signals};

    // SIGXFSZ is caught so that a write past a file size limit fails, as on a full disk.
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT, SIGXFSZ])?;
    thread::spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let _ = sender.send(if signal == SIGCONT {
                Message::Continued
            } else {
                Message::End(128 + signal as u8)
            });
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}
