//! What a player can do, and its notation.

use std::fmt;

use crate::grid::Dir;

/// One of the gun's two portals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Loaded first.
    #[default]
    Blue,
    /// Loaded after a blue portal forms.
    Yellow,
}

impl Colour {
    pub(crate) const ALL: [Colour; 2] = [Colour::Blue, Colour::Yellow];

    pub(crate) fn other(self) -> Colour {
        match self {
            Colour::Blue => Colour::Yellow,
            Colour::Yellow => Colour::Blue,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Colour::Blue => "blue",
            Colour::Yellow => "yellow",
        }
    }

    /// Its letter in move notation.
    pub(crate) fn initial(self) -> char {
        match self {
            Colour::Blue => 'b',
            Colour::Yellow => 'y',
        }
    }
}

/// A step, tilt or shot. It displays in move notation: `U`, `D`, `L`, `R`, `bU`, `yL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A step, a jump or a tilt. It costs one move.
    Move(Dir),
    /// A shot. It costs nothing.
    Shoot(Colour, Dir),
}

impl Action {
    /// Reads move notation. Spaces and commas between actions are optional.
    pub fn parse_all(text: &str) -> Result<Vec<Action>, NotationError> {
        let mut actions = Vec::new();
        let mut shot = None;
        for (index, letter) in text.chars().enumerate() {
            let error = NotationError(Fault::Letter(index + 1, letter));
            match (letter.to_ascii_uppercase(), shot) {
                ('B', None) => shot = Some(Colour::Blue),
                ('Y', None) => shot = Some(Colour::Yellow),
                (gap, None) if is_gap(gap) => {}
                (letter, _) => {
                    let dir = Dir::ALL[DIR_LETTERS.find(letter).ok_or(error)?];
                    actions.push(shot.take().map_or(Action::Move(dir), |c| Action::Shoot(c, dir)));
                }
            }
        }
        match shot {
            Some(_) => Err(NotationError(Fault::OpenShot(text.chars().count()))),
            None => Ok(actions),
        }
    }

    pub(crate) fn dir(self) -> Dir {
        let (Action::Move(dir) | Action::Shoot(_, dir)) = self;
        dir
    }

    pub(crate) fn cost(self) -> u32 {
        matches!(self, Action::Move(_)).into()
    }
}

const DIR_LETTERS: &str = "UDLR";

/// What may stand between actions, and means nothing.
pub(super) fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ','
}

/// Every action is written with exactly one such letter.
pub fn is_direction(letter: char) -> bool {
    DIR_LETTERS.contains(letter.to_ascii_uppercase())
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Action::Shoot(colour, _) = self {
            write!(f, "{}", colour.initial())?;
        }
        f.write_str(&DIR_LETTERS[self.dir() as usize..][..1])
    }
}

/// Actions in move notation, with spaces between them.
pub fn notation(actions: &[Action]) -> String {
    use fmt::Write;
    let mut text = String::new();
    for action in actions {
        let gap = if text.is_empty() { "" } else { " " };
        let _ = write!(text, "{gap}{action}");
    }
    text
}

/// A written route with each direction turned, and its case, spacing and run lengths as they are.
/// Text with any other letter is no route, and stays.
pub fn turned(route: &str, turn: impl Fn(Dir) -> Dir) -> String {
    let is_colour = |letter: char| Colour::ALL.map(Colour::initial).contains(&letter);
    let turned = |old: char| match DIR_LETTERS.find(old.to_ascii_uppercase()) {
        Some(index) => {
            let new = char::from(DIR_LETTERS.as_bytes()[turn(Dir::ALL[index]) as usize]);
            Some(if old.is_lowercase() { new.to_ascii_lowercase() } else { new })
        }
        None => (!old.is_alphabetic() || is_colour(old.to_ascii_lowercase())).then_some(old),
    };
    route.chars().map(turned).collect::<Option<String>>().unwrap_or_else(|| route.into())
}

pub fn count_moves(actions: &[Action]) -> u32 {
    actions.iter().map(|action| action.cost()).sum()
}

/// Text that is not move notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotationError(Fault);

/// Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Letter(usize, char),
    OpenShot(usize),
    /// With the most moves that they may come to.
    RunLengths(usize),
}

impl NotationError {
    pub(super) fn run_lengths(most: usize) -> NotationError {
        NotationError(Fault::RunLengths(most))
    }

    /// The character that is at fault, counted from 1.
    pub(crate) fn column(self) -> Option<usize> {
        match self.0 {
            Fault::Letter(column, _) | Fault::OpenShot(column) => Some(column),
            Fault::RunLengths(_) => None,
        }
    }
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Letter(column, letter) => {
                write!(f, "{letter:?} at character {column} is no direction")?
            }
            Fault::OpenShot(column) => {
                write!(f, "the shot at character {column} has no direction")?
            }
            Fault::RunLengths(most) => {
                return write!(
                    f,
                    "a run length is written as 3r or 2(uR), and all come to {most} moves at most"
                );
            }
        }
        f.write_str("; write U D L R for moves, and bU or yL for shots")
    }
}

impl std::error::Error for NotationError {}
