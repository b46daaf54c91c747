//! Where shots stop. The walls are bit sets, by rows and by columns, so a shot is a scan for a bit.

use crate::grid::{Dir, Grid};

const BITS: usize = u64::BITS as usize;

pub struct Sights {
    stride: usize,
    /// Bit `cell` is set for a wall.
    by_rows: Vec<u64>,
    /// The same for the transposed grid, in which each column starts a word of its own.
    by_columns: Vec<u64>,
    words_a_column: usize,
}

impl Sights {
    pub fn new(grid: &Grid) -> Sights {
        let (tiles, stride) = (grid.tiles(), grid.stride());
        let words_a_column = (grid.rows() + 2).div_ceil(BITS);
        let mut by_columns = vec![0; stride * words_a_column];
        // Eight rows become one byte for each column, in a loop that the compiler vectorises.
        let mut bytes = vec![0u8; stride];
        for (band, rows) in tiles.chunks(8 * stride).enumerate() {
            for (bit, row) in rows.chunks(stride).enumerate() {
                for (byte, tile) in bytes.iter_mut().zip(row) {
                    *byte |= if tile.stops_shots() { 1 << bit } else { 0 };
                }
            }
            for (byte, column) in bytes.iter_mut().zip(by_columns.chunks_mut(words_a_column)) {
                column[band / 8] |= u64::from(std::mem::take(byte)) << (band % 8 * 8);
            }
        }
        let by_rows = tiles.chunks(BITS).map(|chunk| {
            let mut flags = [0; BITS];
            flags.iter_mut().zip(chunk).for_each(|(flag, tile)| *flag = tile.stops_shots().into());
            // The product gathers the low bits of eight bytes into the highest byte.
            let gather = |eight: &[u8; 8]| {
                u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            flags.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | gather(eight))
        });
        Sights { stride, by_rows: by_rows.collect(), by_columns, words_a_column }
    }

    /// The last cell before a wall, looking each way from `cell`.
    #[inline(always)]
    pub fn along_row(&self, cell: usize) -> [(usize, Dir); 2] {
        let (left, right) = clear_run(&self.by_rows, cell);
        [(cell - left, Dir::Left), (cell + right, Dir::Right)]
    }

    #[inline(always)]
    pub fn along_column(&self, cell: usize) -> [(usize, Dir); 2] {
        let (row, col) = (cell as u32 / self.stride as u32, cell as u32 % self.stride as u32);
        let bit = col as usize * self.words_a_column * BITS + row as usize;
        let (up, down) = clear_run(&self.by_columns, bit);
        [(cell - up * self.stride, Dir::Up), (cell + down * self.stride, Dir::Down)]
    }
}

/// How many clear bits lie before and after a clear bit. The rim of the grid ends both scans.
#[inline(always)]
fn clear_run(words: &[u64], bit: usize) -> (usize, usize) {
    let (mut low, mut high) = (bit / BITS, bit / BITS);
    let from_bit = u64::MAX << (bit % BITS);
    let (mut before, mut after) = (words[low] & !from_bit, words[high] & from_bit);
    while before == 0 {
        low -= 1;
        before = words[low];
    }
    while after == 0 {
        high += 1;
        after = words[high];
    }
    let first = (low + 1) * BITS - before.leading_zeros() as usize;
    let last = high * BITS + after.trailing_zeros() as usize - 1;
    (bit - first, last - bit)
}
