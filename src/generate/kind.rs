//! The kinds of level and the difficulties.

use crate::rules::Mode;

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

    pub(super) fn mode(self) -> Mode {
        match self {
            Kind::Portal | Kind::Chasm | Kind::Inferno => Mode::Portal,
            Kind::Fire => Mode::Fire,
            Kind::Marbles => Mode::Marbles,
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
