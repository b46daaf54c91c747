//! The title screen and main menu.

use ratatui::{
    layout::{Constraint, Layout, Margin},
    text::Line,
};

use crate::{
    controller::{Request, Task, today},
    format::text::{clean, counted},
    source::JOURNEY,
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::{self, Ink},
        screen::{Input, Screen},
        view::{Tip, View, take_rows},
        widgets::{Choice, Choices, board},
    },
};

const TAGLINE: &str = "two portals, one cake, and as few moves as you can";
const MENU_WIDTH: u16 = 47;

/// Enough for Continue to name any bundled level.
const WIDEST_MENU: u16 = 56;

#[derive(Default)]
pub struct Title {
    choices: Choices,
    /// What Continue leads to, until that is known.
    next_up: Option<Task<String>>,
}

impl Screen for Title {
    fn draw(&self, view: &mut View) {
        view.key_bar(&[
            Tip::Group(Command::Go, "choose"),
            Tip::Key(Command::Confirm, "open"),
            Tip::Key(Command::Quit, "quit"),
            Tip::Key(Command::Help, "help"),
        ]);
        let room = view.buffer.area.inner(Margin::new(1, 1));
        let logo = look::logo(view.context.settings.glyphs);
        let logo_width = logo.lines().map(|line| line.chars().count()).max().unwrap_or(0) as u16;
        let menu_height = self.choices.len() as u16;
        let picture_width = if room.width >= 120 && room.height >= 32 { 56 } else { 28 };
        let mut area = room.centered(
            Constraint::Length(WIDEST_MENU + picture_width + 4),
            Constraint::Length(menu_height.max(picture_width * 5 / 14) + 8),
        );
        if area.height >= menu_height + 8 && area.width > logo_width.max(TAGLINE.len() as u16) {
            for line in logo.lines() {
                view.line(
                    take_rows(&mut area, 1).centered_horizontally(Constraint::Length(logo_width)),
                    view.theme.span(Ink::Accent, line),
                );
            }
            take_rows(&mut area, 1);
            view.line(
                take_rows(&mut area, 3),
                Line::from(view.theme.span(Ink::Dim, TAGLINE)).centered(),
            );
        } else {
            view.line(
                take_rows(&mut area, 2),
                Line::from(view.theme.strong(Ink::Accent, "cakewalk")).centered(),
            );
        }
        if area.width >= MENU_WIDTH + picture_width {
            let [picture, menu] = area.layout(
                &Layout::horizontal([Constraint::Length(picture_width), Constraint::Fill(1)])
                    .spacing(3),
            );
            board::sample(view, picture, "..~.X\n$O~..\n..~.*", "yU bR");
            area = menu;
        }
        self.choices.draw(view, area.centered_vertically(Constraint::Length(menu_height)));
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        match input {
            Input::Shown => {
                self.next_up = context.controller.next_up();
                self.choices.set(choices(self.next_up.as_ref().map(|_| "…"), context));
            }
            Input::SaveChanged => self.next_up = context.controller.next_up(),
            _ => return self.choices.handle(input, context),
        }
        Some(Effect::Stay)
    }

    fn update(&mut self, context: &Context) -> Effect {
        if let Some(label) = self.next_up.as_mut().and_then(Task::take) {
            self.next_up = None;
            self.choices.set(choices(Some(&label), context));
        }
        Effect::Stay
    }
}

fn daily_news(context: &Context) -> String {
    let (dailies, today) = (context.controller.dailies(), today());
    let state = if dailies.has(today) { "done ✓" } else { "today's puzzle" };
    match dailies.streak(today) {
        0 => state.into(),
        days => format!("{state}, streak {}", counted(days, "day")),
    }
}

fn choices(next_up: Option<&str>, context: &Context) -> Vec<Choice> {
    use Destination::*;
    let mut choices = vec![match next_up {
        Some(label) => Choice::to("Continue", clean(label), || Open(Request::Continue)),
        None => Choice::to("Play", "begin the Journey", || Open(Request::Continue)),
    }];
    if let count @ 1.. = context.controller.drafts().len() {
        let detail = format!("{} from the editor", counted(count, "draft"));
        choices.push(Choice::to("Unsaved work", detail, || Drafts));
    }
    choices.extend([
        Choice::to("Map", "the Journey, and your stars", || Open(Request::Source(JOURNEY, None))),
        Choice::to("Daily", daily_news(context), || Calendar(None)),
        Choice::to("More", "packs, endless, files, editor", || More),
        Choice::to("Settings", "looks and keys", || Settings),
    ]);
    choices
}
