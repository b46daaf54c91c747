//! The title screen and main menu.

use ratatui::{
    layout::{Constraint, Layout, Margin},
    text::Line,
};

use super::{
    Help,
    code_entry::{self, CodeEntry},
    editor::Editor,
    files, generated,
    menu::{Choice, Choices},
    open, packs, rescue,
    settings::SettingsScreen,
};
use crate::{
    format::text::clean,
    source::Source,
    tui::{
        board,
        context::Context,
        keys::Command,
        look::{self, Ink},
        screen::{Nav, Screen},
        view::{Tip, View, take_rows},
    },
};

const TAGLINE: &str = "portals, fire and marbles, in as few moves as you can";
const MENU_WIDTH: u16 = 44;

#[derive(Default)]
pub struct Title {
    choices: Choices,
}

impl Screen for Title {
    fn draw(&mut self, view: &mut View) {
        view.key_bar(&[
            Tip::Group(Command::Go, "choose"),
            Tip::Key(Command::Confirm, "open"),
            Tip::Key(Command::Quit, "quit"),
            Tip::Key(Command::Help, "help"),
        ]);
        let room = view.buffer.area.inner(Margin::new(1, 1));
        let logo = look::logo(view.context.settings.glyphs);
        let logo_width = logo.lines().map(|line| line.chars().count()).max().unwrap_or(0) as u16;
        let menu_height = self.choices.items.len() as u16;
        let picture_width = if room.width >= 120 && room.height >= 32 { 56 } else { 28 };
        let mut area = room.centered(
            Constraint::Length(MENU_WIDTH + picture_width + 4),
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
            board::sample(view, picture, "..~.X\nO.~..\n..~.*", "bL yR");
            area = menu;
        }
        self.choices.draw(view, area.centered_vertically(Constraint::Length(menu_height)));
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        self.choices.command(command, context)
    }

    fn pick(&mut self, item: usize, context: &mut Context) -> Nav {
        self.choices.pick(item, context)
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Nav {
        code_entry::pasted(text, context)
    }

    fn enter(&mut self, context: &mut Context) {
        let first = match context.progress().bookmark().cloned() {
            Some(bookmark) => Choice::new("Continue", clean(&bookmark.label), move |context| {
                open::bookmark(&bookmark, context)
            }),
            None => Choice::new("Play", "start at the first level", |context| {
                open::source(&Source::Bundled(0), Some(0), context)
            }),
        };
        let unsaved = rescue::offer(context).map(|_| {
            Choice::new("Unsaved work", "from the editor", |context| {
                rescue::offer(context).map_or(Nav::Stay, Nav::push)
            })
        });
        let rest = [
            Choice::new("Levels", "five packs, and your own", |_| Nav::push(packs::menu())),
            Choice::new("Daily", "today's puzzle", |context| {
                Nav::push(generated::daily(None, context))
            }),
            Choice::new("Endless", "new levels for ever", |_| Nav::push(generated::endless_menu())),
            Choice::new("Open a file", "yours, or a contest's", |_| files::working_folder()),
            Choice::new("Enter a code", "play a shared level", |_| Nav::push(CodeEntry::default())),
            Choice::new("Editor", "make a level", |_| Nav::push(Editor::open(None))),
            Choice::new("Settings", "theme, glyphs, animation", |_| {
                Nav::push(SettingsScreen::default())
            }),
            Choice::new("Help", "rules and keys", |_| Nav::push(Help::default())),
            Choice::new("Quit", "", |_| Nav::Quit),
        ];
        self.choices.items = [first].into_iter().chain(unsaved).chain(rest).collect();
    }
}
