//! Selecting a rectangle, to move, turn, copy, erase or fill it.

use super::Editor;
use crate::{
    edit::{self, Area, Reshape},
    grid::{Dir, Pos, Tile},
    rules::Draft,
    tui::{keys::Command, look::Ink},
};

/// A selection that is being moved, and the board without it, so that it wipes nothing on its way.
pub struct Lifted {
    clip: Draft,
    under: Draft,
}

impl Editor {
    pub(super) fn selection(&self) -> Option<Area> {
        Some(Area::between(self.anchor?, self.cursor))
    }

    /// Says whether the command is used up. Most that are not about the selection end it.
    pub(super) fn use_selection(&mut self, command: Command) -> bool {
        // The list only leads to another command, so what is lifted stays lifted.
        if command == Command::More {
            return false;
        }
        let (draft, lifted) = (self.editing.book.draft().clone(), self.lifted.take());
        let lift = |area: &Area| {
            lifted.unwrap_or_else(|| Lifted {
                clip: edit::lifted(&draft, area),
                under: edit::covered(&draft, area, Tile::Floor),
            })
        };
        match (command, self.selection()) {
            (Command::Go(_), _) => return false,
            (Command::Select, None) => {
                self.anchor = Some(self.cursor);
                return true;
            }
            (Command::Draw(dir), Some(area)) => {
                self.move_selection(&area, lift(&area), dir);
                return true;
            }
            // The whole board is turned in the usual way, so that its solution turns too.
            (Command::Reshape(how), Some(area))
                if how.turns() && area.size() != (draft.grid.rows(), draft.grid.cols()) =>
            {
                self.turn_selection(&area, lift(&area), how);
                return true;
            }
            (Command::Select | Command::Back, Some(_)) => {}
            (Command::Copy, area) => {
                let clip = area.map_or(draft.clone(), |area| edit::lifted(&draft, &area));
                self.say(Ink::Dim, format!("Copied {}×{}.", clip.grid.rows(), clip.grid.cols()));
                self.clip = Some(clip);
            }
            (Command::Paste, area) => match &self.clip {
                Some(clip) => {
                    let corner = area.map_or(self.cursor, |area| area.top_left());
                    let lost: Vec<_> =
                        edit::lost_in(clip, draft.mode).iter().map(Tile::name).collect();
                    self.editing.book.replace(edit::pasted(&draft, clip, corner));
                    if !lost.is_empty() {
                        let (mode, lost) = (draft.mode.name(), lost.join(", "));
                        self.say(Ink::Warn, format!("Left out of this {mode} level: {lost}."));
                    }
                }
                None => self.say(Ink::Dim, "Nothing is copied yet."),
            },
            (Command::Erase, Some(area)) => {
                self.clip = Some(edit::lifted(&draft, &area));
                self.editing.book.replace(edit::covered(&draft, &area, Tile::Floor));
            }
            (Command::Fill | Command::Paint, Some(area))
                if self.brush.piece(draft.mode).is_none() =>
            {
                self.editing.book.replace(edit::covered(&draft, &area, self.brush))
            }
            (Command::Brush(_) | Command::Wire | Command::NextCircuit | Command::Circuit(_), _) => {
                return false;
            }
            _ => {
                self.anchor = None;
                return false;
            }
        }
        self.anchor = None;
        true
    }

    /// Its top left corner stays where it is.
    fn turn_selection(&mut self, area: &Area, Lifted { clip, under }: Lifted, how: Reshape) {
        let (clip, corner) = (edit::reshaped(&clip, how, Pos::default()), area.top_left());
        self.editing.book.replace(edit::pasted(&under, &clip, corner));
        let [down, across] = [clip.grid.rows(), clip.grid.cols()].map(|side| side as i32 - 1);
        (self.anchor, self.cursor) =
            (Some(corner), Pos::new(corner.row + down, corner.col + across));
        self.lifted = Some(Lifted { clip, under });
    }

    fn move_selection(&mut self, area: &Area, lifted: Lifted, dir: Dir) {
        let draft = self.editing.book.draft();
        let [anchor, cursor]: [Pos; 2] =
            [self.anchor.unwrap_or(self.cursor), self.cursor].map(|pos| pos.step(dir));
        if draft.grid.contains(anchor) && draft.grid.contains(cursor) {
            self.editing.book.replace(edit::pasted(
                &lifted.under,
                &lifted.clip,
                area.top_left().step(dir),
            ));
            (self.anchor, self.cursor) = (Some(anchor), cursor);
        }
        self.lifted = Some(lifted);
    }
}
