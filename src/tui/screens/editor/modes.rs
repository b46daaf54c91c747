//! The dialog that lists the modes, with what a change to each would cost.

use super::Editor;
use crate::{
    edit::{Lost, lost_in},
    format::text::counted,
    grid::Tile,
    rules::{Draft, Limit, Mode},
    tui::{
        keys::Command::{Back, Confirm},
        look::Ink,
        view::{Tip::Key, View, take_rows},
        widgets::{List, padded},
    },
};

/// In the order of `Mode::ALL`.
pub type Costs = [Cost; Mode::ALL.len()];

pub struct Cost {
    lost: Vec<&'static str>,
    /// Those of the lost tiles that become walls.
    walled: Vec<&'static str>,
}

impl Cost {
    pub fn of(draft: &Draft, mode: Mode) -> Cost {
        let loses_limit = draft.limit != Limit::default() && !mode.has_limit();
        let Lost { tiles, walled } = lost_in(draft, mode);
        Cost {
            lost: tiles.iter().map(Tile::name).chain(loses_limit.then_some("tilt limit")).collect(),
            walled: walled.iter().map(Tile::name).collect(),
        }
    }

    /// It names as many as fit the room, and counts the others.
    fn loss(&self, room: usize) -> String {
        let names = &self.lost;
        let naming = |count: usize| match names.len() - count {
            0 => format!("loses: {}", names.join(", ")),
            rest => format!("loses: {} and {rest} more", names[..count].join(", ")),
        };
        match (1..=names.len()).rev().map(naming).find(|text| text.len() <= room) {
            Some(text) => text,
            None if names.is_empty() => "loses nothing".into(),
            None => format!("loses {}", counted(names.len(), "thing")),
        }
    }
}

impl Editor {
    pub(super) fn draw_modes(&self, view: &mut View, list: &List, costs: &Costs) {
        let (theme, modes) = (view.theme, costs.len() as u16);
        let tips = [Key(Confirm, "change"), Key(Back, "cancel")];
        // The box keeps its height as the choice moves.
        let has_walls = costs.iter().any(|cost| !cost.walled.is_empty());
        let rows = modes + u16::from(has_walls);
        let mut area = view.dialog("Mode", "Undo brings back what a change loses.", rows, &tips);
        list.draw(view, take_rows(&mut area, modes), costs.len(), |index| {
            let name = theme.span(Ink::Text, padded(Mode::ALL[index].name(), 9));
            let room = usize::from(area.width).saturating_sub(List::MARGINS + name.width());
            let cost = match Mode::ALL[index] == self.editing.book.draft().mode {
                true => "as it is now".into(),
                false => costs[index].loss(room),
            };
            vec![name, theme.span(Ink::Dim, cost)].into()
        });
        if let walled @ [_, ..] = &costs[list.chosen].walled[..] {
            view.text(area, Ink::Warn, &format!("Becomes a wall: {}", walled.join(", ")));
        }
    }
}
