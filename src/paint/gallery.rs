//! Many boards in one picture, each with a label: a storyboard, or a whole pack.

use resvg::tiny_skia::{PixmapPaint, Transform};

use super::{
    Art, Ink, Pixmap, image,
    lettering::{LETTER_WIDTH, lines, write},
};
use crate::scene::{Extent, Scene};

const LINE_HEIGHT: i32 = 22;
const LABEL_LINES: i32 = 3;
const MOST_NAME_LINES: usize = 3;
const MOST_SUMMARY_LINES: usize = 5;
const GAP: i32 = 20;

const LARGEST_TILE: i32 = 48;
const SMALLEST_TILE: i32 = 2;

/// A board's frame starts at no more than this each way, and shrinks until all of them fit.
const LARGEST_FRAME: i32 = 480;

/// On smaller tiles the hint's numbers hide the pieces, so a frame may grow to twice that for these.
const LEGIBLE_TILE: i32 = 36;

/// Under this, a label has no room for a word.
const NARROWEST_FRAME: i32 = 120;

/// What stands above the boards.
#[derive(Clone, Copy)]
pub struct Headline<'a> {
    pub name: &'a str,
    /// Such as "12 moves". It follows the name, and is never cut.
    pub figure: &'a str,
    pub summary: &'a str,
}

impl Headline<'_> {
    fn lines(self, width: i32) -> Vec<(String, Ink)> {
        let whole = match lines(self.name, width, 1).is_empty() {
            true => self.figure.into(),
            false => format!("{}: {}", self.name, self.figure),
        };
        let mut top = lines(&whole, width, usize::MAX);
        if top.len() > MOST_NAME_LINES {
            top = lines(self.name, width, MOST_NAME_LINES);
            top.extend(lines(self.figure, width, usize::MAX));
        }
        let summary = lines(self.summary, width, MOST_SUMMARY_LINES);
        let top = top.into_iter().map(|line| (line, Ink::Text));
        top.chain(summary.into_iter().map(|line| (line, Ink::Good))).collect()
    }
}

pub struct Gallery {
    pixmap: Pixmap,
    /// The room for one board.
    frame: (i32, i32),
    columns: i32,
    /// Where the first row begins.
    top: i32,
}

impl Gallery {
    /// A sheet for boards of these `extents`, unless it would be over `most` pixels either way.
    pub fn new(headline: Headline, extents: &[Extent], most: i32, art: &Art) -> Option<Gallery> {
        let longest =
            |side: fn(&Extent) -> usize| extents.iter().map(side).max().map(|most| most as i32);
        let (cols, rows) =
            (longest(|extent| extent.cols.len())?, longest(|extent| extent.rows.len())?);
        let [usual, grown] = [1, 2].map(|times| times * LARGEST_FRAME / cols.max(rows));
        let largest = usual.max(grown.min(LEGIBLE_TILE)).clamp(SMALLEST_TILE, LARGEST_TILE);
        (SMALLEST_TILE..=largest).rev().find_map(|tile| {
            let least = if tile == largest { 2 * NARROWEST_FRAME } else { NARROWEST_FRAME };
            Gallery::with_frame(
                headline,
                extents.len() as i32,
                ((cols * tile).max(least), rows * tile),
                most,
                art,
            )
        })
    }

    fn with_frame(
        headline: Headline,
        count: i32,
        frame: (i32, i32),
        most: i32,
        art: &Art,
    ) -> Option<Gallery> {
        let pitch = pitch(frame);
        // It comes out about half as wide again as it is high.
        let columns = (1.5 * count as f32 * pitch.1 as f32 / pitch.0 as f32).sqrt().round() as i32;
        let columns = columns.min(count).min((most - GAP) / pitch.0).max(1);
        let width = columns * pitch.0 + GAP;
        let heading = headline.lines(width - 2 * GAP);
        let top = 2 * GAP + heading.len() as i32 * LINE_HEIGHT;
        let height = top + (count + columns - 1) / columns * pitch.1;
        if width.max(height) > most {
            return None;
        }
        let mut sheet =
            Gallery { pixmap: Pixmap::new(width as u32, height as u32)?, frame, columns, top };
        sheet.pixmap.fill(art.colour(Ink::Back));
        for ((line, ink), row) in heading.into_iter().zip(0..) {
            write(&mut sheet.pixmap, &line, (GAP, GAP + row * LINE_HEIGHT), art.rgb(ink));
        }
        Some(sheet)
    }

    /// Draws the board with this index as large as its frame allows.
    pub fn draw(&mut self, index: usize, scene: &Scene, label: &str, art: &Art) {
        let (index, pitch, (width, height)) = (index as i32, pitch(self.frame), self.frame);
        let (left, top) =
            (GAP + index % self.columns * pitch.0, self.top + index / self.columns * pitch.1);
        let Extent { rows, cols, .. } = scene.extent();
        let tile = (width / cols.len() as i32).min(height / rows.len() as i32).min(LARGEST_TILE);
        let board = image(scene, art, tile);
        let (x, y) =
            (left + (width - board.width() as i32) / 2, top + height - board.height() as i32);
        self.pixmap.draw_pixmap(
            x,
            y,
            board.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
        for (line, row) in lines(label, width, LABEL_LINES as usize).iter().zip(0..) {
            let x = left + (width - line.chars().count() as i32 * LETTER_WIDTH) / 2;
            write(
                &mut self.pixmap,
                line,
                (x, top + height + 4 + row * LINE_HEIGHT),
                art.rgb(Ink::Text),
            );
        }
    }

    pub fn into_image(self) -> Pixmap {
        self.pixmap
    }
}

/// From one frame to the next.
fn pitch((width, height): (i32, i32)) -> (i32, i32) {
    (width + GAP, height + LABEL_LINES * LINE_HEIGHT + GAP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_its_ink_and_its_figure() {
        let shown = |name| {
            let lines =
                Headline { name, figure: "1 move", summary: "Jump." }.lines(12 * LETTER_WIDTH);
            let told = |(line, ink): (String, Ink)| {
                if ink == Ink::Good { format!("<{line}>") } else { line }
            };
            lines.into_iter().map(told).collect::<Vec<_>>().join("/")
        };
        assert_eq!(shown(""), "1 move/<Jump.>");
        assert_eq!(shown("Round the moat"), "Round the/moat: 1 move/<Jump.>");
        let long = "Round the moat and back again by the same way";
        assert_eq!(shown(long), "Round the/moat and/back agai.../1 move/<Jump.>");
    }
}
