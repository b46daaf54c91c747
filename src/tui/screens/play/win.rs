//! The moment of a win: a card over the board, on which the stars come one by one. Any key ends it.

use std::time::{Duration, Instant};

use ratatui::{
    layout::{Constraint, Margin, Rect},
    text::Line,
    widgets::{Block, BorderType, Widget},
};

use super::Play;
use crate::{
    format::text::counted,
    grid::Pos,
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
const A_STAR: Duration = Duration::from_millis(120);
const LENGTH: Duration = Duration::from_millis(3000);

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
    pub(super) fn draw_moment(
        &self,
        view: &mut View,
        room: Rect,
        viewport: &Viewport,
        player: Pos,
    ) {
        let Some(due) = self.moment.and_then(|moment| moment.stars_due(view.context)) else {
            return;
        };
        let (theme, card) = (view.theme, place_for_card(room, viewport, player));
        let is_large = card.height == LARGE_HEIGHT;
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

/// Wholly on the board and away from the player, or else wholly under it, if `room` allows either.
/// It lies partly on the board rather than cover the player.
fn place_for_card(room: Rect, viewport: &Viewport, player: Pos) -> Rect {
    let board = viewport.area;
    let under =
        Rect { y: board.bottom(), height: room.bottom().saturating_sub(board.bottom()), ..room };
    let on_board = board.inner(Margin::new(2, 1));
    let is_high = 2 * player.row < viewport.rows.start + viewport.rows.end;
    let is_left = 2 * player.col < viewport.cols.start + viewport.cols.end;
    let middle =
        |area: Rect, height| area.centered(Constraint::Length(WIDTH), Constraint::Length(height));
    // The places for a card in an area, with the better one first.
    let places = |area: Rect, height: u16| {
        if area.width < WIDTH || area.height < height {
            return Vec::new();
        }
        let middle = middle(area, height);
        let x = if is_left { area.right() - WIDTH } else { area.x };
        let y = if is_high { area.bottom() - height } else { area.y };
        let aside =
            if area.height >= 2 * height { Rect { y, ..middle } } else { Rect { x, ..middle } };
        if area == under { vec![middle] } else { vec![aside, Rect { x, y, ..middle }] }
    };
    let mut whole = Vec::new();
    for height in [LARGE_HEIGHT, SMALL_HEIGHT] {
        whole.extend([on_board, board, under].into_iter().flat_map(|area| places(area, height)));
    }
    let astride = places(room, SMALL_HEIGHT);
    let clear =
        whole.iter().chain(&astride).find(|card| !card.intersects(viewport.area_of(player)));
    clear.or(whole.first()).copied().unwrap_or_else(|| middle(room, SMALL_HEIGHT))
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
    // Where an unlit star cannot be dim, its size has to tell.
    let is_dimmable =
        view.theme.colour(Ink::Floor) != view.theme.colour(Ink::Back) && view.theme.has_colour();
    let stars = star.lines().enumerate().map(|(index, row)| {
        let one = |star| match star < stars {
            true => view.theme.span(Ink::YellowText, format!(" {row:STAR_WIDTH$} ")),
            false if is_dimmable => view.theme.span(Ink::Floor, format!(" {row:STAR_WIDTH$} ")),
            false => view
                .theme
                .span(Ink::Dim, format!(" {:^STAR_WIDTH$} ", if index == 1 { "☆" } else { "" })),
        };
        (0..MOST_STARS).map(one).collect()
    });
    word.chain(stars).collect()
}
