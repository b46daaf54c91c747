//! The islands of the map as a picture.

use resvg::tiny_skia::{
    FillRule, FilterQuality, LineCap, Paint, Path, PathBuilder, Pattern, Pixmap, PixmapPaint, Rect,
    SpreadMode, Stroke, StrokeDash, Transform,
};

use super::art::{Art, DIGITS, Symbol};
use crate::{
    paint::{
        Ink,
        chart::{Coat, Sheet, pad_inks, polygons},
        props::Prop,
    },
    play::MOST_STARS,
    scene::map::{Point, Sign, Stop},
};

/// Lengths here are in dots at the smallest scale.
const PAD_RADII: Point = (2.5, 1.85);
const PLAYER: f32 = 5.6;
const PATTERN: f32 = 8.0;

struct Painter<'a> {
    pixmap: &'a mut Pixmap,
    sheet: &'a Sheet<'a>,
    art: &'a Art,
    /// From the sheet's dots to pixels.
    transform: Transform,
}

/// `left` is the sheet's first column in the picture, and `cell` the pixels of a character cell.
pub fn paint(sheet: &Sheet, art: &Art, left: u16, cell: (i32, i32), pixmap: &mut Pixmap) {
    let transform = Transform::from_scale(cell.0 as f32, cell.1 as f32 / 2.0);
    let transform = transform.pre_translate(left.into(), 0.0);
    let mut painter = Painter { pixmap, sheet, art, transform };
    painter.ground();
    for (letter, foot) in sheet.island.sketch.props() {
        if let Some(prop) = Prop::lettered(letter) {
            painter.prop(prop, sheet.middle(foot), 1.4);
        }
    }
    for (index, stop) in sheet.island.stops.iter().enumerate() {
        painter.stop(stop, sheet.player == Some(index));
    }
    if let Some(stop) = sheet.player {
        let spot = painter.beside(sheet.middle(sheet.island.stops[stop].point), (0.0, -3.3));
        painter.stamp(Symbol::new("player"), spot, PLAYER);
    }
}

