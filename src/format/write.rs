//! Writes our own format.

use super::{
    document::Document,
    grammar::Grammar,
    line::{Kind, Reading, read_as_title},
    native::implied_mode,
};
use crate::{
    grid::Tile,
    rules::{Draft, Limit, Mode},
};

pub fn symbol(mode: Mode, tile: Tile) -> char {
    if tile == Tile::Start && !mode.has_gun() { '@' } else { tile.traits().symbol }
}

/// The title, note, mode and limit lines, each only where it is needed.
pub fn key_lines(draft: &Draft) -> [Option<String>; 4] {
    let present = draft.grid.census();
    let has = |symbols: &str| present.iter().any(|tile| symbols.contains(symbol(draft.mode, tile)));
    let line = |needed: bool, key, value: &dyn std::fmt::Display| {
        needed.then(|| format!("{key}: {value}"))
    };
    [
        line(!draft.title.is_empty(), "title", &draft.title)
            .or_else(|| opens_like_a_title(draft).then(|| "title:".into())),
        line(!draft.note.is_empty(), "note", &draft.note),
        line(implied_mode(has) != draft.mode, "mode", &draft.mode),
        line(draft.mode.has_limit() && draft.limit != Limit::default(), "limit", &draft.limit),
    ]
}

/// Whether the first release would take the first row for a title.
fn opens_like_a_title(draft: &Draft) -> bool {
    let row = row_lines(draft).next().unwrap_or_default();
    Document::part(row.as_bytes()).lines().any(|line| {
        matches!(Kind::by(Grammar::Released, &line), Kind::Text)
            && matches!(read_as_title(Grammar::Released, &line), Reading::Title(_))
    })
}

pub fn row_lines(draft: &Draft) -> impl Iterator<Item = String> {
    (0..draft.grid.rows())
        .map(|row| draft.grid.row(row).iter().map(|&tile| symbol(draft.mode, tile)).collect())
}

/// One level, ending in a newline.
pub fn level_text(draft: &Draft) -> String {
    key_lines(draft).into_iter().flatten().chain(row_lines(draft)).map(|line| line + "\n").collect()
}
