//! Browsing for a level file.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::{
    menu::{Choice, Menu},
    open,
};
use crate::{
    source::{LoadError, Source, last_part, list_folder, shown},
    tui::screen::Nav,
};

pub fn working_folder() -> Nav {
    match std::env::current_dir() {
        Ok(folder) => Nav::push(menu(folder)),
        Err(error) => open::failure(&LoadError::new("the working folder", error)),
    }
}

fn menu(folder: PathBuf) -> Menu {
    Menu::new("Open a file", shown(&folder), move |_| {
        let enter = |label, detail, folder: PathBuf| {
            Choice::new(label, detail, move |_| Nav::replace(menu(folder.clone())))
        };
        let play = |label, detail, path| {
            let source = Source::Path(path);
            Choice::new(label, detail, move |context| open::source(&source, None, context))
        };
        let name = |path: &Path| last_part(&shown(path)).to_owned();
        let mut choices: Vec<_> = folder
            .parent()
            .map(|parent| enter("..".into(), "up one folder", parent.into()))
            .into_iter()
            .collect();
        match list_folder(&folder) {
            Ok(paths) => {
                let (folders, files): (Vec<_>, Vec<_>) =
                    paths.into_iter().partition(|path| path.is_dir());
                choices.extend(
                    (files.len() > 1)
                        .then(|| play(".".into(), "play every file here", folder.clone())),
                );
                choices.extend(
                    folders
                        .into_iter()
                        .map(|path| enter(format!("{}{MAIN_SEPARATOR}", name(&path)), "", path)),
                );
                choices.extend(files.into_iter().map(|path| play(name(&path), "", path)));
            }
            Err(error) => {
                choices.push(Choice::new("This folder cannot be read", error.to_string(), |_| {
                    Nav::Stay
                }))
            }
        }
        choices
    })
}