impl Painter<'_> {
    fn beside(&self, (x, y): Point, (across, down): Point) -> Point {
        (x + across * self.sheet.scale, y + down * self.sheet.scale)
    }

    /// Symbols are square, so they go by the shorter side of a dot.
    fn pixels(&self, length: f32) -> i32 {
        (length * self.sheet.scale * self.transform.sx.min(self.transform.sy)).round() as i32
    }

    fn paint(&self, ink: Ink, opacity: f32) -> Paint<'static> {
        let (mut paint, mut colour) = (Paint::default(), self.art.colour(ink));
        colour.set_alpha(opacity);
        paint.set_color(colour);
        paint
    }

    fn fill(&mut self, path: &Path, paint: &Paint) {
        if let Some(path) = path.clone().transform(self.transform) {
            self.pixmap.fill_path(&path, paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    fn dashed(&mut self, path: Option<Path>, ink: Ink, dash: f32) {
        let scale = self.sheet.scale;
        let dash = StrokeDash::new(vec![dash * scale, 1.1 * scale], 0.0);
        let stroke =
            Stroke { width: 0.4 * scale, line_cap: LineCap::Round, dash, ..Stroke::default() };
        if let Some(path) = path {
            self.pixmap.stroke_path(&path, &self.paint(ink, 0.8), &stroke, self.transform, None);
        }
    }

    fn stamp(&mut self, symbol: Symbol, (x, y): Point, side: f32) {
        let (side, Transform { sx, sy, tx, .. }) = (self.pixels(side), self.transform);
        let [left, top] = [x * sx + tx, y * sy].map(|at| (at - side as f32 / 2.0).round() as i32);
        let (symbol, paint) = (self.art.symbol(symbol, side), PixmapPaint::default());
        self.pixmap.draw_pixmap(left, top, (*symbol).as_ref(), &paint, Transform::identity(), None);
    }

    /// Its foot is so far under `spot`.
    fn prop(&mut self, prop: &Prop, spot: Point, foot: f32) {
        let side = prop.size().0.max(prop.size().1) as f32;
        self.stamp(Symbol::new(prop.name), self.beside(spot, (0.0, foot - side / 2.0)), side);
    }

    fn ground(&mut self) {
        let sheet = self.sheet;
        let tile = self.art.symbol(Symbol::new(sheet.island.sketch.pattern), self.pixels(PATTERN));
        let Transform { sx, sy, tx, .. } = self.transform;
        let corner =
            Transform::from_translate(sheet.corner.0 as f32 * sx + tx, sheet.corner.1 as f32 * sy);
        for (path, coat) in sheet.ground() {
            let paint = match coat {
                Coat::Plain(ink) => self.paint(ink, 1.0),
                Coat::Pattern => {
                    let (tile, quality) = ((*tile).as_ref(), FilterQuality::Nearest);
                    let shader = Pattern::new(tile, SpreadMode::Repeat, quality, 1.0, corner);
                    Paint { shader, ..Paint::default() }
                }
            };
            self.fill(&path, &paint);
        }
        for road in sheet.island.roads.iter().filter(|road| !road.is_walked) {
            self.dashed(sheet.course(road), Ink::Cream, 0.01);
        }
    }

    fn stop(&mut self, stop: &Stop, is_chosen: bool) {
        let (spot, (ink, fill)) = (self.sheet.middle(stop.point), pad_inks(stop.sign, is_chosen));
        if let Some(prop) = Prop::behind(stop.sign) {
            self.prop(prop, spot, -0.9);
        }
        match stop.sign {
            Sign::Level { number, stars } | Sign::Bonus { number, stars } => {
                self.pad(spot, fill);
                self.number(number % 1000, spot, ink);
                for star in (0..MOST_STARS).filter(|_| stars > 0) {
                    let across = f32::from(star) - 1.0;
                    let at = self.beside(spot, (1.9 * across, 2.4 - 0.45 * across.abs()));
                    self.star(at, if star < stars { Ink::Yellow } else { Ink::Dull });
                }
            }
            Sign::Hidden { price } => {
                self.dashed(polygons([self.sheet.islet(stop)].into_iter()), ink, 0.7);
                self.number(price, self.beside(spot, (-1.1, 0.0)), ink);
                self.star(self.beside(spot, (1.6, 0.0)), ink);
            }
            // The art has no letters, so the terminal writes their captions.
            Sign::Door(_) | Sign::Ending => {}
        }
    }

    fn pad(&mut self, spot: Point, fill: Ink) {
        let layers = [(0.75, Ink::Hole, 0.3), (0.45, Ink::LandEdge, 1.0), (0.0, fill, 1.0)];
        for (down, ink, opacity) in layers {
            let (left, top) = self.beside(spot, (-PAD_RADII.0, down - PAD_RADII.1));
            let (right, bottom) = self.beside(spot, (PAD_RADII.0, down + PAD_RADII.1));
            if let Some(oval) =
                Rect::from_ltrb(left, top, right, bottom).and_then(PathBuilder::from_oval)
            {
                self.fill(&oval, &self.paint(ink, opacity));
            }
        }
    }

    fn star(&mut self, spot: Point, ink: Ink) {
        self.stamp(Symbol::new("star").in_ink(ink), spot, 2.1);
    }

    fn number(&mut self, number: usize, spot: Point, ink: Ink) {
        const PITCH: f32 = 1.2;
        let digits = number.to_string();
        let first = -PITCH * (digits.len() - 1) as f32 / 2.0;
        for (index, digit) in digits.bytes().enumerate() {
            let symbol = Symbol::new(DIGITS[usize::from(digit - b'0')]).in_ink(ink);
            self.stamp(symbol, self.beside(spot, (first + PITCH * index as f32, 0.0)), 1.85);
        }
    }
}
