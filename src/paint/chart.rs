//! Where the islands of a map go in a window, and the shapes of their ground, for every painter.
//!
//! Lengths are in dots, of which a character cell has one across and two down.

use std::f32::consts::{PI, TAU};

use ratatui::layout::{Position, Rect};
use resvg::tiny_skia::{LineCap, Path, PathBuilder, Stroke};

use super::Ink;
use crate::scene::map::{ISLAND, Island, Map, Point, Road, SideDoor, Sign, Stop};

/// The columns of a stop's pad.
pub const PAD: i32 = 5;

/// The dots across a cell of an island, at the smallest scale.
const CELL: f32 = 2.0;

/// The half width and half height of a bonus room's islet, in cells.
const ISLET: Point = (2.7, 1.5);

/// One island in its place.
pub struct Sheet<'a> {
    pub island: &'a Island,
    /// The columns of the window that show it.
    pub area: Rect,
    /// It is 1 in a window of 80×24, and never less.
    pub scale: f32,
    /// Where its top left corner is, from that of `area`.
    pub corner: (i32, i32),
    /// The stop on which the player stands.
    pub player: Option<usize>,
    /// Its place among the map's islands.
    pub index: usize,
}

/// What a shape is filled with.
#[derive(Clone, Copy, PartialEq)]
pub enum Coat {
    Plain(Ink),
    /// The island's pattern, over what is there.
    Pattern,
}

/// The islands in view. The player's is in the middle, and scrolls if it does not fit.
pub fn sheets(map: &Map, room: Rect) -> Vec<Sheet<'_>> {
    let (width, height) = (i32::from(room.width), i32::from(room.height));
    let scale = (height as f32 / ISLAND.1).min(width as f32 / (CELL * ISLAND.0)).max(1.0);
    let (columns, rows) = ((CELL * ISLAND.0 * scale) as i32, (ISLAND.1 * scale) as i32);
    let (chosen, stop) = map.player;
    let (x, y) = map.islands[chosen].stops[stop].point;
    let start = |room: i32, needed: i32, focus: f32| match room >= needed {
        true => (room - needed) / 2,
        false => (room / 2 - focus as i32).clamp(room - needed, 0),
    };
    let left = start(width, columns, CELL * x) - (map.lag * columns as f32) as i32;
    let top = start(height, rows, y - 1.0);
    let sheet = |(index, island)| {
        let left = left + (index as i32 - chosen as i32) * columns;
        let (first, end) = (left.max(0), width.min(left + columns));
        (first < end && height > 0).then(|| Sheet {
            island,
            area: Rect { x: room.x + first as u16, width: (end - first) as u16, ..room },
            scale,
            corner: (left - first, 2 * top),
            player: (index == chosen).then_some(stop),
            index,
        })
    };
    map.islands.iter().enumerate().filter_map(sheet).collect()
}

/// What is written on a stop that is no level.
pub fn caption(sign: Sign) -> Option<&'static str> {
    match sign {
        Sign::Door(SideDoor::Fire) => Some("Fire"),
        Sign::Door(SideDoor::Tilt) => Some("Tilt"),
        Sign::Ending => Some("End"),
        Sign::Level { .. } | Sign::Bonus { .. } | Sign::Hidden { .. } => None,
    }
}

/// The ink of what is written on a stop's pad, and the pad's own.
pub fn pad_inks(sign: Sign, is_chosen: bool) -> (Ink, Ink) {
    match sign {
        Sign::Hidden { .. } if is_chosen => (Ink::Text, Ink::Select),
        Sign::Hidden { .. } => (Ink::YellowText, Ink::Bar),
        _ if is_chosen => (Ink::OnColour, Ink::Yellow),
        Sign::Level { stars: 1.., .. } | Sign::Bonus { stars: 1.., .. } => {
            (Ink::OnColour, Ink::Exit)
        }
        _ => (Ink::OnColour, Ink::Cream),
    }
}

