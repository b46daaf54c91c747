//! The size of a character cell, as far as it follows from that of the window.

use crossterm::terminal;

/// What xterm's borders take together, unless it is set up otherwise.
pub const XTERM_BORDERS: i32 = 4;

/// Sizes are a width and a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub cells: (i32, i32),
    pub pixels: (i32, i32),
}

impl Window {
    pub fn measure() -> Option<Window> {
        let size = terminal::window_size().ok()?;
        let [columns, rows, width, height] =
            [size.columns, size.rows, size.width, size.height].map(i32::from);
        Some(Window { cells: (columns, rows), pixels: (width, height) })
    }

    /// A terminal gives 0 for what it does not know.
    pub fn is_known(self) -> bool {
        ![self.cells.0, self.cells.1, self.pixels.0, self.pixels.1].contains(&0)
    }

    pub fn cell(self) -> (i32, i32) {
        ((self.pixels.0 / self.cells.0).max(1), (self.pixels.1 / self.cells.1).max(1))
    }

    /// A window can have nearly a cell of pixels to spare. With few rows in a large font, those
    /// make it look just like one whose cells are a pixel higher.
    pub fn is_cell_sure(self) -> bool {
        let (rows, spare) = (self.cells.1, self.pixels.1 % self.cells.1);
        spare == 0 || spare + rows >= self.cell().1 - 1
    }
}
