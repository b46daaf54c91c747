//! The islands as `assets/map/islands.txt` draws them.

use std::{collections::BTreeSet, sync::LazyLock};

/// Across and down, in square cells from an island's top left corner.
pub type Point = (f32, f32);

/// How often a coast's corners are rounded off.
const SMOOTHINGS: usize = 3;

pub struct Sketch {
    /// The name of the pattern on its ground.
    pub pattern: &'static str,
    /// The outline of each piece of land, clockwise.
    pub coasts: Vec<Vec<Point>>,
    /// Each character that is neither sea nor plain land, in reading order.
    marks: Vec<(char, Point)>,
}

static SKETCHES: LazyLock<Vec<Sketch>> = LazyLock::new(|| {
    include_str!("../../../assets/map/islands.txt").split("\n[").skip(1).map(Sketch::read).collect()
});

impl Sketch {
    /// After the last sketch they begin again.
    pub fn of(chapter: usize) -> &'static Sketch {
        &SKETCHES[chapter % SKETCHES.len()]
    }

    fn read(section: &'static str) -> Sketch {
        let (pattern, rows) = section.split_once("]\n").unwrap_or_default();
        let (mut land, mut marks) = (BTreeSet::new(), Vec::new());
        for (row, y) in rows.lines().zip(0..) {
            for (mark, x) in row.trim_matches('|').chars().zip(0..) {
                if !" AB".contains(mark) {
                    land.insert((x, y));
                }
                if !" .".contains(mark) {
                    marks.push((mark, (x as f32 + 0.5, y as f32 + 0.5)));
                }
            }
        }
        Sketch { pattern, coasts: outlines(&land).into_iter().map(smoothed).collect(), marks }
    }

    pub fn find(&self, wanted: char) -> Option<Point> {
        self.marks.iter().find(|&&(mark, _)| mark == wanted).map(|&(_, point)| point)
    }

    /// The letter and the foot of each prop, from the back to the front.
    pub fn props(&self) -> impl Iterator<Item = (char, Point)> {
        self.marks.iter().copied().filter(|&(mark, _)| mark.is_ascii_lowercase() || mark == 'X')
    }
}

/// Follows the sides that have land on their right and sea on their left.
fn outlines(land: &BTreeSet<(i32, i32)>) -> Vec<Vec<Point>> {
    let mut sides = BTreeSet::new();
    for &(x, y) in land {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
        let beyond = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)];
        let of_cell = corners.windows(2).zip(beyond).filter(|(_, cell)| !land.contains(cell));
        sides.extend(of_cell.map(|(ends, _)| (ends[0], ends[1])));
    }
    let mut outlines = Vec::new();
    while let Some(&(mut corner, _)) = sides.first() {
        let mut outline = Vec::new();
        while let Some(&side) = sides.iter().find(|side| side.0 == corner) {
            sides.remove(&side);
            corner = side.1;
            outline.push((corner.0 as f32, corner.1 as f32));
        }
        outlines.push(outline);
    }
    outlines
}

/// Averaging neighbours takes out the steps of the cells, and cutting corners then adds points.
fn smoothed(mut outline: Vec<Point>) -> Vec<Point> {
    let along_sides = |outline: &[Point], shares: &[f32]| -> Vec<Point> {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let point =
            |a: Point, b: Point, share: f32| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
        sides.flat_map(|(&a, &b)| shares.iter().map(move |&share| point(a, b, share))).collect()
    };
    for _ in 0..SMOOTHINGS {
        outline = along_sides(&outline, &[0.5]);
    }
    for _ in 0..SMOOTHINGS {
        outline = along_sides(&outline, &[0.25, 0.75]);
    }
    outline
}
