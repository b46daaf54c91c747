//! What each action did, in one line of words, for those who cannot see the whole board.

use ratatui::layout::{Margin, Rect};

use super::Play;
use crate::{
    format::text::{capitalised, sentence},
    grid::{Circuit, Pos, Tile, tile::Part},
    play::wired,
    rules::{
        Action, Board, Colour, Event, Fate, Level, Movement, Pieces, Push, Roll, State, Status,
        Trick,
    },
    tui::{
        look::Ink,
        text::wrapped,
        view::{View, take_rows},
    },
};

/// A window that is narrower than this keeps two rows for the line.
const ONE_ROW_WIDTH: u16 = 140;

/// Fire is told of within so many rows and columns, which is about what a window shows.
const FIRE_RANGE: i32 = 32;

const MOST_EXITS: usize = 6;

impl Play {
    /// The words hold until the position changes.
    pub(super) fn narrate(&mut self, words: String) {
        self.narration = Some((self.game.state().clone(), words));
    }

    /// Takes its rows from the top of `body`. They are nearly always as many, so that the board
    /// stays where it is, but a long line gets more rather than be cut.
    pub(super) fn draw_narration(&self, view: &mut View, body: &mut Rect) {
        let (level, state) = (self.game.level(), self.game.state());
        let words = match &self.narration {
            Some((told_of, words)) if told_of == state => words.clone(),
            _ => position(level, state),
        };
        let line = match state.status {
            Status::Playing => words + &nearest_fire(level, state).unwrap_or_default(),
            Status::Won => format!("Solved. {words}"),
            Status::Lost(loss) => format!("{} {words}", sentence(loss)),
        };
        let usual = if body.width < ONE_ROW_WIDTH { 2 } else { 1 };
        let needed = wrapped(&line, body.width.saturating_sub(2)).len() as u16;
        let rows = take_rows(body, needed.min(body.height / 2).max(usual));
        view.text(rows.inner(Margin::new(1, 0)), Ink::Text, &line);
    }
}

fn place(pos: Pos) -> String {
    format!("row {} column {}", pos.row + 1, pos.col + 1)
}

fn places(cells: &[Pos]) -> String {
    cells.iter().copied().map(place).collect::<Vec<_>>().join(", ")
}

/// Where the player or the marbles are, and where they have to go.
fn position(level: &Level, state: &State) -> String {
    let pieces = match state.pieces {
        Pieces::Walker { player, .. } if !level.grid().contains(player) => {
            return "You are out.".into();
        }
        Pieces::Walker { player, .. } => vec![("you are", Some(player))],
        Pieces::Marbles(marbles) => vec![("red is", marbles.red), ("blue is", marbles.blue)],
    };
    let pieces =
        pieces.into_iter().filter_map(|(who, pos)| Some(format!("{who} at {}", place(pos?))));
    let goal = level.mode().goal().and_then(|goal| Some((goal.name(), level.piece(goal)?)));
    let goal = goal.map(|(name, pos)| format!("the {name} is at {}", place(pos)));
    sentence(pieces.chain(goal).chain(ways_out(level, state)).collect::<Vec<_>>().join("; "))
}

/// The nearest may lie behind a wall, so several are named.
fn ways_out(level: &Level, state: &State) -> Option<String> {
    let (grid, player) = (level.grid(), state.player().filter(|_| level.mode().exits_at_edge())?);
    let mut exits: Vec<Pos> = grid.edge().filter(|&pos| grid.get(pos).is_walkable()).collect();
    exits.sort_by_key(|&pos| (pos.distance(player), pos));
    exits.dedup();
    let which = match exits.len() {
        0 => return None,
        1 => "the way out is",
        2..=MOST_EXITS => "the ways out are",
        _ => "the nearest ways out are",
    };
    Some(format!("{which} by {}", places(&exits[..exits.len().min(MOST_EXITS)])))
}

fn nearest_fire(level: &Level, state: &State) -> Option<String> {
    let (board, player) = (Board::new(level, state), state.player()?);
    let near = |middle: i32| middle - FIRE_RANGE..=middle + FIRE_RANGE;
    let cells =
        near(player.row).flat_map(|row| near(player.col).map(move |col| Pos::new(row, col)));
    let fires = cells.filter(|&pos| level.grid().contains(pos) && board.burns(pos));
    Some(format!(
        " The nearest fire is at {}.",
        place(fires.min_by_key(|&it| it.distance(player))?)
    ))
}

pub(super) fn with_stops(words: &str, stops: &[Pos]) -> String {
    if stops.is_empty() { words.into() } else { format!("{words} Its stops: {}.", places(stops)) }
}

