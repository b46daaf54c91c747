//! Draws the brushes and the circuits to choose from.

use ratatui::{layout::Rect, text::Span};

use super::Editor;
use crate::{
    edit::Brush,
    grid::{Circuit, Tile},
    scene::{Cell, shown_as},
    tui::{
        keys::Command,
        look::Ink,
        view::{Click, View, take_rows},
        widgets::swatch,
    },
};

/// Large pictures must leave this many rows for the circuits and the list of keys.
const ROWS_BELOW: u16 = 10;

/// The columns of one circuit's mark, letter and gap.
const CIRCUIT_WIDTH: u16 = 3;

impl Editor {
    /// The brushes stand in two columns.
    pub(super) fn draw_palette(&self, view: &mut View, area: &mut Rect) {
        let tiles = self.editing.book.draft().mode.tiles().iter().zip(0..);
        let brushes: Vec<_> = tiles
            .map(|(tile, index)| (Command::Brush(index), Brush::Tile(tile.on(self.circuit))))
            .chain(self.has_circuits().then_some((Command::Wire, Brush::Wire(self.circuit))))
            .collect();
        let depth = brushes.len().div_ceil(2) as u16;
        let is_large = area.height >= 3 * depth + ROWS_BELOW
            && area.width >= 32
            && self.viewport.borrow().tile_rows() > 1;
        let (art, pitch) = if is_large { (2, 3) } else { (1, 1) };
        let (room, half) = (take_rows(area, depth * pitch), area.width / 2);
        for ((command, brush), index) in brushes.into_iter().zip(0..) {
            let (x, y) = (room.x + index / depth * half, room.y + index % depth * pitch);
            self.draw_brush(view, Rect::new(x, y, half, art).intersection(room), command, brush);
        }
    }

    /// Its picture is as high as `place`.
    fn draw_brush(&self, view: &mut View, place: Rect, command: Command, brush: Brush) {
        let (theme, is_chosen) = (view.theme, brush == self.brush);
        let key =
            theme.strong(Ink::Text, format!("{}{} ", mark(is_chosen), view.context.key(command)));
        let picture = Rect { x: place.x + key.width() as u16, ..place }.intersection(place);
        let name = match brush {
            Brush::Tile(tile) if matches!(tile.plain(), Tile::CubeOnButton | Tile::BoxOnGoal) => {
                "both"
            }
            Brush::Tile(_) | Brush::Wire(_) => brush.name().split(' ').next().unwrap_or_default(),
        };
        let gap = " ".repeat(2 * usize::from(place.height) + 1);
        let name = choice(view, name.into(), is_chosen);
        view.line(place, vec![key, gap.into(), name]);
        match brush {
            Brush::Tile(tile) => {
                let tile = shown_as(tile, self.editing.book.draft().mode);
                swatch(view, picture, Cell::of(tile), place.height)
            }
            Brush::Wire(circuit) => {
                view.line(picture, theme.strong(Ink::Text, format!("→{}", circuit.letter())))
            }
        }
        view.on_click(place, Click::Command(command));
    }

    pub(super) fn draw_circuits(&self, view: &mut View, area: &mut Rect) {
        if !self.has_circuits() {
            return;
        }
        let row = take_rows(area, 1);
        let key = format!(" {} ", view.context.key(Command::NextCircuit));
        let label = vec![view.theme.strong(Ink::Text, key), view.theme.span(Ink::Dim, "circuit ")];
        let width = label.iter().map(Span::width).sum::<usize>() as u16;
        view.line(row, label);
        view.on_click(
            Rect { width, ..row }.intersection(row),
            Click::Command(Command::NextCircuit),
        );
        for (circuit, index) in Circuit::ALL.into_iter().zip(0..) {
            let x = row.x + width + index * CIRCUIT_WIDTH;
            let place = Rect { x, width: CIRCUIT_WIDTH, ..row }.intersection(row);
            let is_chosen = circuit == self.circuit;
            let letter =
                choice(view, format!("{}{}", mark(is_chosen), circuit.letter()), is_chosen);
            view.line(place, letter);
            view.on_click(place, Click::Command(Command::Circuit(circuit)));
        }
    }
}

fn mark(is_chosen: bool) -> char {
    if is_chosen { '▸' } else { ' ' }
}

fn choice(view: &View, text: String, is_chosen: bool) -> Span<'static> {
    if is_chosen { view.theme.strong(Ink::Accent, text) } else { view.theme.span(Ink::Dim, text) }
}
