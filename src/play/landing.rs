//! Where a stretch leaves a cube or a marble, and what that is good for, in words.

use super::{
    Plan, Run, Stretch, Way,
    places::Places,
    usefulness::{holds_fire_back, is_of_use, is_wedged, shuts_fire_out},
    way::{Mover, movers},
    ways,
};
use crate::{
    grid::{Circuit, Pos, Tile, tile::Part},
    rules::{Action, Board, Event, Fate, Level, Movement, Push, Side, State, Status, Trick},
};

pub const AS_A_BRAKE: &str = "as a brake";

pub struct Landing {
    /// Such as "onto the button".
    pub phrase: String,
    pub reason: Option<&'static str>,
    /// Whether it is worth a mention in the idea, and is not just on the way to somewhere.
    pub is_notable: bool,
}

/// What stops a marble, if that is no part of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brake {
    Player,
    Cube,
    Marble,
}

impl Brake {
    /// `place` is the cell [`ahead`] of a marble that has been braked.
    pub fn at(place: Pos, level: &Level, after: &State) -> Brake {
        if after.player() == Some(place) {
            Brake::Player
        } else if Board::new(level, after).has_marble(place) {
            Brake::Marble
        } else {
            Brake::Cube
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Brake::Player => "you",
            Brake::Cube => "a cube",
            Brake::Marble => "another marble",
        }
    }
}

/// What the words for a plan are made from.
pub struct Teller<'a> {
    pub level: &'a Level,
    pub plan: &'a Plan,
    pub places: Places<'a>,
    pub ways: Vec<Way>,
    /// They include those that moved before the plan begins, so that a piece keeps its name while
    /// the route is followed.
    movers: Vec<Mover>,
}

