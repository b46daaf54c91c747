//! The kinds of level and the difficulties.

use crate::rules::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lattice(Style),
    Machinery,
    Rolling,
}

impl Kind {
    pub const ALL: [Kind; 7] = {
        use {Kind::Lattice, Style::*};
        [
            Lattice(Portal),
            Lattice(Chasm),
            Lattice(Inferno),
            Lattice(Fire),
            Lattice(Marbles),
            Kind::Machinery,
            Kind::Rolling,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Kind::Lattice(style) => style.name(),
            Kind::Machinery => "machinery",
            Kind::Rolling => "rolling",
        }
    }
}

/// The kinds that are built on a lattice of rooms. Each has a bundled pack of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Portal,
    Chasm,
    Inferno,
    Fire,
    Marbles,
}

impl Style {
    #[cfg(test)]
    pub const ALL: [Style; 5] =
        [Style::Portal, Style::Chasm, Style::Inferno, Style::Fire, Style::Marbles];

    pub fn name(self) -> &'static str {
        match self {
            Style::Portal => "portal",
            Style::Chasm => "chasm",
            Style::Inferno => "inferno",
            Style::Fire => "fire",
            Style::Marbles => "marbles",
        }
    }

    pub(super) fn mode(self) -> Mode {
        match self {
            Style::Portal | Style::Chasm | Style::Inferno => Mode::Portal,
            Style::Fire => Mode::Fire,
            Style::Marbles => Mode::Marbles,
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
