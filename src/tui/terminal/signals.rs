//! Signals and job control. Only Unix has either.

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::{io, thread};

    use rustix::{
        process::{self, Signal},
        termios,
    };
    use signal_hook::{consts::signal::*, iterator::Signals};

    use crate::tui::terminal::{Message, Sender};

    pub fn listen(sender: Sender) -> io::Result<()> {
        // With SIGXFSZ caught, a write past a file size limit fails as on a full disk. With SIGTTIN
        // caught, the reading thread cannot stop a game that has been woken only to be ended.
        let mut signals = Signals::new([
            SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ, SIGTTIN,
        ])?;
        thread::spawn(move || {
            for signal in signals.forever() {
                let _ = sender.send(match signal {
                    SIGXFSZ | SIGTTIN => continue,
                    SIGWINCH => Message::Redraw,
                    SIGTSTP => Message::Stop,
                    SIGCONT => Message::Continued,
                    _ => Message::End(128 + signal as u8),
                });
            }
        });
        Ok(())
    }

    /// Without a shell that could continue it, a stopped game would hang.
    pub fn can_stop() -> bool {
        process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// Stops the whole job, as Ctrl+Z would in a shell. This process hears of it as a message.
    pub fn stop_job() {
        let _ = process::kill_current_process_group(Signal::TSTP);
    }

    /// Returns once the process is continued.
    pub fn stop() {
        let _ = signal_hook::low_level::raise(SIGSTOP);
    }

    pub fn is_in_background() -> bool {
        termios::tcgetpgrp(io::stdout()).is_ok_and(|group| group != process::getpgrp())
    }
}

#[cfg(not(unix))]
mod elsewhere {
    pub fn listen(_: crate::tui::terminal::Sender) -> std::io::Result<()> {
        Ok(())
    }

    pub fn can_stop() -> bool {
        false
    }

    pub fn stop_job() {}

    pub fn stop() {}

    pub fn is_in_background() -> bool {
        false
    }
}