impl<'a> Teller<'a> {
    pub fn new(level: &'a Level, plan: &'a Plan, past: &[Push]) -> Teller<'a> {
        let ways = ways(plan);
        Teller { level, plan, places: Places::new(level), movers: movers(past, &ways), ways }
    }

    /// The way of the piece that the stretch with this index moves, and which of its stops that is.
    pub fn stop_in(&self, index: usize) -> Option<(&Way, usize)> {
        self.ways.iter().find_map(|way| Some((way, way.stop_in(index)?)))
    }

    /// "The cube", or "the 2nd cube" to move if several do.
    pub fn name(&self, way: &Way) -> String {
        self.name_of(&Mover { is_marble: way.end().is_marble, at: Some(way.start) })
    }

    fn name_of(&self, mover: &Mover) -> String {
        let ordinal = self.ordinal(mover).map(|it| it + " ").unwrap_or_default();
        self.level.mode().worded(format!("the {ordinal}{}", Tile::pushed(mover.is_marble).name()))
    }

    fn ordinal(&self, mover: &Mover) -> Option<String> {
        let alike = || self.movers.iter().filter(|it| it.is_marble == mover.is_marble);
        if self.level.mode().has_boxes() || alike().count() == 1 {
            return None;
        }
        Some(match alike().take_while(|it| it.at != mover.at).count() {
            0 => "1st".into(),
            1 => "2nd".into(),
            2 => "3rd".into(),
            before => format!("{}th", before + 1),
        })
    }

    /// Where the pieces lie that are named by number, as the plan begins.
    pub fn ordinals(&self) -> Vec<(Pos, String)> {
        self.movers.iter().filter_map(|mover| mover.at.zip(self.ordinal(mover))).collect()
    }

    /// The words are read beside the board `in_view`.
    pub fn landing(&self, way: &Way, stop: usize, in_view: &State) -> Landing {
        let (index, push) = way.stops[stop];
        let stretch = &self.plan.stretches[index];
        let notable = |phrase: String, reason| Landing { phrase, reason, is_notable: true };
        if let Some((preposition, target, reason)) = self.target(way, stop, in_view) {
            return notable(format!("{preposition} {target}"), reason);
        }
        let reason = self.use_at_rest(way, stop);
        if stretch.uses(Trick::Swap) {
            notable("to where you stood".into(), reason)
        } else if self.needs_brake(index, push) {
            let obstacle = self.obstacle(index, push);
            let stop = if obstacle == "you" { "to stop " } else { "" };
            notable(format!("{stop}against {obstacle}"), reason)
        } else if push.passage.is_some() {
            notable(self.places.arrival(push.from, push.to), reason)
        } else if let Some(door) = self.wedged_door(stretch) {
            notable(
                format!("through {}", wired(self.level, "doorway", door)),
                Some("to slip in behind it"),
            )
        } else if self.shuts_fire_out(index) {
            notable("off its button".into(), Some("to shut the fire out"))
        } else if reason.is_some() {
            notable("into place".into(), reason)
        } else if let Some(door) = self.passed_door(stretch) {
            notable(format!("through {}", wired(self.level, "doorway", door)), None)
        } else if self.leaves_button_for_a_while(way, stop, in_view) {
            notable("off its button".into(), None)
        } else if is_shove(stretch) {
            notable("off the wall".into(), None)
        } else {
            Landing { phrase: self.heading_for(way, stop, in_view), reason, is_notable: false }
        }
    }

    /// The thing that a push leaves its piece on or in, with its preposition, and what that does.
    pub fn target(
        &self,
        way: &Way,
        stop: usize,
        in_view: &State,
    ) -> Option<(&'static str, String, Option<&'static str>)> {
        let (index, push) = way.stops[stop];
        let (stretch, tile) = (&self.plan.stretches[index], self.level.grid().get(push.to));
        let burns = |state| Board::new(self.level, state).burns(push.to);
        let moves_on_at_once = way.stops.get(stop + 1).is_some_and(|&(next, _)| next == index + 1);
        Some(match push.fate {
            Fate::Fills if self.comes_to(index, |pos| pos == push.to) => {
                let reason = match self.plan.stretches[index..].iter().any(|it| burns(&it.after)) {
                    true => "as a bridge (fire will cross it)",
                    false => "as a bridge",
                };
                ("into", "the pit".into(), Some(reason))
            }
            Fate::Fills => ("into", "the pit".into(), Some("to be rid of it")),
            Fate::Falls => ("down", "the pit".into(), Some("to be rid of it")),
            _ if self.opens_a_door(stretch, push.to)
                && self.needs_door(index, tile)
                && self.stays_open_for_use(index, tile) =>
            {
                let doors = self.level.grid().find(Tile::Door.on(tile.circuit()?)).count();
                let reason = match (self.level.has_several_circuits(), doors) {
                    (true, 1) => "to open its door",
                    (true, _) => "to open its doors",
                    (false, 1) => "to open the door",
                    (false, _) => "to open the doors",
                };
                ("onto", self.button(tile), Some(reason))
            }
            _ if tile.has(Part::Button) && !moves_on_at_once => ("onto", self.button(tile), None),
            _ if tile.is(Part::Door) => {
                let smothers = stretch.uses(Trick::Smother).then_some("to put the fire out");
                let holds = self.needs_door(index, tile) && self.holds_door(index, push.to);
                let reason = holds.then_some("to hold it open").or(smothers);
                ("into", wired(self.level, "doorway", tile), reason)
            }
            _ if stretch.uses(Trick::Smother) => {
                let fire = if burns(in_view) { "the fire" } else { "the coming fire" };
                ("onto", fire.into(), Some("to put it out"))
            }
            _ => return None,
        })
    }

    /// Whether the door that the stretch with this index leaves a piece in would shut without it.
    fn holds_door(&self, index: usize, door: Pos) -> bool {
        let (after, rest) = (&self.plan.stretches[index].after, self.actions_after(index));
        let later = Vec::from_iter(after.trace(self.level, &rest).map(|(.., state)| state));
        is_wedged(self.level, door, [after].into_iter().chain(&later))
    }

    fn shuts_fire_out(&self, index: usize) -> bool {
        let Stretch { before, after, .. } = &self.plan.stretches[index];
        shuts_fire_out(self.level, [before, after], &self.actions_after(index))
    }

    /// Whether a piece is taken off a button that it has rested on, and is later put back there.
    fn leaves_button_for_a_while(&self, way: &Way, stop: usize, in_view: &State) -> bool {
        let Some(place) = way.place_before(way.stops[stop].0) else { return false };
        self.level.grid().get(place).has(Part::Button)
            && (stop == 0 || self.target(way, stop - 1, in_view).is_some())
            && way.stops[stop + 1..].iter().any(|(_, push)| push.to == place)
    }

    /// The door that a stretch pushes its piece right through, if its buttons no longer hold it by then.
    fn wedged_door(&self, stretch: &Stretch) -> Option<Tile> {
        let mut tiles = stretch.pushes().map(|push| self.level.grid().get(push.to));
        let board = Board::new(self.level, &stretch.after);
        tiles
            .find(|tile| tile.is(Part::Door) && tile.circuit().is_some_and(|it| !board.is_open(it)))
    }

    /// A door that a stretch takes its piece into, and out of again.
    fn passed_door(&self, stretch: &Stretch) -> Option<Tile> {
        let cells = stretch.pushes().flat_map(entered_by);
        cells.map(|pos| self.level.grid().get(pos)).find(|tile| tile.is(Part::Door))
    }

    /// A door that is wedged open already does not count.
    fn opens_a_door(&self, stretch: &Stretch, button: Pos) -> bool {
        let [before, after] =
            [&stretch.before, &stretch.after].map(|at| Board::new(self.level, at));
        let circuit = |pos| self.level.grid().get(pos).circuit();
        after.is_live_button(button)
            && before.doors().any(|door| circuit(door) == circuit(button) && !before.has_cube(door))
    }

    /// Whether the doors of this button do not shut between the stretch with this index and the
    /// use of one. They do if the player holds another of their buttons only in passing.
    fn stays_open_for_use(&self, index: usize, button: Tile) -> bool {
        let is_shut =
            |state| button.circuit().is_some_and(|it| !Board::new(self.level, &state).is_open(it));
        let rest = self.actions_after(index);
        let trace = self.plan.stretches[index].after.trace(self.level, &rest);
        let mut until_use = trace.take_while(|(_, event, _)| !uses_door(self.level, button, event));
        !until_use.any(|(.., after)| is_shut(after))
    }

    fn actions_after(&self, index: usize) -> Vec<Action> {
        self.plan.stretches[index + 1..].iter().flat_map(Stretch::actions).collect()
    }

    fn needs_door(&self, index: usize, button: Tile) -> bool {
        self.comes_to(index, |pos| is_door_of(self.level, button, pos))
    }

    /// Whether the push of the stretch with this index is braked, and the plan may fail otherwise.
    fn needs_brake(&self, index: usize, push: Push) -> bool {
        let stretch = &self.plan.stretches[index];
        let route = || stretch.actions().chain(self.actions_after(index)).collect::<Vec<_>>();
        push.fate == Fate::Braked
            && (self.is_open_ended()
                || is_brake_of_use(self.level, [&stretch.before, &stretch.after], push, &route()))
    }

    /// Whether such a cell is passed after the stretch with this index, or may be once the plan ends.
    fn comes_to(&self, index: usize, is_wanted: impl Fn(Pos) -> bool) -> bool {
        let later = self.plan.stretches[index + 1..].iter().flat_map(|it| &it.events);
        self.is_open_ended() || later.flat_map(reached).any(is_wanted)
    }

    fn is_open_ended(&self) -> bool {
        self.plan.stretches.last().is_some_and(|last| last.after.status != Status::Won)
    }

    pub fn button(&self, tile: Tile) -> String {
        button(self.level, tile)
    }

    /// The button from which a stretch shoots through a door.
    pub fn peeks_from(&self, stretch: &Stretch) -> Option<Tile> {
        stretch.events.iter().find_map(|event| match event.movement {
            Movement::Shot { from, .. } if event.tricks.has(Trick::Peek) => {
                Some(self.level.grid().get(from))
            }
            _ => None,
        })
    }

    /// Where a piece is bound that a stretch leaves on plain floor.
    fn heading_for(&self, way: &Way, stop: usize, in_view: &State) -> String {
        let (index, last) = way.stops[stop];
        let start = self.plan.stretches[index].pushes().next().map_or(last.from, |it| it.from);
        let is_nearer = |goal: Pos| last.to.distance(goal) < start.distance(goal);
        for (later, &(index, push)) in way.stops[stop + 1..].iter().enumerate() {
            let stretch = &self.plan.stretches[index];
            if let Some((entry, _)) = push.passage {
                return match (later, push.is_marble) {
                    (0, _) if push.dir == last.dir.opposite() => break,
                    (0, false) => "to a portal",
                    (0, true) if push.dir != last.dir => "into line for a portal",
                    // A marble with more rolls to make may well roll away from its portal first.
                    (0, true) | (_, false) if is_nearer(entry.front) => "towards a portal",
                    _ => break,
                }
                .into();
            } else if is_shove(stretch) {
                return if later == 0 { "to the wall" } else { "towards a wall" }.into();
            } else if let Some((preposition, target, _)) =
                self.target(way, stop + 1 + later, in_view)
            {
                return match last.to.distance(push.to) {
                    0 => format!("{preposition} {target} for now"),
                    _ if is_nearer(push.to) => format!("towards {target}"),
                    _ => break,
                };
            }
        }
        match stop + 1 == way.stops.len() {
            true if self.level.grid().get(start).has(Part::Button) => "off its button".into(),
            true => "out of the way".into(),
            false => self.places.way(start, last.to, last.dir),
        }
    }

    /// What a piece does for the plan while it lies where a stretch has left it.
    fn use_at_rest(&self, way: &Way, stop: usize) -> Option<&'static str> {
        let (index, Push { to: place, .. }) = way.stops[stop];
        let moves_on = way.stops.get(stop + 1).map(|&(next, _)| next);
        let mut meanwhile = index + 1..moves_on.unwrap_or(self.plan.stretches.len());
        let brakes = |later: usize| {
            let stretch = &self.plan.stretches[later];
            stretch
                .pushes()
                .any(|it| ahead(&stretch.after, it) == place && self.needs_brake(later, it))
        };
        if meanwhile.any(brakes) {
            Some(AS_A_BRAKE)
        } else {
            let (after, rest) = (&self.plan.stretches[index].after, self.actions_after(index));
            (moves_on.is_none() && holds_fire_back(self.level, after, place, &rest))
                .then_some("to hold the fire back")
        }
    }

    /// What brakes the push of the stretch with this index.
    pub fn obstacle(&self, index: usize, push: Push) -> String {
        let stretch = &self.plan.stretches[index];
        let place = ahead(&stretch.after, push);
        let way = self.ways.iter().find(|way| way.place_before(index) == Some(place));
        let start = way.map_or(place, |way| way.start);
        let brake = Brake::at(place, self.level, &stretch.after);
        match self.movers.iter().find(|mover| mover.at == Some(start)) {
            Some(mover) if brake != Brake::Player => self.name_of(mover),
            _ => brake.name().into(),
        }
    }
}

