//! Takes the terminal over, and gives it back.

use std::{
    io::{self, BufWriter, Stdout, stdout},
    mem::ManuallyDrop,
};

use crossterm::{
    clipboard::CopyToClipboard,
    cursor,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute, style, terminal,
};
use ratatui::{backend::CrosstermBackend, buffer::Buffer};

/// Large enough that a frame goes out in one write.
const FRAME_BYTES: usize = 1 << 18;

pub struct Terminal {
    /// Dropping it prints if the terminal is gone, and that aborts the process.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Terminal> {
        // NO_COLOR chooses the monochrome theme. Crossterm's own way with it would wipe bold and reverse.
        style::force_color_output(true);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, stdout()));
        let terminal = Terminal {
            inner: ManuallyDrop::new(ratatui::Terminal::new(backend)?),
            has_mouse: false,
        };
        take_over()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, wants_mouse: bool, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(stdout(), EnableMouseCapture)?,
            (true, false) => execute!(stdout(), DisableMouseCapture)?,
            _ => {}
        }
        self.inner.draw(|frame| draw(frame.buffer_mut())).map(drop)
    }

    /// Terminals that do not allow this ignore it.
    pub fn copy(&mut self, text: &str) {
        let _ = execute!(stdout(), CopyToClipboard::to_clipboard_from(text));
    }

    /// Stops as Ctrl+Z would in a shell, and returns when the game is continued.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.reopen()
    }

    #[cfg(not(unix))]
    pub fn suspend(&mut self) -> io::Result<()> {
        self.reopen()
    }

    /// After a stop, the shell may have changed the modes and the screen.
    pub fn reopen(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        take_over()?;
        self.has_mouse = false;
        // `clear` would ask where the cursor is, and the input thread would take the answer.
        let size = self.inner.size()?;
        self.inner.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
    // Old Windows consoles have no bracketed paste, and the game can do without.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried whatever became of the others, since the terminal may be gone.
pub fn restore() {
    if !terminal::is_raw_mode_enabled().unwrap_or(true) {
        return;
    }
    let _ = execute!(stdout(), DisableMouseCapture);
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
