//! The inline images of iTerm2: a PNG file in base64, which the terminal scales to so many cells.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use ratatui::layout::Size;

use crate::paint::Pixmap;

/// Shows opaque RGBA at the cursor.
pub fn show(
    pixels: &[u8],
    (width, height): (usize, usize),
    cells: Size,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let Some(mut image) = Pixmap::new(width as u32, height as u32) else { return Ok(()) };
    image.data_mut().copy_from_slice(pixels);
    let file = image.encode_png().map_err(io::Error::other)?;
    write!(
        out,
        "\x1b]1337;File=inline=1;size={};width={};height={};preserveAspectRatio=0:{}\x07",
        file.len(),
        cells.width,
        cells.height,
        STANDARD.encode(&file)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_arrives_whole_with_its_size_in_bytes_and_in_cells() {
        let (pixels, mut out) = ([[9, 8, 7, 255], [1, 2, 3, 255]].concat().repeat(6), Vec::new());
        show(&pixels, (4, 3), Size::new(2, 1), &mut out).unwrap();
        let out = String::from_utf8(out).unwrap();
        let (keys, data) = out.strip_suffix('\x07').unwrap().split_once(':').unwrap();
        let file = STANDARD.decode(data).unwrap();
        assert!(keys.contains(&format!(";size={};width=2;height=1;", file.len())), "{keys}");
        assert_eq!(Pixmap::decode_png(&file).unwrap().data(), pixels);
    }
}
