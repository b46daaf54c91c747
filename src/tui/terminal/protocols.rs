//! The two ways in which a terminal is given an image.

use std::{io, num::NonZeroU32};

use crossterm::{cursor::MoveTo, queue};
use icy_sixel::{BackgroundMode, EncodeOptions, SixelImage};
use kittage::{
    Compression, ImageDimensions, NumberOrId, PixelFormat, Verbosity,
    action::Action,
    delete::{ClearOrDelete, DeleteConfig, WhichToDelete},
    display::{CursorMovementPolicy, DisplayConfig},
    image::Image,
    medium::{ChunkSize, Medium},
};
use miniz_oxide::deflate::compress_to_vec_zlib;
use ratatui::layout::Rect;

use crate::paint::flatten;

/// Whether it has the kitty protocol, and the size of its cells. Sixel shows in the answer to the
/// question that follows these.
pub const QUERIES: &[u8] = b"\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Protocol {
    Kitty,
    Sixel,
}

/// `rows` are premultiplied RGBA, and `back` is what a sixel image has where they are clear.
pub fn show(
    protocol: Protocol,
    area: Rect,
    id: NonZeroU32,
    rows: &[&[u8]],
    back: [u8; 3],
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (width, height, mut pixels) = (rows[0].len() / 4, rows.len(), rows.concat());
    queue!(out, MoveTo(area.x, area.y))?;
    if protocol == Protocol::Sixel {
        flatten(&mut pixels, back);
        // Dithering would shimmer from frame to frame, and triple the bytes.
        let options = EncodeOptions { diffusion: 0.0, max_colors: 128, ..EncodeOptions::default() };
        // Transparent, so that the rows which fill its last band of six are left alone.
        let image = SixelImage::from_rgba(pixels, width, height)
            .with_background_mode(BackgroundMode::Transparent);
        out.extend(image.encode_with(&options).map_err(io::Error::other)?.bytes());
        return Ok(());
    }
    for pixel in
        pixels.as_chunks_mut::<4>().0.iter_mut().filter(|[.., alpha]| (1..u8::MAX).contains(alpha))
    {
        let [red, green, blue, alpha] = pixel.map(u16::from);
        *pixel = [red * 255 / alpha, green * 255 / alpha, blue * 255 / alpha, alpha]
            .map(|part| part.min(255) as u8);
    }
    // Nobody sees the two lowest bits of a colour, and they are a third of the compressed size.
    for pixel in pixels.as_chunks_mut::<4>().0 {
        pixel[..3].iter_mut().for_each(|part| *part &= !3);
    }
    let image = Image {
        num_or_id: NumberOrId::Id(id),
        format: PixelFormat::Rgba32(
            ImageDimensions { width: width as u32, height: height as u32 },
            Some(Compression::ZlibDeflate),
        ),
        medium: Medium::Direct {
            chunk_size: Some(ChunkSize::default()),
            data: compressed(&pixels).into(),
        },
    };
    let config = DisplayConfig {
        cursor_movement: CursorMovementPolicy::DontMove,
        ..DisplayConfig::default()
    };
    Action::TransmitAndDisplay { image, config, placement_id: None }
        .write_transmit_to(&mut *out, Verbosity::Silent)?;
    // `kittage` ends an image twice, which kitty logs as an error.
    if out.ends_with(b"\x1b\\\x1b\\") {
        out.truncate(out.len() - 2);
    }
    Ok(())
}

/// `kittage` does not pad its base64, and kitty 0.26 drops an image that would need it. Empty blocks
/// after the two bytes of the header bring the stream to a length that needs none.
fn compressed(pixels: &[u8]) -> Vec<u8> {
    const EMPTY_BLOCK: [u8; 5] = [0, 0, 0, 0xff, 0xff];
    let mut stream = compress_to_vec_zlib(pixels, 2);
    while !stream.len().is_multiple_of(3) {
        stream.splice(2..2, EMPTY_BLOCK);
    }
    stream
}

pub fn remove(protocol: Protocol, id: NonZeroU32, out: &mut Vec<u8>) -> io::Result<()> {
    delete(protocol, WhichToDelete::ImageId(id, None), out)
}

pub fn remove_all(protocol: Protocol, out: &mut Vec<u8>) -> io::Result<()> {
    delete(protocol, WhichToDelete::All, out)
}

/// A sixel image goes when text is written over it.
fn delete(protocol: Protocol, which: WhichToDelete, out: &mut Vec<u8>) -> io::Result<()> {
    if protocol == Protocol::Kitty {
        Action::Delete(DeleteConfig { effect: ClearOrDelete::Delete, which })
            .write_transmit_to(out, Verbosity::Silent)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use miniz_oxide::inflate::decompress_to_vec_zlib;

    use super::*;

    #[test]
    fn pixels_of_any_length_need_no_padding() {
        for pixels in (0..30).map(|length| Vec::from_iter(0..length)) {
            let stream = compressed(&pixels);
            assert_eq!((stream.len() % 3, decompress_to_vec_zlib(&stream).unwrap()), (0, pixels));
        }
    }
}
