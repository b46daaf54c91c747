//! Offers back the editor's work from runs that ended without saving it.

use std::time::Duration;

use super::Menu;
use crate::{
    controller::{ListedDraft, Task, Work},
    format::text::counted,
    source::{file_name, shown},
    tui::{
        effect::{Destination, Effect},
        widgets::Choice,
    },
};

pub fn drafts_menu() -> Menu<Vec<ListedDraft>> {
    let text = "The editor kept these drafts. Choose one to restore or discard it.";
    let build = |drafts: Vec<ListedDraft>| {
        let detail =
            if drafts.is_empty() { "no draft is left" } else { "they stay in the main menu" };
        let leave =
            Choice::new(if drafts.is_empty() { "Back" } else { "Later" }, detail, |_| Effect::Pop);
        drafts.into_iter().map(choice).chain([leave]).collect()
    };
    Menu::new("Unsaved work", text, |controller| Task::ready(controller.drafts()), build)
}

fn choice(listed: ListedDraft) -> Choice {
    let file = listed.file.as_deref();
    let name = file.map_or("A new pack".into(), file_name);
    let detail = match file.and_then(|file| file.parent()) {
        Some(folder) => format!("{}, in {}", ago(listed.age), file_name(folder)),
        None => ago(listed.age),
    };
    Choice::to(name, detail, move || Destination::Rescue(listed.clone()))
}

pub fn rescue_menu(ListedDraft { draft, file, age }: ListedDraft) -> Menu<()> {
    let name = file.as_deref().map_or("a new pack".into(), shown);
    let text = format!("The editor was closed {} with unsaved work on {name}.", ago(age));
    Menu::fixed("Unsaved work", text, move || {
        let (to_restore, to_discard) = (draft.clone(), draft.clone());
        vec![
            Choice::new("Restore", "open it in the editor", move |_| {
                Effect::Replace(Destination::Editor(Work::Rescued(to_restore.clone())))
            }),
            Choice::new("Later", "it stays in the main menu", |_| Effect::Pop),
            Choice::new("Discard", "delete it for good", move |context| {
                context.controller.discard(&to_discard);
                Effect::Pop
            }),
        ]
    })
}

fn ago(age: Duration) -> String {
    let span = match (age.as_secs() / 60) as usize {
        0 => return "just now".into(),
        minutes @ ..60 => counted(minutes, "minute"),
        minutes @ ..1440 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    };
    format!("{span} ago")
}
