//! Draws the play screen: its frame, board and caption.

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use super::Play;
use crate::{
    controller::{Origin, Reach, Says},
    format::text::{counted, sentence},
    play::{self, Step},
    rules::{Solution, Status},
    scene::Scene,
    tui::{
        context::Context,
        keys::Command,
        look::{self, Ink, tint},
        view::{Tip, View, take_rows},
        widgets::{Stage, shortened, wrapped},
    },
};

impl Play {
    pub(super) fn draw_all(&self, view: &mut View) {
        let best = self.game.best().map_or_else(Line::default, |best| {
            view.theme
                .span(Ink::YellowText, format!("best {} {}", best.moves(), look::stars(best.stars)))
                .into()
        });
        let level = self.game.level();
        let mut body = view.frame(&self.game.origin().place(), level.title(), best, &self.tips());
        self.draw_file_error(view, &mut body);
        let stage = Stage::new(body);
        let steps = self.hinted_steps();
        let gun =
            (self.has_gun() && self.game.status() == Status::Playing).then(|| self.next_colour());
        let scene = Scene::of_game(level, self.game.state())
            .with_gun(gun)
            .with_route(&steps)
            .in_motion(self.motion.as_ref(), view.context.now);
        let scale = view.board(&scene, &self.camera, stage.board).scale;
        if stage.is_narrow {
            self.draw_narrow_panel(view, stage.panel, &steps);
        } else {
            self.draw_panel(view, stage.panel, &steps, scale);
        }
        self.draw_caption(view, stage.caption);
    }

    fn hinted_steps(&self) -> Vec<Step> {
        let route = match self.game.hint().map(|hint| (hint.reach, hint.says())) {
            Some((Reach::Nudge, Says::Route([next, ..]))) => std::slice::from_ref(next),
            Some((_, Says::Route(route))) => route,
            _ => &[],
        };
        play::steps(self.game.level(), self.game.state(), self.game.attempt().loaded(), route)
    }

    fn tips(&self) -> Vec<Tip> {
        use {Command::*, Tip::*};
        let moving = Group(Go, if self.game.level().mode().tilts() { "tilt" } else { "move" });
        let back = Key(Back, if self.game.origin().is_trial() { "editor" } else { "back" });
        let gun = if self.has_gun() { &[Group(Fire, "fire")][..] } else { &[] };
        let hinting = self.game.hint().map(|hint| (hint.reach, hint.next_action()));
        let tips = match (self.game.status(), hinting) {
            (Status::Won, _) => vec![
                Key(Confirm, self.game.origin().onwards()),
                Key(Restart, "play again"),
                Key(Undo, "undo"),
                back,
            ],
            (_, Some((Reach::Route, Some(_)))) => [
                &[Key(Confirm, "play next"), Key(Hint, "hide hint"), moving],
                gun,
                &[Key(Undo, "undo"), back],
            ]
            .concat(),
            (_, Some((Reach::Route, None))) => {
                vec![Key(Undo, "undo"), Key(Restart, "restart"), Key(Hint, "hide hint"), back]
            }
            (Status::Lost(_), _) => {
                vec![Key(Undo, "undo"), Key(Restart, "restart"), Key(Hint, "hint"), back]
            }
            _ => [
                &[moving],
                gun,
                &[
                    Key(Undo, "undo"),
                    Key(Restart, "restart"),
                    Key(Hint, "hint"),
                    Key(Nudge, "nudge"),
                    back,
                ],
            ]
            .concat(),
        };
        [tips, vec![Key(Help, "help")]].concat()
    }

    fn draw_file_error(&self, view: &mut View, body: &mut Rect) {
        let Origin::Pack(pack) = self.game.origin() else { return };
        if let Some(error) = &pack.borrow().broken {
            let text = format!(
                "The file is broken, so the last good version stays.\n{}",
                error.reports[0]
            );
            let lines = wrapped(&text, body.width - 2).len().min(usize::from(body.height / 3));
            view.text(take_rows(body, lines as u16).inner(Margin::new(1, 0)), Ink::Bad, &text);
        }
    }

    /// The note has both rows, unless there is something to say about the game.
    fn draw_caption(&self, view: &mut View, mut area: Rect) {
        let note = &self.game.level().draft().note;
        let news = self.news(view.context).map_or_else(Vec::new, |(ink, text)| {
            wrapped(&text, area.width)
                .into_iter()
                .map(|line| view.theme.strong(ink, line))
                .collect()
        });
        let for_note = area.height.saturating_sub(news.len() as u16);
        let note = if for_note == 1 { shortened(note, area.width.into()) } else { note.clone() };
        view.text(take_rows(&mut area, for_note), Ink::Text, &note);
        news.into_iter().zip(area.rows()).for_each(|(line, row)| view.line(row, line));
    }

    fn news(&self, context: &Context) -> Option<(Ink, String)> {
        if let Some(colour) = self.aiming {
            return Some((
                tint(colour).text,
                format!(
                    "Firing {}: which way? {} cancels.",
                    colour.name(),
                    context.key(Command::Back)
                ),
            ));
        }
        let moves = self.game.state().moves;
        self.message.clone().or_else(|| match (self.game.status(), self.game.par()) {
            (Status::Playing, _) => None,
            (Status::Lost(loss), _) => {
                let or_ask = match self.game.hint() {
                    Some(_) => String::new(),
                    None => format!(", or {} to see how far", context.key(Command::Hint)),
                };
                let undo = context.key(Command::Undo);
                Some((Ink::Bad, format!("{} Press {undo} to undo{or_ask}.", sentence(loss))))
            }
            (Status::Won, Some(Solution::Found(par))) if moves > par => Some((
                Ink::Good,
                format!("Solved in {}, {} over par.", counted(moves, "move"), moves - par),
            )),
            (Status::Won, Some(_)) => {
                Some((Ink::Good, format!("Solved in {}: that is par!", counted(moves, "move"))))
            }
            (Status::Won, None) => {
                Some((Ink::Good, format!("Solved in {}.", counted(moves, "move"))))
            }
        })
    }
}
