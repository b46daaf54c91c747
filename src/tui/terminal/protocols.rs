//! The three ways in which a terminal is given an image.
#![cfg_attr(not(unix), expect(unused_variables, clippy::ptr_arg))]

use std::{io, num::NonZeroU32};

use crossterm::{cursor::MoveTo, queue};
use ratatui::layout::Rect;

#[cfg(unix)]
use super::kitty;
use super::{inline, sixel};
use crate::paint::flatten;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    #[cfg(unix)]
    Kitty,
    Sixel(SixelLimits),
    Inline,
}

/// The most that one image may have. None of them is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SixelLimits {
    /// Columns and rows.
    pub cells: (u16, u16),
    pub colours: usize,
}

impl Protocol {
    /// `rows` are premultiplied RGBA, and `back` is what an opaque image has where they are clear.
    pub fn show(
        self,
        area: Rect,
        id: NonZeroU32,
        rows: &[&[u8]],
        back: [u8; 3],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (size, mut pixels) = ((rows[0].len() / 4, rows.len()), rows.concat());
        queue!(out, MoveTo(area.x, area.y))?;
        match self {
            #[cfg(unix)]
            Protocol::Kitty => kitty::show(id, pixels, size, area.as_size(), out),
            Protocol::Sixel(limits) => {
                flatten(&mut pixels, back);
                sixel::encode(&pixels, size.0, limits.colours, out)
            }
            Protocol::Inline => {
                flatten(&mut pixels, back);
                inline::show(&pixels, size, area.as_size(), out)
            }
        }
    }

    /// With no number, all images.
    pub fn remove(self, id: Option<NonZeroU32>, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            #[cfg(unix)]
            Protocol::Kitty => kitty::remove(id, out),
            // These go when text is written over them.
            Protocol::Sixel(_) | Protocol::Inline => Ok(()),
        }
    }

    /// The most columns and rows of an image, where a few large ones cost less than many small: each
    /// has a palette or a file of its own. Kitty's stay apart, to be removed one by one.
    pub fn largest_joined(self) -> Option<(u16, u16)> {
        match self {
            #[cfg(unix)]
            Protocol::Kitty => None,
            Protocol::Sixel(limits) => Some(limits.cells),
            Protocol::Inline => Some(LARGEST_INLINE),
        }
    }
}

/// Its file stays under the megabyte that iTerm2 allows a command.
const LARGEST_INLINE: (u16, u16) = (36, 12);
