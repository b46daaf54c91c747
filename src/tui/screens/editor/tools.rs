//! What keys do to the level.

use std::sync::Arc;

use super::{Editor, dialog::Dialog};
use crate::{
    edit::{self, Brush, Reshape, Workbook},
    grid::{Grid, Pos, Tile, tile::Part},
    rules::Draft,
    tui::{
        effect::{Destination, Effect},
        keys::{Command, Property},
        look::Ink,
        widgets::List,
    },
};

/// The board before and after the last changes in a row that made it smaller.
pub(super) struct Cuts {
    /// Its place in the pack, where a copy has another.
    level: usize,
    before: Arc<Grid>,
    after: Arc<Grid>,
}

impl Editor {
    /// Says whether the command is one of the editor's.
    pub(super) fn use_tool(&mut self, command: Command) -> bool {
        if self.use_selection(command) {
            return true;
        }
        if !matches!(command, Command::Draw(_)) {
            self.editing.book.end_stroke();
        }
        let (draft, cursor, current) =
            (self.editing.book.draft(), self.cursor, self.editing.book.current());
        match command {
            Command::Go(dir) => self.cursor = cursor.step(dir),
            Command::Draw(dir) => {
                self.paint([cursor, cursor.step(dir)], self.brush);
                self.cursor = cursor.step(dir);
            }
            Command::Paint | Command::Confirm => self.paint([cursor], self.brush),
            Command::Erase => self.paint([cursor], Tile::Floor.into()),
            Command::Fill if self.brush.piece(draft.mode).is_some() => {
                self.paint([cursor], self.brush)
            }
            Command::Fill => self.editing.book.replace(edit::filled(draft, cursor, self.brush)),
            Command::Brush(index) => match draft.mode.tiles().get(index) {
                Some(tile) => self.brush = tile.on(self.circuit).into(),
                None => {
                    self.say(Ink::Dim, format!("A {} level has no tile on that key.", draft.mode))
                }
            },
            Command::Resize(dir) => self.reshape(edit::with_edge_moved(draft, dir)),
            Command::SetMode => self.dialog = Some(Dialog::modes(draft)),
            Command::Set(Property::Limit) if !draft.mode.has_limit() => {
                self.say(Ink::Dim, "Only a marbles level has a tilt limit.")
            }
            Command::Set(property) => {
                self.dialog = Some(Dialog::property(property, &self.editing.book))
            }
            Command::Reshape(how) => match edit::reshaped(draft, how, cursor) {
                same if how == Reshape::Trim && same == *draft => self.say(
                    Ink::Dim,
                    "Nothing to trim: no edge is all floor, or all wall and two cells thick.",
                ),
                new => self.reshape(new),
            },
            Command::More => self.dialog = Some(Dialog::More(List::default())),
            Command::ShowRoute => self.shows_route ^= true,
            Command::Switch => self.dialog = Some(Dialog::Levels(List::default().at(current))),
            Command::AddLevel => {
                if let Err(limit) = self.editing.book.add(edit::blank(draft.mode)) {
                    self.say(Ink::Warn, format!("No level is added: {limit}."));
                }
            }
            Command::CopyLevel => match self.editing.book.add_copy() {
                Ok(()) => self.say(Ink::Dim, "This is the copy."),
                Err(limit) => self.say(Ink::Warn, format!("No copy is made: {limit}.")),
            },
            Command::Previous => self.editing.book.select(current.saturating_sub(1)),
            Command::Next => self.editing.book.select(current + 1),
            Command::Undo | Command::Redo => self.undo_or_redo(command == Command::Undo),
            _ => return self.use_wiring(command),
        }
        true
    }

    fn undo_or_redo(&mut self, is_undo: bool) {
        let book = &mut self.editing.book;
        let version = book.version();
        let (is_done, verb, past) =
            if is_undo { (book.undo(), "undo", "Undid") } else { (book.redo(), "redo", "Redid") };
        if !is_done {
            return self.say(Ink::Dim, format!("Nothing to {verb}."));
        }
        self.follow_history();
        if self.editing.book.version() < version {
            self.say(Ink::Warn, "This is your version from before the reload.");
        } else if let Some(deed) = self.editing.book.unseen_deed(is_undo) {
            self.say(Ink::Warn, format!("{past} {deed}."));
        }
    }

    /// Growing the board again would bring back only floor, so it names what is lost. A held key
    /// makes many cuts, and those before count too.
    pub(super) fn reshape(&mut self, new: Draft) {
        let (old, level) = (self.editing.book.draft().grid.clone(), self.editing.book.current());
        if new.grid.area() < old.area() {
            let earlier = self.cuts.take().filter(|cuts| cuts.level == level && cuts.after == old);
            let before = earlier.map_or(old, |cuts| cuts.before);
            if let lost @ [_, ..] = &edit::cut_off(&before, &new.grid)[..] {
                self.say(Ink::Warn, format!("Cut off, unless you undo it: {}.", lost.join(", ")));
            }
            self.cuts = Some(Cuts { level, before, after: new.grid.clone() });
        }
        self.editing.book.replace(new);
    }

    /// A cube leaves a button under it, so an author may expect that of a marble or the start.
    pub(super) fn paint(&mut self, places: impl IntoIterator<Item = Pos>, brush: Brush) {
        let has_button = |book: &Workbook, pos| book.draft().grid.get(pos).has(Part::Button);
        let book = &mut self.editing.book;
        let places: Vec<Pos> = places.into_iter().collect();
        let buttons: Vec<Pos> =
            places.iter().copied().filter(|&pos| has_button(book, pos)).collect();
        book.paint(places, brush);
        if matches!(brush, Brush::Tile(Tile::Marble | Tile::Start))
            && buttons.into_iter().any(|pos| !has_button(book, pos))
        {
            self.say(Ink::Warn, "Only a cube can begin on a button, so that button is gone.");
        }
    }

    pub(super) fn try_level(&mut self) -> Effect {
        match self.editing.trial() {
            Ok((level, origin)) => Effect::Push(Destination::Play(level, origin)),
            Err(flaw) => {
                self.say(Ink::Warn, format!("Not yet: {flaw}."));
                Effect::Stay
            }
        }
    }
}
