//! A plan as a comic strip: small boards under the large one, one for each thing that changes.

use ratatui::{layout::Rect, text::Line};

use crate::{
    paint::{Camera, Grain},
    play::{Page, Plan, Story},
    rules::Level,
    scene::{Extent, Scene},
    tui::{
        look::Ink,
        text::{with_letter_tied, wrapped, wrapped_within},
        view::{Click, View, take_rows},
    },
};

/// With room for fewer boards than this, there is no strip.
const LEAST_BOARDS: u16 = 3;
const MOST_ROWS: u16 = 2;

/// A label needs about so many columns and rows.
const LEAST_WIDTH: u16 = 17;
const LABEL_ROWS: u16 = 2;

/// The large board's tiles stay at least so many times the size of the strip's.
const LEAST_RATIO: i32 = 2;

/// Where the small boards go.
pub struct Strip {
    area: Rect,
    /// The width and height of a board, under which is its label.
    board: (u16, u16),
    columns: u16,
    rows: u16,
}

impl Strip {
    /// Cuts a strip off the bottom of the board's `room`, if that can spare one. The plan has no say
    /// in it, so the board stays put while the hint is followed.
    pub fn new(room: &mut Rect, grain: Grain, extent: &Extent) -> Option<Strip> {
        let full = grain.fitting_size(*room, extent)?;
        let size =
            grain.sizes.iter().copied().find(|&size| size <= (full / 5).max(grain.dots.1))?;
        let (width, height) = grain.least_room(extent, size);
        let board = ((width as u16).max(LEAST_WIDTH), height as u16);
        let (columns, pitch) = (room.width / (board.0 + 1), board.1 + LABEL_ROWS);
        let tiles_with = |rows: u16| {
            let height = room.height.checked_sub(rows * pitch + 1)?;
            grain.fitting_size(Rect { height, ..*room }, extent)
        };
        // A second row is not worth much of the large board.
        let suits = |&rows: &u16| {
            let least = (LEAST_RATIO * size).max(if rows > 1 { full * 3 / 4 } else { full / 2 });
            tiles_with(rows) >= Some(least)
        };
        let rows = (1..=MOST_ROWS).rev().find(suits).filter(|_| columns >= LEAST_BOARDS)?;
        room.height -= rows * pitch + 1;
        let area = Rect { y: room.bottom() + 1, height: rows * pitch, ..*room };
        Some(Strip { area, board, columns, rows })
    }

    /// A click on a board picks the [number](Page::number) of its page.
    pub fn draw(
        &self,
        view: &mut View,
        level: &Level,
        (plan, story): (&Plan, &Story),
        chosen: Page,
    ) {
        let (changes, most) = (plan.changes(), usize::from(self.columns * self.rows));
        let in_view = changes.partition_point(|&index| index + 1 < chosen.number());
        let first = in_view.saturating_sub(most / 2).min(changes.len().saturating_sub(most));
        let columns = self.columns.min(changes.len().max(1) as u16);
        let pitch = (self.area.width / columns).min(self.board.0 + 8);
        let left = self.area.x + (self.area.width - pitch * columns).div_ceil(2);
        for (&index, place) in changes[first..].iter().take(most).zip(0..) {
            let (x, y) = (
                left + place % columns * pitch,
                self.area.y + place / columns * (self.board.1 + LABEL_ROWS),
            );
            let mut area = Rect::new(x, y, pitch - 1, self.board.1 + LABEL_ROWS);
            view.on_click(area, Click::Item(index + 1));
            let stretch = &plan.stretches[index];
            let scene = Scene::of_stretch(level, stretch).with_gun(stretch.loaded);
            view.board(&scene, &Camera::for_preview(), take_rows(&mut area, self.board.1));
            let is_chosen = chosen == Page::Stretch(index);
            if is_chosen {
                view.fill(area, Ink::Select);
            }
            // The margin keeps neighbouring labels apart.
            let room = Rect { width: area.width - 2, ..area };
            let deed = |most| story.purposes[index].brief(most);
            let label = |most| format!("{} {}", index + 1, with_letter_tied(&deed(most)));
            let fits = |label: &String| wrapped(label, room.width).len() <= LABEL_ROWS.into();
            let label = Some(label(usize::MAX)).filter(fits).unwrap_or_else(|| label(0));
            for row in wrapped_within(&label, room) {
                let row = view.theme.span(if is_chosen { Ink::Text } else { Ink::Dim }, row);
                view.line(take_rows(&mut area, 1), Line::from(row).centered());
            }
        }
        if first + most < changes.len() {
            let more = format!("{} more ►", changes.len() - first - most);
            let above =
                Rect { y: self.area.y - 1, height: 1, width: self.area.width - 1, ..self.area };
            view.line(above, Line::from(view.theme.span(Ink::Dim, more)).right_aligned());
        }
    }
}
