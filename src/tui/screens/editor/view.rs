//! Draws the editor: the board, and what there is to say of the level.

use ratatui::layout::Rect;

use super::{Editor, panel::low_panel_rows};
use crate::{
    controller::{FileNews, doubt},
    edit::{self, Appraisal},
    format::text::{capitalised, sentence},
    play::{Page, Plan, Story},
    rules::State,
    scene::{Mark, Scene},
    source::{last_part, shown},
    tui::{
        context::Context,
        keys::{Command, Property},
        look::{self, Ink},
        text::{sentences_within, with_letter_tied},
        view::{Tip, View, take_rows},
        widgets::{Stage, wrapped},
    },
};

/// With a body of so many rows, the caption gets more for the idea of the route. Their number is
/// fixed, so that the board stays put while it is painted.
const TALL_BODY: u16 = 26;
const IDEA_ROWS: u16 = 3;

impl Editor {
    pub(super) fn draw_all(&self, view: &mut View) {
        use {Command::*, Tip::*};
        let (draft, theme) = (self.editing.book.draft(), view.theme);
        let name = self.editing.path().map_or("new pack".into(), shown);
        let place = format!(
            "Editing {} {}/{}",
            last_part(&name),
            self.editing.book.current() + 1,
            self.editing.book.sheets().len()
        );
        let tips = [
            Key(Paint, "paint"),
            Group(Draw, "draw"),
            Key(Undo, "undo"),
            Key(Try, "try"),
            Key(Save, "save"),
            Key(Back, "leave"),
            Key(Help, "help"),
        ];
        let selecting = [
            Group(Go, "select"),
            Group(Draw, "move"),
            Key(Copy, "copy"),
            Key(Erase, "cut"),
            Key(Fill, "fill"),
            Key(Reshape(edit::Reshape::Rotate), "rotate"),
            Key(Back, "done"),
        ];
        let nudge = self.fresh_paste().map(|_| Key(Select, "select the paste"));
        let tips = match self.anchor {
            Some(_) => selecting.to_vec(),
            None => nudge.into_iter().chain(tips).collect(),
        };
        let body = view.frame(
            &place,
            &draft.title,
            theme.span(Ink::Warn, self.file_state()).into(),
            &tips,
        );
        let solved = self.editing.solution().filter(|_| self.shows_route);
        let planned = solved.and_then(|(level, solution)| {
            let start = State::start(level);
            let plan = Plan::new(level, &start, None, &solution.best()?);
            Some((level, start, Story::new(level, &plan), plan))
        });
        let scene =
            planned.as_ref().map_or(Scene::of_draft(draft), |(level, start, story, plan)| {
                Scene::of_page(level, start, plan, Page::Whole).with_ordinals(story, Page::Whole)
            });
        let idea = planned.as_ref().map(|(_, _, story, _)| with_letter_tied(&story.idea));
        let idle = self
            .editing
            .critique()
            .into_iter()
            .flat_map(|critique| &critique.remarks)
            .flat_map(|remark| &remark.cells);
        let scene = scene
            .with_marks(idle.copied().map(Mark::Idle))
            .with_marks(self.anchor.map(|anchor| Mark::Selection(anchor, self.cursor)))
            .with_cursor(self.cursor);
        let idea_rows = if body.height >= TALL_BODY { IDEA_ROWS } else { 0 };
        let rows = low_panel_rows(body.width) + idea_rows;
        let mut stage = Stage::for_tools(view, body, &scene, &self.camera, rows);
        if self.shows_route {
            stage.offer_caption(idea_rows);
        }
        self.viewport.replace(view.main_board(&scene, &self.camera, stage.board));
        let (ink, verdict, remark) = self.verdict(view.context);
        let tricks = self.tricks();
        let board = (&scene, &*self.viewport.borrow());
        let route = planned.as_ref().map(|(_, _, story, plan)| (plan, story));
        let has_all_tricks =
            self.draw_panel(view, stage.panel, (ink, verdict), &tricks, board, route);
        let remark = if has_all_tricks { remark } else { format!("{tricks}. {remark}") };
        let caption = stage.caption;
        match &self.message {
            Some((ink, message)) => _ = view.text(caption, *ink, message),
            None => self.draw_caption(view, caption, &idea.unwrap_or_default(), &remark),
        }
        self.draw_dialog(view);
    }

    fn file_state(&self) -> &'static str {
        match (self.editing.file_news(), self.editing.is_saved()) {
            (FileNews::AsItWas, true) => "",
            (FileNews::AsItWas, false) => "unsaved",
            (FileNews::Gone, _) => "file gone, unsaved",
            (_, true) => "file changed",
            (_, false) => "file changed, unsaved",
        }
    }

    /// The level's note gives way to a long remark, but the route's idea was asked for and keeps a row.
    fn draw_caption(&self, view: &mut View, mut area: Rect, idea: &str, remark: &str) {
        let remark_rows = wrapped(remark, area.width).len().min(area.height.into()) as u16;
        let rows = (area.height - remark_rows).max((!idea.is_empty()).into());
        let above = take_rows(&mut area, rows);
        match idea {
            "" => view.text(above, Ink::Dim, &self.editing.book.draft().note),
            idea => view.text(above, Ink::Good, &sentences_within(idea, above)),
        };
        view.text(area, Ink::Warn, remark);
    }

    /// A word for the panel, and a sentence for the caption.
    fn verdict(&self, context: &Context) -> (Ink, String, String) {
        let known = self.editing.solution().map(|(_, solution)| solution.moves());
        let (ink, verdict, remark) = match (self.editing.appraisal(), known) {
            (Some(Appraisal::Incomplete(flaw)), _) => {
                (Ink::Warn, "Incomplete".into(), sentence(flaw))
            }
            (Some(Appraisal::Hopeless(cause)), _) => {
                (Ink::Bad, "Par none".into(), format!("The level cannot be won: {cause}."))
            }
            (Some(_), Some(par)) if let Some(doubt) = doubt(par) => {
                (Ink::Warn, format!("Par {par}"), sentence(doubt))
            }
            (Some(_), Some(par)) => {
                let all = self.editing.critique().map(|it| it.summary()).unwrap_or_default();
                let note = if all.is_empty() { all } else { format!("Note: {all}.") };
                (Ink::Good, format!("Par {par}"), note)
            }
            (_, known) => {
                let par = look::par(known.filter(|par| par.best().is_some()));
                let percent = Some(self.editing.progress()).filter(|&percent| percent > 0);
                let percent = percent.map(|percent| format!("  {percent}%")).unwrap_or_default();
                (Ink::Dim, format!("Par {par}{percent}"), String::new())
            }
        };
        match self.editing.appraisal() {
            Some(Appraisal::Open { fault: Some(fault), .. }) => {
                let key = context.key(Command::Set(Property::Solution));
                (ink, verdict, format!("{} Press {key} to change or clear it.", sentence(fault)))
            }
            _ => (ink, verdict, remark),
        }
    }

    fn tricks(&self) -> String {
        let Some(Appraisal::Open { level, solution, .. }) = self.editing.appraisal() else {
            return String::new();
        };
        match self.editing.critique() {
            _ if !level.has_machinery() || solution.as_ref().best().is_none() => String::new(),
            None => "Needs …".into(),
            Some(critique) => capitalised(&critique.tricks()),
        }
    }
}
