//! The menu of packs: the bundled ones, then the player's own.

use super::{
    menu::{Choice, Menu},
    open,
};
use crate::{
    play::MOST_STARS,
    source::{BUNDLED, Source, last_part, list_folder},
    store::{LevelKey, Progress},
    tui::{context::Context, shelf},
};

/// Larger files are not read only to be listed.
const MOST_BYTES_TO_TOTAL: u64 = 1 << 20;

pub fn menu() -> Menu {
    Menu::new(
        "Levels",
        "No level is locked. What you save in the editor is listed here too.",
        |context| {
            let bundled = BUNDLED
                .iter()
                .enumerate()
                .map(|(index, pack)| choice(Source::Bundled(index), true, pack.blurb, context));
            let own =
                list_folder(&context.dirs.levels()).unwrap_or_default().into_iter().map(|path| {
                    let is_small = path
                        .metadata()
                        .is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES_TO_TOTAL);
                    choice(Source::Path(path), is_small, "yours", context)
                });
            bundled.chain(own).collect()
        },
    )
}

fn choice(source: Source, is_small: bool, blurb: &str, context: &Context) -> Choice {
    let name = || last_part(&source.name()).to_owned();
    let (title, state) = match is_small.then(|| source.load(None)) {
        Some(Ok(collection)) => {
            (collection.title.clone(), totals(&shelf::keys(&collection), context.progress()))
        }
        Some(Err(_)) => (name(), "has an error".into()),
        None => (name(), String::new()),
    };
    Choice::new(title, format!("{state:25}{blurb}"), move |context| {
        open::source(&source, None, context)
    })
}

pub fn totals(keys: &[LevelKey], progress: &Progress) -> String {
    let solved = keys.iter().filter_map(|key| progress.best(key));
    let (solved, stars) =
        solved.fold((0, 0), |(solved, stars), best| (solved + 1, stars + usize::from(best.stars)));
    let solved = format!("{solved}/{}", keys.len());
    format!("{solved:>5} solved  ★ {stars}/{}", keys.len() * usize::from(MOST_STARS))
}
