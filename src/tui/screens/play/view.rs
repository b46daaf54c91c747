//! Draws the play screen: its frame and board.

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use super::{Play, hint::Hint, mouse::Pick};
use crate::{
    controller::{ClueLevel, Origin, Reach},
    play::{Page, Spot},
    rules::Status,
    scene::{Mark, Scene},
    tui::{
        context::Context,
        keys::Command,
        look::{self, Ink},
        text::{abridged, fits, wrapped_within},
        view::{Click, Tip, View, take_rows},
        widgets::{Shape, Stage, Strip, Yields, wrapped},
    },
};

/// From so many columns, the header has room for more than one short remark.
const WIDE_HEADER: u16 = 70;

impl Play {
    pub(super) fn draw_all(&self, view: &mut View) {
        view.palette = self.game.origin().palette();
        let (level, aid) = (self.game.level(), self.game.aid());
        let hint = self.hint();
        let tips = self.tips(hint.page);
        let mut body =
            view.frame(&self.game.origin().place(), level.title(), self.aside(view), &tips);
        self.draw_file_error(view, &mut body);
        if view.context.settings.narration {
            self.draw_narration(view, &mut body);
        }
        let scene = self.scene(&hint, view.context);
        let yields = match aid.hint {
            Some(Reach::Route) => Yields::WidthToFit,
            _ if level.draft().note.is_empty() => Yields::CaptionRows,
            _ => Yields::PanelWidth,
        };
        let mut stage = Stage::new(view, body, &scene, &self.camera, yields);
        let caption = self.caption(view.context, &hint, &mut stage);
        if self.has_pages() {
            view.on_click(Rect::ZERO, Click::Wheel([Command::Earlier, Command::Later]));
            if let Some(strip) = Strip::new(&mut stage.board, view.look().grain(), &scene.extent())
            {
                strip.draw(view, level, (&hint.plan, &hint.story), hint.page);
            }
        }
        let viewport = view.main_board(&scene, &self.camera, stage.board);
        self.draw_look_ahead(view, &hint, viewport.area, stage.board);
        self.draw_moment(view, stage.board, &viewport, scene.focus);
        let (mut panel, mut below) = (stage.panel, stage.caption);
        if panel.area.intersects(below) {
            let rows = caption
                .iter()
                .map(|(_, text)| wrapped(text, below.width).len() as u16)
                .sum::<u16>();
            panel.area.height = panel.area.height.saturating_sub(rows.min(below.height) + 1);
            take_rows(&mut below, stage.caption.height.saturating_sub(rows));
        }
        match panel.shape {
            Shape::Strip => self.draw_strip(view, panel.area, &hint),
            _ => self.draw_panel(view, panel, &hint, (&scene, &viewport)),
        }
        self.draw_caption(view, below, &caption);
        self.viewport.replace(viewport);
    }

