//! Selecting a rectangle, to move, turn, copy, erase or fill it.

use std::sync::Arc;

use super::Editor;
use crate::{
    edit::{self, Area, Reshape},
    grid::{Dir, Grid, Pos, Tile},
    rules::Draft,
    tui::{keys::Command, look::Ink},
};

/// A selection that is being moved.
pub struct Lifted {
    layers: Layers,
    /// Wherever it has lain, so that it can follow an undo or a redo.
    placings: Vec<Placing>,
    /// Whether it was pasted, and has not been changed since.
    is_fresh_paste: bool,
}

/// What is selected, and the board without it, so that it wipes nothing on its way.
#[derive(Clone, PartialEq)]
struct Layers {
    clip: Draft,
    under: Arc<Grid>,
}

impl Layers {
    /// The bottom right one, with the top left at `corner`.
    fn far_corner(&self, corner: Pos) -> Pos {
        let [_, last] = self.clip.grid.corners();
        Pos::new(corner.row + last.row, corner.col + last.col)
    }
}

#[derive(PartialEq)]
struct Placing {
    board: Arc<Grid>,
    layers: Layers,
    anchor: Option<Pos>,
    cursor: Pos,
}

impl Lifted {
    fn new(draft: &Draft, area: &Area) -> Lifted {
        let under = edit::covered(draft, area, Tile::Floor).grid;
        Lifted {
            layers: Layers { clip: edit::lifted(draft, area), under },
            placings: Vec::new(),
            is_fresh_paste: false,
        }
    }
}

impl Editor {
    pub(super) fn selection(&self) -> Option<Area> {
        Some(Area::between(self.anchor?, self.cursor))
    }

    /// Says whether the command is used up. Most that are not about the selection end it.
    pub(super) fn use_selection(&mut self, command: Command) -> bool {
        use Command::*;
        // These leave the selection on the board, so what is lifted stays lifted.
        let is_choice = matches!(command, Go(_) | Brush(_) | Wire | NextCircuit | Circuit(_))
            || matches!(command, Set(_) | ShowRoute | SetMode | Switch);
        if matches!(command, More | Undo | Redo) || is_choice && self.anchor.is_some() {
            return false;
        }
        if let (Draw(dir), Some(area)) = (command, self.selection()) {
            self.move_selection(area.top_left().step(dir));
            if self.selection().is_some_and(|now| now.top_left() == area.top_left()) {
                self.say(Ink::Dim, "The selection is at the edge of the board.");
            }
            return true;
        }
        if let (Select, Some(corner)) = (command, self.fresh_paste()) {
            self.anchor = Some(corner);
            return true;
        }
        let (draft, lifted) = (self.editing.book.draft().clone(), self.take_lifted());
        let lift = |area: &Area| lifted.unwrap_or_else(|| Lifted::new(&draft, area));
        match (command, self.selection()) {
            (Select, None) => {
                self.anchor = Some(self.cursor);
                return true;
            }
            (Reshape(how), Some(area)) if how.turns() => {
                match area.size() == (draft.grid.rows(), draft.grid.cols()) {
                    true => self.turn_board(lift(&area), how),
                    false => self.turn_selection(&area, lift(&area), how),
                }
                return true;
            }
            (Select | Back, Some(_)) => {}
            (Copy, area) => {
                let clip = area.map_or(draft.clone(), |area| lift(&area).layers.clip);
                self.say(Ink::Dim, format!("Copied {}×{}.", clip.grid.rows(), clip.grid.cols()));
                self.clip = Some(clip);
            }
            (Paste, area) => self.paste(&draft, area.map_or(self.cursor, |area| area.top_left())),
            (Resize(dir), Some(area)) => {
                self.resize_under_selection(lift(&area), dir);
                return true;
            }
            (Erase, Some(area)) => {
                let lifted = lift(&area);
                self.clip = Some(lifted.layers.clip.clone());
                self.lifted =
                    Some(self.change(Draft { grid: lifted.layers.under.clone(), ..draft }, lifted));
            }
            (Fill | Paint, Some(area)) if self.brush.piece(draft.mode).is_none() => {
                self.lifted =
                    Some(self.change(edit::covered(&draft, &area, self.brush), lift(&area)))
            }
            _ => {
                self.drop_selection();
                return false;
            }
        }
        self.anchor = None;
        true
    }

    fn paste(&mut self, draft: &Draft, corner: Pos) {
        let Some(clip) = &self.clip else { return self.say(Ink::Dim, "Nothing is copied yet.") };
        let (pasted, mode) = (edit::pasted(draft, clip, corner), draft.mode);
        let layers = Layers { clip: clip.clone(), under: draft.grid.clone() };
        let lost: Vec<_> = edit::lost_in(clip, mode).tiles.iter().map(Tile::name).collect();
        let has_moved = |&piece: &Tile| {
            let places = draft.grid.find(piece).next().zip(pasted.grid.find(piece).next());
            places.is_some_and(|(from, to)| from != to)
        };
        if !lost.is_empty() {
            let lost = lost.join(", ");
            self.say(
                Ink::Warn,
                format!("Pasted as floor or wall, since a {mode} level has none: {lost}."),
            );
        } else if let Some(piece) = mode.pieces().iter().copied().find(has_moved) {
            self.say(Ink::Dim, format!("A level has one {}, so it has moved here.", piece.name()));
        }
        self.editing.book.replace(pasted);
        let anchor = Some(layers.far_corner(corner));
        let placings = vec![Placing { anchor, cursor: corner, ..self.placing(&layers) }];
        self.lifted = Some(Lifted { layers, placings, is_fresh_paste: true });
    }

