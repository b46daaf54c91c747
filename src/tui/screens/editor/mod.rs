//! The level editor.

mod dialog;
mod saving;
mod tools;
mod view;

use std::path::Path;

use crossterm::event::MouseEvent;
use dialog::Dialog;
use saving::Then;

use super::Help;
use crate::{
    edit::{Appraisal, Workbook, appraise},
    grid::{Pos, Tile},
    rules::Draft,
    store::{LevelFile, Rescued},
    tui::{
        board::{Camera, Viewport},
        context::Context,
        keys::{Command, Scope},
        look::Ink,
        screen::{Nav, Screen},
        task::Task,
        view::View,
        widgets::Field,
    },
};

pub struct Editor {
    book: Workbook,
    /// Until the first save, a new pack has none.
    file: Option<LevelFile>,
    /// The draft that this work was restored from.
    rescued: Option<Rescued>,
    cursor: Pos,
    brush: Tile,
    /// The cell that the mouse last painted, while its button is down.
    dragged: Option<Pos>,
    /// With the revision of the workbook that it is about.
    appraisal: Option<(u64, Task<Appraisal>)>,
    shows_route: bool,
    dialog: Option<Dialog>,
    message: Option<(Ink, String)>,
    camera: Camera,
    viewport: Viewport,
}

impl Editor {
    pub fn open(path: Option<&Path>) -> Editor {
        let Some((file, book, error)) = path.map(LevelFile::open) else {
            return Editor::new(Workbook::of_drafts(Vec::new()), None);
        };
        Editor {
            dialog: error.map(|error| Dialog::Unreadable(error.to_string())),
            ..Editor::new(book, Some(file))
        }
    }

    pub fn copy_of(draft: &Draft) -> Editor {
        Editor::new(Workbook::of_drafts(vec![draft.clone()]), None)
    }

    pub fn restore(rescued: Rescued) -> Editor {
        let editor = Editor::new(rescued.workbook(), rescued.home());
        Editor { rescued: Some(rescued), ..editor }
    }

    pub fn at(mut self, level: usize) -> Editor {
        self.book.select(level);
        self
    }

    fn new(book: Workbook, file: Option<LevelFile>) -> Editor {
        let (rescued, cursor, dragged, appraisal, shows_route, dialog, message, viewport) =
            Default::default();
        let camera = Camera::lazy();
        Editor {
            book,
            file,
            rescued,
            cursor,
            brush: Tile::Wall,
            dragged,
            appraisal,
            shows_route,
            dialog,
            message,
            camera,
            viewport,
        }
    }

    fn appraisal(&self) -> Option<&Appraisal> {
        self.appraisal.as_ref().filter(|(revision, _)| *revision == self.book.revision())?.1.get()
    }

    fn say(&mut self, ink: Ink, text: impl Into<String>) {
        self.message = Some((ink, text.into()));
    }
}

impl Screen for Editor {
    fn draw(&mut self, view: &mut View) {
        self.draw_all(view);
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        self.message = None;
        if let Some(dialog) = self.dialog.take() {
            return Some(self.answer(dialog, command, context));
        }
        match command {
            Command::Back => Some(self.leave(Then::Back)),
            Command::Quit => Some(self.leave(Then::Quit)),
            Command::Save => Some(self.save(Then::Stay, context)),
            Command::SaveAs => Some(self.ask_for_name(Then::Stay, context)),
            Command::Help => Some(Nav::push(Help::about_the_editor())),
            Command::Try => Some(self.try_level(context)),
            _ => self.use_tool(command).then_some(Nav::Stay),
        }
    }

    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn pick(&mut self, item: usize, context: &mut Context) -> Nav {
        let Some(mut dialog) = self.dialog.take() else { return Nav::Stay };
        dialog.list().into_iter().for_each(|list| list.chosen = item);
        self.answer(dialog, Command::Confirm, context)
    }

    fn mouse(&mut self, event: MouseEvent, _: &mut Context) -> bool {
        self.dialog.is_none() && self.use_mouse(event)
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.dialog.as_mut()?.field()
    }

    fn update(&mut self, context: &mut Context) -> Nav {
        let (draft, revision) = (self.book.draft(), self.book.revision());
        self.cursor = Pos::new(
            self.cursor.row.clamp(0, draft.grid.rows() as i32 - 1),
            self.cursor.col.clamp(0, draft.grid.cols() as i32 - 1),
        );
        if !draft.mode.tiles().contains(&self.brush) {
            self.brush = Tile::Wall;
        }
        if self.appraisal.as_ref().is_none_or(|(appraised, _)| *appraised != revision) {
            let copy = draft.clone();
            self.appraisal = Some((
                revision,
                Task::on(&draft.grid, &context.waker, |cancel| appraise(copy, cancel)),
            ));
        }
        Nav::Stay
    }

    fn has_unsaved_work(&self) -> bool {
        !self.book.is_saved()
    }

    fn rescue(&mut self, context: &Context) {
        if Rescued::keep(&context.dirs, &self.book, self.file.as_ref()).is_ok() {
            self.forget_rescued();
        }
    }
}
