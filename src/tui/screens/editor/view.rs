//! Draws the editor: the board, live par and the keys.

use ratatui::{layout::Rect, text::Line};

use super::Editor;
use crate::{
    controller::doubt,
    edit::{self, Appraisal},
    format::text::{capitalised, sentence},
    grid::Dir,
    play::{Page, Plan, Story},
    rules::State,
    scene::{Mark, Scene},
    source::{last_part, shown},
    tui::{
        keys::{Command, Property},
        look::{self, Ink},
        text::{sentences_within, with_letter_tied},
        view::{Tip, View, take_rows},
        widgets::{Panel, Shape, Stage, Yields, wrapped},
    },
};

/// Tricks that take more of the panel than this are told in the caption too.
const TRICK_ROWS: u16 = 2;

/// With a body of so many rows, the caption gets more for the idea of the route. Their number is
/// fixed, so that the board stays put while it is painted.
const TALL_BODY: u16 = 30;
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
        let unsaved =
            theme.span(Ink::Warn, if self.editing.book.is_saved() { "" } else { "unsaved" });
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
        let tips = if self.anchor.is_some() { &selecting[..] } else { &tips };
        let body = view.frame(&place, &draft.title, unsaved.into(), tips);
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
        let mut stage = Stage::new(view, body, &scene, &self.camera, Yields::Nothing);
        if self.shows_route && body.height >= TALL_BODY {
            stage.offer_caption(IDEA_ROWS);
        }
        let Stage { board, panel: Panel { area: mut panel, shape, .. }, caption, .. } = stage;
        self.viewport.replace(view.main_board(&scene, &self.camera, board));
        let (ink, verdict, remark) = self.verdict();
        let verdict = match self.editing.critique() {
            Some(critique) => format!("{verdict}, looks {}", critique.difficulty.name()),
            None => verdict,
        };
        let tricks = self.tricks();
        let limit =
            if draft.mode.has_limit() { format!(", limit {}", draft.limit) } else { String::new() };
        let size = theme.span(
            Ink::Dim,
            format!("{} {}×{}{limit}", draft.mode, draft.grid.rows(), draft.grid.cols()),
        );
        let wiring = theme.span(Ink::Text, format!("  {}", self.wiring_at_cursor()));
        let panel_has_tricks =
            shape != Shape::Strip && wrapped(&tricks, panel.width).len() <= TRICK_ROWS.into();
        let remark = if panel_has_tricks || tricks.is_empty() {
            remark
        } else {
            format!("{tricks}. {remark}")
        };
        if shape == Shape::Strip {
            let mut line = Line::from(vec![theme.strong(ink, verdict), "  ".into(), size, wiring]);
            // The board shows its size, but may have no room for a circuit's letter.
            if line.width() > panel.width.into() && !self.wiring_at_cursor().is_empty() {
                line.spans.drain(1..3);
            }
            view.line(take_rows(&mut panel, 1), line);
            let circuit = self.brush.circuit().map(|it| format!(", circuit {}", it.letter()));
            let brush = format!("Brush: {}{}", self.brush.name(), circuit.unwrap_or_default());
            view.line(panel, theme.span(Ink::Text, brush));
        } else {
            view.line(take_rows(&mut panel, 1), theme.strong(ink, verdict));
            view.line(take_rows(&mut panel, 1), vec![size, wiring]);
            view.text(take_rows(&mut panel, TRICK_ROWS), Ink::Accent, &tricks);
            self.draw_palette(view, &mut panel);
            self.draw_keys(view, panel);
        }
        match &self.message {
            Some((ink, message)) => _ = view.text(caption, *ink, message),
            None => self.draw_caption(view, caption, &idea.unwrap_or_default(), &remark),
        }
        self.draw_dialog(view);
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
    fn verdict(&self) -> (Ink, String, String) {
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
            Some(Appraisal::Open { fault: Some(fault), .. }) => (ink, verdict, sentence(fault)),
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

    fn draw_keys(&self, view: &mut View, area: Rect) {
        use {Command::*, Tip::Key};
        let limit = self
            .editing
            .book
            .draft()
            .mode
            .has_limit()
            .then_some(Key(Set(Property::Limit), "limit"));
        let tips = [
            Key(Erase, "erase"),
            Key(Fill, "fill"),
            Key(Resize(Dir::Left), "narrower"),
            Key(Resize(Dir::Right), "wider"),
            Key(Resize(Dir::Up), "shorter"),
            Key(Resize(Dir::Down), "taller"),
            Key(Select, "select"),
            Key(Paste, "paste"),
            Key(Set(Property::Title), "title"),
            Key(Set(Property::Note), "note"),
            Key(SetMode, "mode"),
            Key(ShowRoute, "route"),
            Key(Switch, "levels"),
            Key(More, "more"),
        ];
        let mut tips: Vec<Tip> = tips.into_iter().chain(limit).collect();
        // The texts give way first, since the list of more commands has them too.
        if tips.len() > 2 * usize::from(area.height) {
            tips.retain(|tip| !matches!(tip, Key(Set(_), _)));
        }
        let places = area.rows().flat_map(|row| {
            [0, 1].map(|half| Rect {
                x: row.x + half * (row.width / 2),
                width: row.width / 2,
                ..row
            })
        });
        places.zip(tips).for_each(|(place, tip)| view.tip_at(place, tip));
    }
}
