//! The hint's pages: which one is in view, leafing through them, and the signs of a look ahead.

use ratatui::{layout::Rect, text::Line};

use super::{
    Play,
    no_win::{NoWin, no_win},
};
use crate::{
    controller::{Reach, Says},
    format::text::counted,
    play::{Page, Plan, Story},
    rules::Colour,
    tui::{context::Context, keys::Command, look::Ink, view::View},
};

/// What the hint has to show in one frame. With the hint off, its plan is empty.
pub(super) struct Hint {
    pub plan: Plan,
    pub story: Story,
    pub page: Page,
    pub no_win: Option<NoWin>,
}

impl Play {
    /// The colour in the gun on the board that is in view.
    pub(super) fn colour_in_view(&self, hint: &Hint) -> Colour {
        match hint.page {
            Page::Stretch(index @ 1..) => hint.plan.stretches[index].loaded,
            _ => None,
        }
        .unwrap_or(self.next_colour())
    }

    pub(super) fn hint(&self) -> Hint {
        let route = match (self.game.aid().hint, self.game.aid().says()) {
            (Some(Reach::Nudge), Says::Route([next, ..])) => std::slice::from_ref(next),
            (Some(_), Says::Route(route)) => route,
            _ => &[],
        };
        let (level, loaded) = (self.game.level(), self.game.attempt().loaded());
        let plan = Plan::new(level, self.game.state(), self.has_gun().then_some(loaded), route);
        let page = self.page.map_or(plan.next_page(), |page| plan.page(page.number()));
        let past = self.game.attempt().pushes(self.game.aid().in_step());
        Hint { story: Story::going_on(level, &plan, &past), plan, page, no_win: no_win(&self.game) }
    }

    pub(super) fn has_pages(&self) -> bool {
        self.game.aid().hint == Some(Reach::Route)
    }

    pub(super) fn leaf(&mut self, pages: isize, context: &Context) {
        if self.has_pages() {
            self.turn_to(self.hint().page.number().saturating_add_signed(pages));
        } else {
            let hint = context.key(Command::Hint);
            self.say(
                Ink::Dim,
                format!("{hint} shows the hint, and then this key leafs through it."),
            );
        }
    }

    /// `number` is that of a [`Page`]. Its marks take the place of any numbers on the cells.
    pub(super) fn turn_to(&mut self, number: usize) {
        self.page = Some(self.hint().plan.page(number));
        (self.motion, self.message, self.shows_fire_clock) = (None, None, false);
        self.unproven_route = match (self.game.aid().says(), self.game.aid().doubt()) {
            (Says::Route(route), Some(_)) => Some(route.into()),
            _ => None,
        };
    }

    /// The same page of another route is another board, which would come with no warning.
    pub(super) fn leave_a_replaced_route(&mut self) {
        if self.page.is_some_and(Page::looks_ahead)
            && let Says::Route(route) = self.game.aid().says()
            && self.unproven_route.as_ref().is_some_and(|old| old != route)
        {
            self.page = Some(Page::Whole);
            self.say(Ink::Accent, "The search has found another route. This is its whole plan.");
        }
    }

    /// Takes over the heading, and rules the `board` off above and below where its `room` allows.
    pub(super) fn draw_look_ahead(&self, view: &mut View, hint: &Hint, board: Rect, room: Rect) {
        let (Page::Stretch(index @ 1..), theme) = (hint.page, view.theme) else { return };
        let ahead = hint.plan.stretches[index].before.moves - self.game.state().moves;
        let top = Rect { height: 1, ..view.buffer.area };
        let place = format!(" LOOK AHEAD  part {} of {}", index + 1, hint.plan.stretches.len());
        let full = format!("{place}, {} on. Nothing is played.", counted(ahead, "move"));
        let text = if full.chars().count() <= top.width.into() { full } else { place };
        // An ink that is reversed where there is no colour.
        let fill = Ink::Icing;
        view.fill(top, fill);
        view.line(top, theme.badge(fill, text));
        for y in [board.y.saturating_sub(1), board.bottom()] {
            let rule = Rect { y, height: 1, ..board }.intersection(room);
            let title = if y < board.y { " look ahead " } else { "" };
            view.line(
                rule,
                Line::from(theme.span(Ink::Accent, format!("{title:╌^0$}", rule.width.into()))),
            );
        }
    }
}
