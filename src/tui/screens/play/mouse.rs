//! Clicks on the board: on a floor cell to walk there, on a wall to fire at it, and on a cube and
//! then a cell to push it there.

use std::time::{Duration, Instant};

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{Play, narration};
use crate::{
    grid::{Pos, Tile},
    play::{Aim, Page, Spot, aim_at, haul, roll_stops, why_refused},
    rules::{Action, Board, Status},
    scene::{Mark, Pen, Thing},
    tui::{context::Context, look::Ink},
};

const DOUBLE_CLICK: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub struct Click {
    at: Position,
    button: MouseButton,
    when: Instant,
}

impl Click {
    fn doubles(self, first: Click) -> bool {
        (self.at, self.button) == (first.at, first.button) && self.when < first.when + DOUBLE_CLICK
    }
}

/// A piece that was clicked, which the next click sends somewhere.
pub struct Pick {
    at: Pos,
    /// Where a marble can go. It is empty only for a cube, which can go to too many cells to mark.
    stops: Vec<Pos>,
}

impl Pick {
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let pen = Pen { of: Thing::Red, is_bold: true };
        let stops = self.stops.iter().map(move |&at| Mark::Ghost { at, pen });
        stops.chain([Mark::Clue(Spot::Cell(self.at))])
    }
}

impl Play {
    /// Nothing, if it is no click on the board.
    pub(super) fn click(&mut self, event: MouseEvent, context: &Context) -> Option<()> {
        let MouseEventKind::Down(button @ (MouseButton::Left | MouseButton::Right)) = event.kind
        else {
            return None;
        };
        let at = Position::new(event.column, event.row);
        let target = self.viewport.borrow().cell_at(at)?;
        if self.game.status() != Status::Playing {
            return None;
        }
        // The second half of a double click would pick up the piece that the first has put there.
        let click = Click { at, button, when: context.now };
        if self.last_click.replace(click).is_some_and(|first| click.doubles(first)) {
            self.last_click = None;
            return Some(());
        }
        // The cell was pointed at on a board that is not there yet.
        if self.page.take().is_some_and(Page::looks_ahead) {
            return Some(());
        }
        let colour = if button == MouseButton::Left {
            self.next_colour()
        } else {
            self.next_colour().other()
        };
        (self.message, self.aiming) = (None, None);
        let picked = self.drop_pick();
        if Board::new(self.game.level(), self.game.state()).has_cube(target) {
            if picked.is_none_or(|pick| pick.at != target) {
                self.pick(target);
            }
            return Some(());
        } else if let Some(pick) = picked {
            self.push_to(pick, target, context);
            return Some(());
        }
        match aim_at(self.game.level(), self.game.state(), target) {
            Aim::Walk(moves) => self.act_all(moves, context),
            Aim::Fire(dir) => self.fire(colour, dir, context),
            Aim::OutOfSight => self.refuse("No shot: that wall is not in sight."),
            Aim::Barred(refusal) => {
                let why = why_refused(self.game.level(), self.game.state(), refusal, Some(target));
                self.refuse(format!("No move: {why}."))
            }
            Aim::OutOfReach => self.refuse("No move: no walk alone leads there."),
            Aim::Nobody => self.say(Ink::Dim, "Marbles go only where the board is tilted."),
        }
        Some(())
    }

    fn pick(&mut self, at: Pos) {
        let (level, state) = (self.game.level(), self.game.state());
        let stops = Board::new(level, state).has_marble(at).then(|| roll_stops(level, state, at));
        if stops.as_ref().is_some_and(Vec::is_empty) {
            return self.refuse("No move: you cannot get to a side from which that marble rolls.");
        }
        let stops = stops.unwrap_or_default();
        let mut text = format!("Click where the {} should go.", self.name_of(at));
        // The player hides the mark on their own cell.
        if stops.iter().any(|&stop| Some(stop) == state.player()) {
            text += " It can also stop where you stand.";
        }
        self.narrate(narration::with_stops(&text, &stops));
        self.picked = Some(Pick { at, stops });
        self.say(Ink::Accent, text);
    }

    /// Its words go with it.
    pub(super) fn drop_pick(&mut self) -> Option<Pick> {
        let pick = self.picked.take()?;
        self.narration = None;
        Some(pick)
    }

    /// Several actions are told by all that they changed, and not by the last alone.
    fn act_all(&mut self, actions: Vec<Action>, context: &Context) {
        let before = self.game.state().clone();
        actions.iter().for_each(|&action| self.act(action, context));
        if actions.len() > 1 {
            let (level, state) = (self.game.level(), self.game.state());
            let push = self.game.attempt().undone_by(1).and_then(|last| last.push);
            let change = narration::change(level, &before, state, push);
            self.narrate(format!("Move {}. {change}", state.moves));
        }
    }

    fn name_of(&self, cube: Pos) -> String {
        let level = self.game.level();
        let is_marble = Board::new(level, self.game.state()).has_marble(cube);
        level.mode().worded(Tile::pushed(is_marble).name())
    }

    fn push_to(&mut self, pick: Pick, target: Pos, context: &Context) {
        let Pick { at, stops } = &pick;
        let is_all_in_view = stops.iter().all(|&stop| self.viewport.borrow().shows(stop));
        match haul(self.game.level(), self.game.state(), *at, target) {
            Some(route) => self.act_all(route, context),
            None if stops.is_empty() => {
                let name = self.name_of(*at);
                self.refuse(format!("No move: pushing that {name} alone does not get it there."))
            }
            None if is_all_in_view => {
                self.refuse("No move: click the cell where one roll would stop that marble.");
                self.picked = Some(pick);
            }
            None => self.refuse("No move: a roll to a cell that is out of view needs the keys."),
        }
    }
}
