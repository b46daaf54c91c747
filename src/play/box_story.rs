//! A Sokoban plan in words. Every box ends on a goal, so what tells is the order, and where one waits.

use super::{Way, places::Places};
use crate::{format::text::counted, rules::Level};

/// With more boxes than this, the idea tells only of the first to arrive.
const FEW_BOXES: usize = 3;

/// What one stop on a box's way does, and why.
pub fn deed(level: &Level, way: &Way, stop: usize) -> (String, Option<&'static str>) {
    let ((index, push), next) = (way.stops[stop], way.stops.get(stop + 1));
    let (dir, is_goal) = (push.dir.name(), level.grid().get(push.to).has_goal());
    match next {
        None if is_goal => (format!("push a box {dir} to its goal"), None),
        Some(&(later, _)) if later > index + 1 => {
            (format!("push a box {dir} to wait"), Some("while another moves"))
        }
        _ => (format!("push a box {dir}"), None),
    }
}

pub fn idea(level: &Level, places: &Places, ways: &[Way]) -> String {
    let mut settled: Vec<&Way> = ways.iter().collect();
    settled.retain(|way| level.grid().get(way.end().to).has_goal());
    settled.sort_by_key(|way| way.stops.last().map(|&(index, _)| index));
    let place = |way: &&Way| match places.region(way.end().to) {
        "middle" => "in the middle".into(),
        region => format!("at the {region}"),
    };
    let mut goals: Vec<String> = settled.iter().map(place).collect();
    let waits = |way: &&Way| way.stops.windows(2).any(|pair| pair[1].0 > pair[0].0 + 1);
    let waiting = match ways.iter().filter(waits).count() {
        0 => String::new(),
        1 => " One box has to wait on its way.".into(),
        count => format!(" {count} boxes have to wait on their way."),
    };
    goals.dedup();
    let order = match &goals[..] {
        [] => return waiting.trim_start().into(),
        [only] if ways.len() == 1 => format!("The box goes to the goal {only}."),
        [only] => format!("Fill {} {only}.", counted(settled.len(), "goal")),
        few if few.len() <= FEW_BOXES && few.first() != few.last() => {
            format!("Fill the goals {}.", few.join(", then "))
        }
        [first, ..] => format!("Fill a goal {first} first."),
    };
    order + &waiting
}
