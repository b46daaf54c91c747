//! What there is to play beside the Journey and the daily, and the editor.

use super::Menu;
use crate::{
    controller::Work,
    tui::{effect::Destination::*, widgets::Choice},
};

pub fn more_menu() -> Menu<()> {
    Menu::fixed("More", "Other levels to play, and a way to make your own.", || {
        vec![
            Choice::to("Levels", "packs for practice, and your own", || Packs),
            Choice::to("Endless", "new levels for ever", || EndlessKinds),
            Choice::to("Open a file", "yours, or a contest's", || Folder(None)),
            Choice::to("Enter a code", "play a shared level", || CodeEntry),
            Choice::to("Editor", "make a level", || Editor(Work::New)),
            Choice::to("Unfinished", "levels that you have begun", || Unfinished),
        ]
    })
}
