//! What playing and editing mean, with no terminal in it: attempts, advice, stars and saving.
//!
//! Screens turn keys into calls on these types, and draw what they then hold.

mod adviser;
mod aid;
mod best_route;
mod bookmarks;
mod chapters;
mod dailies;
mod deeds;
mod edited_file;
mod editing;
mod file_names;
mod game;
mod help_mark;
mod keeping;
mod labels;
mod library;
mod likeness;
mod locate;
mod next_up;
mod open_pack;
mod opening;
mod origin;
mod pack_copy;
mod score;
mod skills;
mod successor;
mod survey;
mod trial;
mod unfinished;
mod worker;

use std::{
    io,
    rc::Rc,
    sync::mpsc::{self, Receiver, Sender},
};

use adviser::Adviser;
pub use adviser::{Doubt, Says};
pub use aid::{Aid, ClueLevel, Reach};
pub use best_route::BestRoute;
pub use chapters::{Chapter, chapters};
pub use dailies::{Dailies, today};
pub use deeds::Deeds;
pub use edited_file::FileNews;
pub use editing::{Editing, ReloadRefusal, Work};
pub use game::{Changed, Game};
pub use help_mark::HelpMark;
pub use library::{Folder, ListedDraft, ListedPack};
pub use open_pack::{OpenPack, SharedPack};
pub use opening::{Opened, Opening, Request};
pub use origin::Origin;
pub use score::{Score, Totals};
pub use skills::{Skill, Skills};
pub use trial::{KeptWin, Trial};
pub use unfinished::Unfinished;
pub use worker::{Patience, Task, Worker};

pub use crate::solve::{
    Cause, UNPROVEN, WHY_UNDECIDED, Wave, doubt, is_listed_in_full, listed_par,
};
pub use crate::store::News;
use crate::{
    format::{Problem, share, text::counted},
    store::{Dirs, Saver, Stamp, settings},
};

const WARNING: &str = "Warning, line";

/// Without it, the smaller count of stars on the map would look like lost progress.
const NEW_JOURNEY: &str =
    "The Journey is rebuilt. Levels that left keep your stars, under More > Levels.";

/// The way to the disk and the worker. Clones share both.
#[derive(Clone)]
pub struct Controller {
    pub dirs: Dirs,
    pub worker: Worker,
    saver: Saver,
    /// That of the save, when it was last looked at.
    stamp: Stamp,
    showings: help_mark::Showings,
    reporter: Sender<News>,
    news: Rc<Receiver<News>>,
}

impl Controller {
    pub fn new(dirs: Dirs, worker: Worker) -> Controller {
        let (reporter, news) = mpsc::channel();
        let saver = Saver::open(&dirs.data, reporter.clone());
        let controller = Controller {
            dirs,
            worker,
            stamp: saver.stamp(),
            saver,
            showings: Rc::default(),
            reporter,
            news: Rc::new(news),
        };
        if controller.saver.is_from_older_release {
            controller.tell(NEW_JOURNEY.into());
        }
        controller
    }

    /// What the player should hear about their files, since the last call.
    pub fn news(&self) -> Vec<News> {
        self.news.try_iter().collect()
    }

    /// Whether any window has begun or won a level since the last call.
    pub fn has_save_changed(&mut self) -> bool {
        let stamp = self.saver.stamp();
        std::mem::replace(&mut self.stamp, stamp) != stamp
    }

    /// Waits until all progress is written, or has failed to be.
    pub fn flush(&self) {
        self.saver.flush();
    }

    /// Why moves or wins would be lost if the game ended now.
    pub fn why_unsaved(&self) -> Option<String> {
        self.saver.why_unsaved()
    }

    pub fn settings(&self) -> settings::Entries {
        settings::load(&self.dirs.settings())
    }

    /// A new settings file starts as `template`.
    pub fn keep_settings(&self, template: &str, edits: &[settings::Edit]) -> io::Result<()> {
        settings::store(&self.dirs.settings(), template, edits)
    }

    fn tell(&self, news: String) {
        let _ = self.reporter.send(News::Tell(news));
    }

    fn withdraw(&self, opening: &'static str) {
        let _ = self.reporter.send(News::Withdraw(opening));
    }

    /// For a message from which one share code is taken.
    pub fn tell_of_other_codes(&self, message: &str) {
        if let count @ 2.. = share::all_in(message).len() {
            self.tell(format!("This is the first of {count} share codes. Paste each by itself."));
        }
    }

    fn tell_of_warnings<'a>(&self, warnings: impl IntoIterator<Item = &'a Problem>) {
        // Those of the last reading may have been mended.
        self.withdraw(WARNING);
        let mut warnings = warnings.into_iter();
        let Some(first) = warnings.next() else { return };
        let more = match warnings.count() {
            0 => String::new(),
            count => format!(" (and {})", counted(count, "more warning")),
        };
        self.tell(format!("{WARNING} {}: {}{more}", first.line, first.cause));
    }
}
