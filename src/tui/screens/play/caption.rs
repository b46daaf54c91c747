//! The words under the board: news of the game, the hint's next stretch, a clue, or the note.

use ratatui::layout::Rect;

use super::{Play, hint::Hint};
use crate::{
    controller::{ClueLevel, Says, UNPROVEN, WHY_UNDECIDED, Wave, doubt},
    format::text::{capitalised, counted, sentence},
    play::Page,
    rules::{Board, NEVER, Solution, Status},
    tui::{
        context::Context,
        keys::Command,
        look::{self, Ink, tint},
        text::{sentences_within, with_letter_tied, wrapped_within},
        view::{View, take_rows},
        widgets::{Stage, plan_list, wrapped},
    },
};

type Words = (Ink, String);

/// Enough for a bundled note or clue in the smallest window.
const MOST_ROWS: usize = 5;

/// What the hint says of a stretch is worded to fit so many rows. Its idea may take more.
const HINT_ROWS: u16 = 2;
const IDEA_ROWS: u16 = 4;

/// A longer idea may have this share of the window's height, if the board can spare it.
const IDEA_SHARE: u16 = 5;

/// A longer note is cut short once play has begun.
const NOTE_ROWS: usize = 3;

impl Play {
    /// The note, and then whatever there is to say. Either may be missing. The stage makes room for
    /// both, and keeps a row for news while there is none, so that a refusal does not move the board.
    pub(super) fn caption(&self, context: &Context, hint: &Hint, stage: &mut Stage) -> Vec<Words> {
        let (area, note) = (stage.caption, &self.game.level().draft().note);
        let rows = |text: &str, most: usize| wrapped(text, area.width).len().min(most) as u16;
        let is_fresh = self.game.attempt().run_length() == 0;
        let note_rows = rows(note, if is_fresh { MOST_ROWS } else { NOTE_ROWS });
        let kept = if self.has_pages() { rows_for(&hint.story.idea, note_rows, stage) } else { 1 };
        let news = self
            .news(context, hint, area.width)
            .or_else(|| self.of_numbers())
            .or_else(|| self.hint_words(context, hint, Rect { height: kept, ..area }))
            .or_else(|| self.clue(context))
            .or_else(|| self.standing_news());
        let news_rows = news.as_ref().map_or(0, |(_, text)| rows(text, MOST_ROWS)).max(kept);
        let needed = if news.is_none() && is_fresh { note_rows } else { news_rows };
        stage.raise_caption(needed.saturating_sub(area.height));
        stage.offer_caption((note_rows + news_rows).saturating_sub(stage.caption.height));
        let ink = if self.game.status() == Status::Playing { Ink::Text } else { Ink::Dim };
        (!note.is_empty()).then(|| (ink, note.clone())).into_iter().chain(news).collect()
    }

    fn hint_words(&self, context: &Context, hint: &Hint, for_idea: Rect) -> Option<Words> {
        let (Hint { plan, story, page, .. }, area) = (hint, Rect { height: HINT_ROWS, ..for_idea });
        let next = plan.stretches.first()?;
        let told = |when, index: usize| {
            plan_list::caption(when, &story.purposes[index], &plan.stretches[index], area, context)
        };
        let text = match *page {
            _ if !self.has_pages() => plan_list::sentence("next: ", next, area, context),
            Page::Whole if plan.has_pushes() => {
                sentences_within(&with_letter_tied(&story.idea), for_idea)
            }
            Page::Whole | Page::Stretch(0) => told("next", 0),
            Page::Stretch(index) => told("then", index),
        };
        Some((if page.looks_ahead() { Ink::Accent } else { Ink::Good }, text))
    }

