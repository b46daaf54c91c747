//! The dialog that lists the pack's levels.

use ratatui::text::{Line, Span};

use super::Editor;
use crate::{
    grid::Dir,
    rules::{Draft, Solution},
    tui::{
        keys::Command::{AddLevel, Confirm, CopyLevel, Draw, Erase, Undo},
        look::{self, Ink},
        view::{Tip::Key, View},
        widgets::{List, padded},
    },
};

/// The columns that a row's number and par take, with the list's margins.
const FIXED_WIDTH: usize = 20;
const MODE_WIDTH: usize = 8;
const SIZE_WIDTH: usize = 10;
const CHAPTER_WIDTH: usize = 15;

/// The mode, and then the size or chapter, give way rather than leave a title less than this.
const LEAST_TITLE_WIDTH: usize = 16;

impl Editor {
    pub(super) fn draw_levels(&self, view: &mut View, list: &List) {
        let tips = [
            Key(AddLevel, "add"),
            Key(CopyLevel, "copy"),
            Key(Erase, "delete"),
            Key(Draw(Dir::Up), "raise"),
            Key(Draw(Dir::Down), "lower"),
            Key(Undo, "undo"),
            Key(Confirm, "edit"),
        ];
        let (theme, book) = (view.theme, &self.editing.book);
        let sheets = book.sheets();
        let area = view.dialog("Levels of this pack", "", sheets.len().clamp(3, 16) as u16, &tips);
        let has_chapters = sheets.iter().any(|sheet| !sheet.draft.chapter.is_empty());
        let room = usize::from(area.width).saturating_sub(FIXED_WIDTH);
        let within = |room, width| if room >= LEAST_TITLE_WIDTH + width { width } else { 0 };
        // There is no room for both, and a level that is moved may change its chapter.
        let chapter_or_size = within(room, if has_chapters { CHAPTER_WIDTH } else { SIZE_WIDTH });
        let modes = within(room - chapter_or_size, MODE_WIDTH);
        let titles = room - chapter_or_size - modes;
        list.draw(view, area, sheets.len(), |index| {
            let Draft { title, chapter, mode, grid, .. } = &sheets[index].draft;
            let (chapter, size) = if has_chapters {
                let ink = if chapter.is_empty() { Ink::Dim } else { Ink::Accent };
                (theme.span(ink, column(book.chapter_of(index), chapter_or_size)), String::new())
            } else {
                (
                    Span::default(),
                    column(&format!("{}×{}", grid.rows(), grid.cols()), chapter_or_size),
                )
            };
            let title = if title.is_empty() { "(no title)" } else { title };
            Line::from(vec![
                theme.span(Ink::Text, format!("{:3} ", index + 1)),
                chapter,
                theme.span(Ink::Text, padded(title, titles)),
                theme.span(Ink::Dim, format!(" {}{size}", column(mode.name(), modes))),
                match self.editing.finding(index) {
                    Some(None) => theme.span(Ink::Warn, "incomplete"),
                    Some(Some(Solution::Impossible)) => theme.span(Ink::Bad, "cannot win"),
                    par => theme.span(Ink::Good, format!("par {}", look::par(par.flatten()))),
                },
            ])
        });
    }
}

/// The text and a gap in so many columns, which may be none.
fn column(text: &str, width: usize) -> String {
    if width == 0 { String::new() } else { padded(text, width - 1) + " " }
}
