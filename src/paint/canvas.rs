//! A clipped surface of character cells, each of which is two pixels or one glyph.

use ratatui::{buffer::Buffer, layout::Rect};

use super::{Ink, Sprite, Sprites, Theme, arrow, sprites::Art};
use crate::grid::Dir;

/// A place on the canvas, in characters.
pub type Point = (i32, i32);

#[derive(Clone, Copy)]
struct Texel {
    top: Ink,
    bottom: Ink,
    glyph: Option<(char, Ink)>,
}

pub struct Canvas<'a> {
    area: Rect,
    texels: Vec<Texel>,
    pub sprites: &'a Sprites,
    pub scale: i32,
}

impl<'a> Canvas<'a> {
    pub fn new(area: Rect, sprites: &'a Sprites, scale: i32) -> Canvas<'a> {
        let blank = Texel { top: Ink::Back, bottom: Ink::Back, glyph: None };
        Canvas { area, texels: vec![blank; area.area() as usize], sprites, scale }
    }

    fn texel(&mut self, (x, y): Point) -> Option<&mut Texel> {
        let width = i32::from(self.area.width);
        ((0..width).contains(&x) && y >= 0)
            .then(|| self.texels.get_mut((y * width + x) as usize))?
    }

    /// `y` counts half rows.
    pub fn pixel(&mut self, x: i32, y: i32, ink: Ink) {
        if let Some(texel) = self.texel((x, y >> 1)) {
            *(if y & 1 == 0 { &mut texel.top } else { &mut texel.bottom }) = ink;
            texel.glyph = None;
        }
    }

    pub fn fill(&mut self, (left, top): Point, (width, height): Point, ink: Ink) {
        for y in top..top + height {
            for x in left..left + width {
                if let Some(texel) = self.texel((x, y)) {
                    *texel = Texel { top: ink, bottom: ink, glyph: None };
                }
            }
        }
    }

    pub fn fill_cell(&mut self, corner: Point, ink: Ink) {
        self.fill(corner, (2 * self.scale, self.scale), ink);
    }

    pub fn glyph(&mut self, at: Point, glyph: char, ink: Ink) {
        if let Some(texel) = self.texel(at) {
            texel.glyph = Some((glyph, ink));
        }
    }

    /// Dark text on a bright fill.
    pub fn badge(&mut self, (x, y): Point, text: &str, fill: Ink) {
        for (glyph, x) in text.chars().zip(x..) {
            self.fill((x, y), (1, 1), fill);
            self.glyph((x, y), glyph, Ink::OnColour);
        }
    }

    /// The middle of the cell whose top left is `corner`.
    pub fn middle(&self, (x, y): Point) -> Point {
        (x + self.scale - 1, y + self.scale / 2)
    }

    pub fn stamp(&mut self, corner @ (left, top): Point, sprite: Sprite) {
        let (scale, sprites) = (self.scale, self.sprites);
        if let Some(ground) = sprite.ground() {
            self.fill_cell(corner, ground);
        }
        let (ink, fill) = sprite.text_inks();
        match sprites.get(sprite, scale) {
            Some(Art::Pixels(rows)) => {
                let zoom = 2 * scale / rows.len() as i32;
                for (x, y) in (0..2 * scale).flat_map(|y| (0..2 * scale).map(move |x| (x, y))) {
                    if let Some(ink) = rows[(y / zoom) as usize][(x / zoom) as usize] {
                        self.pixel(left + x, 2 * top + y, ink);
                    }
                }
            }
            Some(Art::Text(rows)) if sprite == Sprite::Floor => {
                self.glyph(self.middle(corner), rows[0][0], ink)
            }
            Some(Art::Text(rows)) => {
                if let Some(fill) = fill {
                    self.fill_cell(corner, fill);
                }
                for (row, y) in rows.iter().cycle().zip(top..top + scale) {
                    for (&glyph, x) in row
                        .iter()
                        .cycle()
                        .zip(left..left + 2 * scale)
                        .filter(|(glyph, _)| **glyph != ' ')
                    {
                        self.glyph((x, y), glyph, ink);
                    }
                }
            }
            None => {}
        }
    }

    pub fn way_out(&mut self, corner: Point, dir: Dir) {
        self.fill_cell(corner, Ink::Exit);
        self.badge(self.middle(corner), &arrow(dir).to_string().repeat(2), Ink::Exit);
    }

    pub fn show(self, buffer: &mut Buffer, theme: &Theme) {
        for (texel, position) in self.texels.into_iter().zip(self.area.positions()) {
            let (glyph, style) = match texel {
                Texel {
                    glyph: Some((glyph, ink @ (Ink::Route | Ink::OnColour | Ink::Back))),
                    top,
                    ..
                } => (glyph, theme.emphasised(theme.on(ink, top))),
                Texel { glyph: Some((glyph, ink)), top, .. } => (glyph, theme.on(ink, top)),
                Texel { top, bottom, .. } if top == bottom => (' ', theme.blank(top)),
                Texel { top, bottom, .. } => ('▄', theme.on(bottom, top)),
            };
            if let Some(cell) = buffer.cell_mut(position) {
                cell.set_char(glyph).set_style(style);
            }
        }
    }
}
