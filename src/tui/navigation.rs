//! Builds the screens that a destination names. No other module knows them all.

use jiff::civil::Date;

use super::{
    context::Context,
    effect::Destination,
    screen::Screen,
    screens::{
        self, Bindings, Browser, Calendar, CodeEntry, Editor, Help, Milestone, Play, Replay,
        Review, SettingsScreen, Share, Title, Waiting,
    },
};
use crate::{
    controller::{Opened, Origin, Request, SharedPack, Work},
    source::{Collection, LoadError},
};

pub type Screens = Vec<Box<dyn Screen>>;

/// What the game opens on.
pub enum Start {
    Title,
    /// With no index, the list opens, unless there is only one level.
    Levels(Collection, Option<usize>),
    /// With no date, today's.
    Daily(Option<Date>),
    Editor(Work),
}

pub fn first_screens(start: Start, context: &mut Context) -> Screens {
    let asks_about_drafts = matches!(start, Start::Title | Start::Editor(Work::New));
    // The editor may have just restored a draft of its own.
    let waiting = match start {
        Start::Editor(_) => "Other unsaved work is waiting in the main menu.",
        _ => "Unsaved work from the editor is waiting in the main menu.",
    };
    let destination = match start {
        Start::Title => None,
        Start::Levels(collection, index) => {
            Some(Destination::Opened(context.controller.open_pack(collection, index)))
        }
        Start::Daily(date) => Some(Destination::Open(Request::Daily(date))),
        Start::Editor(work) => Some(Destination::Editor(work)),
    };
    let mut stack = one(Title::default());
    if let Some(destination) = destination {
        stack.extend(screens_of(destination, context));
    }
    match context.controller.drafts().is_empty() {
        true => {}
        false if asks_about_drafts => stack.extend(screens_of(Destination::Drafts, context)),
        false => context.notify(waiting.into()),
    }
    stack
}

pub fn screens_of(destination: Destination, context: &Context) -> Screens {
    let controller = &context.controller;
    match destination {
        Destination::Help(topic) => one(Help::about(topic)),
        Destination::Settings => one(SettingsScreen::default()),
        Destination::Bindings => one(Bindings::default()),
        Destination::More => one(screens::more_menu()),
        Destination::Packs => one(screens::packs_menu()),
        Destination::Unfinished => one(screens::unfinished_menu()),
        Destination::Forget(level) => one(screens::forget_menu(*level)),
        Destination::Folder(path) => match path.map_or_else(|| controller.working_folder(), Ok) {
            Ok(path) => one(screens::folder_menu(path)),
            Err(error) => one(screens::failure_menu(&LoadError::new("the working folder", error))),
        },
        Destination::CodeEntry => one(CodeEntry::default()),
        Destination::EndlessKinds => one(screens::kind_menu()),
        Destination::EndlessDifficulties(kind) => one(screens::difficulty_menu(kind)),
        Destination::Drafts => match &controller.drafts()[..] {
            [only] => one(screens::rescue_menu(only.clone())),
            _ => one(screens::drafts_menu()),
        },
        Destination::Rescue(draft) => one(screens::rescue_menu(draft)),
        Destination::Unsaved(cause) => one(screens::Unsaved::new(&cause)),
        Destination::Incomplete(error) => one(screens::incomplete_level_menu(&error)),
        Destination::Opened(Opened::Failed(error)) => one(screens::failure_menu(&error)),
        Destination::Open(request) => one(Waiting::new(request, context)),
        Destination::Opened(Opened::Pack { pack, straight_in }) => {
            pack_screens(pack, straight_in, context)
        }
        Destination::Play(level, origin) | Destination::Opened(Opened::Level(level, origin)) => {
            one(Play::new(level, origin, context))
        }
        Destination::Editor(work) => one(Editor::new(work, context)),
        Destination::Milestone(pack) => one(Milestone::new(pack, context)),
        Destination::Calendar(date) => one(Calendar::new(date)),
        Destination::Replay { name, level, route, help, palette } => {
            one(Replay::new(name, level, route, help, palette, context))
        }
        Destination::Review { level, run, slips, help, palette } => {
            one(Review::new(level, run, slips, help, palette))
        }
        Destination::Share { level, author, run, win } => {
            one(Share::new(&level, author, &run, win, context))
        }
    }
}

/// The list of levels, and the current one on top of it if it was asked for. A lone level needs no list.
fn pack_screens(pack: SharedPack, straight_in: bool, context: &Context) -> Screens {
    let is_lone = pack.borrow().items().len() == 1;
    let level = pack.borrow().level().ok().filter(|_| is_lone || straight_in);
    let mut stack = Screens::new();
    if !is_lone || level.is_none() {
        stack.push(Box::new(Browser::new(pack.clone())));
    }
    if let Some(level) = level {
        stack.push(Box::new(Play::new(level, Origin::Pack(pack), context)));
    }
    stack
}

fn one(screen: impl Screen) -> Screens {
    vec![Box::new(screen)]
}
