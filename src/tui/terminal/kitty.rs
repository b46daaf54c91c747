//! The kitty graphics protocol.

use std::{io, num::NonZeroU32};

use kittage::{
    Compression, ImageDimensions, NumberOrId, PixelFormat, Verbosity,
    action::Action,
    delete::{ClearOrDelete, DeleteConfig, WhichToDelete},
    display::{CursorMovementPolicy, DisplayConfig},
    image::Image,
    medium::{ChunkSize, Medium},
};
use miniz_oxide::deflate::compress_to_vec_zlib;

/// Shows premultiplied RGBA at the cursor.
pub fn show(
    id: NonZeroU32,
    mut pixels: Vec<u8>,
    (width, height): (usize, usize),
    out: &mut Vec<u8>,
) -> io::Result<()> {
    for [colour @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        for part in colour {
            if (1..u8::MAX).contains(alpha) {
                *part = (u16::from(*part) * 255 / u16::from(*alpha)).min(255) as u8;
            }
            // Nobody sees the two lowest bits, and they are a third of the compressed size.
            *part &= !3;
        }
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
    let mut stream = compress_to_vec_zlib(pixels, 4);
    while !stream.len().is_multiple_of(3) {
        stream.splice(2..2, EMPTY_BLOCK);
    }
    stream
}

/// With no number, all images.
pub fn remove(id: Option<NonZeroU32>, out: &mut Vec<u8>) -> io::Result<()> {
    let which = id.map_or(WhichToDelete::All, |id| WhichToDelete::ImageId(id, None));
    let action = Action::Delete(DeleteConfig { effect: ClearOrDelete::Delete, which });
    action.write_transmit_to(out, Verbosity::Silent).map(drop)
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
