//! Which pictures a terminal gets, from what it says of itself.
//!
//! A claim of sixel is not enough: multiplexers make it whatever terminal they are in, and then
//! show nothing.

use std::env;

use super::{
    multiplexer,
    protocols::{Protocol, SixelLimits},
    window::{Window, XTERM_BORDERS},
};
use crate::environment::is_set;

/// Its name, the kitty protocol, and its colours for sixel. Tmux takes the second for a title, so
/// the title is saved around it. Sixel itself shows in the answer to the question that follows.
pub const QUERIES: &[u8] =
    b"\x1b[>q\x1b[22;2t\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[23;2t\x1b[?1;1;0S";

/// The size of a cell, and of the largest sixel image in any window and in this one.
pub const SIZE_QUERIES: &[u8] = b"\x1b[16t\x1b[?2;4;0S\x1b[?2;1;0S";

/// The image add-on of xterm.js 6, which gives no name, answers with exactly these attributes.
const XTERM_JS: [i32; 4] = [62, 4, 9, 22];

/// With fewer, the board is better in characters.
const LEAST_COLOURS: i32 = 16;

/// Sizes are a width and a height, in pixels.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Reply {
    /// The answer to the question that every terminal answers.
    Attributes(Vec<i32>),
    Name(String),
    KittyGraphics {
        is_ok: bool,
    },
    CellSize((i32, i32)),
    LargestSixel((i32, i32)),
    SixelColours(i32),
}

/// The latest reply of each kind.
#[derive(Clone, Default, PartialEq)]
pub struct Answers {
    attributes: Vec<i32>,
    /// In lower case.
    name: Option<String>,
    has_kitty: bool,
    cell: Option<(i32, i32)>,
    largest_sixel: Option<(i32, i32)>,
    /// The most that any such reply has given, which is the limit in any window.
    sixel_limit: (i32, i32),
    sixel_colours: Option<i32>,
}

/// How a terminal takes pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Graphics {
    pub protocol: Protocol,
    /// The pixels of a character cell.
    pub cell: (i32, i32),
    /// Whether they are known to work. Otherwise the terminal only claims so.
    pub is_confirmed: bool,
}

impl Answers {
    pub fn note(&mut self, reply: Reply) {
        match reply {
            Reply::Attributes(attributes) => self.attributes = attributes,
            Reply::Name(name) => self.name = Some(name.to_lowercase()),
            Reply::KittyGraphics { is_ok } => self.has_kitty = is_ok,
            Reply::CellSize(cell) => self.cell = Some(cell).filter(|cell| cell.0.min(cell.1) > 0),
            Reply::LargestSixel(size) => {
                self.largest_sixel = Some(size);
                self.sixel_limit = (self.sixel_limit.0.max(size.0), self.sixel_limit.1.max(size.1));
            }
            Reply::SixelColours(colours) => self.sixel_colours = Some(colours),
        }
    }

    /// Whether its name begins so, in lower case.
    pub fn is(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.starts_with(name))
    }

    /// Xterm counts its borders and scroll bar among the window's pixels. Its largest image leaves
    /// them out, unless that is at its limit.
    fn within_borders(&self, window: Window) -> Window {
        let Some(largest) = self.largest_sixel.filter(|_| self.is("xterm(")) else { return window };
        let inner = |pixels: i32, largest: i32, limit: i32| match largest < limit {
            true => largest.min(pixels),
            false => pixels - XTERM_BORDERS,
        };
        let width = inner(window.pixels.0, largest.0, self.sixel_limit.0);
        Window { pixels: (width, inner(window.pixels.1, largest.1, self.sixel_limit.1)), ..window }
    }

    /// The cell that the terminal tells counts before the window's, which some terminals get wrong.
    pub fn graphics(&self, window: Option<Window>) -> Option<Graphics> {
        let is = |name| self.is(name);
        let window = window.filter(|it| it.is_known()).map(|it| self.within_borders(it));
        let measured = window.map(Window::cell);
        // The attributes come last, so until then a name may be on its way.
        let (_, features) = self.attributes.split_first()?;
        let (has_sixel, cell) = (features.contains(&4), self.cell.or(measured)?);
        let confirmed = |protocol, cell| Some(Graphics { protocol, cell, is_confirmed: true });
        if ["tmux", "zellij", "screen"].into_iter().any(is) {
            return None;
        }
        // Some versions of iTerm2 lose kitty images, and the cells of xterm.js are no whole number of
        // pixels, which tears sixels. Both scale an inline image, so the finer cell is the better.
        let is_xterm_js = is("xterm.js") || self.name.is_none() && self.attributes == XTERM_JS;
        if is("iterm2") || is_xterm_js && has_sixel {
            return confirmed(Protocol::Inline, measured.map_or(cell, |other| other.max(cell)));
        }
        #[cfg(unix)]
        if self.has_kitty {
            return confirmed(Protocol::Kitty, cell);
        }
        let (width, height) = self.largest_sixel.unwrap_or((i32::MAX, i32::MAX));
        let cells = |pixels: i32, side: i32| (pixels / side).clamp(0, u16::MAX.into()) as u16;
        // Xterm leaves out a band of six rows that would reach past its limit.
        let limits = SixelLimits {
            cells: (cells(width, cell.0), cells(height - height % 6, cell.1)),
            colours: self.sixel_colours.map_or(usize::MAX, |colours| colours.max(0) as usize),
        };
        let has_room = limits.cells.0 > 0 && limits.cells.1 > 0 && limits.colours > 0;
        // One that knows its largest image draws sixels itself. Mlterm does too, and only sets a variable.
        let is_confirmed = (self.largest_sixel.is_some()
            || self.name.is_none() && is_set("MLTERM"))
            && self.sixel_colours.is_none_or(|colours| colours >= LEAST_COLOURS)
            // Sixels are not scaled, so a cell that is off by a pixel tears them.
            && (self.cell.is_some() || window.is_some_and(Window::is_cell_sure));
        (has_sixel && has_room).then_some(Graphics {
            protocol: Protocol::Sixel(limits),
            cell,
            is_confirmed,
        })
    }
}

