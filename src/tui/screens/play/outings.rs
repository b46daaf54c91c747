//! The ways from the play screen to other screens and levels.

use super::{Origin, Play};
use crate::{
    rules::Status,
    tui::{
        context::Context,
        keys::Command,
        look::Ink,
        screen::Nav,
        screens::{editor::Editor, generated, replay::Replay, review::Review, share::Share},
    },
};

impl Play {
    pub(super) fn outing(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        let level = self.attempt.level().clone();
        let nav = match command {
            Command::Next | Command::Previous => self
                .neighbour(command == Command::Next, context)
                .ok_or("There is no level that way."),
            Command::Watch if self.par.get() == Some(&None) => Err("No route wins this level."),
            Command::Watch => {
                self.note_help(context);
                Ok(Nav::push(Replay::optimal(level, context)))
            }
            Command::WatchBest => {
                let best = context.progress().best(&self.key).map(|best| best.route.clone());
                best.map(|route| Nav::push(Replay::of_best(level, route, context)))
                    .ok_or("You have not won this level yet.")
            }
            Command::Review if self.status() != Status::Won => Err("A review comes after a win."),
            Command::Review if !self.is_over_par() => Err("On par: no move was lost."),
            Command::Review => {
                Ok(Nav::push(Review::new(level, self.attempt.run(), self.rewind.clone(), context)))
            }
            Command::Share => Ok(Nav::push(Share::new(
                level,
                self.stars.map(|stars| (self.attempt.state().moves, stars)),
                context,
            ))),
            Command::EditCopy if matches!(self.origin, Origin::Trial) => Ok(Nav::Pop),
            Command::EditCopy => Ok(Nav::push(Editor::copy_of(level.draft()))),
            _ => return None,
        };
        Some(nav.unwrap_or_else(|why_not| {
            self.say(Ink::Dim, why_not);
            Nav::Stay
        }))
    }

    pub(super) fn is_over_par(&self) -> bool {
        self.par.get() != Some(&Some(self.attempt.state().moves))
    }

    pub(super) fn onwards(&mut self, context: &mut Context) -> Nav {
        context.hold_key = true;
        self.neighbour(true, context).unwrap_or(Nav::Pop)
    }

    fn neighbour(&self, forwards: bool, context: &mut Context) -> Option<Nav> {
        match self.origin {
            Origin::Shelf(ref shelf) => {
                let index = shelf.borrow().neighbour(forwards)?;
                shelf.borrow_mut().current = index;
                Play::on_shelf(shelf, context).map(Nav::replace)
            }
            Origin::Endless(kind, difficulty) if forwards => {
                Some(Nav::replace(generated::endless(kind, difficulty, context)))
            }
            _ => None,
        }
    }
}