/// Whether `route` would fail but for what brakes a push, which takes the game from `before` to `after` as `route` begins.
pub fn is_brake_of_use(
    level: &Level,
    [before, after]: [&State; 2],
    push: Push,
    route: &[Action],
) -> bool {
    let place = ahead(after, push);
    Brake::at(place, level, after) == Brake::Player || is_of_use(level, before, place, route)
}

/// "The door", or "door A" in a level with several circuits, for a part on that of `tile`.
pub fn wired(level: &Level, part: &str, tile: Tile) -> String {
    match tile.circuit().filter(|_| level.has_several_circuits()) {
        Some(circuit) => format!("{part} {}", circuit.letter()),
        None => format!("the {part}"),
    }
}

/// The same for a button, which is "a button" or "a B button" if its circuit has several.
pub fn button(level: &Level, tile: Tile) -> String {
    let shared = tile.circuit().filter(|&circuit| level.terrain().buttons(circuit).len() > 1);
    match shared.map(Circuit::letter) {
        None => wired(level, "button", tile),
        Some(_) if !level.has_several_circuits() => "a button".into(),
        Some('A') => "an A button".into(),
        Some(letter) => format!("a {letter} button"),
    }
}

pub fn is_door_of(level: &Level, button: Tile, pos: Pos) -> bool {
    let tile = level.grid().get(pos);
    tile.is(Part::Door) && tile.circuit() == button.circuit()
}

