//! The Journey's ending, which tells the player what they did.

use std::time::Duration;

use ratatui::{
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
};

use super::{CHOICES_WIDTH, Milestone};
use crate::{
    controller::{Deeds, Score, Totals},
    format::text::counted,
    grid::Tile,
    rules::Trick,
    scene::{Cell, Ground},
    tui::{
        look::{self, Ink},
        view::{View, take_rows},
        widgets::{swatch, wrapped},
    },
};

pub const CONFETTI: Duration = Duration::from_secs(4);
pub const CONFETTI_FRAME: Duration = Duration::from_millis(120);

const WIDTH: u16 = 70;
const CAKE_ROWS: u16 = 8;
const TRICK_WIDTH: u16 = 35;

/// What was done so many times.
fn deed(trick: Trick, count: usize) -> &'static str {
    let (one, several) = match trick {
        Trick::Bridge => ("pit bridged", "pits bridged"),
        Trick::Send => ("cube sent through a portal", "cubes sent through portals"),
        Trick::Shove => ("shove out of a wall", "shoves out of a wall"),
        Trick::Swap => ("swap of places", "swaps of places"),
        Trick::Peek => ("shot through a held door", "shots through held doors"),
        Trick::Wedge => ("door wedged", "doors wedged"),
        Trick::Reuse => ("weight taken back", "weights taken back"),
        Trick::Smother => ("fire put out", "fires put out"),
        Trick::Bank => ("marble banked", "marbles banked"),
        Trick::Brake => ("marble stopped short", "marbles stopped short"),
    };
    if count == 1 { one } else { several }
}

/// The rooms that were solved and those that were not, and what it took.
fn account(scores: &[Score], path: usize, deeds: &Deeds) -> String {
    let (solved, bonus) = (Totals::of(&scores[..path]).solved, Totals::of(&scores[path..]).solved);
    let rooms =
        if solved == path { format!("all {path}") } else { format!("{solved} of the {path}") };
    let bonus = match bonus {
        0 => String::new(),
        count => format!(" and {}", counted(count, "bonus room")),
    };
    let rest = match path - solved {
        0 => String::new(),
        1 => " One room is still waiting.".into(),
        left => format!(" The other {left} are still waiting."),
    };
    format!(
        "You solved {rooms} rooms{bonus}, with {}, {} and {} through a wall.{rest}",
        counted(deeds.moves, "move"),
        counted(deeds.shots, "shot"),
        counted(deeds.jumps, "jump"),
    )
}

impl Milestone {
    /// In a small window the tricks give way first, then the cake, and then the closing words.
    pub(super) fn draw_ending(&self, view: &mut View, body: Rect, scores: &[Score], deeds: &Deeds) {
        let (pack, theme) = (self.pack.borrow(), view.theme);
        let (width, choices) = (WIDTH.min(body.width - 2), self.choices.len() as u16);
        let has_cake = width == WIDTH && body.height >= CAKE_ROWS + choices + 4;
        let text_width = if has_cake { width - 2 * CAKE_ROWS - 3 } else { width };
        let paragraph = |text: &str| {
            let lines = wrapped(text, text_width).into_iter();
            Vec::from_iter(lines.map(|line| Line::from(theme.span(Ink::Text, line))))
        };
        let closing = paragraph(pack.ending().unwrap_or_default());
        let account = paragraph(&account(scores, pack.path_length(), deeds));
        let totals = pack.totals(scores);
        let (stars, perfect) = (look::star_count(totals), totals.perfect);
        let stars = theme.span(Ink::YellowText, format!("{stars}, and {perfect} with three stars"));
        let heading = vec![Line::from(theme.strong(Ink::Accent, "The End"))];
        let gap = || vec![Line::default()];
        let short = [&heading[..], &account, &[stars.clone().into()]].concat();
        let whole = [heading, gap(), closing, gap(), account, vec![stars.into()]].concat();
        let room = body.height.saturating_sub(choices);
        let words = if whole.len() < room.into() { whole } else { short };
        let top = (words.len() as u16).max(if has_cake { CAKE_ROWS } else { 0 }).min(room);
        let columns = (width / TRICK_WIDTH).max(1);
        let trick_rows = Some((deeds.tricks.len() as u16).div_ceil(columns))
            .filter(|&rows| rows > 0 && top + rows + 2 <= room)
            .map_or(0, |rows| rows + 1);
        let height = (top + 1 + trick_rows + choices).min(body.height);
        let mut area = body.centered(Constraint::Length(width), Constraint::Length(height));
        self.draw_confetti(view, body);
        view.fill(area.outer(Margin::new(1, 0)).intersection(body), Ink::Back);
        let [cake, text] = take_rows(&mut area, top)
            .layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(text_width)]));
        swatch(view, cake, Cell { ground: Ground::Void, ..Cell::of(Tile::Cake) }, CAKE_ROWS);
        words.into_iter().zip(text.rows()).for_each(|(line, row)| view.line(row, line));
        take_rows(&mut area, height - top - trick_rows - choices);
        let table = take_rows(&mut area, trick_rows);
        for (&(trick, count), index) in deeds.tricks.iter().zip(0..) {
            let (x, y) = (table.x + index % columns * TRICK_WIDTH, table.y + index / columns);
            let count_and_deed = vec![
                theme.strong(Ink::Text, format!("{count:4} ")),
                theme.span(Ink::Dim, deed(trick, count)),
            ];
            view.line(Rect::new(x, y, TRICK_WIDTH, 1).intersection(table), count_and_deed);
        }
        self.choices.draw(view, area.centered_horizontally(Constraint::Length(CHOICES_WIDTH)));
    }

    fn draw_confetti(&self, view: &mut View, body: Rect) {
        const INKS: [Ink; 4] = [Ink::Icing, Ink::YellowText, Ink::BlueText, Ink::Good];
        let elapsed = view.context.now.saturating_duration_since(self.began).min(CONFETTI);
        let fallen = if view.context.settings.animation {
            elapsed.div_duration_f32(CONFETTI_FRAME) as u32
        } else {
            0
        };
        for piece in 0..body.area() / 60 {
            let x = body.x + (piece * piece * 7 + piece * 13) as u16 % body.width;
            let y = body.y
                + ((piece * 29 + fallen * (2 + piece % 3) / 4) % u32::from(body.height)) as u16;
            view.line(
                Rect::new(x, y, 1, 1),
                view.theme.span(INKS[piece as usize % INKS.len()], "✦"),
            );
        }
    }
}
