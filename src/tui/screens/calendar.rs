//! The dailies of a month: which are solved or begun, the streak, and any past day to play.

use jiff::{Span, civil::Date};
use ratatui::{
    layout::{Constraint, Rect},
    text::Line,
};

use crate::{
    controller::{Dailies, Request, today},
    format::text::{capitalised, counted},
    generate,
    grid::Dir,
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::Ink,
        screen::{Input, Screen},
        view::{Click, Tip, View, take_rows},
    },
};

const DAY_WIDTH: u16 = 5;
const FIRST_DAY: Date = Date::constant(1970, 1, 1);

pub struct Calendar {
    chosen: Date,
    dailies: Dailies,
}

impl Calendar {
    pub fn new(date: Option<Date>) -> Calendar {
        Calendar {
            chosen: date.unwrap_or(Date::MAX).clamp(FIRST_DAY, today()),
            dailies: Dailies::default(),
        }
    }

    /// The sign beside a day, and the word for it.
    fn standing(&self, date: Date) -> (char, &'static str) {
        if self.dailies.has(date) {
            ('✓', "solved")
        } else if self.dailies.is_begun(date) {
            ('…', "begun")
        } else {
            (' ', "not solved")
        }
    }

    fn draw_day(&self, view: &mut View, area: Rect, date: Date, today: Date) {
        let (is_solved, theme) = (self.dailies.has(date), view.theme);
        let ink = match date {
            _ if date > today => Ink::Dim,
            _ if is_solved => Ink::Good,
            _ if date == today => Ink::Accent,
            _ => Ink::Text,
        };
        let text = format!(
            "{}{:2}{} ",
            if date == self.chosen { '▸' } else { ' ' },
            date.day(),
            self.standing(date).0
        );
        let back = if date == self.chosen { Ink::Select } else { Ink::Back };
        view.line(area, Line::styled(text, theme.on(ink, back)));
        if date == self.chosen {
            view.point_at(area);
        }
        view.on_click(area, Click::Item(date.day() as usize));
    }
}

impl Screen for Calendar {
    fn draw(&self, view: &mut View) {
        let tips = [
            Tip::Key(Command::Confirm, "play"),
            Tip::Group(Command::Go, "day"),
            Tip::Key(Command::Previous, "month before"),
            Tip::Key(Command::Back, "back"),
        ];
        let (theme, today) = (view.theme, today());
        let record = format!(
            "streak {}, {} solved",
            counted(self.dailies.streak(today), "day"),
            self.dailies.count()
        );
        let body = view.frame("", "Daily", theme.span(Ink::YellowText, record).into(), &tips);
        let pitch = if body.height >= 18 { 2 } else { 1 };
        let mut area =
            body.centered(Constraint::Length(7 * DAY_WIDTH), Constraint::Length(8 * pitch + 2));
        let month = theme.strong(Ink::Text, self.chosen.strftime("%B %Y").to_string());
        view.line(take_rows(&mut area, pitch), Line::from(month).centered());
        view.line(
            take_rows(&mut area, pitch),
            theme.span(Ink::Dim, " Mo   Tu   We   Th   Fr   Sa   Su"),
        );
        let (weeks, first) = (take_rows(&mut area, 6 * pitch), self.chosen.first_of_month());
        let days = first.series(Span::new().days(1)).take(first.days_in_month() as usize);
        for (date, slot) in days.zip(first.weekday().to_monday_zero_offset() as u16..) {
            let place =
                Rect::new(weeks.x + slot % 7 * DAY_WIDTH, weeks.y + slot / 7 * pitch, DAY_WIDTH, 1);
            self.draw_day(view, place.intersection(weeks), date, today);
        }
        let (kind, difficulty) = generate::daily_kind(self.chosen);
        let ink = if self.dailies.has(self.chosen) { Ink::Good } else { Ink::Dim };
        let (_, state) = self.standing(self.chosen);
        let day = if self.chosen == today { "Today: " } else { "" };
        let words = capitalised(&format!("{day}{}, {}, {state}", kind.name(), difficulty.name()));
        view.line(area, Line::from(theme.span(ink, words)).centered());
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        let play = |date| Some(Effect::Push(Destination::Open(Request::Daily(Some(date)))));
        let step = match input {
            Input::Shown | Input::SaveChanged => {
                self.dailies = context.controller.dailies();
                Span::new()
            }
            Input::Command(Command::Confirm) => return play(self.chosen),
            Input::Pick(day) if day == self.chosen.day() as usize => return play(self.chosen),
            Input::Pick(day) => Span::new().days(day as i64 - i64::from(self.chosen.day())),
            Input::Command(Command::Go(dir @ (Dir::Left | Dir::Right))) => {
                Span::new().days(dir.delta().1)
            }
            Input::Command(Command::Go(dir)) => Span::new().weeks(dir.delta().0),
            Input::Command(Command::Previous) => Span::new().months(-1),
            Input::Command(Command::Next) => Span::new().months(1),
            _ => return None,
        };
        self.chosen = self.chosen.saturating_add(step).clamp(FIRST_DAY, today());
        Some(Effect::Stay)
    }
}
