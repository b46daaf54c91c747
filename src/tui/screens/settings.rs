//! The settings, with a board to judge them by.

use ratatui::{
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
};
use strum::VariantArray;

use crate::{
    format::text::capitalised,
    grid::Dir,
    source::shown,
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::Ink,
        screen::{Input, Screen},
        settings::Setting,
        view::{Click, Tip, View, take_rows},
        widgets::{List, board, shortened, wrapped},
    },
};

/// The last row leads to the keys.
const ROWS: usize = Setting::VARIANTS.len() + 1;

/// The column of a row's `◄`. A click on it picks the row's item plus [`ROWS`].
const BACK_ARROW: u16 = 14;

#[derive(Default)]
pub struct SettingsScreen {
    list: List,
}

impl SettingsScreen {
    fn cycle(&self, backwards: bool, context: &Context) -> Effect {
        let Some(&setting) = Setting::VARIANTS.get(self.list.chosen) else {
            return Effect::Push(Destination::Bindings);
        };
        let values = setting.values();
        let current =
            values.iter().position(|&value| value == context.settings.get(setting)).unwrap_or(0);
        let step = if backwards { values.len() - 1 } else { 1 };
        Effect::Set(setting, values[(current + step) % values.len()])
    }
}

impl Screen for SettingsScreen {
    fn draw(&self, view: &mut View) {
        let (context, theme) = (view.context, view.theme);
        let tips = [
            Tip::Group(Command::Go, "choose and change"),
            Tip::Key(Command::Back, "back"),
            Tip::Key(Command::Help, "help"),
        ];
        let body = view.frame("", "Settings", Line::default(), &tips).inner(Margin::new(2, 0));
        let mut area = body.centered(Constraint::Max(76), Constraint::Max(30));
        take_rows(&mut area, 1);
        let room = usize::from(area.width).saturating_sub(30 + List::MARGINS);
        let rows = take_rows(&mut area, ROWS as u16 + 1);
        self.list.draw(view, rows, ROWS, |index| {
            let Some(&setting) = Setting::VARIANTS.get(index) else {
                return vec![
                    theme.span(Ink::Text, "Keys        "),
                    theme.span(Ink::Accent, "rebind…"),
                ]
                .into();
            };
            let value = context.settings.get(setting).replace("true", "on").replace("false", "off");
            Line::from(vec![
                theme.span(Ink::Text, format!("{:12}", capitalised(setting.name()))),
                theme.span(Ink::Accent, format!("{:18}", format!("◄ {value} ►"))),
                theme.span(Ink::Dim, shortened(setting.meaning(), room)),
            ])
        });
        for (index, row) in self.list.rows(rows) {
            let back = Rect { x: row.x + BACK_ARROW - 1, width: 3, ..row };
            view.on_click(back, Click::Item(ROWS + index));
        }
        let kept = if context.are_settings_kept() { "All this is" } else { "Not all of this is" };
        let place = format!("{kept} kept in {}", shown(&context.controller.dirs.settings()));
        let problems = context.settings.problems.join("\n");
        let rows = (wrapped(&place, area.width).len() + wrapped(&problems, area.width).len()).min(8)
            as u16;
        let [picture, footer] = area
            .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).spacing(1));
        board::sample(view, picture, "..$#.~~.+X\n.O...~~...\n=_.%.~~.#*", "bL yR");
        let footer = view.text(footer, Ink::Dim, &place);
        view.text(footer, Ink::Warn, &problems);
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        match input {
            Input::Command(Command::Confirm | Command::Go(Dir::Right)) => {
                Some(self.cycle(false, context))
            }
            Input::Command(Command::Go(Dir::Left)) => Some(self.cycle(true, context)),
            Input::Command(command) => self.list.command(command, ROWS).then_some(Effect::Stay),
            Input::Pick(item) => {
                self.list.chosen = item % ROWS;
                Some(self.cycle(item >= ROWS, context))
            }
            _ => None,
        }
    }
}
