//! Choosing what Endless makes.

use super::Menu;
use crate::{
    controller::Request,
    format::text::capitalised,
    generate::{Difficulty, Kind},
    source::BUNDLED,
    tui::{effect::Destination, widgets::Choice},
};

pub fn kind_menu() -> Menu<()> {
    let choice = |kind: Kind| {
        let blurb = match kind {
            Kind::Lattice(style) => {
                BUNDLED.iter().find(|pack| pack.name == style.name()).map_or("", |pack| pack.blurb)
            }
            Kind::Machinery => "cubes, doors and grilles",
            Kind::Rolling => "marbles that roll when pushed",
        };
        Choice::to(capitalised(kind.name()), blurb, move || Destination::EndlessDifficulties(kind))
    };
    Menu::fixed("Endless", "Which kind of level?", move || Kind::ALL.map(choice).into())
}

pub fn difficulty_menu(kind: Kind) -> Menu<()> {
    let choice = move |difficulty: Difficulty| {
        Choice::to(capitalised(difficulty.name()), "", move || {
            Destination::Open(Request::Endless(kind, difficulty))
        })
    };
    Menu::fixed(&format!("Endless {}", kind.name()), "How hard?", move || {
        Difficulty::ALL.map(choice).into()
    })
}
