//! The symbols of `assets/pictures.svg`, drawn at any size in a theme's colours.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use ratatui::style::Color as TerminalColour;
use resvg::{
    tiny_skia::{Color, Pixmap, Transform},
    usvg,
};

use crate::{
    grid::{Circuit, Dir},
    paint::{Ink, Theme},
    scene::Heat,
};

const SHEET: &str = concat!(
    include_str!("../../../assets/pictures.svg"),
    include_str!("../../../assets/map/pictures.svg")
);

pub const DIGITS: [&str; 10] = [
    "sign-0", "sign-1", "sign-2", "sign-3", "sign-4", "sign-5", "sign-6", "sign-7", "sign-8",
    "sign-9",
];

/// Resizing a window asks for ever new sizes.
const MOST_KEPT_BYTES: usize = 32 << 20;

/// One symbol as it is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub name: &'static str,
    /// Which way its top is turned.
    pub facing: Dir,
    pub tint: Ink,
    pub core: Ink,
    pub circuit: Option<Circuit>,
}

impl Symbol {
    pub const fn new(name: &'static str) -> Symbol {
        Symbol { name, facing: Dir::Up, tint: Ink::Text, core: Ink::Hole, circuit: None }
    }

    pub fn facing(self, facing: Dir) -> Symbol {
        Symbol { facing, ..self }
    }

    pub fn in_ink(self, tint: Ink) -> Symbol {
        Symbol { tint, ..self }
    }

    pub fn on(self, circuit: Option<Circuit>) -> Symbol {
        Symbol { circuit, ..self }
    }
}

/// All that decides how a tile looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileLook {
    pub base: Option<Ink>,
    /// Each over the one before.
    pub layers: [Option<Symbol>; 8],
    /// How far a door is open, and which way it faces.
    pub door: Option<(u8, Dir)>,
    pub circuit: Option<Circuit>,
    /// The firelight at its corners, in reading order.
    pub light: [Heat; 4],
    pub flame: Option<Symbol>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Symbol(Symbol),
    Tile(TileLook),
}

/// One theme's art. It remembers what it has drawn.
pub struct Art {
    theme: Theme,
    kept: RefCell<HashMap<(Key, i32), Rc<Pixmap>>>,
    kept_bytes: Cell<usize>,
}

impl Art {
    /// The theme must be in true colour.
    pub fn new(theme: Theme) -> Art {
        Art { theme, kept: RefCell::default(), kept_bytes: 0.into() }
    }

    pub fn rgb(&self, ink: Ink) -> [u8; 3] {
        match self.theme.colour(ink) {
            TerminalColour::Rgb(red, green, blue) => [red, green, blue],
            _ => [0; 3],
        }
    }

    pub fn colour(&self, ink: Ink) -> Color {
        let [red, green, blue] = self.rgb(ink);
        Color::from_rgba8(red, green, blue, u8::MAX)
    }

    pub fn symbol(&self, symbol: Symbol, size: i32) -> Rc<Pixmap> {
        self.remembered(Key::Symbol(symbol), size, |pixmap| {
            self.draw(symbol, &excerpt(symbol.name), pixmap);
        })
    }

    fn draw(&self, symbol: Symbol, sheet: &str, pixmap: &mut Pixmap) {
        debug_assert!(
            sheet.contains(&format!("id=\"{}\"", symbol.name)),
            "no art for {}",
            symbol.name
        );
        let tree = usvg::Tree::from_str(&self.document(symbol, sheet), &usvg::Options::default());
        let scale = pixmap.width() as f32 / 100.0;
        let tree = tree.expect("the tests draw every symbol");
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    }

    pub fn remembered(&self, key: Key, size: i32, draw: impl FnOnce(&mut Pixmap)) -> Rc<Pixmap> {
        if let Some(pixmap) = self.kept.borrow().get(&(key, size)) {
            return pixmap.clone();
        }
        let mut pixmap = blank((size, size));
        draw(&mut pixmap);
        self.kept_bytes.update(|bytes| bytes + pixmap.data().len());
        if self.kept_bytes.get() > MOST_KEPT_BYTES {
            self.kept.take();
            self.kept_bytes.take();
        }
        self.kept.borrow_mut().entry((key, size)).or_insert(Rc::new(pixmap)).clone()
    }

    fn document(&self, symbol: Symbol, sheet: &str) -> String {
        let Symbol { name, facing, tint, core, circuit } = symbol;
        let mut parts = sheet.split("var(--");
        let mut sheet = String::from(parts.next().unwrap_or_default());
        for (name, rest) in parts.filter_map(|part| part.split_once(')')) {
            let ink = name.parse().unwrap_or(if name == "core" { core } else { tint });
            let [red, green, blue] = self.rgb(ink.on(circuit));
            sheet += &format!("#{red:02x}{green:02x}{blue:02x}{rest}");
        }
        let turn = [0, 180, 270, 90][facing as usize];
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><defs>{sheet}</defs><use href="#{name}" transform="rotate({turn} 50 50)"/></svg>"##
        )
    }
}

/// The lines of the sheet that one symbol needs. Parsing the rest would take longer than drawing it.
fn excerpt(name: &str) -> String {
    let mut names = vec![name];
    let mut lines: Vec<&str> = SHEET.lines().filter(|line| line.starts_with("<style>")).collect();
    while let Some(name) = names.pop() {
        let id = format!("id=\"{name}\"");
        if let Some(line) = SHEET.lines().find(|line| line.contains(&id) && !lines.contains(line)) {
            let links = ["href=\"#", "url(#"].into_iter().flat_map(|link| line.split(link).skip(1));
            names.extend(links.filter_map(|rest| rest.split(['"', ')']).next()));
            lines.push(line);
        }
    }
    lines.concat()
}

/// At least one pixel each way.
pub fn blank((width, height): (i32, i32)) -> Pixmap {
    Pixmap::new(width.max(1) as u32, height.max(1) as u32).expect("no picture is that large")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{Depth, ThemeName};

    #[test]
    fn every_symbol_draws_something_of_its_own_in_known_inks() {
        let art = Art::new(Theme::new(ThemeName::Dark, Depth::TrueColour));
        let names = ["<symbol id=\"", "\"sign\" id=\""]
            .into_iter()
            .flat_map(|start| SHEET.split(start).skip(1));
        let mut seen = vec![Rc::new(blank((24, 24)))];
        for name in names.filter_map(|rest| rest.split('"').next()) {
            let drawn = art.symbol(Symbol::new(name), 24);
            assert!(!seen.contains(&drawn), "{name}");
            let mut from_whole_sheet = blank((24, 24));
            art.draw(Symbol::new(name), SHEET, &mut from_whole_sheet);
            assert!(*drawn == from_whole_sheet, "the excerpt for {name} lacks something");
            seen.push(drawn);
        }
        assert!(seen.len() > 50);
        for name in SHEET.split("var(--").skip(1).filter_map(|rest| rest.split(')').next()) {
            assert!(["tint", "core"].contains(&name) || name.parse::<Ink>().is_ok(), "{name}");
        }
    }
}
