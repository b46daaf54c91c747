//! The layout of every screen that shows a board: the board, a panel beside it, and a caption.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::{
    paint::{Camera, Grain},
    scene::Scene,
    tui::view::{View, take_rows},
};

const SLIM_PANEL: u16 = 16;
const WIDE_PANEL: u16 = 26;
const WIDEST_PANEL: u16 = 40;
const CAPTION_ROWS: u16 = 2;
const LEAST_BOARD_ROWS: u16 = 3;

/// Nothing gives way to tiles that are higher than this already.
const SMALL_TILE_ROWS: i32 = 2;

/// With less room than this for the board, the panel becomes two rows above it.
const NARROWEST_BOARD: u16 = 36;
const WIDEST_STRIP: u16 = NARROWEST_BOARD + WIDE_PANEL + 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Wide,
    Slim,
    /// Two rows above the board.
    Strip,
}

/// What a screen lets go, if that buys larger tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Yields {
    Nothing,
    /// The panel's width, but only to a board that would else be cut off.
    WidthToFit,
    PanelWidth,
    /// That, and the caption moves into the panel.
    CaptionRows,
}

pub struct Stage {
    pub board: Rect,
    pub panel: Rect,
    pub caption: Rect,
    pub shape: Shape,
    /// With fewer rows than this, a board that is whole would scroll.
    whole_rows: u16,
}

impl Stage {
    /// Takes rows from the board and the panel for a caption under them.
    pub fn raise_caption(&mut self, rows: u16) {
        if !self.panel.intersects(self.caption) {
            let rows = rows.min(self.board.height.saturating_sub(LEAST_BOARD_ROWS));
            self.caption.y -= rows;
            self.caption.height += rows;
            self.board.height -= rows;
            self.panel.height = self.panel.height.min(self.caption.y.saturating_sub(self.panel.y));
        }
    }

    /// As [`Stage::raise_caption`], but only if the board stays whole.
    pub fn offer_caption(&mut self, rows: u16) {
        if self.whole_rows + rows <= self.board.height {
            self.raise_caption(rows);
        }
    }

    pub fn new(view: &View, body: Rect, scene: &Scene, camera: &Camera, yields: Yields) -> Stage {
        let [main, caption] =
            body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(CAPTION_ROWS)]));
        let caption = caption.inner(Margin::new(1, 0));
        let (grain, extent) = (view.look().grain(), scene.extent());
        let sizes = camera.sizes(grain);
        let grain = Grain { sizes: &sizes, ..grain };
        let smallest = sizes.last().map_or(0, |&size| grain.least_room(&extent, size).1);
        let whole_rows =
            if smallest < body.height.into() { smallest as u16 } else { body.height / 2 };
        let size_with = |area: Rect, panel| {
            grain.fitting_size(Rect { width: area.width - panel - 2, ..area }, &extent)
        };
        let mut board = main;
        let panel = take_rows(&mut board, 2).inner(Margin::new(1, 0));
        // A board that is whole in a narrow window must not scroll in a wider one.
        let needs_strip = || {
            size_with(main, SLIM_PANEL).is_none()
                && grain.fitting_size(Rect { width: WIDEST_STRIP, ..board }, &extent).is_some()
        };
        if main.width <= WIDEST_STRIP || yields >= Yields::WidthToFit && needs_strip() {
            return Stage { board, panel, caption, shape: Shape::Strip, whole_rows };
        }
        let has_list = yields <= Yields::WidthToFit;
        let least_wide = if main.width >= 120 && has_list { WIDE_PANEL + 6 } else { WIDE_PANEL };
        let is_cut_off = size_with(main, least_wide).is_none();
        let options = [
            (Yields::Nothing, main, least_wide),
            (if is_cut_off { Yields::WidthToFit } else { Yields::PanelWidth }, main, SLIM_PANEL),
            (Yields::CaptionRows, body, SLIM_PANEL),
        ];
        let mut best = options[0];
        let is_small = size_with(best.1, best.2) <= Some(SMALL_TILE_ROWS * grain.dots.1);
        for option in options.into_iter().filter(|&(costs, ..)| is_small && costs <= yields) {
            // Pictures come in every size, and one that is a hair larger is not worth a slim panel.
            if size_with(option.1, option.2) > size_with(best.1, best.2).map(|size| size * 9 / 8) {
                best = option;
            }
        }
        let (_, area, least) = best;
        let needed = size_with(area, least)
            .map_or(area.width, |size| grain.least_room(&extent, size).0 as u16);
        // A list has more use for the columns than the board has for a margin.
        let margin = if has_list { 2 } else { 8 };
        let width = area.width.saturating_sub(needed + margin).clamp(least, WIDEST_PANEL);
        let [board, panel] =
            area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width + 2)]));
        let mut panel = panel.inner(Margin::new(1, 0));
        take_rows(&mut panel, 1);
        let lower_panel = Rect { y: panel.y + 5, height: panel.height.saturating_sub(5), ..panel };
        let caption = if area == body { lower_panel } else { caption };
        Stage {
            board,
            panel,
            caption,
            shape: if width < WIDE_PANEL { Shape::Slim } else { Shape::Wide },
            whole_rows,
        }
    }
}
