//! A sheet of boards for `render`, and the storyboard, which tells a route on one.

use super::Failure;
use crate::{
    format::text::{capitalised, counted},
    paint::{Art, Gallery, Headline, Pixmap},
    play::{Page, Plan, Story, Verb},
    rules::{Action, Level, Solution, State, Status, count_moves},
    scene::{Extent, Scene},
    solve,
};

/// In pixels.
pub const MOST_PNG_SIDE: i32 = 4096;

pub fn sheet(headline: Headline, extents: &[Extent], art: &Art) -> Result<Gallery, Failure> {
    Gallery::new(headline, extents, MOST_PNG_SIDE, art).ok_or_else(|| {
        let boards = counted(extents.len(), "board");
        Failure::new(format_args!(
            "the limit for a sheet is {MOST_PNG_SIDE} pixels each way, and {boards} of this size do not fit"
        ))
    })
}

/// The hint's first view, and then a board for each of the plan's `panels`. A route that the solver
/// found comes with its `par`.
pub fn storyboard(
    level: &Level,
    route: &[Action],
    par: Option<Solution<u32>>,
    art: &Art,
) -> Result<Pixmap, Failure> {
    let start = State::start(level);
    let plan = Plan::whole(level, &start, None, route);
    let panels = panels(&plan);
    let story = Story::new(level, &plan);
    let (moves, overview) = outcome(level, route, par);
    let headline = Headline { name: level.title(), figure: &moves, summary: &story.idea };
    let extents = vec![Scene::of_draft(level.draft()).extent(); 1 + panels.len()];
    let mut sheet = sheet(headline, &extents, art)?;
    let whole =
        Scene::of_page(level, &start, &plan, Page::Whole).with_ordinals(&story, Page::Whole);
    sheet.draw(0, &whole, overview, art);
    for ((index, numbers), place) in panels.into_iter().zip(1..) {
        let label = format!("{numbers}. {}", capitalised(&story.purposes[index].full()));
        sheet.draw(place, &Scene::of_stretch(level, &plan.stretches[index]), &label, art);
    }
    Ok(sheet.into_image())
}

/// The index of each stretch that gets a board, and its number. A sheet has no list of the others, so it
/// leaves out only the walks between pushes, whose numbers go to the next board.
fn panels(plan: &Plan) -> Vec<(usize, String)> {
    let (has_pushes, mut panels, mut first) = (plan.has_pushes(), Vec::new(), 1);
    for (stretch, number) in plan.stretches.iter().zip(1..) {
        let is_walk = stretch.legs.iter().all(|leg| leg.verb == Verb::Walk);
        let leads_to_more = has_pushes && number < plan.stretches.len();
        if !(is_walk && leads_to_more) {
            let numbers =
                if first < number { format!("{first}–{number}") } else { number.to_string() };
            panels.push((number - 1, numbers));
            first = number + 1;
        }
    }
    panels
}

/// What a storyboard's heading says of its route, and the label of its first board.
fn outcome(level: &Level, route: &[Action], par: Option<Solution<u32>>) -> (String, &'static str) {
    let moves = counted(count_moves(route), "move");
    let end = State::start(level).replay(level, route);
    match (end.map_or(Status::Playing, |end| end.status), par) {
        (Status::Won, Some(Solution::Undecided { .. })) => {
            (format!("{moves}, {}", solve::UNPROVEN), "The whole plan")
        }
        (Status::Won, _) => (moves, "The whole plan"),
        (_, Some(Solution::Impossible)) => ("no route wins".into(), "The start"),
        (_, Some(_)) => ("no route found".into(), "The start"),
        (Status::Lost(loss), None) => (format!("lost after {moves}: {loss}"), "All the moves"),
        (Status::Playing, None) => (moves + " and no win", "All the moves"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::level;

    #[test]
    fn a_storyboard_shows_each_jump_and_skips_no_number() {
        let numbers = |text, moves| {
            let (level, route) = (level(text), Action::parse_all(moves).unwrap());
            let plan = Plan::whole(&level, &State::start(&level), None, &route);
            panels(&plan).into_iter().map(|(_, numbers)| numbers).collect::<Vec<_>>()
        };
        assert_eq!(numbers("O~~~~~\n~~~~~~\n.$..~~\n.X~~~~", "bL yD L U R D"), ["1", "2", "3"]);
        assert_eq!(numbers("O....$.\n......X", "RRRR L RR D RR"), ["1–2", "3"]);
    }

    #[test]
    fn a_storyboard_calls_only_a_win_a_plan() {
        let told = |moves, par| outcome(&level("O.X"), &Action::parse_all(moves).unwrap(), par);
        let open = |best| Some(Solution::Undecided { at_least: 1, best });
        assert_eq!(told("R R", None), ("2 moves".into(), "The whole plan"));
        assert_eq!(told("R R", open(Some(2))).0, "2 moves, not proven shortest");
        assert_eq!(told("R", None), ("1 move and no win".into(), "All the moves"));
        assert_eq!(told("", open(None)), ("no route found".into(), "The start"));
        assert_eq!(told("", Some(Solution::Impossible)).0, "no route wins");
        let lost = outcome(&level("R.B.O"), &Action::parse_all("R").unwrap(), None);
        assert_eq!(lost.0, "lost after 1 move: blue fell in");
    }
}
