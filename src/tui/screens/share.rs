//! A level's share code, with the player's result if there is one.

use ratatui::{layout::Rect, text::Line};

use crate::{
    format::{share, text::counted},
    rules::Level,
    tui::{
        context::Context,
        keys::Command,
        look::{self, Ink},
        screen::{Nav, Screen},
        task::Task,
        view::{Tip, View, take_rows},
    },
};

pub struct Share {
    result: String,
    code: Task<String>,
    copied: bool,
}

impl Share {
    /// `win` is its moves and stars.
    pub fn new(level: Level, win: Option<(u32, u8)>, context: &Context) -> Share {
        let mut result = format!(
            "cakewalk: {}",
            if level.title().is_empty() { "a puzzle" } else { level.title() }
        );
        if let (Some((moves, stars)), Some(Some(par))) = (win, level.par_cache().get()) {
            result += &format!(
                "\nSolved in {}, par {par} {}",
                counted(moves, "move"),
                look::stars(stars)
            );
        }
        let draft = level.draft().clone();
        Share {
            result,
            code: Task::on(level.grid(), &context.waker, move |_| Ok(share::encode(&draft))),
            copied: false,
        }
    }
}

impl Screen for Share {
    /// The text runs from edge to edge, so that selecting it takes nothing else along.
    fn draw(&mut self, view: &mut View) {
        let mut area = view.frame("", "Share", Line::default(), &[Tip::Key(Command::Back, "back")]);
        take_rows(&mut area, 1);
        area = view.text(area, Ink::Text, &self.result);
        let Some(code) = self.code.get() else { return };
        let for_code = Rect { height: area.height.saturating_sub(3), ..area };
        if code.len() <= for_code.area() as usize {
            area = view.text(area, Ink::Accent, code);
        } else {
            area = view.text(
                area,
                Ink::Warn,
                "The code is too long for this window. `cakewalk share` prints it.",
            );
        }
        take_rows(&mut area, 1);
        view.text(area, Ink::Dim, "Copied, if your terminal allows that. If not, select it with the mouse.\nTo play it, paste it into the menu, or run: cakewalk CODE");
    }

    fn command(&mut self, command: Command, _: &mut Context) -> Option<Nav> {
        matches!(command, Command::Confirm | Command::Share).then_some(Nav::Pop)
    }

    fn update(&mut self, context: &mut Context) -> Nav {
        if let Some(code) = self.code.get().filter(|_| !self.copied) {
            (context.clipboard, self.copied) = (Some(format!("{}\n{code}", self.result)), true);
        }
        Nav::Stay
    }

    fn wants_mouse(&self) -> bool {
        false
    }
}