    /// The words at the right of the header.
    fn aside(&self, view: &View) -> Line<'static> {
        let (origin, width) = (self.game.origin(), view.buffer.area.width);
        let (ink, words) = match self.game.score().best_moves {
            _ if self.game.attempt().was_helped() && self.game.status() != Status::Won => {
                let tells_cost = width >= WIDE_HEADER && self.game.may_be_won();
                (Ink::Dim, if tells_cost { "helped: two stars at most" } else { "helped" }.into())
            }
            Some(best) => {
                (Ink::YellowText, format!("best {best} {}", look::stars(self.game.score().stars())))
            }
            // The key bar of a small window has no room for the way back, or for the key that keeps.
            None if origin.is_trial() => {
                (Ink::Dim, format!("{}: back to the editor", view.context.key(Command::Back)))
            }
            None => {
                let author = Some(origin.credit().author).filter(|it| !it.is_empty());
                let by = author.map(|it| abridged(&format!("by {it}"), usize::from(width) / 3));
                let offers_keeping = origin.is_unkept() && (by.is_none() || width >= WIDE_HEADER);
                let keep = format!("{} keeps it", view.context.key(Command::Keep));
                (
                    Ink::Dim,
                    Vec::from_iter(by.into_iter().chain(offers_keeping.then_some(keep))).join("; "),
                )
            }
        };
        view.theme.span(ink, words).into()
    }

    fn scene<'a>(&'a self, hint: &'a Hint, context: &Context) -> Scene<'a> {
        let (level, state, aid) = (self.game.level(), self.game.state(), self.game.aid());
        if let Page::Stretch(index @ 1..) = hint.page {
            let stretch = &hint.plan.stretches[index];
            return Scene::of_stretch(level, stretch).with_gun(stretch.loaded);
        }
        let gun = (self.has_gun() && state.status == Status::Playing).then(|| self.next_colour());
        // The hint's numbers could not be told from the fire clock's, so only one is drawn.
        let scene = match self.shows_fire_clock || hint.plan.stretches.is_empty() {
            true => Scene::of_game(level, state).with_aims(gun),
            false => Scene::of_page(level, state, &hint.plan, hint.page)
                .with_ordinals(&hint.story, hint.page),
        };
        // The hint takes the clue's caption, and the mark would only hide its numbers.
        let is_marked = aid.clue == ClueLevel::Place && hint.plan.stretches.is_empty();
        // A picked piece has marks of its own, which the clue's and the wave would be mixed up with.
        let is_marked = is_marked && self.picked.is_none();
        let place = aid.insight().filter(|_| is_marked && !aid.says().is_no_win());
        let piece = place.and_then(|_| aid.standing(self.game.attempt())?.piece);
        let blamed = hint.no_win.as_ref().and_then(|told| told.mark);
        scene
            .with_gun(gun)
            .with_fire_clock(self.shows_fire_clock)
            .with_wave(aid.wave().filter(|_| self.picked.is_none()), self.wave_age(context))
            .with_marks(place.map(|insight| Mark::Clue(insight.place)))
            .with_marks(piece.map(|(at, _)| Mark::Meant(at)))
            .with_marks(blamed.map(|at| Mark::Slip(Spot::Cell(at))))
            .with_marks(self.picked.iter().flat_map(Pick::marks))
            .in_motion(self.motion.as_ref(), context.now)
    }

    fn tips(&self, page: Page) -> Vec<Tip> {
        use {Command::*, Tip::*};
        let moving = Group(Go, if self.game.level().mode().tilts() { "tilt" } else { "move" });
        let back = Key(Back, if self.game.origin().is_trial() { "editor" } else { "back" });
        let gun = if self.has_gun() { &[Group(Fire, "shoot")][..] } else { &[] };
        let aid = self.game.aid();
        let hinting = aid.hint.map(|reach| (reach, aid.next_action()));
        let clock = if self.is_lit() { &[Key(FireClock, "clock")][..] } else { &[] };
        let is_told_lost = aid.says().is_no_win() && aid.tells_of_no_win(self.game.attempt());
        let [hint, nudge, reach] = match self.game.is_star_at_stake() {
            true if is_told_lost => ["hint", "nudge", "reach (costs ★)"],
            true => ["hint (costs ★)", "nudge (costs ★)", "reach (costs ★)"],
            false => ["hint", "nudge", "reach"],
        };
        let reach = if self.game.level().mode().tilts() { &[][..] } else { &[Key(Wave, reach)] };
        let tips = match (self.game.status(), hinting) {
            (Status::Won, _) => [
                &[Key(Confirm, self.game.origin().onwards()), Key(Restart, "play again")],
                self.game.is_over_par().then_some(Key(Review, "review")).as_slice(),
                &[Key(Undo, "undo"), back],
            ]
            .concat(),
            _ if page.looks_ahead() => vec![
                Key(Later, "later"),
                Key(Earlier, "earlier"),
                Key(Confirm, "or a move: back to now"),
                Key(Command::Hint, "hide hint"),
            ],
            (_, Some((Reach::Route, Some(_)))) => [
                &[Key(Later, "look ahead"), Key(Earlier, "earlier"), Key(Confirm, "play next")][..],
                &[Key(Command::Hint, "hide hint"), moving],
                gun,
                &[Key(Undo, "undo"), back],
            ]
            .concat(),
            (_, Some((Reach::Route, None))) => {
                let (undo, restart) = (Key(Undo, "undo"), Key(Restart, "restart"));
                // The hint is free where nothing wins, but it shows a route as soon as one does.
                match is_told_lost && self.game.is_star_at_stake() {
                    true => {
                        vec![Key(Command::Hint, "hide, then undo: keeps ★"), undo, restart, back]
                    }
                    false => vec![undo, restart, Key(Command::Hint, "hide hint"), back],
                }
            }
            (Status::Lost(_), _) => {
                vec![Key(Undo, "undo"), Key(Restart, "restart"), Key(Command::Hint, "hint"), back]
            }
            _ if aid.shows_wave => {
                [&[Key(Wave, "hide reach"), moving], gun, &[Key(Undo, "undo"), back]].concat()
            }
            _ => [
                &[moving],
                gun,
                &[Key(Undo, "undo"), Key(Clue, "clue"), Key(Command::Hint, hint)],
                clock,
                &[Key(Restart, "restart"), back, Key(Nudge, nudge)],
                reach,
            ]
            .concat(),
        };
        let keep = match self.game.origin() {
            Origin::Trial(_) if self.game.status() == Status::Won => {
                Some(Key(Keep, "keep as solution"))
            }
            origin => origin.is_unkept().then_some(Key(Keep, "keep")),
        };
        // A narrow bar drops its last tips, and must not lose the hint's price for this one.
        let is_price = |tip: &Tip| hinting.is_none() && matches!(tip, Key(Command::Hint, _));
        let price = tips.iter().position(is_price);
        let (first, rest) = tips.split_at(price.map_or(2, |index| index + 1));
        [first, keep.as_slice(), rest, &[Key(Help, "help")]].concat()
    }

    fn draw_file_error(&self, view: &mut View, body: &mut Rect) {
        if let Some(error) = self.game.origin().file_error() {
            let room = Rect { width: body.width - 2, height: body.height / 3, ..*body };
            let text = format!("The file is broken, so the last good version stays.\n{error}");
            // The author needs the cause more than the words before it.
            let text = if fits(&text, room) { text } else { error };
            let lines = wrapped_within(&text, room).len();
            view.text(take_rows(body, lines as u16).inner(Margin::new(1, 0)), Ink::Bad, &text);
        }
    }
}
