//! The kinds of level, the weaker player that each must defeat, and the difficulties.

use crate::{
    grid::Tile,
    rules::{Level, Mode},
    solve::{self, to_the_end, weaker::Weaker},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Portal,
    Chasm,
    Inferno,
    Fire,
    Marbles,
}

impl Kind {
    pub const ALL: [Kind; 5] =
        [Kind::Portal, Kind::Chasm, Kind::Inferno, Kind::Fire, Kind::Marbles];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Portal => "portal",
            Kind::Chasm => "chasm",
            Kind::Inferno => "inferno",
            Kind::Fire => "fire",
            Kind::Marbles => "marbles",
        }
    }

    /// Whether the level is of this kind, can be won, and defeats the kind's weaker player.
    pub fn is_met_by(self, level: &Level) -> bool {
        if Kind::of(level) != self {
            return false;
        }
        let Some(par) = to_the_end(|cancel| solve::par(level, cancel)) else { return false };
        let par_of = |player: Weaker| to_the_end(|cancel| player.par(level, cancel));
        match self {
            Kind::Portal => par_of(Weaker::OnFoot).is_none_or(|walk| par < walk),
            Kind::Chasm => par_of(Weaker::OnFoot).is_none(),
            Kind::Inferno | Kind::Fire => par_of(Weaker::NoFire).is_some_and(|cold| cold < par),
            Kind::Marbles => par_of(Weaker::NoBlue) != Some(par),
        }
    }

    pub(super) fn mode(self) -> Mode {
        match self {
            Kind::Portal | Kind::Chasm | Kind::Inferno => Mode::Portal,
            Kind::Fire => Mode::Fire,
            Kind::Marbles => Mode::Marbles,
        }
    }

    /// Going by mode and tiles alone.
    fn of(level: &Level) -> Kind {
        let tiles = level.grid().census();
        match level.mode() {
            Mode::Portal if tiles.has(Tile::Fire) => Kind::Inferno,
            Mode::Portal if tiles.has(Tile::Pit) || tiles.has(Tile::Dull) => Kind::Chasm,
            Mode::Portal => Kind::Portal,
            Mode::Fire => Kind::Fire,
            Mode::Marbles => Kind::Marbles,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    pub fn name(self) -> &'static str {
        self.select(["easy", "medium", "hard"])
    }

    /// Its entry in a table that runs from easy to hard.
    pub(super) fn select<T>(self, [easy, medium, hard]: [T; 3]) -> T {
        match self {
            Difficulty::Easy => easy,
            Difficulty::Medium => medium,
            Difficulty::Hard => hard,
        }
    }
}
