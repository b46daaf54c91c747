//! What the player needs to hear about their save.

use std::{fmt, io, path::PathBuf};

use crate::source::shown;

#[derive(Debug)]
pub enum Trouble {
    SetAside {
        to: PathBuf,
        recovered: bool,
    },
    Missing,
    /// This folder could not be written, but the other could.
    OneCopy(PathBuf, io::Error),
    /// The version 1 save is missing or damaged.
    OldSave {
        problem: &'static str,
        recovered: bool,
    },
    Newer,
    Io(io::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Trouble {
        Trouble::Io(error)
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trouble::SetAside { to, recovered } => {
                let outcome = if *recovered { " Its other copy took its place." } else { "" };
                write!(
                    f,
                    "A file of your save was damaged, and is set aside as {}.{outcome}",
                    shown(to)
                )
            }
            Trouble::Missing => {
                f.write_str("Your save was missing, and is recovered from its backup.")
            }
            Trouble::OneCopy(folder, error) => write!(
                f,
                "Your progress is kept in one copy only, since {} cannot be written: {error}.",
                shown(folder)
            ),
            Trouble::OldSave { problem, recovered: true } => {
                write!(f, "progress.json {problem}, so your progress is recovered from its backup.")
            }
            Trouble::OldSave { problem, recovered: false } => {
                write!(
                    f,
                    "progress.json {problem}, and has no good backup. Both are left as they are."
                )
            }
            Trouble::Newer => f.write_str(
                "Your save is from a newer cakewalk and stays untouched, so this one cannot save.",
            ),
            Trouble::Io(error) => {
                write!(f, "The game cannot save your progress: {error}. You can play on.")
            }
        }
    }
}
