//! A plan as marks on the board, with numbers that match the list beside it.

use std::collections::{BTreeMap, HashSet};

use super::{Line, Mark, Pen, Scene, Thing, Tip};
use crate::{
    grid::{Dir, Pos},
    play::{Page, Plan, Run, Story, Stretch, ways},
    rules::{Level, Movement, Push, Roll, Side, State},
};

/// So many stretches are drawn, unless a marble rolls first. A later one gives way if it would overlap another.
const ALWAYS_DRAWN: usize = 3;

const NEXT: Pen = Pen { of: Thing::Player, is_bold: true };

/// The numbers on each cell, in the pen of the first.
#[derive(Default)]
struct Numbering(BTreeMap<Pos, (Pen, Vec<usize>)>);

impl Numbering {
    fn add(&mut self, at: Pos, pen: Pen, number: usize) {
        let (first_pen, numbers) = self.0.entry(at).or_insert((pen, Vec::new()));
        let place = numbers.partition_point(|&other| other < number);
        numbers.insert(place, number);
        if place == 0 {
            *first_pen = pen;
        }
    }

    fn marks(self) -> impl Iterator<Item = Mark> {
        self.0.into_iter().map(|(at, (pen, numbers))| Mark::Numbers { at, numbers, pen })
    }
}

impl<'a> Scene<'a> {
    /// One page of a plan that begins at `present`.
    pub fn of_page(level: &'a Level, present: &'a State, plan: &'a Plan, page: Page) -> Scene<'a> {
        match page {
            Page::Stretch(index) => Scene::of_stretch(level, &plan.stretches[index]),
            Page::Whole if plan.has_pushes() => Scene::of_game(level, present).with_ways(plan),
            Page::Whole if level.mode().tilts() => {
                Scene::of_game(level, present).with_whole_plan(plan)
            }
            Page::Whole => Scene::of_game(level, present).with_plan(plan),
        }
    }

    /// Only the whole plan needs them, since one stretch moves one piece.
    pub fn with_ordinals(self, story: &Story, page: Page) -> Scene<'a> {
        let ordinals = story.ordinals.iter().filter(|_| page == Page::Whole).cloned();
        self.with_marks(ordinals.map(|(at, text)| Mark::Ordinal { at, text }))
    }

