//! A clipped surface of character cells, each of which is two dots or one glyph.

use ratatui::{buffer::Buffer, layout::Rect};

use crate::{
    grid::Circuit,
    paint::{Ink, Theme, camera::Point},
};

#[derive(Clone, Copy)]
struct Texel {
    dots: [Ink; 2],
    glyph: Option<Glyph>,
}

#[derive(Clone, Copy)]
struct Glyph {
    symbol: char,
    ink: Ink,
    /// Which of the two dots it stands on.
    half: usize,
}

pub struct Canvas {
    area: Rect,
    /// In dots. The last row of text may be half empty.
    height: i32,
    texels: Vec<Texel>,
    /// Whatever is drawn in the inks of buttons and doors takes those of this circuit.
    circuit: Option<Circuit>,
}

impl Canvas {
    pub fn new(area: Rect, height: i32) -> Canvas {
        let blank = Texel { dots: [Ink::Back; 2], glyph: None };
        Canvas { area, height, texels: vec![blank; area.area() as usize], circuit: None }
    }

    pub fn set_circuit(&mut self, circuit: Option<Circuit>) {
        self.circuit = circuit;
    }

    fn texel(&mut self, (x, y): Point) -> Option<&mut Texel> {
        let width = i32::from(self.area.width);
        let is_inside = (0..width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| self.texels.get_mut((y / 2 * width + x) as usize))?
    }

    pub fn dot(&mut self, at: Point, ink: Ink) {
        let ink = ink.on(self.circuit);
        if let Some(texel) = self.texel(at) {
            (texel.dots[at.1 as usize % 2], texel.glyph) = (ink, None);
        }
    }

    pub fn fill(&mut self, (left, top): Point, (width, height): Point, ink: Ink) {
        for y in top..top + height {
            for x in left..left + width {
                self.dot((x, y), ink);
            }
        }
    }

    /// Changes one ink for another in a square.
    pub fn recolour(&mut self, (left, top): Point, side: i32, old: Ink, new: Ink) {
        for at in (top..top + side).flat_map(|y| (left..left + side).map(move |x| (x, y))) {
            if let Some(dot) = self.texel(at).map(|texel| &mut texel.dots[at.1 as usize % 2])
                && *dot == old
            {
                *dot = new;
            }
        }
    }

    /// It takes the whole character cell, on the colour of this dot.
    pub fn glyph(&mut self, at: Point, symbol: char, ink: Ink) {
        let ink = ink.on(self.circuit);
        if let Some(texel) = self.texel(at) {
            texel.glyph = Some(Glyph { symbol, ink, half: at.1 as usize % 2 });
        }
    }

    pub fn text(&mut self, (x, y): Point, text: &str, ink: Ink) {
        for (symbol, x) in text.chars().zip(x..) {
            self.glyph((x, y), symbol, ink);
        }
    }

    /// Dark text on a bright fill.
    pub fn badge(&mut self, at: Point, text: &str, fill: Ink) {
        self.label(at, text, (Ink::OnColour, fill));
    }

    pub fn label(&mut self, at: Point, text: &str, (ink, fill): (Ink, Ink)) {
        self.fill(at, (text.chars().count() as i32, 1), fill);
        self.text(at, text, ink);
    }

    pub fn show(self, buffer: &mut Buffer, theme: &Theme) {
        for (Texel { dots, glyph }, position) in self.texels.into_iter().zip(self.area.positions())
        {
            let (symbol, style) = match glyph {
                Some(Glyph {
                    symbol,
                    ink: ink @ (Ink::Route | Ink::OnColour | Ink::Eye),
                    half,
                }) => (symbol, theme.emphasised(theme.on(ink, dots[half]))),
                Some(Glyph { symbol, ink, half }) => (symbol, theme.on(ink, dots[half])),
                None => theme.two_dots(dots),
            };
            if let Some(cell) = buffer.cell_mut(position) {
                cell.set_char(symbol).set_style(style);
            }
        }
    }
}
