//! Writes an image as sixels: bands of six rows, each painted over once for every colour in it.

use std::io::{self, Write};

type Rgb = [u8; 3];

/// More would cost bytes, and the art is mostly flat.
const MOST_COLOURS: usize = 64;

/// Colours that agree in this many leading bits of each channel are one shade.
const SHADE_BITS: u32 = 5;

/// A shade that differs from a chosen colour by less than this, squared, is not worth its own.
const SAME: u32 = 30;

/// `pixels` are opaque RGBA, in rows of `width`. The terminal has room for so many `colours`.
pub fn encode(pixels: &[u8], width: usize, colours: usize, out: &mut Vec<u8>) -> io::Result<()> {
    let (palette, indices) = quantise(pixels.as_chunks::<4>().0, colours.min(MOST_COLOURS));
    // The second parameter leaves alone the rows that fill the last band.
    write!(out, "\x1bP9;1q\"1;1;{width};{}", indices.len() / width)?;
    for (index, colour) in palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    let mut sixels = vec![0u8; palette.len() * width];
    for (number, band) in indices.chunks(6 * width).enumerate() {
        out.extend((number > 0).then_some(b'-'));
        // By colour, the column after its last pixel.
        let mut ends = [0; MOST_COLOURS];
        for (bit, row) in band.chunks(width).enumerate() {
            for (column, colour) in row.iter().map(|&index| usize::from(index)).enumerate() {
                sixels[colour * width + column] |= 1 << bit;
                ends[colour] = ends[colour].max(column + 1);
            }
        }
        for (colour, &end) in ends.iter().enumerate().filter(|&(_, &end)| end > 0) {
            let line = &mut sixels[colour * width..][..end];
            write!(out, "#{colour}")?;
            for run in line.chunk_by(|a, b| a == b) {
                match run.len() {
                    ..=3 => out.extend(run.iter().map(|bits| b'?' + bits)),
                    count => write!(out, "!{count}{}", char::from(b'?' + run[0]))?,
                }
            }
            out.push(b'$');
            line.fill(0);
        }
    }
    out.write_all(b"\x1b\\")
}

struct Shade {
    /// The colour of its longest run, so that a flat area comes out the same in every image.
    colour: Rgb,
    longest: usize,
    pixels: u64,
    /// The nearest colour that is chosen so far, and the square of the distance to it.
    nearest: (u8, u32),
}

/// The palette, and each pixel's place in it. There is no dithering, which would shimmer from frame
/// to frame and triple the bytes.
fn quantise(pixels: &[[u8; 4]], most: usize) -> (Vec<Rgb>, Vec<u8>) {
    let key = |pixel: &[u8; 4]| {
        pixel[..3]
            .iter()
            .fold(0, |key, &channel| key << SHADE_BITS | usize::from(channel >> (8 - SHADE_BITS)))
    };
    let (mut numbers, mut shades) = (vec![u16::MAX; 1 << (3 * SHADE_BITS)], Vec::<Shade>::new());
    for run in pixels.chunk_by(|a, b| a == b) {
        let (number, [red, green, blue, _]) = (&mut numbers[key(&run[0])], run[0]);
        if *number == u16::MAX {
            *number = shades.len() as u16;
            shades.push(Shade { colour: [0; 3], longest: 0, pixels: 0, nearest: (0, 1 << 18) });
        }
        let shade = &mut shades[usize::from(*number)];
        shade.pixels += run.len() as u64;
        if run.len() > shade.longest {
            (shade.colour, shade.longest) = ([red, green, blue], run.len());
        }
    }
    // Each new colour is the shade that the palette so far serves worst.
    let error = |shade: &&Shade| shade.pixels * u64::from(shade.nearest.1.saturating_sub(SAME));
    let mut palette = Vec::new();
    while palette.len() < most
        && let Some(&Shade { colour, .. }) =
            shades.iter().max_by_key(error).filter(|worst| error(worst) > 0)
    {
        for shade in &mut shades {
            let squares =
                colour.iter().zip(shade.colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2));
            if let distance = squares.sum()
                && distance < shade.nearest.1
            {
                shade.nearest = (palette.len() as u8, distance);
            }
        }
        palette.push(colour);
    }
    (
        palette,
        pixels.iter().map(|pixel| shades[usize::from(numbers[key(pixel)])].nearest.0).collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_paints_its_own_pixels_band_by_band() {
        let (red, blue, mut out) = ([255, 0, 0, 255], [0, 0, 255, 255], Vec::new());
        let row = [red, red, red, red, blue];
        encode(&row.repeat(7).concat(), 5, 256, &mut out).unwrap();
        let expected =
            "\x1bP9;1q\"1;1;5;7#0;2;100;0;0#1;2;0;0;100#0!4~$#1!4?~$-#0!4@$#1!4?@$\x1b\\";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }

    #[test]
    fn a_large_flat_area_keeps_its_exact_colour_among_many_others() {
        let noise = (0..=255u8).map(|n| [n, n.wrapping_mul(37), n.wrapping_mul(101), 255]);
        let pixels: Vec<_> = noise.chain([[33, 66, 99, 255]; 100]).collect();
        for most in [16, MOST_COLOURS] {
            let (palette, indices) = quantise(&pixels, most);
            assert_eq!((palette.len(), palette[usize::from(indices[300])]), (most, [33, 66, 99]));
        }
    }
}