impl Sheet<'_> {
    fn dots(&self, (x, y): Point) -> Point {
        let cell = CELL * self.scale;
        (self.corner.0 as f32 + x * cell, self.corner.1 as f32 + y * cell)
    }

    /// The upper dot of the character cell that a point is in.
    pub fn cell(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.dots(point);
        (x.floor() as i32, y.floor() as i32 & !1)
    }

    /// The middle of that character cell. Stops stand there, so that text fits them.
    pub fn middle(&self, point: Point) -> Point {
        let (x, y) = self.cell(point);
        (x as f32 + 0.5, y as f32 + 1.0)
    }

    /// The character cells of the window that are so many across and down around a stop.
    pub fn around(&self, stop: &Stop, (columns, rows): (i32, i32)) -> Rect {
        let (x, y) = self.cell(stop.point);
        let at = |x: i32, y: i32| Position {
            x: self.area.x + x.clamp(0, self.area.width.into()) as u16,
            y: self.area.y + y.clamp(0, self.area.height.into()) as u16,
        };
        let (left, top) = (x - columns / 2, y / 2 - rows / 2);
        let (first, end) = (at(left, top), at(left + columns, top + rows));
        Rect::new(first.x, first.y, end.x - first.x, end.y - first.y)
    }

    /// Where a click chooses each stop.
    pub fn targets(&self) -> impl Iterator<Item = Rect> {
        let size = (((PAD + 1) as f32 * self.scale) as i32 | 1, (2.0 * self.scale) as i32 | 1);
        self.island.stops.iter().map(move |stop| self.around(stop, size))
    }

    /// The outlines of the island, and of the bonus rooms that have come.
    fn coasts(&self) -> Vec<Vec<Point>> {
        let land = self.island.sketch.coasts.iter();
        let land = land.map(|coast| coast.iter().map(|&point| self.dots(point)).collect());
        let rooms = self.island.stops.iter().filter(|stop| matches!(stop.sign, Sign::Bonus { .. }));
        land.chain(rooms.map(|stop| self.islet(stop))).collect()
    }

    pub fn islet(&self, stop: &Stop) -> Vec<Point> {
        const POINTS: u8 = 96;
        let ((x, y), cell) = (self.middle(stop.point), CELL * self.scale);
        let turns = (0..POINTS).map(|point| (TAU * f32::from(point) / f32::from(POINTS)).sin_cos());
        turns.map(|(sin, cos)| (x + ISLET.0 * cell * cos, y + ISLET.1 * cell * sin)).collect()
    }

    /// Each island is a cake: sponge with cream in it, under icing that drips. Later shapes cover
    /// earlier ones.
    pub fn land(&self) -> Vec<(Path, Coat)> {
        let (coasts, scale) = (self.coasts(), self.scale);
        let drip = |x: f32| {
            let along = (x - self.corner.0 as f32) / scale;
            0.6 + (along * PI / 4.0).sin().powi(2) * (1.0 + 0.3 * (along * 0.9).sin())
        };
        let side = |depth: &dyn Fn(f32) -> f32| side(&coasts, |x| depth(x) * scale);
        let top = polygons(coasts.iter().cloned());
        let layers = [
            (side(&|_| 4.0), Coat::Plain(Ink::Sponge)),
            (side(&|_| 3.0), Coat::Plain(Ink::Cream)),
            (side(&|_| 2.2), Coat::Plain(Ink::Sponge)),
            (side(&drip), Coat::Plain(Ink::LandEdge)),
            (top.clone(), Coat::Plain(Ink::Land)),
            (top, Coat::Pattern),
        ];
        layers.into_iter().filter_map(|(path, coat)| Some((path?, coat))).collect()
    }

    /// The land with its roads. A bridge lies under every road, and shows where there is no land.
    pub fn ground(&self) -> Vec<(Path, Coat)> {
        let stroke = |road: &Road, width: f32, ink| {
            let width = width * self.scale * if road.is_side_road { 0.7 } else { 1.0 };
            let stroke = Stroke { width, line_cap: LineCap::Butt, ..Stroke::default() };
            Some((self.course(road)?.stroke(&stroke, 8.0)?, Coat::Plain(ink)))
        };
        let roads = || self.island.roads.iter();
        let bridges = roads().filter_map(|road| stroke(road, 3.4, Ink::Bridge));
        let paving = roads().filter_map(|road| {
            stroke(road, 1.6, if road.is_walked { Ink::Cream } else { Ink::LandEdge })
        });
        bridges.chain(self.land()).chain(paving).collect()
    }

    /// The main path leaves and reaches each stop sideways, and a side road is straight.
    pub fn course(&self, road: &Road) -> Option<Path> {
        let [from, to] = road.ends.map(|end| match self.middle(end) {
            // A bridge goes right up to the next island's.
            (x, y) if end.0 == 0.0 => (x - 1.0, y),
            middle => middle,
        });
        let (mut path, halfway) = (PathBuilder::new(), (from.0 + to.0) / 2.0);
        path.move_to(from.0, from.1);
        match road.is_side_road {
            true => path.line_to(to.0, to.1),
            false => path.cubic_to(halfway, from.1, halfway, to.1, to.0, to.1),
        }
        path.finish()
    }
}

/// What hangs under the stretches of coast that face the viewer, which run from right to left.
fn side(coasts: &[Vec<Point>], depth: impl Fn(f32) -> f32) -> Option<Path> {
    let closed: Vec<Vec<Point>> =
        coasts.iter().map(|coast| [&coast[..], &coast[..1]].concat()).collect();
    let stretches = closed.iter().flat_map(|coast| coast.chunk_by(|a, b| b.0 < a.0));
    polygons(stretches.filter(|stretch| stretch.len() > 1).map(|stretch| {
        // It starts a little under the land, so that no seam shows between them.
        let upper = stretch.iter().map(|&(x, y)| (x, y - 0.2));
        upper.chain(stretch.iter().rev().map(|&(x, y)| (x, y + depth(x)))).collect()
    }))
}

pub fn polygons(outlines: impl Iterator<Item = Vec<Point>>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for outline in outlines {
        path.move_to(outline[0].0, outline[0].1);
        outline[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        path.close();
    }
    path.finish()
}
