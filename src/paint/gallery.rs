//! Many boards in one picture, each with a label: a storyboard, or a whole pack.

use deunicode::deunicode_char;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use resvg::tiny_skia::{PixmapPaint, Transform};

use super::{Art, Ink, Pixmap, image};
use crate::scene::{Extent, Scene};

const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size20);
const LETTER_WIDTH: i32 = get_raster_width(FONT.0, FONT.1) as i32;
const LINE_HEIGHT: i32 = 22;
const LABEL_LINES: i32 = 3;
const MOST_HEADING_LINES: usize = 6;
/// It ends text that is cut short. The font has no `…`.
const CUT: &str = "...";
const GAP: i32 = 20;

const LARGEST_TILE: i32 = 48;
const SMALLEST_TILE: i32 = 2;

/// A board's frame starts at no more than this each way, and shrinks until all of them fit.
const LARGEST_FRAME: i32 = 480;

/// On smaller tiles the hint's numbers hide the pieces, so a frame may grow to twice that for these.
const LEGIBLE_TILE: i32 = 36;

/// Under this, a label has no room for a word.
const NARROWEST_FRAME: i32 = 120;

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
    pub fn new(heading: &str, extents: &[Extent], most: i32, art: &Art) -> Option<Gallery> {
        let longest =
            |side: fn(&Extent) -> usize| extents.iter().map(side).max().map(|most| most as i32);
        let (cols, rows) =
            (longest(|extent| extent.cols.len())?, longest(|extent| extent.rows.len())?);
        let [usual, grown] = [1, 2].map(|times| times * LARGEST_FRAME / cols.max(rows));
        let largest = usual.max(grown.min(LEGIBLE_TILE)).clamp(SMALLEST_TILE, LARGEST_TILE);
        (SMALLEST_TILE..=largest).rev().find_map(|tile| {
            let least = if tile == largest { 2 * NARROWEST_FRAME } else { NARROWEST_FRAME };
            Gallery::with_frame(
                heading,
                extents.len() as i32,
                ((cols * tile).max(least), rows * tile),
                most,
                art,
            )
        })
    }

    fn with_frame(
        heading: &str,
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
        let heading = lines(heading, width - 2 * GAP, MOST_HEADING_LINES);
        let top = 2 * GAP + heading.len() as i32 * LINE_HEIGHT;
        let height = top + (count + columns - 1) / columns * pitch.1;
        if width.max(height) > most {
            return None;
        }
        let mut sheet =
            Gallery { pixmap: Pixmap::new(width as u32, height as u32)?, frame, columns, top };
        sheet.pixmap.fill(art.colour(Ink::Back));
        for (line, row) in heading.iter().zip(0..) {
            let ink = if row == 0 { Ink::Text } else { Ink::Good };
            sheet.write(line, (GAP, GAP + row * LINE_HEIGHT), art.rgb(ink));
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
            self.write(line, (x, top + height + 4 + row * LINE_HEIGHT), art.rgb(Ink::Text));
        }
    }

    pub fn into_image(self) -> Pixmap {
        self.pixmap
    }

    fn write(&mut self, text: &str, (left, top): (i32, i32), ink: [u8; 3]) {
        let stride = self.pixmap.width() as usize;
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for (letter, index) in
            text.chars().filter_map(|letter| get_raster(letter, FONT.0, FONT.1)).zip(0..)
        {
            for (row, y) in letter.rows().zip(top as usize..) {
                let start = y * stride + (left + index * LETTER_WIDTH) as usize;
                for (&cover, pixel) in row.iter().zip(&mut pixels[start..]) {
                    for (part, ink) in pixel.iter_mut().zip(ink) {
                        let (cover, back) = (u32::from(cover), u32::from(*part));
                        *part = ((u32::from(ink) * cover + back * (255 - cover)) / 255) as u8;
                    }
                }
            }
        }
    }
}

/// From one frame to the next.
fn pitch((width, height): (i32, i32)) -> (i32, i32) {
    (width + GAP, height + LABEL_LINES * LINE_HEIGHT + GAP)
}

/// Up to `most` lines of so many pixels. The font has Latin letters only, so others are spelt in those.
fn lines(text: &str, width: i32, most: usize) -> Vec<String> {
    let drawn = |letter| match letter {
        _ if letter == '\n' || get_raster(letter, FONT.0, FONT.1).is_some() => letter.to_string(),
        _ => deunicode_char(letter).unwrap_or("?").into(),
    };
    let text: String = text.chars().map(drawn).collect();
    let room = (width / LETTER_WIDTH) as usize;
    let mut lines: Vec<String> = textwrap::wrap(&text, room).into_iter().map(Into::into).collect();
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1] =
            lines[most - 1].chars().take(room - CUT.len()).chain(CUT.chars()).collect();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_font_lacks_is_spelt_in_its_letters() {
        assert_eq!(lines("Łukasz’s “Мост”…", 30 * LETTER_WIDTH, 1), ["Łukasz's \"Most\"..."]);
    }

    #[test]
    fn a_label_that_is_cut_says_so() {
        let within = |most| lines("send the cube through the doorway", 13 * LETTER_WIDTH, most);
        assert_eq!(within(3), ["send the cube", "through the", "doorway"]);
        assert_eq!(within(2), ["send the cube", "through th..."]);
    }
}
