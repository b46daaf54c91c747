//! The idea of a plan that pushes something: its tricks in their order, and what each is for.

use super::{
    Way,
    detour::{CLOSE_THE_PORTALS, after_detour},
    landing::{AS_A_BRAKE, Landing, Teller, is_shove, verb},
};
use crate::{
    format::text::capitalised,
    grid::tile::Part,
    rules::{Fate, Trick},
};

/// An idea with more characters than this keeps only the reasons that a player would not guess.
const LONGEST: usize = 225;

/// The reasons that go without saying.
const PLAIN: [&str; 6] = [
    "to open the door",
    "to open the doors",
    "to open its door",
    "to open its doors",
    "to put it out",
    "as a bridge",
];

/// What is done to one piece, by the stretch that first moves it, or else with the gun.
type Sentence = (Option<usize>, Vec<String>);

pub fn idea(teller: &Teller) -> String {
    Some(told(teller, true))
        .filter(|idea| idea.len() <= LONGEST)
        .unwrap_or_else(|| told(teller, false))
}

fn told(teller: &Teller, has_every_reason: bool) -> String {
    let stretches = &teller.plan.stretches;
    let peek = stretches.iter().position(|it| it.uses(Trick::Peek) && !teller.ways.is_empty());
    let mut sentences: Vec<Sentence> = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        if let Some(button) = teller.peeks_from(stretch).filter(|_| peek == Some(index)) {
            let button = teller.button(button);
            sentences.push((None, vec![format!("stand on {button} to shoot through its door")]));
        }
        let detour = teller.visit(stretch);
        if let Some(dash) =
            teller.dash(stretch).filter(|_| detour.is_none() && !teller.ways.is_empty())
        {
            sentences.push((None, vec![dash]));
        }
        if teller.closes_portals_for_a_marble(index) {
            sentences.push((None, vec![CLOSE_THE_PORTALS.into()]));
        }
        let Some((way, stop)) = teller.stop_in(index) else { continue };
        let mut landing = teller.landing(way, stop, &stretches[0].before);
        landing.reason.take_if(|reason| !has_every_reason && PLAIN.contains(reason));
        // A piece that waits there while another moves has been moved for the other's sake.
        let goes_on = way.stops.get(stop + 1).is_some_and(|&(next, _)| {
            (index + 1..next).all(|between| teller.stop_in(between).is_none())
        });
        if !landing.is_notable && goes_on {
            continue;
        }
        let piece = Some(way.stops[0].0);
        let has_left = sentences.iter().any(|(told, _)| *told == piece);
        let phrase = phrase(teller, (way, stop), landing, has_left);
        let clause = |name: &str| match is_shove(stretch) {
            true => format!("come out of a portal behind {name} to knock it {phrase}"),
            false => format!("{} {name} {phrase}", verb(way.stops[stop].1)),
        };
        let [named, again] =
            [&teller.name(way), "it"].map(|name| after_detour(detour.as_deref(), clause(name)));
        match sentences.last_mut().filter(|(last, _)| *last == piece) {
            Some((_, clauses)) if *clauses == [named.as_str()] => {
                clauses.push("do so again".into())
            }
            Some((_, clauses)) if clauses.last() == Some(&again) => clauses.push(again + " again"),
            Some((_, clauses)) => clauses.push(again),
            None => sentences.push((piece, vec![named])),
        }
    }
    let joined = |(_, clauses): Sentence| {
        capitalised(&match clauses.split_last() {
            Some((last, before @ [_, ..])) => format!("{}, then {last}.", before.join(", ")),
            _ => clauses.concat() + ".",
        })
    };
    sentences.into_iter().map(joined).collect::<Vec<_>>().join(" ")
}

/// Such as "into the doorway to hold it open". A piece comes "back" only once the idea has
/// told that it `has_left`.
fn phrase(teller: &Teller, (way, stop): (&Way, usize), landing: Landing, has_left: bool) -> String {
    let ((index, push), Landing { mut phrase, mut reason, .. }) = (way.stops[stop], landing);
    let stretch = &teller.plan.stretches[index];
    let has_target = teller.target(way, stop, &stretch.before).is_some();
    let is_button = |pos| teller.level.grid().get(pos).has(Part::Button);
    if push.passage.is_some() {
        let is_back = has_left
            && !has_target
            && teller.places.is_return(way.stops[0].1.from, push.from, push.to);
        phrase = if is_back { "back".into() } else { format!("by portal {phrase}") };
    } else if has_left && has_target && push.to == way.start && is_button(push.to) {
        phrase = "back onto its button".into();
    }
    // A push that ends in a pit, on a button or in a door is told by that, but may use tricks before.
    if has_target && (push.is_lost() || teller.level.grid().get(push.to).circuit().is_some()) {
        if stretch.events.iter().rev().skip(1).any(|it| it.tricks.has(Trick::Smother)) {
            phrase = format!("through the fire {phrase}");
        }
        if stop == 0 && is_button(way.start) && !is_button(push.to) {
            phrase = format!("off its button and {phrase}");
        }
    }
    // After "where you stood" or another piece's name, that would be taken for the brake.
    reason.take_if(|it| {
        *it == AS_A_BRAKE && (push.fate == Fate::Braked || stretch.uses(Trick::Swap))
    });
    phrase.extend(reason.map(|reason| format!(" {reason}")));
    if has_target && push.fate == Fate::Braked {
        phrase += &format!(", stopping against {}", teller.obstacle(index, push));
    }
    phrase
}
