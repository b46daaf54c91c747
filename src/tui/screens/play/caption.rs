//! The words under the board: news of the game, the hint's next stretch, a clue, or the note.

use ratatui::layout::Rect;

use super::Play;
use crate::{
    controller::{ClueLevel, Says, WHY_UNDECIDED, doubt},
    format::text::{counted, sentence},
    grid::Tile,
    play::Plan,
    rules::{Solution, Status},
    tui::{
        context::Context,
        keys::Command,
        look::{self, Ink, tint},
        text::wrapped_within,
        view::{View, take_rows},
        widgets::{plan_list, wrapped},
    },
};

type Words = (Ink, String);

/// Enough for a bundled note or clue in the smallest window.
const MOST_ROWS: usize = 5;

impl Play {
    /// The note, and then whatever there is to say. Either may be missing.
    pub(super) fn caption(&self, context: &Context, plan: &Plan, area: Rect) -> Vec<Words> {
        let next = || {
            Some((Ink::Good, plan_list::sentence("next: ", plan.stretches.first()?, area, context)))
        };
        let news = self
            .news(context)
            .or_else(next)
            .or_else(|| self.clue(context))
            .or_else(|| self.standing_news());
        let note = &self.game.level().draft().note;
        (!note.is_empty()).then(|| (Ink::Text, note.clone())).into_iter().chain(news).collect()
    }

    /// How many more rows the caption needs. A note gets them only before the first action.
    pub(super) fn missing_rows(&self, caption: &[Words], area: Rect) -> u16 {
        match caption.last() {
            Some((Ink::Text, _)) if self.game.attempt().run_length() > 0 => 0,
            Some((_, text)) => {
                let rows = wrapped(text, area.width).len().min(MOST_ROWS) as u16;
                rows.saturating_sub(area.height)
            }
            None => 0,
        }
    }

    /// The note is left out if there is no room for it and the news.
    pub(super) fn draw_caption(&self, view: &mut View, mut area: Rect, caption: &[Words]) {
        let Some(((ink, last), before)) = caption.split_last() else { return };
        let lines = wrapped_within(last, area);
        if let [(ink, note)] = before
            && let note = wrapped(note, area.width)
            && note.len() + lines.len() <= area.height.into()
        {
            for line in note {
                view.line(take_rows(&mut area, 1), view.theme.span(*ink, line));
            }
        }
        for line in lines {
            let span = if *ink == Ink::Text {
                view.theme.span(*ink, line)
            } else {
                view.theme.strong(*ink, line)
            };
            view.line(take_rows(&mut area, 1), span);
        }
    }

    fn news(&self, context: &Context) -> Option<Words> {
        if let Some(colour) = self.aiming {
            let cancel = context.key(Command::Back);
            return Some((
                tint(colour).text,
                format!("Firing {}: which way? {cancel} cancels.", colour.name()),
            ));
        }
        let (moves, aid) = (self.game.state().moves, self.game.aid());
        let solved = format!("Solved in {}", counted(moves, "move"));
        let is_told = aid.hint.is_some()
            || aid.clue == ClueLevel::Verdict
            || aid.gives_warning(self.game.attempt());
        self.message.clone().or_else(|| match (self.game.status(), self.game.par()) {
            _ if is_told && let Some(words) = self.no_win() => Some(words),
            (Status::Playing, _) => None,
            (Status::Lost(loss), _) => {
                let [undo, clue] =
                    [Command::Undo, Command::Clue].map(|command| context.key(command));
                Some((
                    Ink::Bad,
                    format!("{} Press {undo} to undo, or {clue} to see how far.", sentence(loss)),
                ))
            }
            (Status::Won, Some(Solution::Found(par))) if moves > par => {
                Some((Ink::Good, format!("{solved}, {} over par.", moves - par)))
            }
            (Status::Won, Some(Solution::Found(_))) => {
                Some((Ink::Good, format!("{solved}: that is par!")))
            }
            (Status::Won, None) => {
                Some((Ink::Good, format!("{solved}. Its stars come with par, even if you leave.")))
            }
            (Status::Won, Some(Solution::Undecided { best: Some(best), .. })) if moves > best => {
                Some((Ink::Good, format!("{solved}. The shortest known route has {best}.")))
            }
            (Status::Won, _) => Some((Ink::Good, format!("{solved}."))),
        })
    }

    /// Why there is no route to show, if there is none.
    fn no_win(&self) -> Option<Words> {
        let lie =
            if self.game.level().piece(Tile::Cake).is_some() { " The cake is a lie." } else { "" };
        Some(match self.game.aid().says() {
            Says::Thinking(_) | Says::Route(_) => return None,
            Says::Undecided => {
                (Ink::Warn, format!("A win from here is undecided: {WHY_UNDECIDED}."))
            }
            Says::Hopeless(cause) => (Ink::Bad, format!("Nothing wins: {cause}.{lie}")),
            Says::Lost(cause) => (Ink::Bad, format!("No win from here: {cause}.{lie}")),
            Says::Undo(undos, cause) => {
                let back = counted(undos, "undo");
                (Ink::Bad, format!("No win from here: {cause}. {back} back, it can still be won."))
            }
        })
    }

    fn clue(&self, context: &Context) -> Option<Words> {
        let (aid, key) = (self.game.aid(), context.key(Command::Clue));
        let text = match (aid.clue, aid.says(), aid.insight()) {
            (ClueLevel::Off, ..) => return None,
            (ClueLevel::Verdict, Says::Route(_), _) => {
                format!(
                    "It can still be won from here. Press {key} again for the idea, which costs the third star."
                )
            }
            (ClueLevel::Idea, _, Some(insight)) => format!("{} ({key}: where?)", insight.idea),
            (ClueLevel::Place, _, Some(insight)) => insight.there.clone(),
            (_, Says::Thinking(percent), _) => look::searching(percent),
            _ => look::searching(0),
        };
        let is_unproven = aid.insight().is_some() && aid.is_idea_unproven;
        let text =
            if is_unproven { format!("{text} This route is {}.", look::UNPROVEN) } else { text };
        Some((Ink::Accent, text))
    }

    fn standing_news(&self) -> Option<Words> {
        if self.shows_fire_clock {
            let next = self.game.state().moves + 1;
            return Some((
                Ink::Warn,
                format!("Each cell shows the move on which it burns. Your next is move {next}."),
            ));
        }
        let text = match self.game.par_so_far() {
            Some((_, percent)) if percent > 0 => format!("Searching for par… {percent}%"),
            _ => sentence(doubt(self.game.par()?)?),
        };
        Some((Ink::Dim, text))
    }
}
