//! Sends only what has changed in the pictures of a frame.
//!
//! The screen is cut into fixed blocks of character cells. What shows of a picture in a block is a
//! patch, or one for each piece of a row if text covers some of it. A patch is sent when its pixels
//! differ from those last sent for the same cells, and removed when a frame no longer has it.

use std::{collections::HashMap, io, num::NonZeroU32};

use ratatui::{buffer::Buffer, layout::Rect, style::Color};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::protocols::Protocol;
use crate::paint::{PICTURE_CELL, Picture, flatten};

/// In character cells.
const BLOCK: (u16, u16) = (6, 3);

pub struct Patches {
    protocol: Protocol,
    /// The hash of each one's pixels, and its number in the kitty protocol.
    shown: HashMap<Rect, (u64, NonZeroU32)>,
    last_id: NonZeroU32,
    /// Numbers are used again, since Konsole keeps the pixels of each one even after it is removed.
    free_ids: Vec<NonZeroU32>,
}

impl Patches {
    pub fn new(protocol: Protocol) -> Patches {
        Patches { protocol, shown: HashMap::new(), last_id: NonZeroU32::MIN, free_ids: Vec::new() }
    }

    /// For when the screen has been cleared.
    pub fn forget(self, out: &mut Vec<u8>) -> io::Result<()> {
        self.protocol.remove(None, out)
    }

    /// `buffer` is the frame's text, which has been written already.
    pub fn update(
        &mut self,
        pictures: &[Picture],
        buffer: &Buffer,
        back: [u8; 3],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut gone = std::mem::take(&mut self.shown);
        for picture in pictures {
            let mut changed = Vec::new();
            for area in patches(picture.area, buffer) {
                let hash = rows(picture, area).fold(0, |hash, row| xxh3_64_with_seed(row, hash));
                let id = match gone.get(&area) {
                    Some(&(known, id)) if known == hash => {
                        gone.remove(&area);
                        id
                    }
                    // The old image goes only once the new one is over it, so nothing flickers.
                    _ => {
                        let id = self.free_ids.pop().unwrap_or_else(|| {
                            self.last_id = self.last_id.saturating_add(1);
                            self.last_id
                        });
                        changed.push((area, id));
                        id
                    }
                };
                self.shown.insert(area, (hash, id));
            }
            if let Some(largest) = self.protocol.largest_joined() {
                changed =
                    joined(changed).into_iter().flat_map(|patch| cut(patch, largest)).collect();
            }
            for (area, id) in changed {
                let pixels = rows(picture, area).collect::<Vec<_>>();
                self.protocol.show(area, id, &pixels, back, out)?;
            }
        }
        self.free_ids.extend(gone.values().map(|&(_, id)| id));
        gone.into_values().try_for_each(|(_, id)| self.protocol.remove(Some(id), out))
    }
}

/// Gives each cell under a picture the colour of its last pixel. Where cells are no whole number of
/// pixels, an image falls short of its right and bottom edges, and that colour hides the seam.
pub fn underlay(picture: &Picture, buffer: &mut Buffer, back: [u8; 3]) {
    for cell in picture.area.positions() {
        let last_row = rows(picture, Rect::new(cell.x, cell.y, 1, 1)).last();
        if let Some(mut pixel) = last_row.and_then(|row| row.last_chunk::<4>().copied())
            && buffer[cell].symbol() == PICTURE_CELL
        {
            flatten(&mut pixel, back);
            buffer[cell].set_bg(Color::Rgb(pixel[0], pixel[1], pixel[2]));
        }
    }
}

fn patches(picture: Rect, buffer: &Buffer) -> Vec<Rect> {
    let shows = |x, y| buffer[(x, y)].symbol() == PICTURE_CELL;
    let mut patches = Vec::new();
    for top in (picture.y / BLOCK.1 * BLOCK.1..picture.bottom()).step_by(BLOCK.1.into()) {
        for left in (picture.x / BLOCK.0 * BLOCK.0..picture.right()).step_by(BLOCK.0.into()) {
            let block = Rect::new(left, top, BLOCK.0, BLOCK.1).intersection(picture);
            if block.positions().all(|cell| shows(cell.x, cell.y)) {
                patches.push(block);
                continue;
            }
            for y in block.top()..block.bottom() {
                let cells: Vec<u16> =
                    (block.left()..block.right()).filter(|&x| shows(x, y)).collect();
                let runs = cells.chunk_by(|&x, &next| x + 1 == next);
                patches.extend(runs.map(|run| Rect::new(run[0], y, run.len() as u16, 1)));
            }
        }
    }
    patches
}

/// Joins those that make a rectangle together: first side by side, and then one over another.
fn joined(mut patches: Vec<(Rect, NonZeroU32)>) -> Vec<(Rect, NonZeroU32)> {
    for is_across in [true, false] {
        patches.sort_by_key(|(area, _)| {
            if is_across { (area.y, area.height, area.x) } else { (area.x, area.width, area.y) }
        });
        patches.dedup_by(|(next, _), (area, _)| {
            let fits = area.union(*next).area() == area.area() + next.area();
            if fits {
                *area = area.union(*next);
            }
            fits
        });
    }
    patches
}

