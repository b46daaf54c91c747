//! The moment of a win: a card over the board, on which the stars come one by one. Any key ends it.

use std::time::{Duration, Instant};

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
    widgets::{Block, BorderType, Widget},
};

use super::Play;
use crate::{
    format::text::counted,
    paint::Viewport,
    play::MOST_STARS,
    rules::Solution,
    tui::{
        context::Context,
        look::{self, Glyphs, Ink},
        view::{View, take_rows},
    },
};

/// The cake is eaten first.
const PAUSE: Duration = Duration::from_millis(250);
const A_STAR: Duration = Duration::from_millis(200);
const LENGTH: Duration = Duration::from_millis(1500);

const WIDTH: u16 = 33;
const LARGE_HEIGHT: u16 = 9;
const SMALL_HEIGHT: u16 = 4;
const STAR_WIDTH: usize = 7;

#[derive(Clone, Copy)]
pub(super) struct Moment {
    begins: Instant,
}

impl Moment {
    /// `arrival` is when the pieces come to rest, if they are on their way.
    pub fn new(arrival: Option<Instant>, now: Instant) -> Moment {
        Moment { begins: arrival.map_or(now, |arrival| arrival + PAUSE) }
    }

    /// When the card next changes.
    pub fn next_frame(self, context: &Context) -> Option<Instant> {
        let stars = (0..=MOST_STARS.into())
            .filter(|_| context.settings.animation)
            .map(|star| A_STAR * star);
        stars.chain([LENGTH]).map(|time| self.begins + time).find(|&time| time > context.now)
    }

    /// How many of the stars have had their turn, while the card is up.
    fn stars_due(self, context: &Context) -> Option<u8> {
        let age = context.now.checked_duration_since(self.begins).filter(|&age| age < LENGTH)?;
        Some(if context.settings.animation {
            age.div_duration_f32(A_STAR) as u8
        } else {
            MOST_STARS
        })
    }
}

impl Play {
    /// The card lies in the half of `room` that the player is not in.
    pub(super) fn draw_moment(
        &self,
        view: &mut View,
        room: Rect,
        viewport: &Viewport,
        focus_row: i32,
    ) {
        let Some(due) = self.moment.and_then(|moment| moment.stars_due(view.context)) else {
            return;
        };
        let (theme, is_large) = (view.theme, room.height >= 2 * LARGE_HEIGHT - 2);
        let (width, height) = (
            WIDTH.min(room.width),
            if is_large { LARGE_HEIGHT } else { SMALL_HEIGHT }.min(room.height),
        );
        let is_player_high = 2 * focus_row < viewport.rows.start + viewport.rows.end;
        let margin = (room.height / 2).saturating_sub(height) / 2;
        let y = if is_player_high { room.bottom() - height - margin } else { room.y + margin };
        let card = Rect::new(room.x + (room.width - width) / 2, y, width, height);
        view.fill(card, Ink::Back);
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(theme.fg(Ink::Good))
            .render(card, view.buffer);
        let (mut area, stars) =
            (card.inner(Margin::new(1, 1)), self.game.stars().unwrap_or(1).min(due));
        let mut lines = match is_large {
            true => large_lines(view, stars),
            false => vec![
                vec![
                    theme.strong(Ink::Good, "SOLVED  "),
                    theme.strong(Ink::YellowText, look::stars(stars)),
                ]
                .into(),
            ],
        };
        let moves = self.game.state().moves;
        let verdict = match self.game.par() {
            Some(Solution::Found(par)) if par == moves => ": par!".into(),
            Some(Solution::Found(par)) => format!(", and par is {par}"),
            _ => String::new(),
        };
        lines.push(theme.strong(Ink::Text, counted(moves, "move") + &verdict).into());
        for line in lines {
            view.line(take_rows(&mut area, 1), line.centered());
        }
    }
}

/// The word, and under it the stars, of which so many are lit.
fn large_lines(view: &View, stars: u8) -> Vec<Line<'static>> {
    let art = match view.context.settings.glyphs {
        Glyphs::Unicode => include_str!("../../../../assets/win.txt"),
        Glyphs::Ascii => include_str!("../../../../assets/win-ascii.txt"),
    };
    let (word, star) = art.split_once("\n\n").unwrap_or_default();
    let width = word.lines().map(|row| row.chars().count()).max().unwrap_or(0);
    let word = word.lines().map(|row| view.theme.span(Ink::Good, format!("{row:width$}")).into());
    let stars = star.lines().enumerate().map(|(index, row)| {
        let one = |star| match star < stars {
            true => view.theme.span(Ink::YellowText, format!(" {row:STAR_WIDTH$} ")),
            false => view
                .theme
                .span(Ink::Dim, format!(" {:^STAR_WIDTH$} ", if index == 1 { "☆" } else { "" })),
        };
        (0..MOST_STARS).map(one).collect()
    });
    word.chain(stars).collect()
}