/// Whether the player, a shot or a piece gets into a door of this button.
pub fn uses_door(level: &Level, button: Tile, event: &Event) -> bool {
    reached(event).into_iter().any(|pos| is_door_of(level, button, pos))
}

/// The cells that the player, a shot or a piece enters in one action.
fn reached(event: &Event) -> Vec<Pos> {
    let mut cells = match event.movement {
        Movement::Step { to, .. } => vec![to],
        Movement::Jump { exit, .. } => vec![exit.front],
        Movement::Shot { from, side, .. } => from.line_to(side.front, side.dir).collect(),
        Movement::Tilt { .. } => Vec::new(),
    };
    cells.extend(event.push.into_iter().flat_map(entered_by));
    cells
}

fn entered_by(push: Push) -> impl Iterator<Item = Pos> {
    Run::all_of(push).into_iter().flat_map(|run| run.from.line_to(run.to, run.heading))
}

/// Whether its push is made by coming out of a portal behind the piece.
pub fn is_shove(stretch: &Stretch) -> bool {
    stretch.jump().is_some() && stretch.last_event().push.is_some()
}

/// How a piece is moved that is not shoved.
pub fn verb(push: Push) -> &'static str {
    match push.passage {
        Some(_) => "send",
        None if push.is_marble => "roll",
        None => "push",
    }
}

/// The cell that a marble would have rolled to next, which may lie beyond a portal.
pub fn ahead(after: &State, push: Push) -> Pos {
    let side =
        Side { front: push.to, dir: push.exit().map_or(push.dir, |exit| exit.dir.opposite()) };
    let portals = after.portals();
    let other = portals.colour_on(side).and_then(|colour| portals.get(colour.other()));
    other.map_or(side.wall(), |exit| exit.front)
}
