//! What the player is told where the hint has no route to show.

use crate::{
    controller::{Cause, Game, Says, WHY_UNDECIDED},
    format::text::counted,
    grid::{Pos, Tile, tile::Part},
    rules::{Board, Event, Level, Movement, Push},
    tui::look::Ink,
};

pub struct NoWin {
    pub ink: Ink,
    pub words: String,
    /// Where the piece lies that the words mean, if another could be taken for it.
    pub mark: Option<Pos>,
}

/// Nothing if there is a route, or the player has not asked.
pub fn no_win(game: &Game) -> Option<NoWin> {
    let aid = game.aid();
    let lie = if game.level().piece(Tile::Cake).is_some() { " The cake is a lie." } else { "" };
    // The board marks the box, so its row and column need not be said.
    let told = |cause| match cause {
        Cause::Deadlock(dead) => format!("that box {dead}"),
        cause => cause.to_string(),
    };
    let mut mark = aid.dead_box().map(|dead| dead.at);
    let (ink, words) = match aid.says() {
        Says::Thinking(_) | Says::Route(_) => return None,
        _ if !aid.tells_of_no_win(game.attempt()) => return None,
        Says::Undecided(undos) => {
            let back =
                undos.map(|undos| format!(" A route is known {} back.", counted(undos, "undo")));
            let back = back.unwrap_or_default();
            (Ink::Warn, format!("No route was found, as {WHY_UNDECIDED}.{back}"))
        }
        Says::Hopeless(cause) => (Ink::Bad, format!("Nothing wins: {}.{lie}", told(cause))),
        Says::Lost(cause) => (Ink::Bad, format!("No win from here: {}.{lie}", told(cause))),
        Says::Undo(undos, cause) => {
            let deed;
            (deed, mark) = slip(game, undos, mark);
            let deed = deed.map(|deed| format!(", before you {deed}")).unwrap_or_default();
            let (cause, back) = (told(cause), counted(undos, "undo"));
            let words = format!("{cause}. {back} back{deed}, it can still be won.");
            (Ink::Bad, format!("No win from here: {words}"))
        }
    };
    Some(NoWin { ink, words, mark })
}

/// What the player did so many undos back, such as "pushed the cube up", unless that was a plain step.
/// It comes with the cell to mark, which is that of the `dead` box if there is one.
fn slip(game: &Game, undos: usize, dead: Option<Pos>) -> (Option<String>, Option<Pos>) {
    let (push, movement) = match game.attempt().undone_by(undos) {
        Some(Event { push: Some(push), movement, .. }) => (push, movement),
        other => return (other.and_then(|event| deed(game.level(), &event)), dead),
    };
    let lies_at = game.attempt().piece_undone_by(undos);
    let has_twin = Board::new(game.level(), game.state()).has_several(push.is_marble);
    let mark = dead.or(lies_at.filter(|_| has_twin));
    let name = game.level().mode().worded(Tile::pushed(push.is_marble).name());
    let piece = match (dead, mark) {
        (Some(_), _) if dead == lies_at => "it".into(),
        (Some(_), _) => format!("another {name}"),
        (None, Some(_)) => format!("the marked {name}"),
        (None, None) => format!("the {name}"),
    };
    let verb = if push.is_marble { "rolled" } else { "pushed" };
    // The piece then goes another way than the key that was pressed.
    let deed = match movement {
        Movement::Jump { .. } => format!("jumped out behind {piece}"),
        _ => format!("{verb} {piece} {}", way(push)),
    };
    (Some(deed), mark)
}

/// That of an action which pushes nothing.
fn deed(level: &Level, event: &Event) -> Option<String> {
    let has = |pos, part| level.grid().get(pos).has(part);
    Some(match event.movement {
        Movement::Shot { colour, side, .. } => {
            format!("shot {} {}", colour.name(), side.dir.name())
        }
        _ if event.closed.sides().next().is_some() => "lost your portals on the grille".into(),
        Movement::Jump { .. } => "jumped".into(),
        Movement::Step { from, .. } if has(from, Part::Door) => "left the doorway".into(),
        Movement::Step { from, .. } if has(from, Part::Button) => "left the button".into(),
        Movement::Step { to, .. } if has(to, Part::Button) => "stepped on the button".into(),
        Movement::Step { .. } | Movement::Tilt { .. } => return None,
    })
}

fn way(push: Push) -> &'static str {
    match push.passage {
        _ if push.is_lost() => "into the pit",
        Some(_) => "through the portal",
        None => push.dir.name(),
    }
}
