//! The two ways in which a terminal is given an image.
#![cfg_attr(not(unix), expect(unused_variables, clippy::ptr_arg))]

use std::{io, num::NonZeroU32};

use crossterm::{cursor::MoveTo, queue};
use ratatui::layout::Rect;

#[cfg(unix)]
use super::kitty;
use super::sixel;
use crate::paint::flatten;

/// Whether it has the kitty protocol, and the size of its cells. Sixel shows in the answer to the
/// question that follows these.
pub const QUERIES: &[u8] = b"\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    #[cfg(unix)]
    Kitty,
    Sixel,
}

impl Protocol {
    /// `rows` are premultiplied RGBA, and `back` is what a sixel image has where they are clear.
    pub fn show(
        self,
        area: Rect,
        id: NonZeroU32,
        rows: &[&[u8]],
        back: [u8; 3],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (width, height, mut pixels) = (rows[0].len() / 4, rows.len(), rows.concat());
        queue!(out, MoveTo(area.x, area.y))?;
        match self {
            #[cfg(unix)]
            Protocol::Kitty => kitty::show(id, pixels, (width, height), out),
            Protocol::Sixel => {
                flatten(&mut pixels, back);
                sixel::encode(&pixels, width, out)
            }
        }
    }

    /// With no number, all images.
    pub fn remove(self, id: Option<NonZeroU32>, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            #[cfg(unix)]
            Protocol::Kitty => kitty::remove(id, out),
            // It goes when text is written over it.
            Protocol::Sixel => Ok(()),
        }
    }
}
