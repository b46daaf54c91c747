//! Words in a picture, in a font that has Latin letters only.

use deunicode::deunicode_char;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::UnicodeEmoji;

use super::Pixmap;

const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size20);
pub const LETTER_WIDTH: i32 = get_raster_width(FONT.0, FONT.1) as i32;

/// It ends text that is cut short. The font has no `…`.
const CUT: &str = "...";

/// Up to `most` lines of so many pixels.
pub fn lines(text: &str, width: i32, most: usize) -> Vec<String> {
    let (text, room) = (spelt(text), (width / LETTER_WIDTH) as usize);
    let mut lines: Vec<String> = textwrap::wrap(&text, room).into_iter().map(Into::into).collect();
    lines.retain(|line| !line.is_empty());
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1] =
            lines[most - 1].chars().take(room - CUT.len()).chain(CUT.chars()).collect();
    }
    lines
}

/// What the font lacks is spelt in its letters, but for emoji, whose names would read as more words.
fn spelt(text: &str) -> String {
    let spelling = |letter: char| match deunicode_char(letter) {
        _ if get_raster(letter, FONT.0, FONT.1).is_some() => letter.to_string(),
        _ if letter.is_emoji_char_or_emoji_component() => String::new(),
        spelling => spelling.unwrap_or("?").into(),
    };
    let spelt: String = text.nfc().map(spelling).collect();
    // A spelt syllable ends in a space, whatever follows it.
    spelt.split_whitespace().collect::<Vec<_>>().join(" ").replace(" :", ":").replace(" ,", ",")
}

pub fn write(pixmap: &mut Pixmap, text: &str, (left, top): (i32, i32), ink: [u8; 3]) {
    let stride = pixmap.width() as usize;
    let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_font_lacks_is_spelt_in_its_letters() {
        for (text, shown) in [
            ("Łukasz’s “Мост”…", "Łukasz's \"Most\"..."),
            ("山田: 2 levels", "Shan Tian: 2 levels"),
            ("Corner 🎂🔥 cube ❤\u{fe0f}", "Corner cube"),
            ("e\u{301}te\u{301}", "été"),
        ] {
            assert_eq!(lines(text, 30 * LETTER_WIDTH, 1), [shown]);
        }
    }

    #[test]
    fn a_label_that_is_cut_says_so() {
        let within = |most| lines("send the cube through the doorway", 13 * LETTER_WIDTH, most);
        assert_eq!(within(3), ["send the cube", "through the", "doorway"]);
        assert_eq!(within(2), ["send the cube", "through th..."]);
    }
}
