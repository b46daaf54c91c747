//! Takes the terminal over, and gives it back. Input, signals and finished tasks share one channel.

mod input;
#[cfg(unix)]
mod kitty;
mod link;
#[cfg(unix)]
mod parser;
mod patches;
mod protocols;
pub mod signals;
mod sixel;

use std::{
    cell::RefCell,
    env,
    io::{self, Write},
    rc::Rc,
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    time::Duration,
};

use crossterm::{
    clipboard::CopyToClipboard,
    cursor,
    event::{
        DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    },
    queue, style,
    terminal::{self, BeginSynchronizedUpdate, EndSynchronizedUpdate},
};
use link::Link;
use patches::Patches;
use protocols::Protocol;
use ratatui::{backend::CrosstermBackend, buffer::Buffer, layout::Rect};

use crate::paint::Picture;

pub enum Message {
    Input(Event),
    /// A task has finished, the window has changed, or the link is ready again.
    Redraw,
    /// The process is asked to stop.
    #[cfg_attr(not(unix), expect(dead_code))]
    Stop,
    /// It runs again after a stop.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    /// The game must end, with this exit status.
    End(u8),
}

pub type Sender = mpsc::Sender<Message>;

/// What a shell reports for a hang-up.
pub const HUNG_UP: u8 = 129;

/// The first frame waits this long for the terminal to say what it can show, and is else in characters.
const SILENCE: Duration = Duration::from_millis(120);

/// How long a terminal that has stopped reading can hold up the end.
const LAST_WORDS: Duration = Duration::from_secs(2);

// A panic on any thread must be able to give the terminal back.
static LINK: LazyLock<Link> = LazyLock::new(Link::default);
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The bytes of one frame, which go out together.
#[derive(Clone, Default)]
struct Frame(Rc<RefCell<Vec<u8>>>);

impl Write for Frame {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Terminal {
    inner: ratatui::Terminal<CrosstermBackend<Frame>>,
    frame: Frame,
    has_mouse: bool,
    asks_for_pictures: bool,
    patches: Option<Patches>,
    /// The window and its cells, as last drawn.
    drawn: (Rect, Option<(i32, i32)>),
}

impl Terminal {
    pub fn open(sender: Sender, wants_pictures: bool) -> io::Result<Terminal> {
        // NO_COLOR chooses the monochrome theme. Crossterm's own way with it would wipe bold and reverse.
        style::force_color_output(true);
        let (frame, asks_for_pictures) = (Frame::default(), wants_pictures && may_show_pictures());
        let inner = ratatui::Terminal::new(CrosstermBackend::new(frame.clone()))?;
        let mut terminal = Terminal {
            inner,
            frame,
            has_mouse: false,
            asks_for_pictures,
            patches: None,
            drawn: (Rect::ZERO, None),
        };
        LINK.start(sender.clone());
        take_over()?;
        input::listen(sender)?;
        if cfg!(unix) {
            let queries = if asks_for_pictures { protocols::QUERIES } else { b"" };
            LINK.send(&[queries, LINK.question_after(queries.len(), true)].concat());
        }
        if asks_for_pictures {
            drop(LINK.wait(SILENCE, |link| link.has_answered));
            // One that does not know a query may have printed it.
            queue!(terminal.frame, terminal::Clear(terminal::ClearType::All))?;
        }
        Ok(terminal)
    }

    /// The pixels of a character cell, once the terminal has said that it shows pictures.
    pub fn picture_cell(&mut self) -> Option<(i32, i32)> {
        let (protocol, said) = LINK.graphics();
        self.patches.get_or_insert(Patches::new(protocol.filter(|_| self.asks_for_pictures)?));
        let window = terminal::window_size()
            .ok()
            .filter(|window| window.width.min(window.columns).min(window.rows) > 0);
        window
            .map(|window| {
                ((window.width / window.columns).into(), (window.height / window.rows).into())
            })
            .or(said)
    }

    /// If it is not, a [`Message::Redraw`] comes when it may be.
    pub fn is_ready(&self) -> bool {
        IS_TAKEN.load(SeqCst) && LINK.is_ready()
    }

    /// `draw` gives the frame's pictures, and the colour behind them. Returns the bytes sent, for
    /// each cell of the window.
    pub fn draw(
        &mut self,
        wants_mouse: bool,
        draw: impl FnOnce(&mut Buffer) -> (Vec<Picture>, [u8; 3]),
    ) -> io::Result<f32> {
        queue!(self.frame, BeginSynchronizedUpdate)?;
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => queue!(self.frame, EnableMouseCapture)?,
            (true, false) => queue!(self.frame, DisableMouseCapture)?,
            _ => {}
        }
        let window = (self.inner.size()?.into(), self.picture_cell());
        if std::mem::replace(&mut self.drawn, window) != window {
            // `clear` would ask where the cursor is, and the input thread would take the answer.
            self.inner.resize(window.0)?;
            self.patches
                .iter_mut()
                .try_for_each(|patches| patches.forget(&mut self.frame.0.borrow_mut()))?;
        }
        let mut drawn = Default::default();
        let buffer = self.inner.draw(|frame| drawn = draw(frame.buffer_mut()))?.buffer;
        let mut bytes = self.frame.0.take();
        if let (Some(patches), (pictures, back)) = (&mut self.patches, drawn) {
            patches.update(&pictures, buffer, back, &mut bytes)?;
        }
        bytes.extend(LINK.question_after(bytes.len(), false));
        queue!(bytes, EndSynchronizedUpdate)?;
        // A panic on another thread may have given the terminal back meanwhile.
        if IS_TAKEN.load(SeqCst) {
            LINK.send(&bytes);
        }
        Ok(bytes.len() as f32 / window.0.area().max(1) as f32)
    }

    /// Terminals that do not allow this ignore it.
    pub fn copy(&mut self, text: &str) {
        let mut bytes = Vec::new();
        let _ = queue!(bytes, CopyToClipboard::to_clipboard_from(text));
        LINK.send(&bytes);
    }

    /// After a stop, the shell may have changed the modes and the screen.
    pub fn reopen(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        (self.has_mouse, self.drawn) = (false, (Rect::ZERO, None));
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// A multiplexer would pass images through to places that it then does not keep track of.
fn may_show_pictures() -> bool {
    let name = env::var("TERM").unwrap_or_default();
    cfg!(unix)
        && ["TMUX", "STY"]
            .iter()
            .all(|variable| env::var_os(variable).is_none_or(|value| value.is_empty()))
        && !["screen", "tmux", "linux"].iter().any(|start| name.starts_with(start))
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    let mut bytes = Vec::new();
    queue!(bytes, terminal::EnterAlternateScreen, cursor::Hide)?;
    // Old Windows consoles have no bracketed paste, and the game can do without.
    let _ = queue!(bytes, EnableBracketedPaste);
    LINK.send(&bytes);
    Ok(())
}

/// Each step is tried whatever became of the others, since the terminal may be gone.
pub fn restore() {
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    let (mut bytes, protocol) = (Vec::new(), LINK.graphics().0);
    let _ = protocol.map(|protocol| protocol.remove(None, &mut bytes));
    let _ = queue!(bytes, DisableMouseCapture);
    let _ = queue!(bytes, DisableBracketedPaste);
    let _ = queue!(bytes, style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
    LINK.send(&bytes);
    LINK.drain(LAST_WORDS);
    if !signals::is_in_background() {
        let _ = terminal::disable_raw_mode();
    }
}
