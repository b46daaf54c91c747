//! Boards that are only looked at: previews in lists, and pictures beside menus.

use ratatui::layout::Rect;

use crate::{
    format::Pack,
    paint::{self, Camera},
    rules::{Action, Draft, State},
    scene::Scene,
    tui::view::View,
};

/// A whole board in whatever room there is.
pub fn preview(view: &mut View, room: Rect, draft: &Draft) {
    let scene = Scene::of_draft(draft);
    if view.look().grain().fitting_size(room, &scene.extent()).is_some() {
        view.board(&scene, &Camera::for_preview(), room);
    } else if !room.is_empty() {
        paint::miniature(draft, view.look(), room, view.buffer);
    }
}

/// Draws a small position as a picture.
pub fn sample(view: &mut View, room: Rect, grid: &str, moves: &str) {
    let position = || {
        let level = Pack::read(grid.as_bytes()).ok()?.entries.pop()?.level.ok()?;
        let state = State::start(&level).replay(&level, &Action::parse_all(moves).ok()?).ok()?;
        Some((level, state))
    };
    if let Some((level, state)) = position() {
        view.board(&Scene::of_game(&level, &state), &Camera::default(), room);
    }
}
