//! Draws the editor: the board, live par, the palette and the keys.

use ratatui::{layout::Rect, text::Line};

use super::Editor;
use crate::{
    edit::Appraisal,
    format::text::sentence,
    grid::Dir,
    paint, play,
    rules::{Colour, State, count_moves},
    scene::Scene,
    source::{last_part, shown},
    tui::{
        keys::Command,
        look::{Ink, Sprite},
        view::{Click, Tip, View, take_rows},
        widgets::Stage,
    },
};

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
        let Stage { board, mut panel, mut caption, is_narrow } =
            Stage::new(view.frame(&place, &draft.title, unsaved.into(), &tips));
        let winnable = match self.editing.appraisal() {
            Some(Appraisal::Winnable { level, route, .. }) if self.shows_route => {
                let start = State::start(level);
                Some((
                    level.clone(),
                    start.clone(),
                    play::steps(level, &start, Colour::default(), route),
                ))
            }
            _ => None,
        };
        let scene = winnable.as_ref().map_or(Scene::of_draft(draft), |(level, start, route)| {
            Scene::of_game(level, start).with_route(route)
        });
        self.viewport.replace(view.board(&scene.with_cursor(self.cursor), &self.camera, board));
        let (ink, verdict, remark) = self.verdict();
        let limit =
            if draft.mode.has_limit() { format!(", limit {}", draft.limit) } else { String::new() };
        let size = theme.span(
            Ink::Dim,
            format!("{} {}×{}{limit}", draft.mode, draft.grid.rows(), draft.grid.cols()),
        );
        if is_narrow {
            view.line(take_rows(&mut panel, 1), vec![theme.strong(ink, verdict + "  "), size]);
            view.line(panel, theme.span(Ink::Text, format!("Brush: {}", self.brush.name())));
        } else {
            view.line(take_rows(&mut panel, 1), theme.strong(ink, verdict));
            view.line(take_rows(&mut panel, 2), size);
            self.draw_palette(view, &mut panel);
            self.draw_keys(view, panel);
        }
        match &self.message {
            Some((ink, message)) => _ = view.text(caption, *ink, message),
            None => {
                view.text(take_rows(&mut caption, 1), Ink::Dim, &draft.note);
                view.text(caption, Ink::Warn, &remark);
            }
        }
        self.draw_dialog(view);
    }

    /// A word for the panel, and a sentence for the caption.
    fn verdict(&self) -> (Ink, String, String) {
        match self.editing.appraisal() {
            None => (Ink::Dim, "Par …".into(), String::new()),
            Some(Appraisal::Incomplete(flaw)) => (Ink::Warn, "Incomplete".into(), sentence(flaw)),
            Some(Appraisal::Undecided) => (Ink::Warn, "Par ?".into(), String::new()),
            Some(Appraisal::Hopeless) => {
                (Ink::Bad, "Par none".into(), "The level cannot be won.".into())
            }
            Some(Appraisal::Winnable { route, .. }) => {
                let remarks = self.editing.critique().map_or(&[][..], |critique| &critique.remarks);
                let remarks = if remarks.is_empty() {
                    String::new()
                } else {
                    format!("Note: {}.", remarks.join("; "))
                };
                (Ink::Good, format!("Par {}", count_moves(route)), remarks)
            }
        }
    }

    fn draw_palette(&self, view: &mut View, area: &mut Rect) {
        let (theme, tiles) = (view.theme, self.editing.book.draft().mode.tiles());
        let scale = if usize::from(area.height) >= 3 * tiles.len() + 8
            && self.viewport.borrow().scale > 1
        {
            2
        } else {
            1
        };
        for (index, &tile) in tiles.iter().enumerate() {
            let rows = take_rows(area, scale);
            let (pointer, ink) =
                if tile == self.brush { ('▸', Ink::Accent) } else { (' ', Ink::Dim) };
            let key = theme.strong(
                Ink::Text,
                format!("{pointer} {} ", view.context.key(Command::Brush(index))),
            );
            let picture = Rect { x: rows.x + key.width() as u16, ..rows }.intersection(rows);
            view.line(
                rows,
                Line::from(vec![
                    key,
                    " ".repeat(2 * usize::from(scale) + 1).into(),
                    theme.span(ink, tile.name()),
                ]),
            );
            paint::swatch(
                Some(Sprite::of(tile)),
                view.context.look(),
                scale.into(),
                picture,
                view.buffer,
            );
            view.on_click(rows, Click::Command(Command::Brush(index)));
            take_rows(area, scale - 1);
        }
        take_rows(area, 1);
    }

    fn draw_keys(&self, view: &mut View, area: Rect) {
        use {Command::*, Tip::Key};
        let limit = self.editing.book.draft().mode.has_limit().then_some(Key(SetLimit, "limit"));
        let tips = [
            Key(Erase, "erase"),
            Key(Fill, "fill"),
            Key(Resize(Dir::Left), "narrower"),
            Key(Resize(Dir::Right), "wider"),
            Key(Resize(Dir::Up), "shorter"),
            Key(Resize(Dir::Down), "taller"),
            Key(SetTitle, "title"),
            Key(SetNote, "note"),
            Key(SetMode, "mode"),
            Key(ShowRoute, "route"),
            Key(Switch, "levels"),
        ];
        let places = area.rows().flat_map(|row| {
            [0, 1].map(|half| Rect {
                x: row.x + half * (row.width / 2),
                width: row.width / 2,
                ..row
            })
        });
        places.zip(tips.into_iter().chain(limit)).for_each(|(place, tip)| view.tip_at(place, tip));
    }
}
