//! What one search for a `rolling` level sets out to make. Left to itself, it would find the
//! likeliest idea every time.

use crate::{
    generate::{Difficulty, dice::Dice},
    grid::Tile,
    rules::Trick,
};

#[derive(Clone, Copy, Debug)]
pub struct Idea {
    /// The level must need all of these.
    pub tricks: &'static [Trick],
    /// How many walls take portals.
    pub panels: usize,
    /// What the room holds beside the player, a marble and a button.
    pub extras: &'static [Extra],
}

#[derive(Clone, Copy, Debug)]
pub enum Extra {
    One(Tile),
    /// A straight line from wall to wall.
    Line(Tile),
}

const CUBE: Extra = Extra::One(Tile::Cube);
const MARBLE: Extra = Extra::One(Tile::Marble);
const BUTTON: Extra = Extra::One(Tile::Button);
const PILLAR: Extra = Extra::One(Tile::Dull);
const PIT: Extra = Extra::One(Tile::Pit);
const GRILLE: Extra = Extra::One(Tile::Grille);
const DITCH: Extra = Extra::Line(Tile::Pit);
const FENCE: Extra = Extra::Line(Tile::Grille);

/// An [`Idea`]'s tricks, panels and extras. A row that is written twice comes up twice as often.
type Row = (&'static [Trick], usize, &'static [Extra]);

const EASY: &[Row] = &[
    (&[Trick::Bank], 2, &[]),
    (&[Trick::Bank], 2, &[]),
    (&[Trick::Bank], 2, &[PILLAR]),
    (&[Trick::Bank], 2, &[GRILLE]),
    (&[Trick::Brake], 0, &[CUBE]),
    (&[Trick::Brake], 0, &[MARBLE]),
];

const MEDIUM: &[Row] = &[
    (&[Trick::Bank], 2, &[]),
    (&[Trick::Bank], 2, &[]),
    (&[Trick::Bank], 3, &[]),
    (&[Trick::Bank], 2, &[PILLAR]),
    (&[Trick::Bank], 2, &[PIT]),
    (&[Trick::Bank], 2, &[GRILLE]),
    (&[Trick::Bank], 3, &[DITCH]),
    (&[Trick::Bank], 2, &[FENCE]),
    (&[Trick::Brake], 0, &[CUBE]),
    (&[Trick::Brake], 0, &[MARBLE]),
    (&[Trick::Brake], 2, &[MARBLE]),
];

const HARD: &[Row] = {
    use Trick::{Bank, Brake, Bridge, Send, Shove, Swap};
    &[
        (&[Bank, Brake], 3, &[]),
        (&[Bank, Brake], 2, &[]),
        (&[Bank, Brake], 2, &[PIT]),
        (&[Bank, Brake], 2, &[GRILLE]),
        (&[Bank, Brake], 3, &[PILLAR]),
        (&[Bank, Brake], 3, &[DITCH]),
        (&[Bank, Swap], 3, &[]),
        (&[Shove], 2, &[MARBLE]),
        (&[Bank, Brake], 2, &[MARBLE]),
        (&[Bank, Brake], 2, &[MARBLE, BUTTON]),
        (&[Brake], 2, &[CUBE]),
        (&[Send], 2, &[CUBE]),
        (&[Bridge], 2, &[CUBE, PIT]),
        (&[Bridge], 2, &[CUBE, DITCH]),
    ]
};

impl Idea {
    pub fn random(difficulty: Difficulty, dice: &mut Dice) -> Idea {
        let (tricks, panels, extras) = dice.pick(difficulty.select([EASY, MEDIUM, HARD]));
        Idea { tricks, panels, extras }
    }

    /// Whether there is a second thing to push, which makes a board many times slower to solve.
    pub fn has_pair(self) -> bool {
        self.extras.iter().any(|extra| matches!(extra, Extra::One(Tile::Cube | Tile::Marble)))
    }
}
