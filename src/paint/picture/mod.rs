//! The painter of real pictures, for terminals that show images and for `cakewalk render`.

mod art;
mod circuits;
mod easel;
mod map;
mod marks;
mod pen;
mod terrain;

pub use art::Art;
use art::{Symbol, blank};
pub use easel::{Easel, PICTURE_CELL, Picture};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use terrain::LEAST_FOR_ART;

use super::{Viewport, spark_ink, tint};
use crate::{
    grid::{Circuit, Dir, Pos},
    rules::{Colour, Side},
    scene::{Effect, Heat, Place, Scene, Spark, Thing, place},
};
use pen::{Nib, polyline};

/// Across and down, in pixels.
type Spot = (f32, f32);

struct Painter<'a> {
    pixmap: Pixmap,
    scene: &'a Scene<'a>,
    viewport: &'a Viewport,
    art: &'a Art,
    size: i32,
}

/// What is not board stays transparent.
pub fn paint(scene: &Scene, art: &Art, viewport: &Viewport, dots: (i32, i32)) -> Pixmap {
    let mut painter = Painter { pixmap: blank(dots), scene, viewport, art, size: viewport.size };
    painter.terrain();
    painter.wires();
    painter.portals();
    painter.marks_below();
    let mut lettered_later = Vec::new();
    for pos in viewport.cells() {
        let cell = scene.cell(pos);
        match cell.circuit {
            Some(circuit) if scene.is_occupied(pos) => lettered_later.push((pos, circuit)),
            Some(circuit) => painter.letter(pos, circuit),
            None => {}
        }
        if let Some(thing) = cell.thing.filter(|_| cell.heat != Heat::Burning) {
            painter.thing(thing, place(pos), 1.0, cell.circuit);
        }
    }
    for figure in &scene.figures {
        painter.thing(figure.thing, figure.place, figure.size, figure.circuit);
        if let Some(colour) = figure.loaded {
            let name = if colour == Colour::Blue { "blue-gun" } else { "yellow-gun" };
            let size = (painter.size as f32 * figure.size) as i32;
            painter.stamp(
                Symbol::new(name).in_ink(tint(colour).fill),
                painter.centre_of(figure.place),
                size,
            );
        }
        if figure.is_burnt {
            let spot = painter.towards(painter.centre_of(figure.place), Dir::Down, 0.2);
            painter.stamp(Symbol::new("flame"), spot, painter.size * 2 / 3);
        }
    }
    for (pos, circuit) in lettered_later {
        painter.letter(pos, circuit);
    }
    painter.counts();
    painter.marks_above();
    painter.effects();
    if let Some(cursor) = scene.cursor {
        painter.stamp(Symbol::new("cursor"), painter.centre(cursor), painter.size);
    }
    painter.pixmap
}

impl Painter<'_> {
    fn centre_of(&self, place: Place) -> Spot {
        let ((left, top), half) = (self.viewport.corner_of(place), self.size as f32 / 2.0);
        (left as f32 + half, top as f32 + half)
    }

    fn centre(&self, pos: Pos) -> Spot {
        self.centre_of(place(pos))
    }

    /// So many tiles from a spot.
    fn towards(&self, (x, y): Spot, dir: Dir, tiles: f32) -> Spot {
        let ((down, right), reach) = (dir.delta(), tiles * self.size as f32);
        (x + right as f32 * reach, y + down as f32 * reach)
    }

    /// Where a wall meets the floor.
    fn foot(&self, side: Side) -> Spot {
        self.towards(self.centre(side.front), side.dir, 0.5)
    }

    /// On whole pixels, so that it stays sharp.
    fn stamp(&mut self, symbol: Symbol, (x, y): Spot, size: i32) {
        let corner = |centre: f32| (centre - size as f32 / 2.0).round() as i32;
        let (left, top) = (corner(x), corner(y));
        if left + size > 0
            && top + size > 0
            && left < self.pixmap.width() as i32
            && top < self.pixmap.height() as i32
        {
            let (symbol, paint) = (self.art.symbol(symbol, size), PixmapPaint::default());
            self.pixmap.draw_pixmap(
                left,
                top,
                symbol.as_ref().as_ref(),
                &paint,
                Transform::identity(),
                None,
            );
        }
    }

    fn portals(&mut self) {
        for portal in &self.scene.portals {
            let (foot, own) = (self.foot(portal.side), tint(portal.colour));
            let core = super::portal_core(self.scene, portal.colour);
            let symbol = |name| Symbol {
                core,
                ..Symbol::new(name).facing(portal.side.dir).in_ink(own.fill)
            };
            self.stamp(symbol("light"), foot, self.size * 7 / 4);
            self.stamp(symbol("portal"), foot, self.size);
        }
    }

    fn thing(&mut self, thing: Thing, place: Place, share: f32, circuit: Option<Circuit>) {
        // On the tiniest tiles a piece is larger than its cell, or nobody would find it.
        let full = if self.size >= LEAST_FOR_ART { self.size } else { 4 * self.size };
        let size = (full as f32 * share) as i32;
        let (mut spot, (width, height)) = (self.centre_of(place), self.viewport.span());
        if self.viewport.is_cut() {
            // What has left the board stands half in the rim, or it would be cut off.
            let half = self.size as f32 / 2.0;
            spot =
                (spot.0.clamp(half, width as f32 - half), spot.1.clamp(half, height as f32 - half));
        }
        let (name, swirl) = match thing {
            Thing::Player => ("player", None),
            Thing::PlayerOnGoal => ("player-on-goal", None),
            Thing::Fed => ("fed", None),
            Thing::Cake => ("cake", None),
            Thing::Hole => ("hole", None),
            Thing::Cube => ("cube", None),
            Thing::CubeOnButton => ("cube-on-button", None),
            Thing::Red | Thing::RedOnButton => ("red", Some("red-swirl")),
            Thing::Blue => ("blue", Some("blue-swirl")),
        };
        self.stamp(Symbol::new(name).on(circuit), spot, size);
        if let Some(swirl) = swirl {
            // A quarter turn for each cell that it rolls.
            let (half, swirl) = (size as f32 / 2.0, self.art.symbol(Symbol::new(swirl), size));
            let turn = Transform::from_rotate_at(90.0 * (place.0 + place.1), half, half);
            let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            self.pixmap.draw_pixmap(
                0,
                0,
                swirl.as_ref().as_ref(),
                &paint,
                turn.post_translate(spot.0 - half, spot.1 - half),
                None,
            );
            self.stamp(Symbol::new("gloss-over"), spot, size);
        }
    }

    fn effects(&mut self) {
        for effect in &self.scene.effects {
            match *effect {
                Effect::Beam { from, to, dir, colour } => {
                    let ends = [
                        self.towards(self.centre(from), dir, 0.3),
                        self.towards(self.centre(to), dir, 0.45),
                    ];
                    self.stroke(
                        polyline(&ends),
                        Nib { ink: tint(colour).text, width: 0.09, dashes: None },
                    );
                }
                Effect::Spark { centre, turn, radius, kind } => {
                    let (sin, cos) = (turn * std::f32::consts::TAU).sin_cos();
                    // A portal's ring keeps to its own cell, since every cell that it touches is sent again.
                    let spread = if matches!(kind, Spark::Portal(_)) { 0.3 } else { 0.6 };
                    let ((x, y), reach) = (self.centre(centre), spread * radius * self.size as f32);
                    let symbol = Symbol::new("spark").in_ink(spark_ink(kind));
                    self.stamp(symbol, (x + reach * cos, y + reach * sin), self.size / 4 + 2);
                }
            }
        }
    }
}
