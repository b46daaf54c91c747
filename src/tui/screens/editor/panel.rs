//! The editor's panel: par, the palette and the keys, one under the other or side by side.

use std::ops::RangeInclusive;

use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
};

use super::Editor;
use crate::{
    grid::Dir,
    paint::Viewport,
    play::{Page, Plan, Story},
    scene::Scene,
    tui::{
        keys::{Command, Property},
        look::Ink,
        view::{Tip, View, take_rows},
        widgets::{Panel, PlanList, Shape, portal_key, wrapped},
    },
};

/// Tricks that take more of the panel than this are told in the caption too.
const TRICK_ROWS: u16 = 2;

/// Those of the longest palette, with the circuits.
const PALETTE_ROWS: u16 = 8;

/// With fewer, the list of the route would show next to nothing of it.
const LEAST_LIST_ROWS: u16 = 6;

/// The columns of the palette, and of the keys beside it. With fewer, their names would be cut.
const PART_WIDTH: RangeInclusive<u16> = 24..=36;

/// From this width, a panel under the board has its keys beside the palette, and not under par.
const THREE_PARTS: u16 = 80;

/// Enough for the palette, or else for par and the keys.
pub fn low_panel_rows(width: u16) -> u16 {
    if width >= THREE_PARTS { PALETTE_ROWS } else { 11 }
}

impl Editor {
    /// Says whether it had room for all of `tricks`.
    pub(super) fn draw_panel(
        &self,
        view: &mut View,
        Panel { mut area, shape, second }: Panel,
        (ink, verdict): (Ink, String),
        tricks: &str,
        board: (&Scene, &Viewport),
        route: Option<(&Plan, &Story)>,
    ) -> bool {
        let verdict = match self.editing.critique() {
            Some(critique) => format!("{verdict}, looks {}", critique.difficulty.name()),
            None => verdict,
        };
        let verdict = view.theme.strong(ink, verdict);
        if shape == Shape::Strip {
            self.draw_strip(view, area, verdict);
            return tricks.is_empty();
        }
        view.line(take_rows(&mut area, 1), verdict);
        view.line(take_rows(&mut area, 1), self.size_and_wiring(view).to_vec());
        let trick_rows = match second {
            Some(_) => TRICK_ROWS,
            None => area.height.saturating_sub(PALETTE_ROWS).min(TRICK_ROWS),
        };
        let mut unused = view.text(take_rows(&mut area, trick_rows), Ink::Accent, tricks);
        // Among the keys, its letter would pass for one of them.
        let above_palette = if unused.is_empty() { &mut area } else { &mut unused };
        portal_key(view, above_palette, board, self.editing.book.draft().mode);
        match second {
            Some(second) => self.draw_tools_side_by_side(view, second, area),
            None => {
                // The mark on the chosen brush may be cut off.
                if self.has_circuits() && area.height < PALETTE_ROWS {
                    self.name_brush(view, take_rows(&mut area, 1));
                }
                self.draw_palette(view, &mut area);
                self.draw_circuits(view, &mut area);
                take_rows(&mut area, 1);
                self.draw_keys(view, &mut area);
                take_rows(&mut area, 1);
                // The board shows what becomes of the pieces, and only the list has the player's steps.
                if let Some(route) = route.filter(|_| area.height >= LEAST_LIST_ROWS) {
                    PlanList::default().draw(view, &mut area, route, Page::Whole);
                }
            }
        }
        wrapped(tricks, area.width).len() <= trick_rows.into()
    }

    /// The keys go to `spare` if `area` is too narrow for them.
    fn draw_tools_side_by_side(&self, view: &mut View, area: Rect, mut spare: Rect) {
        let (least, most) = PART_WIDTH.into_inner();
        let width = (area.width / 2 - 1).clamp(least, most);
        let parts = Layout::horizontal([Constraint::Length(width), Constraint::Max(most)]);
        let [mut palette, mut keys] = area.layout(&parts.spacing(2));
        self.draw_palette(view, &mut palette);
        self.draw_circuits(view, &mut palette);
        self.draw_keys(view, if keys.width < least { &mut spare } else { &mut keys });
    }

    fn draw_strip(&self, view: &mut View, mut area: Rect, verdict: Span<'static>) {
        let [size, wiring] = self.size_and_wiring(view);
        let mut line = Line::from(vec![verdict, "  ".into(), size, wiring]);
        // The board shows its size, but may have no room for a circuit's letter.
        if line.width() > area.width.into() && !self.wiring_at_cursor().is_empty() {
            line.spans.drain(1..3);
        }
        view.line(take_rows(&mut area, 1), line);
        self.name_brush(view, area);
    }

    fn name_brush(&self, view: &mut View, area: Rect) {
        let circuit = self.brush.circuit().map(|it| format!(", circuit {}", it.letter()));
        let brush = format!("Brush: {}{}", self.brush.name(), circuit.unwrap_or_default());
        view.line(area, view.theme.span(Ink::Text, brush));
    }

    fn size_and_wiring(&self, view: &View) -> [Span<'static>; 2] {
        let draft = self.editing.book.draft();
        let limit =
            if draft.mode.has_limit() { format!(", limit {}", draft.limit) } else { String::new() };
        let size = format!("{} {}×{}{limit}", draft.mode, draft.grid.rows(), draft.grid.cols());
        let wiring = format!("  {}", self.wiring_at_cursor());
        [view.theme.span(Ink::Dim, size), view.theme.span(Ink::Text, wiring)]
    }

    fn draw_keys(&self, view: &mut View, area: &mut Rect) {
        use {Command::*, Tip::Key};
        let limit = self
            .editing
            .book
            .draft()
            .mode
            .has_limit()
            .then_some(Key(Set(Property::Limit), "limit"));
        let tips = [
            Key(Erase, "erase"),
            Key(Fill, "fill"),
            Key(Resize(Dir::Left), "narrower"),
            Key(Resize(Dir::Right), "wider"),
            Key(Resize(Dir::Up), "shorter"),
            Key(Resize(Dir::Down), "taller"),
            Key(Select, "select"),
            Key(Paste, "paste"),
            Key(Set(Property::Title), "title"),
            Key(Set(Property::Note), "note"),
            Key(SetMode, "mode"),
            Key(ShowRoute, "route"),
            Key(Switch, "levels"),
            Key(More, "more"),
        ];
        let mut tips: Vec<Tip> = tips.into_iter().chain(limit).collect();
        // The texts give way first, since the list of more commands has them too.
        if tips.len() > 2 * usize::from(area.height) {
            tips.retain(|tip| !matches!(tip, Key(Set(_), _)));
        }
        let rows = take_rows(area, tips.len().div_ceil(2) as u16);
        let places = rows.rows().flat_map(|row| {
            [0, 1].map(|half| Rect {
                x: row.x + half * (row.width / 2),
                width: row.width / 2,
                ..row
            })
        });
        places.zip(tips).for_each(|(place, tip)| view.tip_at(place, tip));
    }
}
