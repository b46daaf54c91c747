//! The levels as a map: a path of stars for each chapter.

use std::ops::Range;

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::Browser;
use crate::{
    controller::{Chapter, OpenPack},
    grid::Dir,
    tui::{
        look::{self, Ink},
        view::{Click, View, take_rows},
        widgets::shortened,
    },
};

const LEVELS_A_ROW: usize = 8;
const STOP_WIDTH: u16 = 5;
pub const MAP_WIDTH: u16 = LEVELS_A_ROW as u16 * STOP_WIDTH;

/// Each row of the map: its chapter, and its levels.
fn rows(pack: &OpenPack) -> Vec<(&Chapter, Range<usize>)> {
    let of_chapter = |chapter| {
        let Chapter { levels, .. }: &Chapter = chapter;
        levels
            .clone()
            .step_by(LEVELS_A_ROW)
            .map(move |first| (chapter, first..levels.end.min(first + LEVELS_A_ROW)))
    };
    pack.chapters().iter().flat_map(of_chapter).collect()
}

impl Browser {
    /// The level that an arrow leads to.
    pub(super) fn step_on_map(&self, dir: Dir) -> usize {
        let (pack, chosen) = (self.pack.borrow(), self.list.chosen);
        let (rows, count) = (rows(&pack), pack.items().len());
        let row = rows.iter().position(|(_, levels)| levels.contains(&chosen)).unwrap_or(0);
        let other = match dir {
            Dir::Left => return (chosen + count - 1) % count,
            Dir::Right => return (chosen + 1) % count,
            Dir::Up => &rows[(row + rows.len() - 1) % rows.len()].1,
            Dir::Down => &rows[(row + 1) % rows.len()].1,
        };
        (other.start + chosen - rows[row].1.start).min(other.end - 1)
    }

    pub(super) fn draw_map(&self, view: &mut View, mut area: Rect) {
        let (pack, theme, chosen) = (self.pack.borrow(), view.theme, self.list.chosen);
        let rows = rows(&pack);
        let pitch = if usize::from(area.height) >= 3 * rows.len() { 3 } else { 2 };
        let room = usize::from(area.height / pitch).max(1);
        let row = rows.iter().position(|(_, levels)| levels.contains(&chosen)).unwrap_or(0);
        let first = row.saturating_sub(room / 2).min(rows.len().saturating_sub(room));
        let spare = area.height.saturating_sub(rows.len().min(room) as u16 * pitch);
        take_rows(&mut area, spare.div_ceil(2));
        let next = self.scores.iter().position(|score| !score.is_solved());
        for (chapter, levels) in rows.into_iter().skip(first).take(room) {
            let mut block = take_rows(&mut area, pitch);
            let heading = take_rows(&mut block, 1);
            view.palette = chapter.index;
            let colours = view.look().theme;
            if levels.start == chapter.levels.start {
                let name = shortened(
                    &format!("{} {}", chapter.index + 1, chapter.name),
                    heading.width.into(),
                );
                view.line(heading, Span::styled(name, theme.emphasised(colours.fg(Ink::Chapter))));
            }
            // In a narrow window the stops overlap, and the chosen one must be on top.
            let step = STOP_WIDTH.min(block.width / LEVELS_A_ROW as u16);
            for level in levels.clone().chain(levels.contains(&chosen).then_some(chosen)) {
                let stop = Rect {
                    x: block.x + (level - levels.start) as u16 * step,
                    width: STOP_WIDTH,
                    height: 1,
                    ..block
                }
                .intersection(block);
                let (text, ink) = match self.scores.get(level) {
                    Some(score) if score.is_solved() => {
                        (look::stars(score.stars()), Ink::YellowText)
                    }
                    _ => (
                        format!("{:^3}", (level + 1) % 1000),
                        if Some(level) == next { Ink::Accent } else { Ink::Text },
                    ),
                };
                let (ends, style): ([&'static str; 2], Style) = match level {
                    _ if level == chosen => {
                        (["[", "]"], theme.emphasised(theme.on(Ink::Text, Ink::Select)))
                    }
                    _ if Some(level) == next => (["▸", " "], theme.emphasised(theme.fg(ink))),
                    _ => (["─", if level + 1 == levels.end { " " } else { "─" }], theme.fg(ink)),
                };
                let path = |end: &'static str| {
                    Span::styled(end, if end == "─" { colours.fg(Ink::Chapter) } else { style })
                };
                view.line(
                    stop,
                    Line::from(vec![path(ends[0]), Span::styled(text, style), path(ends[1])]),
                );
                view.on_click(stop, Click::Item(level));
            }
        }
        view.on_click(Rect::ZERO, Click::ARROWS);
    }
}
