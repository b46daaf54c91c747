//! The number pad, and the digits that it comes as in most terminals.

use super::{Command, Key, Scope};
use crate::{grid::Dir, rules::Colour};

/// What a key of the pad that does nothing says.
pub const LAYOUT: &str =
    "On the number pad, 8 4 6 2 move, 0 undoes, and / or * then a direction fires.";

/// The corners do nothing, since players of other games press them to move diagonally.
pub fn command(key: Key, scope: Scope) -> Option<Command> {
    Some(match (key.typed()?, scope) {
        ('8', _) => Command::Go(Dir::Up),
        ('2', _) => Command::Go(Dir::Down),
        ('4', _) => Command::Go(Dir::Left),
        ('6', _) => Command::Go(Dir::Right),
        ('0', _) => Command::Undo,
        ('/', Scope::Play) => Command::Aim(Colour::Blue),
        ('*', Scope::Play) => Command::Aim(Colour::Yellow),
        _ => return None,
    })
}

/// What the command does, if it can cost a star or leave the level.
pub fn costly(command: Command) -> Option<&'static str> {
    Some(match command {
        Command::Nudge => "show the next action",
        Command::Clue => "give a clue",
        Command::Watch => "watch the best route",
        Command::WatchBest => "watch your own best",
        Command::Review => "review the win",
        Command::Share => "share the level",
        Command::EditCopy => "edit a copy",
        _ => return None,
    })
}
