//! The kitty graphics protocol.
//!
//! A command is `ESC _ G`, keys such as `a=T`, any data after a semicolon, and `ESC \`. Each of
//! ours has `q=2`, which asks the terminal not to reply.

use std::{
    io::{self, Write},
    num::NonZeroU32,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use ratatui::layout::Size;

/// A command carries at most 4,096 characters of base64, which is this many bytes.
const CHUNK: usize = 3072;

/// Shows premultiplied RGBA at the cursor, over so many cells.
pub fn show(
    id: NonZeroU32,
    mut pixels: Vec<u8>,
    (width, height): (usize, usize),
    Size { width: columns, height: rows }: Size,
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
    let stream = compress_to_vec_zlib(&pixels, 4);
    // The first command describes the image: show it now, RGBA, zlib, and leave the cursor alone.
    let mut keys =
        format!("a=T,i={id},f=32,s={width},v={height},c={columns},r={rows},o=z,C=1,q=2,");
    let mut chunks = stream.chunks(CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let (keys, more) = (std::mem::take(&mut keys), u8::from(chunks.peek().is_some()));
        write!(out, "\x1b_G{keys}m={more};{}\x1b\\", STANDARD.encode(chunk))?;
    }
    Ok(())
}

/// With no number, all images. The capital letter after `d=` also frees their pixels.
pub fn remove(id: Option<NonZeroU32>, out: &mut Vec<u8>) -> io::Result<()> {
    match id {
        Some(id) => write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\"),
        None => write!(out, "\x1b_Ga=d,d=A,q=2\x1b\\"),
    }
}

#[cfg(test)]
mod tests {
    use miniz_oxide::inflate::decompress_to_vec_zlib;
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;

    #[test]
    fn an_image_of_any_size_arrives_whole_in_padded_chunks() {
        for width in (1..30).chain([5000]) {
            // Noise does not compress, so the widest image takes several commands.
            let noise = |x: usize| xxh3_64(&x.to_le_bytes()).to_le_bytes().map(|part| part & !3);
            let pixels: Vec<u8> =
                (0..width).map(noise).flat_map(|[r, g, b, ..]| [r, g, b, u8::MAX]).collect();
            let mut out = Vec::new();
            show(NonZeroU32::MIN, pixels.clone(), (width, 1), Size::new(6, 3), &mut out).unwrap();
            let out = String::from_utf8(out).unwrap();
            let (keys, data): (Vec<_>, Vec<_>) = out
                .split_terminator("\x1b\\")
                .map(|command| command.strip_prefix("\x1b_G").unwrap().split_once(';').unwrap())
                .unzip();
            assert!(keys[0].starts_with(&format!("a=T,i=1,f=32,s={width},v=1,c=6,r=3,o=z,")));
            let (last, others) = keys.split_last().unwrap();
            assert!(last.ends_with("m=0") && others.iter().all(|keys| keys.ends_with("m=1")));
            assert_eq!(others.is_empty(), width < 30);
            assert!(data.iter().all(|data| data.len() <= 4096));
            let stream = STANDARD.decode(data.concat()).unwrap();
            assert_eq!(decompress_to_vec_zlib(&stream).unwrap(), pixels);
        }
    }
}
