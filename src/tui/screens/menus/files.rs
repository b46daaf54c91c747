//! Browsing for a level file.

use std::{
    io,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use super::Menu;
use crate::{
    controller::{Folder, Request},
    source::{Source, file_name, shown},
    tui::{
        effect::{Destination, Effect},
        widgets::Choice,
    },
};

pub fn folder_menu(path: PathBuf) -> Menu<io::Result<Folder>> {
    let listed = path.clone();
    Menu::new(
        "Open a file",
        shown(&path),
        move |controller| controller.folder(&listed),
        move |found| choices(&path, found),
    )
}

fn choices(path: &Path, found: io::Result<Folder>) -> Vec<Choice> {
    let enter = |label: String, detail, folder: PathBuf| {
        Choice::new(label, detail, move |_| {
            Effect::Replace(Destination::Folder(Some(folder.clone())))
        })
    };
    let play = |label: String, detail, path: PathBuf| {
        Choice::to(label, detail, move || {
            Destination::Open(Request::Source(Source::Path(path.clone()), None))
        })
    };
    let mut choices = Vec::new();
    if let Some(parent) = path.parent() {
        choices.push(enter("..".into(), "up one folder", parent.into()));
    }
    match found {
        Ok(Folder { folders, files }) => {
            if files.len() > 1 {
                choices.push(play(".".into(), "play every file here", path.into()));
            }
            for folder in folders {
                choices.push(enter(format!("{}{MAIN_SEPARATOR}", file_name(&folder)), "", folder));
            }
            for file in files {
                choices.push(play(file_name(&file), "", file.clone()).editable(file));
            }
        }
        Err(error) => {
            choices.push(Choice::new("This folder cannot be read", error.to_string(), |_| {
                Effect::Stay
            }))
        }
    }
    choices
}
