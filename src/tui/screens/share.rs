//! A level's share code, with the player's result if there is one. A Sokoban level is also offered
//! as other programs take it.

use ratatui::{layout::Rect, text::Line};

use crate::{
    controller::Task,
    format::{row_lines, share, text::counted},
    rules::{Action, Level, State, lurd},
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

const COPIED: &str = "Copied, if your terminal allows that (OSC 52; in tmux, `set -g set-clipboard on`). If pasting gives nothing, select it by hand.";

pub struct Share {
    result: String,
    code: Task<String>,
    /// What Tab leads to after the code, each with its name, and how far the player has gone.
    others: Vec<(&'static str, String)>,
    shown: usize,
    copied: bool,
}

impl Share {
    /// `win` is its moves and stars.
    pub fn new(
        level: &Level,
        author: String,
        run: &[Action],
        win: Option<(u32, u8)>,
        context: &Context,
    ) -> Share {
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
        let mut others = Vec::new();
        if level.mode().has_boxes() {
            others.push(("grid", row_lines(level.draft()).map(|row| row + "\n").collect()));
            others.extend(
                (!run.is_empty()).then(|| ("route", lurd(level, &State::start(level), run))),
            );
        }
        let draft = level.draft().clone();
        Share {
            result,
            code: context.controller.worker.request(move |_| Ok(share::encode_by(&draft, &author))),
            others,
            shown: 0,
            copied: false,
        }
    }

    fn other(&self) -> Option<&(&'static str, String)> {
        self.others.get(self.shown.checked_sub(1)?)
    }
}

impl Screen for Share {
    /// The text runs from edge to edge, so that selecting it takes nothing else along.
    fn draw(&self, view: &mut View) {
        let next = match self.others.get(self.shown) {
            Some(("grid", _)) => "copy the grid (XSB)",
            Some(_) => "copy your route (LURD)",
            None => "copy the code",
        };
        let tips = [Tip::Key(Command::Switch, next), Tip::Key(Command::Back, "back")];
        let tips = &tips[usize::from(self.others.is_empty())..];
        let mut area = view.frame("", "Share", Line::default(), tips);
        take_rows(&mut area, 1);
        if let Some((name, text)) = self.other() {
            area = view.text(
                area,
                Ink::Text,
                &format!("The {name}, as other Sokoban programs take it. {COPIED}"),
            );
            take_rows(&mut area, 1);
            // Wrapping at spaces would spoil a grid.
            let width = usize::from(area.width.max(1));
            let parts = text.lines().flat_map(|line| line.as_bytes().chunks(width));
            for part in parts.take(area.height.into()) {
                let row = take_rows(&mut area, 1);
                view.line(
                    row,
                    view.theme.span(Ink::Accent, String::from_utf8_lossy(part).into_owned()),
                );
            }
            return;
        }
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
            ..=MOST_TO_COPY => COPIED,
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
        if matches!(input, Input::Command(Command::Switch)) && !self.others.is_empty() {
            (self.shown, self.copied) = ((self.shown + 1) % (self.others.len() + 1), false);
            return Some(Effect::Stay);
        }
        matches!(input, Input::Command(Command::Confirm | Command::Share)).then_some(Effect::Pop)
    }

    fn update(&mut self, _: &Context) -> Effect {
        let Some(code) = self.code.get().filter(|_| !self.copied) else { return Effect::Stay };
        self.copied = true;
        if let Some((_, text)) = self.other() {
            return Effect::Copy(text.clone());
        } else if code.len() > MOST_TO_COPY {
            return Effect::Stay;
        }
        Effect::Copy(format!("{}\n{code}", self.result))
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { mouse: false, ..Needs::default() }
    }
}
