//! The wins of one level, and the stars that they have earned so far.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::rules::{Action, Level, State, count_moves, notation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Win {
    #[serde(serialize_with = "write_route", deserialize_with = "read_route")]
    pub route: Vec<Action>,
    pub helped: bool,
}

impl Win {
    pub fn moves(&self) -> u32 {
        count_moves(&self.route)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wins {
    /// After [`Wins::keep_best`], the shortest win and then, if that had help, the shortest without.
    pub list: Vec<Win>,
    /// The most stars so far. They are stored so that they never fall, and show without par.
    pub stars: u8,
}

impl Wins {
    pub fn is_solved(&self) -> bool {
        self.stars > 0
    }

    /// This drops no win, since a shorter route from a damaged file may not win at all.
    pub fn add(&mut self, other: &Wins) {
        self.stars = self.stars.max(other.stars);
        for win in &other.list {
            if !self.list.contains(win) {
                self.list.push(win.clone());
            }
        }
    }

    /// Plays each route through, and keeps the best of those that win.
    pub fn keep_best(&mut self, level: &Level) {
        self.list.retain(|win| State::start(level).is_won_by(level, &win.route));
        self.list.sort_by_key(|win| (win.moves(), win.helped));
        self.list.dedup_by(|longer, shorter| longer.helped || !shorter.helped);
    }
}

fn write_route<S: Serializer>(route: &[Action], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&notation(route))
}

pub fn read_route<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Action>, D::Error> {
    Action::parse_all(&String::deserialize(from)?).map_err(Error::custom)
}