    /// The note has the rows that the news leaves.
    pub(super) fn draw_caption(&self, view: &mut View, mut area: Rect, caption: &[Words]) {
        let Some(((ink, last), before)) = caption.split_last() else { return };
        let lines = wrapped_within(last, area);
        if let [(ink, note)] = before {
            let left = Rect { height: area.height - lines.len() as u16, ..area };
            for line in wrapped_within(note, left) {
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

    fn news(&self, context: &Context, hint: &Hint, width: u16) -> Option<Words> {
        if let Some(colour) = self.aiming {
            let cancel = context.key(Command::Back);
            return Some((
                tint(colour).text,
                format!("Shooting {}: which way? {cancel} cancels.", colour.name()),
            ));
        }
        match (&self.message, &hint.no_win) {
            // Plain news, such as that the game was resumed, must not hide that nothing wins.
            (Some((Ink::Dim | Ink::Good, news)), Some(told)) => {
                let both = format!("{news} {}", told.words);
                let fits = wrapped(&both, width).len() <= MOST_ROWS;
                Some((told.ink, if fits { both } else { told.words.clone() }))
            }
            (Some(message), _) => Some(message.clone()),
            (None, Some(told)) => Some((told.ink, told.words.clone())),
            (None, None) => self.of_end(context),
        }
    }

    fn of_end(&self, context: &Context) -> Option<Words> {
        match self.game.status() {
            Status::Playing => None,
            Status::Lost(loss) => {
                let [undo, clue] =
                    [Command::Undo, Command::Clue].map(|command| context.key(command));
                let more =
                    if self.was_never_winnable() { "why nothing wins" } else { "how far back" };
                let advice = format!("Press {undo} to undo, or {clue} to see {more}.");
                Some((Ink::Bad, format!("{} {advice}", sentence(loss))))
            }
            Status::Won => Some((Ink::Good, self.of_win())),
        }
    }

    fn of_win(&self) -> String {
        let moves = self.game.state().moves;
        let verdict = match self.game.par() {
            Some(Solution::Found(par)) if moves > par => format!(", {} over par.", moves - par),
            Some(Solution::Found(_)) => ": that is par!".into(),
            None => ". Its stars come with par, even if you leave.".into(),
            Some(Solution::Undecided { best: Some(best), .. }) if moves > best => {
                format!(". The shortest known route has {best}.")
            }
            Some(_) => ".".into(),
        };
        let room =
            if self.game.brings_room() { " A bonus room has come onto the map." } else { "" };
        format!("Solved in {}{verdict}{room}", counted(moves, "move"))
    }

    fn clue(&self, context: &Context) -> Option<Words> {
        let (aid, key) = (self.game.aid(), context.key(Command::Clue));
        let text = match (aid.clue, aid.says(), aid.insight()) {
            (ClueLevel::Off, ..) => return None,
            (ClueLevel::Verdict, Says::Route(_), _) => {
                let cost =
                    if self.game.is_star_at_stake() { ", which costs the third star" } else { "" };
                format!("It can still be won from here. Press {key} again for the idea{cost}.")
            }
            (ClueLevel::Idea, _, Some(insight)) => format!("{} ({key}: where?)", insight.idea),
            (ClueLevel::Place, _, Some(insight)) => {
                let standing = aid.standing(self.game.attempt()).unwrap_or_default();
                let piece = standing.piece.as_ref();
                let piece = piece.map(|(_, name)| format!("Use the {name} with the ! on it."));
                let sentences = [Some(insight.there.clone()), piece, standing.caveat()];
                Vec::from_iter(sentences.into_iter().flatten()).join(" ")
            }
            (_, Says::Thinking(percent), _) => look::searching(percent),
            _ => look::searching(0),
        };
        let is_unproven = aid.insight().is_some() && aid.is_idea_unproven;
        let text = if is_unproven { format!("{text} This route is {UNPROVEN}.") } else { text };
        Some((Ink::Accent, text))
    }

    fn of_wave(&self, wave: &Wave) -> Words {
        if self.game.level().mode().has_boxes() {
            return (Ink::Good, "The fewest steps to each cell, with no box pushed.".into());
        }
        let goal = self.game.level().mode().goal();
        let goal = goal.map_or("a way out".into(), |goal| format!("the {}", goal.name()));
        let (ink, end) = match wave.to_win {
            Some(moves) => {
                (Ink::Good, format!("{} is {} away.", capitalised(&goal), counted(moves, "move")))
            }
            None if wave.is_whole => (Ink::Bad, format!("You get this far, and never to {goal}.")),
            None => (Ink::Warn, String::new()),
        };
        let rest = match (self.game.level().flames().is_lit(), wave.to_win) {
            _ if !wave.has_blanks => String::new(),
            _ if !wave.is_whole => format!("Blank cells may take more: {WHY_UNDECIDED}."),
            (true, _) if self.game.level().mode().goal().is_some() => {
                let past = if wave.to_win.is_some() { " or past the cake" } else { "" };
                format!("Blank floor is cut off{past}, or it or the cake burns first.")
            }
            (true, Some(_)) => format!("Blank floor burns first, is cut off or lies past {goal}."),
            (true, None) => "Blank floor burns first or is cut off.".into(),
            (false, Some(_)) => format!("Blank floor is cut off or lies past {goal}."),
            (false, None) => String::new(),
        };
        let parts = ["The fewest moves to stand on each cell.", &end, &rest];
        (ink, parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    }

    /// What the numbers on the cells mean.
    fn of_numbers(&self) -> Option<Words> {
        if self.game.aid().shows_wave {
            let told = self.game.aid().wave().map(|wave| self.of_wave(wave));
            return Some(told.unwrap_or((Ink::Dim, look::searching(0))));
        }
        self.shows_fire_clock.then(|| (Ink::Warn, self.of_fire_clock()))
    }

    fn of_fire_clock(&self) -> String {
        let next = self.game.state().moves + 1;
        let clock = Board::new(self.game.level(), self.game.state()).fire_clock();
        match clock.iter().any(|moves| (next..NEVER).contains(moves)) {
            true => {
                format!("Each cell shows the move on which it burns. Your next is move {next}.")
            }
            false => "As things stand, the fire spreads no further.".into(),
        }
    }

    fn standing_news(&self) -> Option<Words> {
        let text = match self.game.par_so_far() {
            Some((_, percent)) if percent > 0 => format!("Searching for par… {percent}%"),
            _ => sentence(doubt(self.game.par()?)?),
        };
        Some((Ink::Dim, text))
    }
}

/// How many rows the hint has. They are the same on all its pages, so that leafing does not move the board.
fn rows_for(idea: &str, note_rows: u16, stage: &Stage) -> u16 {
    let spare = (stage.caption.height + stage.spare_rows()).saturating_sub(note_rows);
    let most = IDEA_ROWS.max(spare.min(stage.caption.bottom() / IDEA_SHARE));
    let wanted = wrapped(&with_letter_tied(idea), stage.caption.width).len();
    wanted.clamp(HINT_ROWS.into(), most.into()) as u16
}
