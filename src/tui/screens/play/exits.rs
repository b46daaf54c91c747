//! The ways from the play screen to other screens and levels.

use super::Play;
use crate::{
    controller::{BestRoute, Origin, Request, Work},
    generate,
    rules::{Solution, Status},
    tui::{
        context::Context,
        effect::{Destination, Effect, Topic},
        keys::Command,
        look::Ink,
    },
};

pub(super) const IS_A_COPY: &str = "This is a copy.";

impl Play {
    pub(super) fn exit(&mut self, command: Command, context: &Context) -> Option<Effect> {
        let (level, palette) = (self.game.level().clone(), self.game.origin().palette());
        let destination = match command {
            Command::Confirm => {
                let onwards = match self.game.origin() {
                    Origin::Pack(pack) if pack.borrow().is_at_an_end() => {
                        Effect::Replace(Destination::Milestone(pack.clone()))
                    }
                    Origin::Daily => {
                        Effect::Return(Destination::Calendar(generate::date_of_daily(&level)))
                    }
                    _ => self.neighbour(true).map_or(Effect::Pop, Effect::Replace),
                };
                return Some(Effect::All(vec![Effect::HoldKey, onwards]));
            }
            Command::Next | Command::Previous => match self.neighbour(command == Command::Next) {
                Some(neighbour) => return Some(Effect::Replace(neighbour)),
                None => Err("There is no level that way."),
            },
            Command::Help => Ok(Destination::Help(if level.has_machinery() {
                Topic::Machinery
            } else {
                Topic::Rules(level.mode())
            })),
            Command::Watch if self.game.par() == Some(Solution::Impossible) => {
                Err("No route wins this level.")
            }
            Command::Watch if self.game.par().is_some_and(|par| par.best().is_none()) => {
                Err("No route is known.")
            }
            Command::Review if self.game.par().is_some_and(|par| par.is_undecided()) => {
                Err("A review needs an exact par, and this one is undecided.")
            }
            Command::Watch => Ok(Destination::Replay {
                name: "The best route",
                level,
                route: self.game.best_route(),
                help: Some(self.game.help_mark()),
                palette,
            }),
            Command::WatchBest => match self.game.score().best() {
                Some(best) => Ok(Destination::Replay {
                    name: "Your best",
                    level,
                    route: BestRoute::given(best.route.clone()),
                    help: None,
                    palette,
                }),
                None => Err("You have not won this level yet."),
            },
            Command::Review if self.game.status() != Status::Won => {
                Err("A review comes after a win.")
            }
            Command::Review if !self.game.is_over_par() => Err("On par: no move was lost."),
            Command::Review => Ok(Destination::Review {
                level,
                run: self.game.attempt().run(),
                slips: self.game.review(),
                help: self.game.help_mark(),
                palette,
            }),
            Command::Share => {
                let win = self.game.stars().map(|stars| (self.game.state().moves, stars));
                let (author, run) = (self.game.origin().credit().author, self.game.attempt().run());
                Ok(Destination::Share { level, author, run, win })
            }
            Command::EditCopy if self.game.origin().is_trial() => return Some(Effect::Pop),
            Command::EditCopy => return Some(self.edit_copy(context)),
            _ => return None,
        };
        Some(match destination {
            Ok(destination) => Effect::Push(destination),
            Err(why_not) => {
                self.say(Ink::Dim, why_not);
                Effect::Stay
            }
        })
    }

    /// An author who plays their own file may have meant to change that.
    fn edit_copy(&self, context: &Context) -> Effect {
        let (origin, key) = (self.game.origin(), context.key(Command::EditCopy));
        let copy = Work::CopyOf(self.game.level().draft().clone(), origin.credit());
        let mut effects = vec![Effect::Push(Destination::Editor(copy))];
        if let Origin::Pack(pack) = origin
            && pack.borrow().current_file().is_some()
        {
            let words =
                format!("{IS_A_COPY} To change the file itself, press {key} on it in a menu.");
            effects.push(Effect::Notify(words));
        }
        Effect::All(effects)
    }

    fn neighbour(&self, forwards: bool) -> Option<Destination> {
        match self.game.origin() {
            origin @ Origin::Pack(pack) => {
                let mut pack = pack.borrow_mut();
                let index = pack.neighbour(forwards)?;
                pack.choose(index);
                Some(Destination::Play(pack.level().ok()?, origin.clone()))
            }
            &Origin::Endless(kind, difficulty) if forwards => {
                Some(Destination::Open(Request::NewEndless(kind, difficulty)))
            }
            _ => self.game.earlier_in_endless().map(Destination::Open),
        }
    }
}
