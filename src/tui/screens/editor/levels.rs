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

/// The columns that a row's number, mode and par take, with the list's margins.
const FIXED_WIDTH: usize = 28;
const SIZE_WIDTH: usize = 10;
const CHAPTER_WIDTH: usize = 14;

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
        list.draw(view, area, sheets.len(), |index| {
            let Draft { title, chapter, mode, grid, .. } = &sheets[index].draft;
            // There is no room for both, and a level that is moved may change its chapter.
            let (chapter, size) = if has_chapters {
                let ink = if chapter.is_empty() { Ink::Dim } else { Ink::Accent };
                (
                    theme.span(ink, padded(book.chapter_of(index), CHAPTER_WIDTH) + " "),
                    String::new(),
                )
            } else {
                (Span::default(), padded(&format!("{}×{}", grid.rows(), grid.cols()), SIZE_WIDTH))
            };
            let others = FIXED_WIDTH + chapter.width() + size.chars().count();
            let title = if title.is_empty() { "(no title)" } else { title };
            Line::from(vec![
                theme.span(Ink::Text, format!("{:3} ", index + 1)),
                chapter,
                theme
                    .span(Ink::Text, padded(title, usize::from(area.width).saturating_sub(others))),
                theme.span(Ink::Dim, format!(" {:8}{size}", mode.name())),
                match self.editing.finding(index) {
                    Some(None) => theme.span(Ink::Warn, "incomplete"),
                    Some(Some(Solution::Impossible)) => theme.span(Ink::Bad, "cannot win"),
                    par => theme.span(Ink::Good, format!("par {}", look::par(par.flatten()))),
                },
            ])
        });
    }
}
