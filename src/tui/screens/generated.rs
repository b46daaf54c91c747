//! Daily and Endless: choosing a level, and the moment in which it is made.

use std::hash::{BuildHasher, RandomState};

use jiff::{Timestamp, civil::Date, tz::Offset};
use ratatui::{layout::Constraint, text::Line};

use super::{
    menu::{Choice, Menu},
    play::{Origin, Play},
};
use crate::{
    format::text::capitalised,
    generate::{self, Difficulty, Kind},
    rules::Level,
    source::BUNDLED,
    tui::{
        context::Context,
        keys::Command,
        look::Ink,
        screen::{Nav, Screen},
        task::Task,
        view::{Tip, View},
    },
};

pub fn endless_menu() -> Menu {
    Menu::new("Endless", "Which kind of level?", |_| {
        let blurb = |kind: Kind| {
            BUNDLED.iter().find(|pack| pack.name == kind.name()).map_or("", |pack| pack.blurb)
        };
        Kind::ALL
            .map(|kind| {
                Choice::new(capitalised(kind.name()), blurb(kind), move |_| {
                    Nav::push(difficulty_menu(kind))
                })
            })
            .into()
    })
}

fn difficulty_menu(kind: Kind) -> Menu {
    Menu::new(&format!("Endless {}", kind.name()), "How hard?", move |_| {
        let choice = |difficulty: Difficulty| {
            Choice::new(capitalised(difficulty.name()), "", move |context| {
                Nav::push(endless(kind, difficulty, context))
            })
        };
        Difficulty::ALL.map(choice).into()
    })
}

pub fn endless(kind: Kind, difficulty: Difficulty, context: &Context) -> Baking {
    let seed = RandomState::new().hash_one(());
    let level =
        Task::spawn(&context.waker, move |cancel| generate::level(kind, difficulty, seed, cancel));
    Baking { level, origin: Origin::Endless(kind, difficulty) }
}

pub fn daily(date: Option<Date>, context: &Context) -> Baking {
    let date = date.unwrap_or_else(|| Offset::UTC.to_datetime(Timestamp::now()).date());
    Baking {
        level: Task::spawn(&context.waker, move |cancel| generate::daily(date, cancel)),
        origin: Origin::Daily,
    }
}

pub struct Baking {
    level: Task<Level>,
    origin: Origin,
}

impl Screen for Baking {
    fn draw(&mut self, view: &mut View) {
        let body = view.frame(
            &self.origin.place(),
            "",
            Line::default(),
            &[Tip::Key(Command::Back, "back")],
        );
        view.line(
            body.centered_vertically(Constraint::Length(1)),
            Line::from(view.theme.span(Ink::Dim, "Baking a level…")).centered(),
        );
    }

    fn command(&mut self, _: Command, _: &mut Context) -> Option<Nav> {
        None
    }

    fn update(&mut self, context: &mut Context) -> Nav {
        self.level.get().map_or(Nav::Stay, |level| {
            Nav::replace(Play::new(level.clone(), self.origin.clone(), context))
        })
    }
}
