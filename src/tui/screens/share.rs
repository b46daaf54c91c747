//! A level's share code, with the player's result if there is one.

use ratatui::{layout::Rect, text::Line};

use crate::{
    controller::Task,
    format::{share, text::counted},
    rules::Level,
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::{self, Ink},
        screen::{Input, Needs, Screen},
        view::{Tip, View, take_rows},
    },
};

/// Terminals drop or choke on more, in characters.
const MOST_TO_COPY: usize = 20_000;

pub struct Share {
    result: String,
    code: Task<String>,
    copied: bool,
}

impl Share {
    /// `win` is its moves and stars.
    pub fn new(level: &Level, win: Option<(u32, u8)>, context: &Context) -> Share {
        let mut result = format!(
            "cakewalk: {}",
            if level.title().is_empty() { "a puzzle" } else { level.title() }
        );
        if let (Some((moves, stars)), Some(par)) = (win, level.known_par()) {
            let par = par.with_win(Some(moves));
            result += &format!(
                "\nSolved in {}, par {par} {}",
                counted(moves, "move"),
                look::stars(stars)
            );
        }
        let draft = level.draft().clone();
        Share {
            result,
            code: context.controller.worker.request(move |_| Ok(share::encode(&draft))),
            copied: false,
        }
    }
}

impl Screen for Share {
    /// The text runs from edge to edge, so that selecting it takes nothing else along.
    fn draw(&self, view: &mut View) {
        let mut area = view.frame("", "Share", Line::default(), &[Tip::Key(Command::Back, "back")]);
        take_rows(&mut area, 1);
        area = view.text(area, Ink::Text, &self.result);
        let Some(code) = self.code.get() else { return };
        let for_code = Rect { height: area.height.saturating_sub(1), ..area };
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
        let advice = match code.len() {
            ..=MOST_TO_COPY => {
                "Copied, if your terminal allows that (OSC 52; in tmux, `set -g set-clipboard on`). If pasting gives nothing, select the code by hand."
            }
            _ => {
                "It is too long to copy. `cakewalk share FILE --level N > code.txt` writes it to a file."
            }
        };
        view.text(
            area,
            Ink::Dim,
            &format!("{advice}\nTo play it, paste it into the menu, or run: cakewalk CODE"),
        );
    }

    fn handle(&mut self, input: Input, _: &Context) -> Option<Effect> {
        matches!(input, Input::Command(Command::Confirm | Command::Share)).then_some(Effect::Pop)
    }

    fn update(&mut self, _: &Context) -> Effect {
        let Some(code) = self.code.get().filter(|_| !self.copied) else { return Effect::Stay };
        self.copied = true;
        if code.len() > MOST_TO_COPY {
            return Effect::Stay;
        }
        Effect::Copy(format!("{}\n{code}", self.result))
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { mouse: false, ..Needs::default() }
    }
}
