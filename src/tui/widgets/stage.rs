//! The layout of every screen that shows a board: the board, a panel beside or under it, and a caption.

use std::ops::RangeInclusive;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::{
    paint::{Camera, Grain},
    scene::{Extent, Rim, Scene},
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

/// The rows of a panel under the board. A long caption may take some of them.
const LOW_PANEL_ROWS: RangeInclusive<u16> = 7..=20;
const SQUEEZED_PANEL_ROWS: u16 = 5;

/// Room for a look ahead's rules above and below the board.
const BOARD_MARGINS: u16 = 2;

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

#[derive(Clone, Copy)]
pub struct Panel {
    pub area: Rect,
    pub shape: Shape,
    /// Under the board, a panel has a second column.
    pub second: Option<Rect>,
}

impl Panel {
    pub fn is_under_board(&self) -> bool {
        self.second.is_some()
    }

    /// Where a list goes: in a column of its own, or else in what is left of the only one.
    pub fn list(&mut self) -> &mut Rect {
        self.second.as_mut().unwrap_or(&mut self.area)
    }
}

pub struct Stage {
    pub board: Rect,
    pub panel: Panel,
    pub caption: Rect,
    /// With fewer rows than this, a board that is whole would scroll.
    whole_rows: u16,
    /// With fewer than this, its tiles would shrink, and be small.
    roomy_rows: u16,
}

impl Stage {
    /// Takes rows from the board and the panel for a caption under them.
    pub fn raise_caption(&mut self, rows: u16) {
        if !self.panel.area.intersects(self.caption) {
            let rows = rows.min(self.board.height.saturating_sub(LEAST_BOARD_ROWS));
            self.caption.y -= rows;
            self.caption.height += rows;
            let Panel { area, second, .. } = &mut self.panel;
            for area in [&mut self.board, area].into_iter().chain(second) {
                area.height = area.height.min(self.caption.y.saturating_sub(area.y));
            }
        }
    }

    /// As [`Stage::raise_caption`], but only if the board stays whole, and a panel under it of use.
    pub fn offer_caption(&mut self, rows: u16) {
        if rows <= self.rows_to_give(self.whole_rows) {
            self.raise_caption(rows);
        }
    }

    /// How many rows a caption can take at no cost to tiles that are small.
    pub fn spare_rows(&self) -> u16 {
        self.rows_to_give(self.roomy_rows)
    }

    /// Those that a panel under the board can do without, or else the board, if it keeps so many.
    fn rows_to_give(&self, kept: u16) -> u16 {
        match self.panel.is_under_board() {
            true => self.panel.area.height.saturating_sub(SQUEEZED_PANEL_ROWS),
            false => self.board.height.saturating_sub(kept),
        }
    }

    pub fn new(view: &View, body: Rect, scene: &Scene, camera: &Camera, yields: Yields) -> Stage {
        // The hint changes how much a screen yields, and must not move the panel.
        Stage::best(view, body, (scene, camera), [yields, Yields::PanelWidth], LOW_PANEL_ROWS)
    }

    /// For a panel that is clicked on. It is never slim, and under the board it has just so many
    /// rows, so that it stays put while the board grows.
    pub fn for_tools(view: &View, body: Rect, scene: &Scene, camera: &Camera, rows: u16) -> Stage {
        Stage::best(view, body, (scene, camera), [Yields::Nothing; 2], rows..=rows)
    }

    /// The panel goes under the board if that beats its place beside it while the screen yields as `usual`.
    fn best(
        view: &View,
        body: Rect,
        (scene, camera): (&Scene, &Camera),
        [yields, usual]: [Yields; 2],
        rows: RangeInclusive<u16>,
    ) -> Stage {
        let (grain, extent) = (view.look().grain(), scene.extent());
        let sizes = camera.sizes(grain);
        let grain = Grain { sizes: &sizes, ..grain };
        let beside = |yields| Stage::side_by_side(body, grain, &extent, yields);
        Stage::stacked(body, grain, &extent, rows)
            .filter(|under| under.beats(&beside(usual), grain, &extent))
            .unwrap_or_else(|| beside(yields))
    }

    fn beats(&self, beside: &Stage, grain: Grain, extent: &Extent) -> bool {
        let [own, other] = [self, beside].map(|stage| grain.fitting_size(stage.board, extent));
        match beside.panel.shape {
            _ if !are_small(other, grain) => false,
            Shape::Wide => is_gain(other, own),
            Shape::Slim | Shape::Strip => own >= other,
        }
    }

    /// A wide, low board leaves room under it for a panel of two columns.
    fn stacked(
        body: Rect,
        grain: Grain,
        extent: &Extent,
        rows: RangeInclusive<u16>,
    ) -> Option<Stage> {
        let (main, caption) = without_caption(body);
        let height = main.height.checked_sub(rows.start() + BOARD_MARGINS)?;
        let size = grain.fitting_size(Rect { height, ..main }, extent)?;
        let whole_rows = grain.least_room(extent, size).1 as u16;
        let rows = (main.height - whole_rows - BOARD_MARGINS).min(*rows.end());
        let [mut board, under] =
            main.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
        // The outer wall grows into any margin, so a row is kept from it if it could touch the panel.
        let most_rows = grain.least_room(&Extent { rim: Rim::Whole, ..extent.clone() }, size).1;
        board.height -= u16::from(most_rows as u16 + BOARD_MARGINS > board.height);
        let columns = Layout::horizontal([Constraint::Length(WIDE_PANEL), Constraint::Fill(1)]);
        let [area, second] = under.layout(&columns.spacing(2).horizontal_margin(1));
        let panel = Panel { area, shape: Shape::Wide, second: Some(second) };
        let stage = Stage { board, panel, caption, whole_rows, roomy_rows: whole_rows };
        (second.width >= WIDE_PANEL).then_some(stage)
    }

    fn side_by_side(body: Rect, grain: Grain, extent: &Extent, yields: Yields) -> Stage {
        let (main, caption) = without_caption(body);
        let smallest = grain.sizes.last().map_or(0, |&size| grain.least_room(extent, size).1);
        let whole_rows =
            if smallest < body.height.into() { smallest as u16 } else { body.height / 2 };
        let size_with = |area: Rect, panel| {
            grain.fitting_size(Rect { width: area.width - panel - 2, ..area }, extent)
        };
        let stage = |board, panel, caption| {
            let roomy =
                grain.fitting_size(board, extent).map(|it| it.min(SMALL_TILE_ROWS * grain.dots.1));
            let roomy_rows = roomy.map_or(whole_rows, |it| grain.least_room(extent, it).1 as u16);
            Stage { board, panel, caption, whole_rows, roomy_rows }
        };
        let mut board = main;
        let panel = take_rows(&mut board, 2).inner(Margin::new(1, 0));
        // A board that is whole in a narrow window must not scroll in a wider one.
        let needs_strip = || {
            size_with(main, SLIM_PANEL).is_none()
                && grain.fitting_size(Rect { width: WIDEST_STRIP, ..board }, extent).is_some()
        };
        if main.width <= WIDEST_STRIP || yields >= Yields::WidthToFit && needs_strip() {
            let panel = Panel { area: panel, shape: Shape::Strip, second: None };
            return stage(board, panel, caption);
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
        let is_small = are_small(size_with(best.1, best.2), grain);
        for option in options.into_iter().filter(|&(costs, ..)| is_small && costs <= yields) {
            if is_gain(size_with(best.1, best.2), size_with(option.1, option.2)) {
                best = option;
            }
        }
        let (_, area, least) = best;
        let needed = size_with(area, least)
            .map_or(area.width, |size| grain.least_room(extent, size).0 as u16);
        // A list has more use for the columns than the board has for a margin.
        let margin = if has_list { 2 } else { 8 };
        let width = area.width.saturating_sub(needed + margin).clamp(least, WIDEST_PANEL);
        let [board, panel] =
            area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width + 2)]));
        let mut panel = panel.inner(Margin::new(1, 0));
        take_rows(&mut panel, 1);
        let lower_panel = Rect { y: panel.y + 5, height: panel.height.saturating_sub(5), ..panel };
        let caption = if area == body { lower_panel } else { caption };
        let shape = if width < WIDE_PANEL { Shape::Slim } else { Shape::Wide };
        stage(board, Panel { area: panel, shape, second: None }, caption)
    }
}

/// A board that must scroll has no size, and counts as the smallest.
fn are_small(tiles: Option<i32>, grain: Grain) -> bool {
    tiles <= Some(SMALL_TILE_ROWS * grain.dots.1)
}

/// Pictures come in every size, and one that is a hair larger is not worth a lesser panel.
fn is_gain(old: Option<i32>, new: Option<i32>) -> bool {
    new > old.map(|size| size * 9 / 8)
}

/// The room above the caption, and the caption's.
fn without_caption(body: Rect) -> (Rect, Rect) {
    let [main, caption] =
        body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(CAPTION_ROWS)]));
    (main, caption.inner(Margin::new(1, 0)))
}
