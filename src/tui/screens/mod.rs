//! One module a screen. None imports another: they name each other through `Destination`.

mod bindings;
mod browser;
mod calendar;
mod code_entry;
mod editor;
mod help;
mod menus;
mod milestone;
mod play;
mod replay;
mod review;
mod settings;
mod share;
mod title;
mod waiting;

pub use bindings::Bindings;
pub use browser::Browser;
pub use calendar::Calendar;
pub use code_entry::CodeEntry;
pub use editor::Editor;
pub use help::Help;
pub use menus::{
    Unsaved, difficulty_menu, drafts_menu, failure_menu, folder_menu, forget_menu,
    incomplete_level_menu, kind_menu, more_menu, packs_menu, rescue_menu, unfinished_menu,
};
pub use milestone::Milestone;
pub use play::Play;
pub use replay::Replay;
pub use review::Review;
pub use settings::SettingsScreen;
pub use share::Share;
pub use title::Title;
pub use waiting::Waiting;
