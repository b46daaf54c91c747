//! What a screen is. Screens form a stack, and only the top one is drawn and gets input.

use std::time::{Duration, Instant};

use crossterm::event::MouseEvent;

use super::{
    context::Context,
    effect::Effect,
    keys::{Command, Key, Scope},
    view::View,
};

pub trait Screen: std::any::Any {
    /// It may remember, in a `Cell`, where it scrolled to. Nothing else changes.
    fn draw(&self, view: &mut View);

    /// `None` passes the input on to its next meaning, if it has one.
    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect>;

    /// Called before each frame, to ask the worker for what the frame needs, and again once quick
    /// answers are in.
    fn update(&mut self, _context: &Context) -> Effect {
        Effect::Stay
    }

    /// Called in place of a tick while another screen lies on top, and before quitting from there.
    fn tick_covered(&mut self, _context: &Context) {}

    fn needs(&self, _context: &Context) -> Needs {
        Needs::default()
    }
}

#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// Passed on, it becomes a command.
    Key(Key),
    /// Passed on, it has its usual meaning: back, help or quit.
    Command(Command),
    /// Passed on, it becomes a command or a pick.
    Mouse(MouseEvent),
    /// A click on the item that was drawn with this number.
    Pick(usize),
    Paste(&'a str),
    /// The screen has come to the top, for the first time or again.
    Shown,
    /// A level has been begun or won, perhaps in another window.
    SaveChanged,
    /// The process is about to be stopped, and may never run again.
    Stopping,
    /// The screen above has closed, and asks for so many undos.
    Rewind(usize),
    /// Comes a few times a second, for files that change and drafts.
    Tick,
}

/// How often the progress of a long search is drawn.
pub const PROGRESS: Duration = Duration::from_millis(200);

/// What a screen wants of the program around it.
pub struct Needs {
    pub scope: Scope,
    /// Without the mouse, the terminal lets the player select text.
    pub mouse: bool,
    /// When it next needs drawing, if no event comes first.
    pub next_frame: Option<Instant>,
    /// When the pieces of a move that is under way will come to rest.
    pub arrival: Option<Instant>,
    /// Quitting goes back to this screen first, so that it can ask.
    pub has_unsaved_work: bool,
    /// A stray key could cost a star here, or lead away from the board.
    pub is_in_a_level: bool,
}

impl Default for Needs {
    fn default() -> Needs {
        Needs {
            scope: Scope::Play,
            mouse: true,
            next_frame: None,
            arrival: None,
            has_unsaved_work: false,
            is_in_a_level: false,
        }
    }
}