    /// The board as the stretch finds it, with that stretch alone.
    pub fn of_stretch(level: &'a Level, stretch: &'a Stretch) -> Scene<'a> {
        let scene = Scene::of_game(level, &stretch.before);
        let marks = match stretch.last_event().movement {
            Movement::Tilt { red, blue } => {
                let stops = moved(red, blue)
                    .map(|(roll, of)| Mark::Ghost { at: roll.to, pen: Pen { of, ..NEXT } });
                stops.chain(tilt_lines(stretch.legs[0].dir, red, blue, true)).collect()
            }
            Movement::Jump { exit, .. } => {
                let arrival = [
                    Mark::Line(out_of(exit, exit.front, NEXT)),
                    Mark::Ghost { at: exit.front, pen: NEXT },
                ];
                arrival.into_iter().chain(scene.stretch_marks(stretch, NEXT, true, true)).collect()
            }
            _ => scene.stretch_marks(stretch, NEXT, true, true),
        };
        scene.with_marks(marks).with_letters()
    }

    /// The player's route, as far as it can be followed on this board.
    pub fn with_plan(self, plan: &Plan) -> Scene<'a> {
        // A marble goes far and is followed far, so whatever came after a roll would bury it.
        let to_first_roll = plan.stretches.iter().position(Stretch::rolls).map(|index| index + 1);
        self.with_stretches(plan, to_first_roll.unwrap_or(usize::MAX).min(ALWAYS_DRAWN))
    }

    /// For a picture that has no list beside it.
    pub fn with_whole_plan(self, plan: &Plan) -> Scene<'a> {
        self.with_stretches(plan, usize::MAX)
    }

    /// The whole way of each piece that is pushed, with a number where each stretch leaves it.
    fn with_ways(mut self, plan: &Plan) -> Scene<'a> {
        let (mut numbering, mut lines) = (Numbering::default(), Vec::new());
        let mut holed: HashSet<Side> = self.portals.iter().map(|portal| portal.side).collect();
        for way in ways(plan) {
            let pen = pen_of(way.end(), true);
            for &(index, push) in &way.stops {
                let stretch = &plan.stretches[index];
                let from = stretch.pushes().next().map_or(push.from, |first| first.from);
                lines.extend(push_lines(stretch, Push { from, ..push }, pen));
                numbering.add(push.to, pen, index + 1);
                let mut sides = Vec::new();
                if let Some((entry, exit)) = push.passage {
                    self.marks.push(Mark::Hop { entry, exit, pen });
                    sides.extend([entry, exit]);
                }
                sides.extend(stretch.jump().map(|(_, exit)| exit));
                let planned = |side| {
                    Some(Mark::Planned { side, colour: stretch.after.portals().colour_on(side)? })
                };
                sides.retain(|&side| holed.insert(side));
                self.marks.extend(sides.into_iter().filter_map(planned));
            }
            self.marks.push(Mark::Ghost { at: way.end().to, pen: Pen { is_bold: false, ..pen } });
        }
        let links =
            |line: &Line| line.cells.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>();
        let taken: HashSet<(Pos, Pos)> = lines.iter().flat_map(links).collect();
        // The first comes out on top. A marble's long way would hide the whole of a cube's push.
        lines.sort_by_key(|line| line.pen.of != Thing::Cube);
        for mut line in lines.into_iter().rev() {
            line.is_two_way =
                links(&line).into_iter().any(|(from, to)| taken.contains(&(to, from)));
            self.marks.push(Mark::Line(line));
        }
        self.with_marks(numbering.marks()).with_letters()
    }

    /// The first so many are drawn in full.
    fn with_stretches(self, plan: &Plan, in_full: usize) -> Scene<'a> {
        let (mut taken, mut has_pushed) = (HashSet::<Pos>::new(), false);
        let (mut layers, mut numbering) = (Vec::new(), Numbering::default());
        for (stretch, number) in plan.stretches.iter().zip(1..) {
            let cells: Vec<Pos> = stretch.cells().collect();
            let (pen, is_full) = (Pen { is_bold: number == 1, ..NEXT }, number <= in_full);
            // After a push, a line would be on a board that is not the one in view.
            let is_clear = !has_pushed && cells.iter().all(|pos| !taken.contains(pos));
            has_pushed |= stretch.pushes().next().is_some();
            let (marks, at) = match stretch.events[0].movement {
                Movement::Tilt { red, blue } => {
                    let lines = tilt_lines(stretch.legs[0].dir, red, blue, pen.is_bold);
                    (lines.filter(|_| is_full).collect(), red.map(|red| red.to))
                }
                _ if is_full || is_clear => {
                    taken.extend(&cells);
                    let is_last = number == plan.stretches.len();
                    let mut marks = self.stretch_marks(stretch, pen, is_full, is_last);
                    // No later number shows where the last jump lands.
                    if let Some((_, exit)) = stretch.jump().filter(|_| is_last) {
                        marks.push(Mark::Line(out_of(exit, exit.front, pen)));
                    }
                    (marks, cells.first().copied())
                }
                _ => continue,
            };
            layers.push(marks);
            if let Some(at) = at {
                numbering.add(at, pen, number);
            }
        }
        // Later stretches go first, so that where the route crosses itself the earlier one shows.
        self.with_marks(layers.into_iter().rev().flatten()).with_marks(numbering.marks())
    }

    fn stretch_marks(
        &self,
        stretch: &Stretch,
        pen: Pen,
        is_full: bool,
        is_last: bool,
    ) -> Vec<Mark> {
        let mut marks = Vec::new();
        for event in &stretch.events {
            match event.movement {
                Movement::Shot { from, colour, side } if pen.is_bold => marks
                    .extend([Mark::Beam { from, side, colour }, Mark::Planned { side, colour }]),
                Movement::Jump { entry, exit } if pen.is_bold => {
                    marks.push(Mark::Hop { entry, exit, pen })
                }
                Movement::Shot { from, colour, side } if is_full => {
                    marks.push(Mark::Shot { from, dir: side.dir, colour })
                }
                _ => {}
            }
        }
        let moves =
            stretch.events.iter().zip(stretch.legs.iter().flat_map(|leg| vec![leg.dir; leg.count]));
        let Some((event, heading)) =
            moves.filter(|(event, _)| !matches!(event.movement, Movement::Shot { .. })).last()
        else {
            return marks;
        };
        let tip = match event.movement {
            Movement::Jump { entry, .. } => {
                Tip::Into(stretch.after.portals().colour_on(entry).filter(|_| pen.is_bold))
            }
            // The next stretch has its number there.
            Movement::Step { to, .. } if !is_last || self.is_occupied(to) => Tip::Before,
            _ => Tip::On,
        };
        if let Some(push) = event.push.filter(|_| is_full) {
            marks.extend(push_marks(stretch, push, pen_of(push, pen.is_bold)));
        }
        marks.push(Mark::Line(Line::new(stretch.cells().collect(), heading, tip, pen)));
        marks
    }
}

