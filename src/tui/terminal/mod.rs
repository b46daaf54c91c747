//! Takes the terminal over, and gives it back. Input, signals and finished tasks share one channel.

mod burst;
mod graphics;
mod inline;
mod input;
mod keypad;
#[cfg(unix)]
mod kitty;
mod link;
#[cfg(unix)]
mod listener;
pub mod multiplexer;
#[cfg(unix)]
mod parser;
mod patches;
mod protocols;
pub mod signals;
mod sixel;
mod window;

use std::{
    cell::RefCell,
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
use graphics::Graphics;
use link::Link;
use patches::Patches;
use protocols::Protocol;
use ratatui::{backend::CrosstermBackend, buffer::Buffer, layout::Rect};
use window::Window;

use super::{context::Canvas, view::Drawn};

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
    allows_mouse: bool,
    has_mouse: bool,
    asks_for_pictures: bool,
    graphics: Option<Graphics>,
    patches: Option<Patches>,
    /// The window and its cells, as last drawn.
    drawn: (Rect, Option<Graphics>),
    /// The window's cells and pixels, when the terminal was last asked for its sizes.
    measured: Option<Window>,
    /// Whether the terminal has been told to send every key in full.
    spells_out_keys: bool,
}

impl Terminal {
    pub fn open(sender: Sender, wants_pictures: bool) -> io::Result<Terminal> {
        // NO_COLOR chooses the monochrome theme. Crossterm's own way with it would wipe bold and reverse.
        style::force_color_output(true);
        let (frame, asks_for_pictures) = (Frame::default(), graphics::is_worth_asking());
        let inner = ratatui::Terminal::new(CrosstermBackend::new(frame.clone()))?;
        let mut terminal = Terminal {
            inner,
            frame,
            allows_mouse: multiplexer::allows_mouse(),
            has_mouse: false,
            asks_for_pictures,
            graphics: None,
            patches: None,
            drawn: (Rect::ZERO, None),
            measured: Window::measure(),
            spells_out_keys: false,
        };
        LINK.start(sender.clone());
        take_over()?;
        input::listen(sender)?;
        if asks_for_pictures {
            ask(&[graphics::QUERIES, graphics::SIZE_QUERIES].concat());
            if wants_pictures {
                drop(LINK.wait(SILENCE, |link| link.has_answered));
            }
            // One that does not know a query may have printed it.
            queue!(terminal.frame, terminal::Clear(terminal::ClearType::All))?;
        } else if cfg!(unix) {
            ask(b"");
        }
        Ok(terminal)
    }

    /// What the next frame's pictures are drawn for, once the terminal has said that it shows any.
    pub fn canvas(&mut self) -> Option<Canvas> {
        let now = Window::measure();
        if self.graphics.is_some() && IS_TAKEN.load(SeqCst) && self.measured != now {
            self.measured = now;
            ask(graphics::SIZE_QUERIES);
        }
        self.graphics = LINK.answers().graphics(now).filter(|_| self.asks_for_pictures);
        self.graphics.map(|Graphics { cell, is_confirmed, .. }| Canvas { cell, is_confirmed })
    }

    /// If it is not, a [`Message::Redraw`] comes when it may be.
    pub fn is_ready(&self) -> bool {
        IS_TAKEN.load(SeqCst) && LINK.is_ready()
    }

    /// Returns the bytes sent, for each cell of the window.
    pub fn draw(
        &mut self,
        wants_mouse: bool,
        draw: impl FnOnce(&mut Buffer) -> Drawn,
    ) -> io::Result<f32> {
        queue!(self.frame, BeginSynchronizedUpdate)?;
        let wants_mouse = wants_mouse && self.allows_mouse;
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => queue!(self.frame, EnableMouseCapture)?,
            (true, false) => queue!(self.frame, DisableMouseCapture)?,
            _ => {}
        }
        if !self.spells_out_keys && LINK.answers().is("kitty") {
            self.spells_out_keys = true;
            self.frame.write_all(keypad::SPELL_OUT)?;
        }
        let window = (self.inner.size()?.into(), self.graphics);
        if std::mem::replace(&mut self.drawn, window) != window {
            // `clear` would ask where the cursor is, and the input thread would take the answer.
            self.inner.resize(window.0)?;
            let fresh = self.graphics.map(|graphics| Patches::new(graphics.protocol));
            if let Some(stale) = std::mem::replace(&mut self.patches, fresh) {
                stale.forget(&mut self.frame.0.borrow_mut())?;
            }
        }
        let mut drawn = Drawn::default();
        queue!(self.frame, cursor::Hide)?;
        let has_seams = self.graphics.is_some_and(|graphics| graphics.protocol == Protocol::Inline);
        let frame = self.inner.draw(|frame| {
            drawn = draw(frame.buffer_mut());
            for picture in drawn.pictures.iter().filter(|_| has_seams) {
                patches::underlay(picture, frame.buffer_mut(), drawn.back);
            }
        })?;
        let mut bytes = self.frame.0.take();
        if let Some(patches) = &mut self.patches {
            patches.update(&drawn.pictures, frame.buffer, drawn.back, &mut bytes)?;
        }
        // Screen readers and magnifiers follow the cursor even while it is hidden.
        queue!(bytes, cursor::MoveTo(drawn.cursor.x, drawn.cursor.y))?;
        if drawn.shows_cursor {
            queue!(bytes, cursor::Show)?;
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
        (self.has_mouse, self.spells_out_keys, self.drawn) = (false, false, (Rect::ZERO, None));
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// The question that every terminal answers goes last, so its answer says that the others are in.
fn ask(queries: &[u8]) {
    LINK.send(&[queries, LINK.question_after(queries.len(), true)].concat());
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    let mut bytes = Vec::new();
    queue!(bytes, terminal::EnterAlternateScreen, cursor::Hide)?;
    // Old Windows consoles have no bracketed paste, and the game can do without.
    let _ = queue!(bytes, EnableBracketedPaste);
    bytes.extend(keypad::TELL_APART);
    LINK.send(&bytes);
    Ok(())
}

/// Each step is tried whatever became of the others, since the terminal may be gone.
pub fn restore() {
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    let (mut bytes, answers) = (keypad::AS_DIGITS.to_vec(), LINK.answers());
    // The size of a cell makes no difference to removing the images.
    let _ = answers
        .graphics(Some(Window { cells: (1, 1), pixels: (1, 1) }))
        .map(|it| it.protocol.remove(None, &mut bytes));
    if answers.is("kitty") {
        bytes.extend(keypad::STOP_SPELLING);
    }
    let _ = queue!(bytes, DisableMouseCapture);
    let _ = queue!(bytes, DisableBracketedPaste);
    let _ = queue!(bytes, style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
    LINK.send(&bytes);
    LINK.drain(LAST_WORDS);
    if !signals::is_in_background() {
        let _ = terminal::disable_raw_mode();
    }
}
