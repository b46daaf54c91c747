//! The level editor.

mod answers;
mod dialog;
mod levels;
mod modes;
mod mouse;
mod palette;
mod panel;
mod saving;
mod selection;
mod tools;
mod view;
mod wiring;

use std::cell::RefCell;

use dialog::{Dialog, Then};
use mouse::Drag;
use ratatui::layout::Rect;
use selection::Lifted;
use tools::Cuts;

use crate::{
    controller::{Editing, KeptWin, Work},
    edit::Brush,
    format::text::counted,
    grid::{Circuit, Pos, Tile},
    paint::{Camera, Viewport},
    rules::Draft,
    tui::{
        context::Context,
        effect::{Destination, Effect, Topic},
        keys::{Command, Property, Scope},
        look::Ink,
        screen::{Input, Needs, PROGRESS, Screen},
        view::View,
    },
};

pub struct Editor {
    editing: Editing,
    cursor: Pos,
    /// The corner of the selection that is opposite the cursor, while there is one.
    anchor: Option<Pos>,
    lifted: Option<Lifted>,
    clip: Option<Draft>,
    cuts: Option<Cuts>,
    brush: Brush,
    /// The one that buttons and doors are painted on. It outlasts a change of brush.
    circuit: Circuit,
    drag: Option<Drag>,
    /// Where the board lay, and how large its tiles were, when the mouse was last used.
    framing: (Rect, i32),
    shows_route: bool,
    dialog: Option<Dialog>,
    message: Option<(Ink, String)>,
    camera: Camera,
    /// Where the board was last drawn, for the mouse.
    viewport: RefCell<Viewport>,
}

impl Editor {
    pub fn new(work: Work, context: &Context) -> Editor {
        let (mut editing, error) = Editing::open(&context.controller, work);
        // Only a draft is unsaved from the start.
        let is_restored = !editing.is_saved();
        let dialog = match error {
            Some(error) => Some(Dialog::Unreadable(error.to_string())),
            None if is_restored => {
                editing.look_at_file().changed.map(|it| Dialog::changed(&editing, it, Then::Stay))
            }
            None => None,
        };
        let restored =
            "Your unsaved work is restored. You can save it, or discard it as you leave.";
        Editor {
            editing,
            cursor: Pos::default(),
            anchor: None,
            lifted: None,
            clip: None,
            cuts: None,
            brush: Tile::Wall.into(),
            circuit: Circuit::default(),
            drag: None,
            framing: Default::default(),
            shows_route: false,
            dialog,
            message: is_restored.then(|| (Ink::Good, restored.into())),
            camera: Camera::for_drawing(),
            viewport: RefCell::default(),
        }
    }

    fn say(&mut self, ink: Ink, text: impl Into<String>) {
        self.message = Some((ink, text.into()));
    }

    fn command(&mut self, command: Command) -> Option<Effect> {
        (self.message, self.drag, self.editing.typed) = (None, None, None);
        if let Some(dialog) = self.dialog.take() {
            return Some(self.answer(dialog, command));
        }
        match command {
            Command::Back if self.anchor.is_none() => Some(self.leave(Then::Back)),
            Command::Quit => Some(self.leave(Then::Quit)),
            Command::Save => Some(self.save(Then::Stay)),
            Command::SaveAs => Some(self.ask_for_name(Then::Stay)),
            Command::Help => Some(Effect::Push(Destination::Help(Topic::Editor))),
            Command::Try => Some(self.try_level()),
            _ => self.use_tool(command).then_some(Effect::Stay),
        }
    }

    /// The file comes first, since work that has lost it needs a draft.
    fn tick(&mut self, context: &Context) -> Option<Effect> {
        let effect = self.tell_of_file(context);
        self.editing.keep_draft();
        effect
    }

    /// News of the file that came during the test play has not been seen yet, so it stays.
    fn tell_of_win(&mut self, KeptWin { moves, shorter }: KeptWin) -> Effect {
        let win = format!("Your win in {}", counted(moves, "move"));
        let (ink, text) = match shorter {
            None => (Ink::Good, format!("{win} is now the level's solution.")),
            Some(old) => (Ink::Warn, format!("{win} is not kept: the solution takes {old}.")),
        };
        match self.message.take() {
            Some((ink, news)) => self.say(ink, format!("{text} {news}")),
            None => self.say(ink, text),
        }
        Effect::Stay
    }

    fn note_route_shown(&mut self) {
        if self.shows_route {
            self.editing.note_route_shown();
        }
        if matches!(self.dialog, Some(Dialog::Property(Property::Solution, _))) {
            self.editing.note_solution_shown();
        }
    }

    /// The cursor and the brush must suit whatever level is now current.
    fn fit_tools(&mut self) {
        let draft = self.editing.book.draft();
        let (rows, cols) = (draft.grid.rows() as i32, draft.grid.cols() as i32);
        let inside = |pos: Pos| Pos::new(pos.row.clamp(0, rows - 1), pos.col.clamp(0, cols - 1));
        (self.cursor, self.anchor) = (inside(self.cursor), self.anchor.map(inside));
        if !self.brush.suits(draft.mode) {
            self.brush = Tile::Wall.into();
        }
    }
}

impl Screen for Editor {
    fn draw(&self, view: &mut View) {
        self.draw_all(view);
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        self.note_route_shown();
        let effect = match input {
            Input::Paste(text) if self.dialog.as_mut().and_then(Dialog::field).is_none() => {
                self.dialog = None;
                self.drop_selection();
                match self.editing.paste(text) {
                    Ok(count) => {
                        self.say(Ink::Good, format!("Pasted {}.", counted(count, "level")))
                    }
                    Err(cause) => self.say(Ink::Bad, format!("Nothing is pasted: {cause}.")),
                }
                Some(Effect::Stay)
            }
            Input::Key(_) | Input::Paste(_) => {
                self.dialog.as_mut()?.field()?.handle(input).then_some(Effect::Stay)
            }
            Input::Command(command) => self.command(command),
            Input::Mouse(event) => {
                (self.dialog.is_none() && self.use_mouse(event)).then_some(Effect::Stay)
            }
            Input::Pick(item) => {
                self.dialog.as_mut()?.list()?.chosen = item;
                self.command(Command::Confirm)
            }
            Input::Shown => self.editing.end_trial().map(|win| self.tell_of_win(win)),
            Input::Tick => self.tick(context),
            Input::Stopping => {
                self.editing.flush_draft();
                None
            }
            Input::Rewind(_) | Input::SaveChanged => None,
        };
        self.fit_tools();
        self.editing.typed = self.typed();
        effect
    }

    fn update(&mut self, _: &Context) -> Effect {
        self.editing.update();
        self.note_route_shown();
        if matches!(self.dialog, Some(Dialog::Levels(_))) {
            self.editing.update_survey();
        }
        Effect::Stay
    }

    fn tick_covered(&mut self, context: &Context) {
        self.tick(context);
    }

    fn needs(&self, context: &Context) -> Needs {
        Needs {
            next_frame: (self.editing.appraisal().is_none() || self.editing.survey.is_searching())
                .then(|| context.now + PROGRESS),
            scope: Scope::Editor,
            has_unsaved_work: !self.editing.is_saved(),
            ..Needs::default()
        }
    }
}
