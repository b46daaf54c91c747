//! What a screen asks to happen next. It names other screens, and never builds them.

use std::path::PathBuf;

use jiff::civil::Date;

use super::settings::{Setting, Settings};
use crate::{
    controller::{
        BestRoute, HelpMark, ListedDraft, Opened, Origin, Request, SharedPack, Task, Unfinished,
        Work,
    },
    generate::Kind,
    play::Slip,
    rules::{Action, Level, Mode},
    source::LoadError,
};

pub enum Effect {
    Stay,
    Push(Destination),
    Replace(Destination),
    Pop,
    /// Closes all but the title, and opens this.
    Return(Destination),
    /// Closes the screen, and has the one below take back so many actions.
    Rewind(usize),
    /// Ends the game, but asks first about whatever that would lose.
    Quit,
    QuitAnyway,
    /// Shows a message over whichever screen is open.
    Notify(String),
    /// Takes away the messages that begin with these words.
    Withdraw(&'static str),
    Copy(String),
    Set(Setting, &'static str),
    /// Gives the command of this name other keys, or else its defaults.
    Bind(&'static str, Option<Vec<String>>),
    TakeKeys(Box<Settings>),
    /// The key being handled does nothing more while it is held down.
    HoldKey,
    All(Vec<Effect>),
}

pub enum Destination {
    Help(Topic),
    Settings,
    Bindings,
    /// The menu of all that the title leaves out.
    More,
    Packs,
    Unfinished,
    /// The question of whether to take a level off that list.
    Forget(Box<Unfinished>),
    /// With no path, the working folder.
    Folder(Option<PathBuf>),
    CodeEntry,
    EndlessKinds,
    EndlessDifficulties(Kind),
    /// The editor's unsaved work: the question below if there is one draft, and else a list.
    Drafts,
    /// The question of what to do with this draft.
    Rescue(ListedDraft),
    /// The question of whether to quit, with why progress is not saved.
    Unsaved(String),
    /// Why the chosen level cannot be played.
    Incomplete(LoadError),
    Open(Request),
    Opened(Opened),
    Play(Level, Origin),
    /// The end of the current level's chapter, or of its pack.
    Milestone(SharedPack),
    /// With no date, it opens on today.
    Calendar(Option<Date>),
    Editor(Work),
    Replay {
        name: &'static str,
        level: Level,
        route: BestRoute,
        /// The player's own best route has none, since watching that is no help.
        help: Option<HelpMark>,
        palette: usize,
    },
    Review {
        level: Level,
        run: Vec<Action>,
        slips: Task<Option<Vec<Slip>>>,
        help: HelpMark,
        palette: usize,
    },
    /// `run` is what the player has played, and `win` its moves and stars.
    Share {
        level: Level,
        author: String,
        run: Vec<Action>,
        win: Option<(u32, u8)>,
    },
}

#[derive(Clone, Copy)]
pub enum Topic {
    Start,
    Rules(Mode),
    Machinery,
    Map,
    Editor,
}
