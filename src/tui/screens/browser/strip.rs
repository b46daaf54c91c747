//! The strip under the map, which has every chapter.

use ratatui::{
    layout::{Constraint, Rect},
    text::{Line, Span},
};

use super::{
    Browser,
    atlas::{Atlas, Target},
};
use crate::{
    play::MOST_STARS,
    scene::map::LEVELS_AN_ISLAND,
    tui::{look::Ink, view::View},
};

impl Browser {
    /// The whole path in one row, with a mark for each level if there is room.
    pub(super) fn draw_strip(&self, view: &mut View, row: Rect, atlas: &Atlas, chosen: usize) {
        const WIDE: usize = 1 + LEVELS_AN_ISLAND;
        const NARROW: usize = 4;
        const TITLE: &str = "Chapter ";
        let (count, columns) = (atlas.islands.len(), usize::from(row.width));
        let width = if WIDE * count <= columns { WIDE } else { NARROW };
        let shown = count.min(columns / width);
        let first = chosen.saturating_sub(shown / 2).min(count - shown);
        let title = if shown * width + TITLE.len() <= columns { TITLE } else { "" };
        let row =
            row.centered_horizontally(Constraint::Length((title.len() + shown * width) as u16));
        view.line(row, view.theme.span(Ink::Dim, title));
        let row = Rect { x: row.x + title.len() as u16, width: (shown * width) as u16, ..row };
        for (island, x) in (first..first + shown).zip(row.columns().step_by(width)) {
            let (chapter, levels) = &atlas.islands[island];
            view.palette = chapter.index;
            let (theme, area) = (view.look().theme, Rect { width: width as u16, ..x });
            let ground = theme.on(Ink::Shine, Ink::LandEdge);
            let here = theme.emphasised(theme.on(Ink::OnColour, Ink::Yellow));
            let number = chapter.index + 1;
            self.map.on_click(view, area, atlas.landing(island));
            if width == NARROW {
                let style = if island == chosen { here } else { ground };
                view.line(area, Span::styled(format!("{:^NARROW$}", number % 1000), style));
                continue;
            }
            let mut spans = vec![Span::styled((number % 10).to_string(), ground)];
            for (level, cell) in levels.clone().zip(area.columns().skip(1)) {
                let (mark, style) = match atlas.stars(level) {
                    0 if atlas.is_begun(level) => ("…", ground),
                    0 => ("·", ground),
                    MOST_STARS => ("★", theme.on(Ink::Yellow, Ink::LandEdge)),
                    _ => ("✓", ground),
                };
                let is_here = self.target() == Target::Level(level);
                spans.push(Span::styled(mark, if is_here { here } else { style }));
                self.map.on_click(view, cell, Target::Level(level));
            }
            view.line(area, Line::from(spans).style(ground));
        }
    }
}