/// Cuts one into pieces of at most so many columns and rows.
fn cut((area, id): (Rect, NonZeroU32), (width, height): (u16, u16)) -> Vec<(Rect, NonZeroU32)> {
    let tops = (area.top()..area.bottom()).step_by(height.into());
    let lefts = (area.left()..area.right()).step_by(width.into());
    tops.flat_map(|top| lefts.clone().map(move |left| Rect::new(left, top, width, height)))
        .map(|piece| (piece.intersection(area), id))
        .collect()
}

/// The rows of pixels under some of a picture's cells.
fn rows(picture: &Picture, area: Rect) -> impl Iterator<Item = &[u8]> {
    let Picture { area: whole, pixmap } = picture;
    let stride = 4 * pixmap.width() as usize;
    let (across, down) =
        (stride / usize::from(whole.width), pixmap.height() as usize / usize::from(whole.height));
    let rows = pixmap.data().chunks_exact(stride).skip(usize::from(area.y - whole.y) * down);
    rows.take(usize::from(area.height) * down).map(move |row| {
        &row[usize::from(area.x - whole.x) * across..][..usize::from(area.width) * across]
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::{paint::Pixmap, tui::terminal::protocols::SixelLimits};

    fn sixel(cells: (u16, u16)) -> Patches {
        Patches::new(Protocol::Sixel(SixelLimits { cells, colours: 256 }))
    }

    /// How many images are sent and removed.
    fn frame(patches: &mut Patches, picture: Option<Picture>, covered: Rect) -> (usize, usize) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 10));
        for cell in picture
            .iter()
            .flat_map(|picture| picture.area.positions())
            .filter(|&cell| !covered.contains(cell))
        {
            buffer[cell].set_symbol(PICTURE_CELL);
        }
        let mut out = Vec::new();
        patches.update(picture.as_slice(), &buffer, [0; 3], &mut out).unwrap();
        let out = String::from_utf8(out).unwrap();
        assert_eq!(
            out.matches("\x1b\\").count(),
            out.matches("\x1b_").count() + out.matches("\x1bP").count()
        );
        (out.matches("a=T").count() + out.matches("\x1bP").count(), out.matches("a=d").count())
    }

    fn picture(dot: u8) -> Option<Picture> {
        let mut pixmap = Pixmap::new(120, 120)?;
        pixmap.data_mut()[..4].fill(dot);
        Some(Picture { area: Rect::new(0, 0, 12, 6), pixmap })
    }

    #[test]
    fn only_changes_are_sent_and_nothing_outlives_its_cells() {
        let mut kitty = Patches::new(Protocol::Kitty);
        assert_eq!(frame(&mut kitty, picture(0), Rect::ZERO), (4, 0));
        assert_eq!(frame(&mut kitty, picture(0), Rect::ZERO), (0, 0));
        assert_eq!(frame(&mut kitty, picture(9), Rect::ZERO), (1, 1));
        assert_eq!(frame(&mut kitty, picture(9), Rect::new(6, 4, 6, 2)), (1, 1));
        assert_eq!(frame(&mut kitty, None, Rect::ZERO), (0, 4));
        let mut sixel = sixel((u16::MAX, u16::MAX));
        assert_eq!(frame(&mut sixel, picture(0), Rect::ZERO), (1, 0));
        assert_eq!(frame(&mut sixel, picture(0), Rect::new(0, 0, 6, 3)), (0, 0));
        assert_eq!(frame(&mut sixel, picture(0), Rect::ZERO), (1, 0));
    }

    #[test]
    fn only_cells_that_show_the_picture_take_its_colour() {
        let (mut picture, mut buffer) =
            (picture(0).unwrap(), Buffer::empty(Rect::new(0, 0, 12, 6)));
        picture.pixmap.data_mut().last_chunk_mut::<4>().unwrap().copy_from_slice(&[1, 2, 3, 255]);
        for x in [10, 11] {
            buffer[(x, 5)].set_symbol(PICTURE_CELL);
        }
        underlay(&picture, &mut buffer, [9; 3]);
        let backs = [9, 10, 11].map(|x| buffer[(x, 5)].bg);
        assert_eq!(backs, [Color::Reset, Color::Rgb(9, 9, 9), Color::Rgb(1, 2, 3)]);
    }

    #[test]
    fn a_sixel_image_keeps_within_the_terminals_limit() {
        assert_eq!(frame(&mut sixel((5, 4)), picture(0), Rect::ZERO), (6, 0));
    }

    #[test]
    fn a_long_game_needs_only_a_few_numbers() {
        let mut kitty = Patches::new(Protocol::Kitty);
        for dot in 0..100 {
            frame(&mut kitty, picture(dot), Rect::ZERO);
            let ids: std::collections::HashSet<_> =
                kitty.shown.values().map(|(_, id)| id).collect();
            assert!(ids.len() == 4 && ids.iter().all(|id| id.get() <= 6), "{ids:?}");
        }
    }
}