/// A multiplexer shows no pictures, and some would print the queries, as the Linux console does.
pub fn is_worth_asking() -> bool {
    let is_console = env::var("TERM").is_ok_and(|name| name.starts_with("linux"));
    cfg!(unix) && !multiplexer::is_there() && !is_console
}

#[cfg(all(test, unix))]
mod tests {
    use super::{Reply::*, *};

    const CELL: (i32, i32) = (10, 20);

    fn graphics(replies: &[Reply], attributes: &[i32]) -> Option<Graphics> {
        graphics_in(Window { cells: (80, 24), pixels: (804, 484) }, replies, attributes)
    }

    fn graphics_in(window: Window, replies: &[Reply], attributes: &[i32]) -> Option<Graphics> {
        let mut answers = Answers::default();
        replies.iter().for_each(|reply| answers.note(reply.clone()));
        answers.note(Attributes(attributes.into()));
        answers.graphics(Some(window))
    }

    #[test]
    fn only_a_confirmed_protocol_is_trusted() {
        let (name, kitty) = (|name: &str| Name(name.into()), KittyGraphics { is_ok: true });
        let sixel = |cells, colours| Protocol::Sixel(SixelLimits { cells, colours });
        let xterm = [name("XTerm(379)"), LargestSixel((1000, 1000)), SixelColours(16)];
        let cases: [(&[Reply], &[i32], _); 11] = [
            (&[name("kitty(0.26.5)"), kitty.clone()], &[62], Some((Protocol::Kitty, true))),
            (&xterm, &[63, 1, 4], Some((sixel((100, 49), 16), true))),
            (&xterm, &[64, 1], None),
            (&[name("tmux 3.6a"), SixelColours(1024)], &[1, 2, 4], None),
            (&[name("Zellij(4301)"), kitty.clone()], &[62, 4], None),
            (&[name("iTerm2 3.5.14"), kitty], &[64, 4], Some((Protocol::Inline, true))),
            (&[LargestSixel((843, 480))], &XTERM_JS, Some((Protocol::Inline, true))),
            (&[name("xterm.js(6.1.0)")], &[1, 2], None),
            (&[name("new")], &[61, 4], Some((sixel((u16::MAX, u16::MAX), usize::MAX), false))),
            (
                &[LargestSixel((800, 480)), SixelColours(4)],
                &[62, 4],
                Some((sixel((80, 24), 4), false)),
            ),
            (&[LargestSixel((0, 0))], &[62, 4], None),
        ];
        for (replies, attributes, expected) in cases {
            let found = graphics(replies, attributes).map(|it| (it.protocol, it.is_confirmed));
            assert_eq!(found, expected, "{replies:?}");
        }
    }

    #[test]
    fn xterms_borders_and_spare_pixels_are_no_part_of_its_cells() {
        for (cells, pixels, largest, expected) in [
            ((120, 19), (1204, 400), (1000, 396), Some(CELL)),
            ((80, 23), (809, 483), (805, 479), Some(CELL)),
            // With borders of 20 pixels.
            ((80, 24), (840, 520), (800, 480), Some(CELL)),
            ((80, 24), (1684, 1060), (1000, 1000), Some((21, 44))),
            // The cells may be 43 or 44 pixels high.
            ((80, 24), (1684, 1070), (1000, 1000), None),
        ] {
            let replies =
                [Name("XTerm(379)".into()), LargestSixel((1000, 1000)), LargestSixel(largest)];
            let found = graphics_in(Window { cells, pixels }, &replies, &[63, 4]).unwrap();
            assert_eq!(found.is_confirmed.then_some(found.cell), expected, "{pixels:?}");
        }
    }

    #[test]
    fn the_cell_that_a_terminal_tells_wins_over_the_one_that_is_measured() {
        for (told, expected) in [((9, 18), (9, 18)), ((0, 0), CELL)] {
            let found = graphics(&[KittyGraphics { is_ok: true }, CellSize(told)], &[62]);
            assert_eq!(found.unwrap().cell, expected);
        }
    }
}
