//! The difference between two grids, in about as much memory as it has information.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

use crate::grid::{Grid, Tile};

/// Turns one grid into another.
pub struct Patch {
    rows: usize,
    cols: usize,
    spans: Vec<Span>,
    /// The spans' tiles one after the other, deflated, since a fill changes millions at once.
    tiles: Box<[u8]>,
}

/// The part of a row from its first changed cell to its last.
struct Span {
    row: u16,
    start: u16,
    length: u16,
}

impl Patch {
    pub fn between(from: &Grid, to: &Grid) -> Patch {
        let (mut spans, mut tiles) = (Vec::new(), Vec::new());
        for row in 0..to.rows() {
            let (wanted, present) =
                (to.row(row), if row < from.rows() { from.row(row) } else { &[] });
            let shared = wanted.len().min(present.len());
            let differs = |col: &usize| present.get(*col) != Some(&wanted[*col]);
            let is_intact = Tile::are_equal(&wanted[..shared], &present[..shared]);
            let columns = if is_intact { shared } else { 0 }..wanted.len();
            if let (Some(first), Some(last)) =
                (columns.clone().find(differs), columns.clone().rfind(differs))
            {
                spans.push(Span {
                    row: row as u16,
                    start: first as u16,
                    length: (last + 1 - first) as u16,
                });
                tiles.extend(wanted[first..=last].iter().map(|&tile| tile as u8));
            }
        }
        spans.shrink_to_fit();
        let tiles = compress_to_vec(&tiles, 1).into();
        Patch { rows: to.rows(), cols: to.cols(), spans, tiles }
    }

    pub fn applied_to(&self, from: &Grid) -> Grid {
        let mut grid = from.resized(self.rows, self.cols);
        let tiles = decompress_to_vec(&self.tiles).expect("these bytes were deflated here");
        let mut tiles = tiles.iter().map(|&number| Tile::ALL[usize::from(number)]);
        for span in &self.spans {
            let cells =
                &mut grid.row_mut(span.row.into())[span.start.into()..][..span.length.into()];
            for (cell, tile) in cells.iter_mut().zip(tiles.by_ref()) {
                *cell = tile;
            }
        }
        grid
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        size_of::<Patch>() + size_of_val(&self.spans[..]) + self.tiles.len()
    }
}
