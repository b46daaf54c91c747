//! Lines, arrowheads and labels, in places on the board.

use resvg::tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Stroke, StrokeDash, Transform,
};

use super::{
    Painter, Spot,
    art::{DIGITS, Symbol},
};
use crate::{grid::Dir, paint::Ink};

/// How a line is drawn. Lengths are in tiles.
#[derive(Clone, Copy)]
pub struct Nib {
    pub ink: Ink,
    pub width: f32,
    /// The length of a dash, and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

/// Under this many pixels high, a digit cannot be read.
const LEAST_DIGIT: f32 = 9.0;

pub fn polyline(points: &[Spot]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    path.finish()
}

impl Painter<'_> {
    fn paint(&self, ink: Ink, opacity: f32) -> Paint<'static> {
        let (mut paint, mut colour) = (Paint::default(), self.art.colour(ink));
        colour.set_alpha(opacity);
        paint.set_color(colour);
        paint
    }

    /// A solid line has a dark edge, so that it shows on any ground.
    pub(super) fn stroke(&mut self, path: Option<Path>, nib: Nib) {
        let (Some(path), size) = (path, self.size as f32) else { return };
        let dash = nib.dashes.and_then(|dashes| {
            StrokeDash::new(dashes.map(|length| (length * size).max(0.1)).into(), 0.0)
        });
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke {
            width: (nib.width * size).max(1.5),
            line_cap,
            line_join,
            dash,
            ..Stroke::default()
        };
        if nib.dashes.is_none() {
            let edge = Stroke { width: stroke.width + (size / 24.0).max(1.0), ..stroke.clone() };
            self.pixmap.stroke_path(
                &path,
                &self.paint(Ink::Hole, 0.35),
                &edge,
                Transform::identity(),
                None,
            );
        }
        self.pixmap.stroke_path(
            &path,
            &self.paint(nib.ink, 1.0),
            &stroke,
            Transform::identity(),
            None,
        );
    }

    fn fill(&mut self, path: Option<Path>, ink: Ink) {
        let Some(path) = path else { return };
        let edge = Stroke {
            width: (self.size as f32 / 20.0).max(1.5),
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap.stroke_path(
            &path,
            &self.paint(Ink::Hole, 0.6),
            &edge,
            Transform::identity(),
            None,
        );
        self.pixmap.fill_path(
            &path,
            &self.paint(ink, 1.0),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }

    /// `length` is in tiles, and `(x, y)` is the middle of its base.
    pub(super) fn arrowhead(&mut self, (x, y): Spot, heading: Dir, length: f32, ink: Ink) {
        let (down, right) = heading.delta();
        let length = (length * self.size as f32).max(5.0);
        let (dx, dy) = (right as f32 * length, down as f32 * length);
        let tip = (x + dx, y + dy);
        self.fill(
            polyline(&[tip, (x + 0.7 * dy, y + 0.7 * dx), (x - 0.7 * dy, y - 0.7 * dx), tip]),
            ink,
        );
    }

    /// How many pixels high the signs of a label are, if it can be read at all.
    pub(super) fn sign_height(&self) -> Option<f32> {
        (self.size >= 14).then(|| (self.size as f32 * 0.25).max(LEAST_DIGIT + 1.0))
    }

    /// Digits, the letters of ordinals, `,`, `+`, `?` and `!`, centred on a plate of `fill` if there is one.
    pub(super) fn label(&mut self, (x, y): Spot, text: &str, ink: Ink, fill: Option<Ink>) {
        let Some(height) = self.sign_height() else { return };
        let pitch = (height * 0.62).round();
        let reach = pitch * (text.len() - 1) as f32 / 2.0;
        if let Some(fill) = fill {
            let ends = polyline(&[(x - reach, y), (x + reach + 0.01, y)]);
            self.stroke(
                ends,
                Nib { ink: fill, width: 1.45 * height / self.size as f32, dashes: None },
            );
        }
        for (index, sign) in text.chars().enumerate() {
            let name = match sign {
                '?' => "sign-ask",
                '+' => "sign-plus",
                '!' => "sign-bang",
                'd' => "sign-small-d",
                'h' => "sign-small-h",
                'n' => "sign-small-n",
                'r' => "sign-small-r",
                's' => "sign-small-s",
                't' => "sign-small-t",
                _ => sign.to_digit(10).map_or("sign-comma", |digit| DIGITS[digit as usize]),
            };
            self.stamp(
                Symbol::new(name).in_ink(ink),
                (x - reach + pitch * index as f32, y),
                height as i32,
            );
        }
    }
}