    /// The far corner of a paste that was the last thing done. Selecting then takes it up again, and
    /// what it covered comes back when it moves on.
    pub(super) fn fresh_paste(&self) -> Option<Pos> {
        let last = self
            .lifted
            .as_ref()
            .filter(|it| it.is_fresh_paste && self.anchor.is_none())?
            .placings
            .last()?;
        let is_fresh = last.cursor == self.cursor && last.board == self.editing.book.draft().grid;
        last.anchor.filter(|_| is_fresh)
    }

    /// After an undo or a redo, the selection is where it was on that board, or away if it never was.
    pub(super) fn follow_history(&mut self) {
        let board = &self.editing.book.draft().grid;
        if let Some(Lifted { layers, placings, .. }) = &mut self.lifted
            && let Some(placing) = placings.iter().rfind(|it| it.board == *board)
        {
            (*layers, self.anchor, self.cursor) =
                (placing.layers.clone(), placing.anchor, placing.cursor);
        } else {
            self.end_selection();
        }
    }

    /// For good: no undo brings it back.
    pub(super) fn drop_selection(&mut self) {
        self.lifted = None;
        self.end_selection();
    }

    /// It says so, since Shift+arrow then paints again.
    fn end_selection(&mut self) {
        if self.anchor.take().is_some() {
            self.say(Ink::Dim, "Nothing is selected now.");
        }
    }

    /// It turns as it does with nothing selected, so that its solution turns too.
    fn turn_board(&mut self, lifted: Lifted, how: Reshape) {
        let turned = edit::reshaped(self.editing.book.draft(), how, self.cursor);
        let corners @ [first, last] = turned.grid.corners();
        let layers = Lifted::new(&turned, &Area::between(first, last)).layers;
        self.settle(turned, lifted, layers, corners);
    }

    /// Its top left corner stays where it is.
    fn turn_selection(&mut self, area: &Area, lifted: Lifted, how: Reshape) {
        let clip = edit::reshaped(&lifted.layers.clip, how, Pos::default());
        let (layers, corner) = (Layers { clip, ..lifted.layers.clone() }, area.top_left());
        let corners = [corner, layers.far_corner(corner)];
        self.place(lifted, layers, corners);
    }

    fn resize_under_selection(&mut self, lifted: Lifted, dir: Dir) {
        let size = edit::with_edge_moved(self.editing.book.draft(), dir).grid;
        let corners = [self.anchor.unwrap_or(self.cursor), self.cursor];
        if corners.iter().all(|&pos| size.contains(pos)) {
            let under = Arc::new(lifted.layers.under.resized(size.rows(), size.cols()));
            let layers = Layers { under, ..lifted.layers.clone() };
            self.place(lifted, layers, corners);
        } else {
            self.say(Ink::Dim, "The selection is in the way of that edge.");
            self.lifted = Some(lifted);
        }
    }

    /// Takes its top left corner as near to `to` as the board allows.
    pub(super) fn move_selection(&mut self, to: Pos) {
        let (Some(anchor), Some(area)) = (self.anchor, self.selection()) else { return };
        let (draft, from) = (self.editing.book.draft().clone(), area.top_left());
        let (rows, cols) = area.size();
        let down = to.row.clamp(0, (draft.grid.rows() - rows) as i32) - from.row;
        let right = to.col.clamp(0, (draft.grid.cols() - cols) as i32) - from.col;
        if (down, right) != (0, 0) {
            let lifted = self.take_lifted().unwrap_or_else(|| Lifted::new(&draft, &area));
            let corners = [anchor, self.cursor].map(|at| Pos::new(at.row + down, at.col + right));
            let layers = lifted.layers.clone();
            self.place(lifted, layers, corners);
        }
    }

    /// Nothing, if the rectangle has been stretched since, and so has to be lifted anew.
    fn take_lifted(&mut self) -> Option<Lifted> {
        self.lifted.take().filter(|it| it.placings.contains(&self.placing(&it.layers)))
    }

    fn place(&mut self, lifted: Lifted, layers: Layers, [anchor, cursor]: [Pos; 2]) {
        let under = Draft { grid: layers.under.clone(), ..self.editing.book.draft().clone() };
        let corner = Area::between(anchor, cursor).top_left();
        self.settle(edit::pasted(&under, &layers.clip, corner), lifted, layers, [anchor, cursor]);
    }

    /// Makes an edit that leaves the selection between these corners.
    fn settle(&mut self, to: Draft, lifted: Lifted, layers: Layers, [anchor, cursor]: [Pos; 2]) {
        let mut lifted = self.change(to, lifted);
        (self.anchor, self.cursor) = (Some(anchor), cursor);
        lifted.placings.push(self.placing(&layers));
        self.lifted = Some(Lifted { layers, ..lifted });
    }

    /// Makes an edit, and notes in `lifted` where the selection was, so that an undo leads back there.
    fn change(&mut self, to: Draft, mut lifted: Lifted) -> Lifted {
        if lifted.placings.is_empty() {
            lifted.placings.push(self.placing(&lifted.layers));
        }
        match self.drag {
            Some(_) => self.editing.book.replace_in_stroke(to),
            None => self.reshape(to),
        }
        Lifted { is_fresh_paste: false, ..lifted }
    }

    fn placing(&self, layers: &Layers) -> Placing {
        let board = self.editing.book.draft().grid.clone();
        Placing { board, layers: layers.clone(), anchor: self.anchor, cursor: self.cursor }
    }
}
