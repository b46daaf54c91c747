//! Chooses a clue: the idea of a route, and the place on which it turns.

use std::cmp::Reverse;

use super::{
    clue::{Deed, Insight, Spot},
    landing::{button, is_brake_of_use, uses_door},
    manner::Manner,
    trick_clues::{for_taken_place, of_trick, piece_of},
    usefulness::{holds_fire_back, is_of_use, is_wedged, shuts_fire_out},
};
use crate::{
    grid::{Pos, tile::Part},
    rules::{
        Action, Board, Colour, Event, Fate, Level, Movement, Push, Roll, Side, State, Trick,
        count_moves,
    },
    solve::{Budget, Cancel, Cancelled, Solver},
};

type Trace = [(Action, Event, State)];

/// Of several tricks, the one that a player is least likely to think of comes first.
const BY_SURPRISE: [Trick; Trick::ALL.len()] = {
    use Trick::*;
    [Swap, Brake, Shove, Wedge, Reuse, Peek, Smother, Bank, Send, Bridge]
};

/// `route` wins from `state`. Another may win in another way, so no clue says what has to be done.
/// There is nothing to tell of an empty one.
pub fn insight(
    solver: &Solver,
    state: &State,
    route: &[Action],
    cancel: &Cancel,
) -> Result<Option<Insight>, Cancelled> {
    let level = solver.level();
    let trace: Vec<_> = state.trace(level, route).collect();
    if level.mode().has_boxes() {
        return Ok(of_boxes(level, state, &trace).map(|found| with_own_clue(level, found)));
    }
    let room = present_room(level, &trace);
    let within = (state, count_moves(route));
    // The author's clue may well be about a trick in a later room.
    let for_tricks = if level.draft().clue.is_empty() { room } else { trace.len() };
    let of_pieces = match of_best_trick(solver, within, (&trace, for_tricks), cancel)? {
        None => {
            telling_push(solver, within, (&trace, room), cancel)?.map(|(index, piece, push)| {
                let is_used = is_of_use(level, state, piece, route);
                let found = of_push(level, push, is_used, &trace[index..]).about(&trace[index..]);
                for_taken_place(found, push, Board::new(level, state))
            })
        }
        found => found,
    };
    let found = of_pieces
        .or_else(|| of_portals(state, &trace))
        .or_else(|| of_tilts(&trace))
        .or_else(|| of_walk(level, &trace));
    let is_past = is_past_own_clue(level, state, &trace);
    Ok(found.map(|found| if is_past { found } else { with_own_clue(level, found) }))
}

/// What an author says of the pieces has been done once they are in place, and what they say of the
/// gun once only a walk is left.
fn is_past_own_clue(level: &Level, state: &State, trace: &Trace) -> bool {
    let start = State::start(level);
    let [then, now] = [&start, state].map(|at| Board::new(level, at));
    let mut events = trace.iter().map(|(_, event, _)| event);
    if now.cubes().ne(then.cubes()) {
        return events.all(|event| event.push.is_none() && !event.tricks.has(Trick::Peek));
    }
    state.portals() != start.portals() && events.all(Event::is_plain_step)
}

