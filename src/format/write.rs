//! Writes our own format.

use super::{
    alphabet::{implied_mode, symbol},
    collection,
    field::Field,
    heading::Heading,
    line::Lines,
    xsb,
};
use crate::rules::{Draft, Limit};

/// The field's line, if the level needs one.
pub fn key_line(draft: &Draft, field: Field) -> Option<String> {
    let value = field.value(draft);
    let is_needed = match field {
        Field::Chapter
        | Field::Title
        | Field::Note
        | Field::Clue
        | Field::Circuits
        | Field::Solution => !value.is_empty(),
        Field::Mode => {
            let present = draft.grid.census();
            let has = |symbols: &str| {
                present.iter().any(|tile| symbols.contains(symbol(draft.mode, tile)))
            };
            let passes_for_sokoban = || {
                let rows: Vec<String> = row_lines(draft).collect();
                collection::telling_grid(Lines::of(&rows.join("\n"))).is_some()
            };
            implied_mode(has) != draft.mode || has("$") && passes_for_sokoban()
        }
        Field::Limit => draft.mode.has_limit() && draft.limit != Limit::default(),
    };
    is_needed.then(|| format!("{}: {value}", field.name()))
}

fn key_lines(draft: &Draft) -> impl Iterator<Item = String> {
    Field::ALL.iter().filter_map(|&field| key_line(draft, field))
}

pub fn row_lines(draft: &Draft) -> impl Iterator<Item = String> {
    let (ragged, rows) = match draft.mode.has_boxes() {
        true => (xsb::row_lines(&draft.grid), 0),
        false => (Vec::new(), draft.grid.rows()),
    };
    let line = |row| draft.grid.row(row).iter().map(|&tile| symbol(draft.mode, tile)).collect();
    ragged.into_iter().chain((0..rows).map(line))
}

/// One level, ending in a newline.
pub fn level_text(draft: &Draft) -> String {
    key_lines(draft).chain(row_lines(draft)).map(|line| line + "\n").collect()
}

/// A whole file.
pub fn pack_text<'a>(heading: &Heading, drafts: impl IntoIterator<Item = &'a Draft>) -> String {
    let heading: String = heading.lines().map(|line| line + "\n").collect();
    let parts = Some(heading).filter(|text| !text.is_empty()).into_iter();
    parts.chain(drafts.into_iter().map(level_text)).collect::<Vec<_>>().join("\n")
}
