//! Where the pictures of a frame wait until the terminal is given them.

use std::cell::RefCell;

use ratatui::{buffer::Buffer, layout::Rect};
use resvg::tiny_skia::Pixmap;

use super::{Art, art::blank};
use crate::{
    paint::{
        Depth, Grain, Ink, Theme, ThemeName, Viewport,
        chart::{Sheet, caption, pad_inks},
        compass,
    },
    scene::Scene,
};

/// A character cell holds this blank while a picture shows in it. Whatever is drawn later, such as a
/// dialog, replaces it and so hides that part of the picture.
pub const PICTURE_CELL: &str = "\u{a0}";

const MOST_ROWS_A_TILE: i32 = 8;
const LEAST_TILE: i32 = 4;

/// Larger cells are taken for a terminal's mistake.
const LARGEST_CELL: i32 = 128;

/// It covers its character cells exactly.
pub struct Picture {
    pub area: Rect,
    pub pixmap: Pixmap,
}

pub struct Easel {
    /// The pixels of a character cell.
    cell: (i32, i32),
    sizes: Vec<i32>,
    /// One for each chapter.
    art: Vec<Art>,
    pictures: RefCell<Vec<Picture>>,
}

impl Easel {
    pub fn new(theme: ThemeName, cell @ (width, height): (i32, i32)) -> Option<Easel> {
        let is_sane = [width, height].iter().all(|side| (LEAST_TILE..=LARGEST_CELL).contains(side));
        is_sane.then(|| Easel {
            cell,
            sizes: (LEAST_TILE..=MOST_ROWS_A_TILE * height).rev().collect(),
            art: Theme::new(theme, Depth::TrueColour)
                .palettes()
                .into_iter()
                .map(Art::new)
                .collect(),
            pictures: RefCell::default(),
        })
    }

    pub fn grain(&self) -> Grain<'_> {
        Grain { dots: self.cell, sizes: &self.sizes }
    }

    /// The colour behind a board.
    pub fn back(&self) -> [u8; 3] {
        self.art[0].rgb(Ink::Back)
    }

    pub fn take(&self) -> Vec<Picture> {
        self.pictures.take()
    }

    fn hang(&self, picture: Picture, buffer: &mut Buffer) {
        for position in picture.area.positions() {
            buffer[position].set_symbol(PICTURE_CELL);
        }
        self.pictures.borrow_mut().push(picture);
    }

    pub fn paint_map(&self, sheets: &[Sheet], theme: &Theme, area: Rect, buffer: &mut Buffer) {
        let mut pixmap =
            blank((i32::from(area.width) * self.cell.0, i32::from(area.height) * self.cell.1));
        for sheet in sheets {
            let art = &self.art[sheet.island.chapter % self.art.len()];
            super::map::paint(sheet, art, sheet.area.x - area.x, self.cell, &mut pixmap);
        }
        self.hang(Picture { area, pixmap }, buffer);
        for sheet in sheets {
            for (index, stop) in sheet.island.stops.iter().enumerate() {
                let Some(caption) = caption(stop.sign) else { continue };
                let (ink, fill) = pad_inks(stop.sign, sheet.player == Some(index));
                let text = format!(" {caption} ");
                let plate = sheet.around(stop, (text.len() as i32, 1));
                if !plate.is_empty() {
                    let style = theme.on(ink, fill);
                    buffer.set_stringn(plate.x, plate.y, text, plate.width.into(), style);
                }
            }
        }
    }

    pub fn paint(
        &self,
        scene: &Scene,
        palette: usize,
        viewport: &Viewport,
        theme: &Theme,
        buffer: &mut Buffer,
    ) {
        let area = viewport.area;
        if area.is_empty() || area.intersection(buffer.area) != area {
            return;
        }
        let dots = (i32::from(area.width) * self.cell.0, i32::from(area.height) * self.cell.1);
        let pixmap = super::paint(scene, &self.art[palette % self.art.len()], viewport, dots);
        self.hang(Picture { area, pixmap }, buffer);
        if let Some(sign) = compass::sign(scene, viewport) {
            let (x, y) = (area.x + sign.column as u16, area.y + sign.row.max(0) as u16);
            buffer.set_stringn(
                x,
                y,
                sign.text,
                area.width.into(),
                theme.on(Ink::OnColour, sign.fill),
            );
        }
    }
}