/// A needed trick comes first. One that the route only happens to use, and that saves none of its
/// `moves`, is passed over. Only the first so many actions count.
fn of_best_trick(
    solver: &Solver,
    (state, moves): (&State, u32),
    (trace, actions): (&Trace, usize),
    cancel: &Cancel,
) -> Result<Option<Insight>, Cancelled> {
    let needed = solver.needs(state, Budget::MOMENT, cancel)?.tricks;
    let mut tricks = BY_SURPRISE;
    tricks.sort_by_key(|trick| !needed.contains(trick));
    let first_use = |trick| {
        let is_used = |&index: &usize| is_telling(solver.level(), state, trace, (index, trick));
        let index = (0..actions).find(is_used)?;
        let (rest, (_, event, after)) = (&trace[index..], &trace[index]);
        let manner = Manner::of(trick, solver.level(), event, after);
        let mut found = of_trick((trick, manner), event, Board::new(solver.level(), state))?;
        if trick == Trick::Reuse
            && shuts_fire_out(solver.level(), around(state, trace, index), &route_of(&rest[1..]))
        {
            found.idea = "Free a button, and its door shuts the fire out.".into();
        }
        Some((trick, found.about(rest)))
    };
    for (trick, found) in tricks.into_iter().filter_map(first_use) {
        if needed.contains(&trick)
            || !solver.can_spare(trick, (state, moves), Budget::MOMENT, cancel)?
        {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// Whether the action with this index uses a trick, and not just by the way. A piece that crosses a
/// button or an open door, is put on a burning button, or might as well roll on, does so by the rules,
/// but that is not the idea.
fn is_telling(level: &Level, start: &State, trace: &Trace, (index, trick): (usize, Trick)) -> bool {
    let (event, tile) = (&trace[index].1, |pos| level.grid().get(pos));
    match (trick, event.push) {
        _ if !event.tricks.has(trick) => false,
        (Trick::Reuse, Some(push)) => {
            // The door has to be used while the piece lies there, and so after the action that brought it.
            let came = trace[..index]
                .iter()
                .rposition(|it| it.1.push.is_some_and(|it| it.to == push.from));
            let since = &trace[came.map_or(0, |came| came + 1)..=index];
            Board::new(level, start).has_cube(push.from)
                || since.iter().any(|it| uses_door(level, tile(push.from), &it.1))
        }
        (Trick::Brake, Some(push)) => {
            is_brake_of_use(level, around(start, trace, index), push, &route_of(&trace[index..]))
        }
        (Trick::Smother, Some(push)) => !holds(level, push.to, &trace[index..]),
        (Trick::Wedge, Some(push)) => {
            // Nothing passes a piece in a doorway, so it is of use there only if it is pushed on.
            let mut later = trace[index + 1..].iter().filter_map(|it| it.1.push);
            later.any(|it| it.from == push.to)
                && is_wedged(level, push.to, trace[index..].iter().map(|it| &it.2))
        }
        _ => true,
    }
}

/// The states before and after the action with this index.
fn around<'a>(start: &'a State, trace: &'a Trace, index: usize) -> [&'a State; 2] {
    [index.checked_sub(1).map_or(start, |last| &trace[last].2), &trace[index].2]
}

fn route_of(trace: &Trace) -> Vec<Action> {
    trace.iter().map(|it| it.0).collect()
}

/// Of the first so many actions, the last push that loads a button or else the last of all, with its
/// action's index and where its piece lay at first. Pieces that could as well be left alone do not count.
fn telling_push(
    solver: &Solver,
    within: (&State, u32),
    (trace, actions): (&Trace, usize),
    cancel: &Cancel,
) -> Result<Option<(usize, Pos, Push)>, Cancelled> {
    // Each push comes with its action's index, and with where its piece lay at first.
    let mut pushes: Vec<(usize, Pos, Push)> = Vec::new();
    for (index, push) in trace.iter().enumerate().filter_map(|(at, it)| Some((at, it.1.push?))) {
        let before = pushes.iter().rfind(|(.., it)| it.to == push.from && !it.is_lost());
        pushes.push((index, before.map_or(push.from, |&(_, start, _)| start), push));
    }
    pushes.sort_by_cached_key(|&(index, _, push)| holds(solver.level(), push.to, &trace[index..]));
    while let Some(&(index, piece, push)) = pushes.iter().rfind(|&&(index, ..)| index < actions) {
        pushes.retain(|&(_, start, _)| start != piece);
        let others: Vec<Pos> = pushes.iter().map(|&(_, start, _)| start).collect();
        if !solver.can_do_with(&others, within, Budget::MOMENT, cancel)? {
            return Ok(Some((index, piece, push)));
        }
    }
    Ok(None)
}

/// How many actions it takes to get a door open, among several circuits. A later room can wait.
fn present_room(level: &Level, trace: &Trace) -> usize {
    let mut loaded = Vec::new();
    let opens = |&index: &usize| {
        let (_, event, after) = &trace[index];
        // The player may hold its last button, and then no push opens it.
        let is_used = loaded.iter().any(|&tile| uses_door(level, tile, event));
        let held = event.push.map(|push| push.to).filter(|&at| holds(level, at, &trace[index..]));
        loaded.extend(held.map(|button| level.grid().get(button)));
        is_used
            || held.is_some_and(|button| Board::new(level, after).is_live_button(button))
            || event.tricks.has(Trick::Peek)
    };
    match (0..trace.len()).find(opens) {
        Some(last) if level.has_several_circuits() => last + 1,
        _ => trace.len(),
    }
}

/// Whether the first action of `rest` leaves a piece on a button there, which stays while its door is used.
fn holds(level: &Level, button: Pos, rest: &Trace) -> bool {
    let tile = level.grid().get(button);
    let first_use = || rest.iter().skip(1).position(|it| uses_door(level, tile, &it.1));
    let stays = |last| rest[..=last + 1].iter().all(|it| Board::new(level, &it.2).has_cube(button));
    tile.has(Part::Button) && first_use().is_some_and(stays)
}

fn with_own_clue(level: &Level, found: Insight) -> Insight {
    match level.draft().clue.as_str() {
        "" => found,
        clue => Insight { idea: clue.into(), ..found },
    }
}

/// What is least expected of the boxes: one leaves a goal, one is parked, or else the order.
fn of_boxes(level: &Level, start: &State, trace: &Trace) -> Option<Insight> {
    let pushes: Vec<(usize, Push)> =
        trace.iter().enumerate().filter_map(|(index, it)| Some((index, it.1.push?))).collect();
    let is_goal = |pos| level.grid().get(pos).has_goal();
    // Each turn is one box being pushed, from where it is taken up to where it is left.
    let turns = pushes.chunk_by(|(_, one), (_, next)| one.to == next.from);
    let turns: Vec<_> = turns.map(|turn| (turn[0], turn[turn.len() - 1])).collect();
    let telling =
        turns.iter().find(|((_, first), (_, last))| is_goal(first.from) || !is_goal(last.to));
    let ((begins, Push { from, .. }), (ends, Push { to, .. })) = *telling.or(turns.first())?;
    let is_on_goal = is_goal(from) && Board::new(level, start).has_cube(from);
    let (idea, there) = if is_on_goal {
        ("A box on a goal is not done yet.", "Take the box off the marked goal.")
    } else if is_goal(from) {
        ("A box on a goal is not done yet.", "A box goes onto the marked goal, and later off it.")
    } else if is_goal(to) {
        ("In the right order, no box has to wait on its way.", "Fill the marked goal next.")
    } else {
        ("One box can wait off the goals while another moves.", "Leave a box on the mark for now.")
    };
    let (at, deed, index) =
        if is_goal(from) { (from, Deed::PushOff, begins) } else { (to, Deed::PushOnto, ends) };
    let given = Vec::from_iter(is_on_goal.then_some(Spot::Cell(at)));
    let found = Insight { given, ..Insight::new(idea, (Spot::Cell(at), there), deed) };
    Some(found.about(&trace[index..]))
}

/// `rest` is the route from that push on. A piece is used if the whole route fails without it.
fn of_push(level: &Level, push: Push, is_used: bool, rest: &Trace) -> Insight {
    let piece = piece_of(Some(push));
    let onto = &*format!("Get a {piece} onto the mark.");
    let (idea, there) = match level.grid().get(push.to) {
        _ if push.fate == Fate::Falls => {
            ("A pit takes a marble out of the way.".into(), "Roll a marble into the marked pit.")
        }
        _ if push.fate == Fate::Fills => ("A cube can fill a pit.".into(), "Fill the marked pit."),
        tile if holds(level, push.to, rest) => {
            (format!("A {piece} can hold {} down.", button(level, tile)), onto)
        }
        _ if holds_fire_back(level, &rest[0].2, push.to, &route_of(&rest[1..])) => {
            (format!("A {piece} can hold the fire back."), onto)
        }
        _ if is_used => (format!("A {piece} need not stay where it is."), onto),
        _ => (format!("A {piece} is only in the way: move it aside."), onto),
    };
    Insight::new(&idea, (Spot::Cell(push.to), there), Deed::PushOnto)
}

/// The jump whose exit has stood the longest, or else the first.
fn of_portals(start: &State, trace: &Trace) -> Option<Insight> {
    // By colour, the move on which the route last fired it.
    let mut fired = [None; 2];
    let mut jumps: Vec<(u32, Side, [Option<Side>; 2])> = Vec::new();
    for (_, event, after) in trace {
        match event.movement {
            Movement::Shot { colour, .. } => fired[colour as usize] = Some(after.moves),
            Movement::Jump { exit, .. } => {
                let colour = after.portals().colour_on(exit).unwrap_or(Colour::Blue);
                let carried = after.moves - 1 - fired[colour as usize].unwrap_or(start.moves);
                let kept =
                    |it: Colour| start.portals().get(it).filter(|_| fired[it as usize].is_none());
                jumps.push((carried, exit, [colour, colour.other()].map(kept)));
            }
            Movement::Step { .. } | Movement::Tilt { .. } => {}
        }
    }
    let (carried, exit, kept) = jumps.into_iter().min_by_key(|&(carried, ..)| Reverse(carried))?;
    let idea = match kept.map(|side| side.is_some()) {
        [true, true] => "The portals stand where you need them.",
        [true, false] => "One portal stands where you want to come out: fire only the other.",
        [false, true] => "One portal can stay as your entry: look for a wall for the exit.",
        _ if carried == 0 => "Two shots and a jump beat a walk: look along every line of sight.",
        _ => "Fire the exit while you can see it, and then walk to a wall for the entry.",
    };
    let given = kept.into_iter().flatten().map(Spot::Side).collect();
    let place = (Spot::Side(exit), "Come out of the marked wall.");
    Some(Insight { given, ..Insight::new(idea, place, Deed::ComeOut) })
}

fn of_tilts(trace: &Trace) -> Option<Insight> {
    let tilts = trace.iter().filter_map(|(action, event, _)| match event.movement {
        Movement::Tilt { red: Some(red), blue: Some(blue) } => Some((action.dir(), red, blue)),
        _ => None,
    });
    let brakes = |dir, front: Roll, behind: Roll| behind.to.step(dir) == front.to && !front.dropped;
    let (idea, at, there, deed) = if let Some((_, red, _)) =
        tilts.clone().rfind(|&(dir, red, blue)| brakes(dir, blue, red))
    {
        let idea = "Blue is a brake: it stops red where no wall would.";
        (idea, red.to, "Stop red on the mark.", Deed::StopRed)
    } else {
        let (_, _, blue) = tilts.clone().next_back()?;
        let idea = "Work back from the hole: where must both marbles lie for the last tilt?";
        (idea, blue.from, "Blue lies on the mark before the last tilt.", Deed::Sink)
    };
    Some(Insight::new(idea, (Spot::Cell(at), there), deed))
}

fn of_walk(level: &Level, trace: &Trace) -> Option<Insight> {
    let (action, Event { movement: Movement::Step { from, .. }, .. }, _) = trace.last()? else {
        return None;
    };
    let (idea, there) = match level.mode().exits_at_edge() {
        true => (
            format!("The last step, off the board, is {}.", action.dir().name()),
            "Leave from the mark.",
        ),
        false => {
            ("Walking is the quickest way from here.".into(), "The last step is from the mark.")
        }
    };
    Some(Insight::new(&idea, (Spot::Cell(*from), there), Deed::Leave))
}
