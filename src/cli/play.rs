//! The commands that open the game: `play`, `daily` and `edit`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use super::{Failure, Outcome, Verdict, args::Selection, tell};
use crate::{
    controller::Work,
    source::{Source, shown},
    store::Dirs,
    tui::{self, Start},
};

pub fn levels(selection: &Selection) -> Outcome {
    if selection.source.is_none() {
        if selection.level.is_some() || selection.limit.tilts.is_some() {
            return Err(Failure::new("--level and --limit need a SOURCE, such as `journey`"));
        }
        return open(Start::Title);
    }
    let collection = selection.load_by(Source::load_to_play)?;
    let range = selection.range(&collection)?;
    if let [only] = &collection.items[range.clone()] {
        only.level()?;
    }
    open(Start::Levels(collection, selection.level.map(|_| range.start)))
}

pub fn edit(file: Option<PathBuf>) -> Outcome {
    match file {
        Some(path) if path.exists() && !path.is_file() => {
            Err(Failure::new(format_args!("{} is not an ordinary file", shown(&path))))
        }
        Some(name) => open(Start::Editor(Work::named(&name, &Dirs::find())?)),
        None => open(Start::Editor(Work::New)),
    }
}

pub fn open(start: Start) -> Outcome {
    if !io::stdout().is_terminal() {
        return Err(Failure::new(
            "the game needs a terminal, and standard output is not one; `cakewalk solve` prints answers",
        ));
    }
    if std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return Err(Failure::new(
            "the game needs a terminal that can move its cursor, and TERM is `dumb`; `cakewalk solve` prints answers",
        ));
    }
    let ending = tui::run(start).map_err(Failure::System)?;
    ending.news.into_iter().for_each(tell);
    if ending.status == 0 { Ok(Verdict::Yes) } else { Err(Failure::Ended(ending.status)) }
}
