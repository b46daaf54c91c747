//! What the player needs to hear about their save.

use std::io;

#[derive(Debug, strum::Display)]
pub enum Trouble {
    #[strum(to_string = "A file of your save was damaged, and is set aside as {0}.{1}")]
    SetAside(String, &'static str),
    #[strum(to_string = "Your save was missing, and is recovered from its backup.")]
    Missing,
    #[strum(
        to_string = "Your progress is kept in one copy only, since {0} cannot be written: {1}."
    )]
    OneCopy(String, io::Error),
    #[strum(to_string = "progress.json {0}, so your progress is recovered from its backup.")]
    OldSaveRecovered(&'static str),
    #[strum(to_string = "progress.json {0}, and has no good backup. Both are left as they are.")]
    OldSaveLost(&'static str),
    #[strum(
        to_string = "Your save is from a newer cakewalk and stays untouched, so this one cannot save."
    )]
    Newer,
    #[strum(to_string = "The game cannot save your progress: {0}. You can play on.")]
    Io(io::Error),
}
