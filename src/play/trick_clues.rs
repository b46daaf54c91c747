//! The words of a clue about a trick.

use super::{
    clue::{Deed, Insight, place_of},
    landing::Brake,
    manner::Manner,
};
use crate::{
    grid::{Dir, Tile},
    rules::{Board, Event, Push, Trick},
};

/// `now` is the board that the clue is for.
pub fn of_trick((trick, manner): (Trick, Manner), event: &Event, now: Board) -> Option<Insight> {
    let place = place_of(trick, event)?;
    let is_on_button = trick == Trick::Reuse && now.has_cube(place.cell());
    let piece = piece_of(event.push);
    let (idea, there) = (idea(trick, manner, piece), there(trick, manner, piece, is_on_button));
    let given = Vec::from_iter(is_on_button.then_some(place));
    let found =
        Insight { given, ..Insight::new(&idea, (place, &there), Deed::Trick(trick, manner)) };
    Some(match (trick, event.push) {
        (Trick::Brake | Trick::Wedge, Some(push)) => for_taken_place(found, push, now),
        _ => found,
    })
}

/// "Cube" or "marble".
pub fn piece_of(push: Option<Push>) -> &'static str {
    Tile::pushed(push.is_some_and(|push| push.is_marble)).name()
}

fn idea(trick: Trick, manner: Manner, piece: &str) -> String {
    match (trick, manner) {
        (Trick::Bridge, _) => "A cube can fill a pit.".into(),
        (Trick::Send, _) => "A cube can go through a portal.".into(),
        (Trick::Shove, _) => format!("Jump out behind a {piece}, and it comes off its wall."),
        (Trick::Swap, _) => format!("Send a {piece} to the very cell that you are leaving."),
        (Trick::Peek, _) => "A door need only be open for as long as a shot takes.".into(),
        (Trick::Wedge, _) => format!("A door cannot shut on a {piece}."),
        (Trick::Reuse, _) => format!("A {piece} on a button need not stay there."),
        (Trick::Smother, _) => format!("A {piece} puts a fire out."),
        (Trick::Bank, _) => {
            "A marble rolls on from a portal, so your shot picks its new line.".into()
        }
        (Trick::Brake, Manner::Braked { brake: Brake::Player, .. }) => {
            "A portal can bring a marble round to you, and then you are its brake.".into()
        }
        (Trick::Brake, _) => "One piece can be the brake for another.".into(),
    }
}

/// What is to be done at the mark.
fn there(trick: Trick, manner: Manner, piece: &str, is_on_button: bool) -> String {
    match (trick, manner) {
        (Trick::Bridge, _) => "Fill the marked pit.".into(),
        (Trick::Send, _) => "Push a cube into a portal, so that it comes out on the mark.".into(),
        (Trick::Shove, _) => {
            format!("Come out of the marked wall while a {piece} stands before it.")
        }
        (Trick::Swap, Manner::ByJump) => {
            format!(
                "Jump from the mark to come out behind a {piece}, so that it stops where you stood."
            )
        }
        (Trick::Swap, _) => {
            format!("From the mark, send a {piece} by portal so that it stops where you stood.")
        }
        (Trick::Peek, _) => "Hit the marked wall from a button.".into(),
        (Trick::Wedge, _) => format!("Get a {piece} into the marked doorway."),
        (Trick::Reuse, _) if is_on_button => format!("Take a {piece} off the marked button."),
        (Trick::Reuse, _) => format!("A {piece} goes onto the marked button, and later off it."),
        (Trick::Smother, _) => format!("Push a {piece} onto the mark as it burns."),
        (Trick::Bank, _) => "Send a marble out of the marked wall.".into(),
        (Trick::Brake, Manner::Braked { by_portal, brake, side }) => {
            let verb = if by_portal { "Send a marble by portal to stop" } else { "Stop a marble" };
            format!("{verb} on the mark, with {} {}.", brake.name(), beside(side))
        }
        (Trick::Brake, _) => "Stop a marble on the mark.".into(),
    }
}

fn beside(side: Option<Dir>) -> &'static str {
    match side {
        Some(Dir::Up) => "above it",
        Some(Dir::Down) => "below it",
        Some(Dir::Left) => "on its left",
        Some(Dir::Right) => "on its right",
        None => "in front of the other portal",
    }
}

/// To ask for a piece on a cell that has one would sound as if it were done.
pub fn for_taken_place(found: Insight, push: Push, now: Board) -> Insight {
    if !now.has_cube(push.to) {
        return found;
    }
    let there = match found.deed {
        Deed::Trick(Trick::Brake, _) => {
            format!("Clear the mark, and later {}", found.there.to_lowercase())
        }
        _ => format!("Clear the mark, and later get a {} onto it again.", piece_of(Some(push))),
    };
    Insight { there, given: vec![found.place], ..found }
}
