//! The layout of every screen that shows a board: the board, a panel beside it, two lines below.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::tui::view::take_rows;

const PANEL_WIDTH: u16 = 26;

/// With less room than this for the board, the panel becomes two rows above it.
const NARROWEST_BOARD: u16 = 36;

pub struct Stage {
    pub board: Rect,
    pub panel: Rect,
    pub caption: Rect,
    pub is_narrow: bool,
}

impl Stage {
    pub fn new(body: Rect) -> Stage {
        let [mut main, caption] =
            body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        let caption = caption.inner(Margin::new(1, 0));
        if main.width < NARROWEST_BOARD + PANEL_WIDTH + 2 {
            let panel = take_rows(&mut main, 2).inner(Margin::new(1, 0));
            return Stage { board: main, panel, caption, is_narrow: true };
        }
        let width = if main.width >= 120 { PANEL_WIDTH + 6 } else { PANEL_WIDTH };
        let [board, panel] =
            main.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width + 2)]));
        let mut panel = panel.inner(Margin::new(1, 0));
        take_rows(&mut panel, 1);
        Stage { board, panel, caption, is_narrow: false }
    }
}