fn pen_of(push: Push, is_bold: bool) -> Pen {
    Pen { of: if push.is_marble { Thing::Red } else { Thing::Cube }, is_bold }
}

fn out_of(exit: Side, to: Pos, pen: Pen) -> Line {
    Line::straight(exit.wall(), to, exit.dir.opposite(), Tip::Before, pen)
}

/// One line, or two if the piece goes through the portals.
fn push_lines(stretch: &Stretch, push: Push, pen: Pen) -> Vec<Line> {
    let Some((entry, exit)) = push.passage else {
        return vec![Line::straight(push.from, push.to, push.dir, Tip::Before, pen)];
    };
    let tip = Tip::Into(stretch.after.portals().colour_on(entry));
    vec![Line::straight(push.from, entry.front, push.dir, tip, pen), out_of(exit, push.to, pen)]
}

/// Where a cube or a marble stops, and how it gets there unless the player's own line shows that.
fn push_marks(stretch: &Stretch, push: Push, pen: Pen) -> Vec<Mark> {
    let mut marks: Vec<Mark> = match push.is_marble {
        true => Run::all_of(push).into_iter().map(|run| Mark::Trail { run, pen }).collect(),
        false if pen.is_bold => {
            push_lines(stretch, push, pen).into_iter().map(Mark::Line).collect()
        }
        false => Vec::new(),
    };
    if let Some((entry, exit)) = push.passage.filter(|_| pen.is_bold) {
        marks.push(Mark::Hop { entry, exit, pen });
    }
    marks.push(Mark::Ghost { at: push.to, pen });
    marks
}

/// The marbles that a tilt moves. Red comes last, so that it is drawn on top.
fn moved(red: Option<Roll>, blue: Option<Roll>) -> impl Iterator<Item = (Roll, Thing)> {
    let both = [(blue, Thing::Blue), (red, Thing::Red)].into_iter();
    both.filter_map(|(roll, thing)| Some((roll.filter(|roll| roll.from != roll.to)?, thing)))
}

fn tilt_lines(
    heading: Dir,
    red: Option<Roll>,
    blue: Option<Roll>,
    is_bold: bool,
) -> impl Iterator<Item = Mark> {
    moved(red, blue).map(move |(Roll { from, to, .. }, of)| {
        Mark::Line(Line::straight(from, to, heading, Tip::Before, Pen { of, is_bold }))
    })
}
