//! What a screen is. Screens form a stack, and only the top one is drawn and gets input.

use std::time::Instant;

use crossterm::event::MouseEvent;

use super::{
    context::Context,
    keys::{Command, Key, Scope},
    view::View,
    widgets::Field,
};

pub enum Nav {
    Stay,
    Push(Vec<Box<dyn Screen>>),
    Replace(Vec<Box<dyn Screen>>),
    Pop,
    Quit,
}

impl Nav {
    pub fn push(screen: impl Screen) -> Nav {
        Nav::Push(vec![Box::new(screen)])
    }

    pub fn replace(screen: impl Screen) -> Nav {
        Nav::Replace(vec![Box::new(screen)])
    }
}

pub trait Screen: std::any::Any {
    /// May remember where it scrolled to, and changes nothing else.
    fn draw(&mut self, view: &mut View);

    /// `None` leaves the command to its usual meaning: back, help or quit.
    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav>;

    fn scope(&self) -> Scope {
        Scope::Play
    }

    /// A click on the item that was drawn with this number.
    fn pick(&mut self, _item: usize, _context: &mut Context) -> Nav {
        Nav::Stay
    }

    /// Sees every key before it becomes a command, and says whether it has used it.
    fn intercept(&mut self, _key: Key) -> bool {
        false
    }

    /// Sees every mouse event before it becomes a click, and says whether it has used it.
    fn mouse(&mut self, _event: MouseEvent, _context: &mut Context) -> bool {
        false
    }

    /// Without the mouse, the terminal lets the player select text.
    fn wants_mouse(&self) -> bool {
        true
    }

    /// The text field that typing goes to.
    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    /// Text pasted with no field open.
    fn paste(&mut self, _text: &str, _context: &mut Context) -> Nav {
        Nav::Stay
    }

    /// Called when it becomes the top screen, and again whenever it comes back.
    fn enter(&mut self, _context: &mut Context) {}

    /// Called after every event, for finished tasks and the passing of time.
    fn update(&mut self, _context: &mut Context) -> Nav {
        Nav::Stay
    }

    /// Called a few times a second. Says whether a file has changed what it shows.
    fn poll_files(&mut self, _context: &mut Context) -> bool {
        false
    }

    /// When it next needs drawing, if no event comes first.
    fn next_frame(&self, _context: &Context) -> Option<Instant> {
        None
    }

    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// The program is ending with no chance to ask.
    fn rescue(&mut self, _context: &Context) {}
}
