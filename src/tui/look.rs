//! How the interface's own symbols and figures are written.

use ratatui::buffer::Buffer;

pub use crate::paint::{Depth, Glyphs, Ink, Sprites, Theme, ThemeName, arrow, tint};
use crate::{controller::Totals, grid::Dir, play::MOST_STARS, rules::Solution};

/// Screens are written in Unicode. This turns the interface's own symbols on one into ASCII.
pub fn to_ascii(buffer: &mut Buffer) {
    let pairs = include_str!("../../assets/sprites/to-ascii.txt");
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        if let Some(plain) =
            pairs.split_once(cell.symbol()).and_then(|(_, rest)| rest.chars().next())
        {
            cell.set_char(plain);
        }
    }
}

pub fn logo(glyphs: Glyphs) -> &'static str {
    match glyphs {
        Glyphs::Unicode => include_str!("../../assets/logo.txt"),
        Glyphs::Ascii => include_str!("../../assets/logo-ascii.txt"),
    }
}

/// Lighter than the arrows on a board.
pub fn text_arrow(dir: Dir) -> char {
    ['↑', '↓', '←', '→'][dir as usize]
}

pub fn stars(count: u8) -> String {
    (0..MOST_STARS).map(|star| if star < count { '★' } else { '☆' }).collect()
}

/// `None` is a par that is still being worked out.
pub fn par(par: Option<Solution<u32>>) -> String {
    par.map_or("…".into(), |par| par.to_string())
}

pub fn totals(totals: Totals) -> String {
    let solved = format!("{}/{}", totals.solved, totals.levels);
    format!("{solved:>5} solved  {}", star_count(totals))
}

/// Such as `★ 20/192`, or `★ 20/192 +3` with those of bonus rooms.
pub fn star_count(Totals { levels, stars, bonus_stars, .. }: Totals) -> String {
    let bonus = if bonus_stars > 0 { format!(" +{bonus_stars}") } else { String::new() };
    format!("★ {stars}/{}{bonus}", levels * usize::from(MOST_STARS))
}

/// A search that has run long enough to have spent some of its budget says how much.
pub fn searching(percent: u8) -> String {
    if percent == 0 { "Thinking…".into() } else { format!("Thinking… {percent}%") }
}