/// The position after an undo, a redo or several actions, with all that is not as it was `before`.
/// `push` is the last one, if the actions have moved only its piece.
pub(super) fn change(level: &Level, before: &State, state: &State, push: Option<Push>) -> String {
    let [old, new] = [before, state].map(|state| Board::new(level, state));
    let only_on = |one: &Board, other: &Board, word: &str| -> Vec<String> {
        let is_on_both =
            |&at: &Pos| other.has_cube(at) && one.has_marble(at) == other.has_marble(at);
        let told = |at| {
            format!("{} {word} {}", Tile::pushed(one.has_marble(at)).name(), ground(level, at))
        };
        one.cubes().filter(|at| !is_on_both(at)).map(|at| level.mode().worded(told(at))).collect()
    };
    let mut parts = push.map_or_else(|| only_on(&new, &old, "on"), |it| vec![pushed(level, it)]);
    if parts.is_empty() {
        parts = only_on(&old, &new, "gone from");
    }
    parts.extend(doors(level, before, state));
    for colour in Colour::ALL {
        match [before, state].map(|state| state.portals().get(colour)) {
            [old, new] if old == new => {}
            [_, None] => parts.push(format!("no {} portal", colour.name())),
            [_, Some(side)] => {
                parts.push(format!("{} portal by {}", colour.name(), place(side.front)))
            }
        }
    }
    match state.player().filter(|_| !parts.is_empty()) {
        Some(player) if level.grid().contains(player) => {
            sentence(format!("you are at {}; {}", place(player), parts.join("; ")))
        }
        _ => position(level, state),
    }
}

pub(super) fn refusal(why: &str, state: &State) -> String {
    let still = state.player().map(|player| format!(" Still at {}.", place(player)));
    format!("{why}{}", still.unwrap_or_default())
}

pub(super) fn action(
    level: &Level,
    action: Action,
    event: &Event,
    [before, after]: [&State; 2],
) -> String {
    let way = action.dir().name();
    let mut parts = match event.movement {
        Movement::Step { to, .. } if !level.grid().contains(to) => vec![format!("{way} and out")],
        Movement::Step { to, .. } => vec![format!("{way} to {}", place(to))],
        Movement::Jump { exit, .. } => vec![format!("through the portal to {}", place(exit.front))],
        Movement::Shot { colour, side, .. } => {
            vec![format!("{} portal {way}, on the wall by {}", colour.name(), place(side.front))]
        }
        Movement::Tilt { red, blue } => {
            let rolls =
                [("red", red), ("blue", blue)].map(|(name, roll)| Some(rolled(name, roll?)));
            std::iter::once(format!("tilted {way}")).chain(rolls.into_iter().flatten()).collect()
        }
    };
    parts.extend(event.push.map(|push| pushed(level, push)));
    parts.extend(event.tricks.has(Trick::Smother).then(|| "it put out the fire there".into()));
    parts.extend(doors(level, before, after));
    parts.extend(event.closed.sides().next().map(|_| "the grille closed the portals".into()));
    let words = parts.join("; ");
    match action {
        Action::Move(_) => format!("Move {}: {words}.", after.moves),
        Action::Shoot(..) => capitalised(&words) + ".",
    }
}

fn rolled(marble: &str, roll: Roll) -> String {
    match roll {
        Roll { dropped: true, .. } => format!("{marble} dropped into the hole"),
        Roll { from, to, .. } if from == to => format!("{marble} stayed"),
        Roll { to, .. } => format!("{marble} to {}", place(to)),
    }
}

fn pushed(level: &Level, push: Push) -> String {
    let piece = Tile::pushed(push.is_marble).name();
    let through = if push.passage.is_some() { " through the portal" } else { "" };
    let end = match push.fate {
        Fate::Rests | Fate::Braked => "to",
        Fate::Fills => "to fill the pit at",
        Fate::Falls => "down the pit at",
    };
    level.mode().worded(format!("{piece}{through} {end} {}", ground(level, push.to)))
}

/// A piece's place, with the button, doorway or goal that is there.
fn ground(level: &Level, pos: Pos) -> String {
    let tile = level.grid().get(pos);
    if tile.has(Part::Button) {
        format!("{} at {}", wired(level, "button", tile), place(pos))
    } else if tile.is(Part::Door) {
        format!("{} at {}", wired(level, "doorway", tile), place(pos))
    } else if tile.has_goal() {
        format!("the goal at {}", place(pos))
    } else {
        place(pos)
    }
}

/// Those of each circuit for which something has changed.
fn doors(level: &Level, before: &State, after: &State) -> Vec<String> {
    let told = |state| level.tiles().circuits().iter().map(|it| door(level, state, it)).collect();
    let [old, new]: [Vec<String>; 2] = [before, after].map(told);
    new.into_iter().filter(|words| !old.contains(words)).collect()
}

fn door(level: &Level, state: &State, circuit: Circuit) -> String {
    let board = Board::new(level, state);
    let doors = || board.doors().filter(|&at| level.grid().get(at).circuit() == Some(circuit));
    let held: Vec<_> = doors().filter(|&at| !board.is_shut(at)).map(place).collect();
    let what = match doors().count() {
        _ if board.is_open(circuit) => "opened".into(),
        _ if held.is_empty() => "shut".into(),
        1 => "held open".into(),
        _ => format!("held open at {}", held.join(" and ")),
    };
    match level.has_several_circuits() {
        true => format!("door {} {what}", circuit.letter()),
        false => format!("door {what}"),
    }
}
