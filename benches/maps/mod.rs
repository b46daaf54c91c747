//! The maps that the benchmarks run on, as level files. Each is the same on every run.

use rand_pcg::{Pcg32, rand_core::Rng};

pub struct Map(Vec<Vec<u8>>);

impl Map {
    pub fn new(side: usize, mut tile: impl FnMut(usize, usize) -> u8) -> Map {
        Map((0..side).map(|row| (0..side).map(|col| tile(row, col)).collect()).collect())
    }

    /// So many cells in a thousand are wall.
    pub fn scattered(side: usize, walls: u32) -> Map {
        let mut random = Pcg32::new(2014, 1);
        Map::new(side, |_, _| if random.next_u32() % 1000 < walls { b'#' } else { b'.' })
    }

    /// Puts a piece on a patch of floor.
    pub fn with(mut self, piece: u8, row: usize, col: usize) -> Map {
        for cell in self
            .0
            .iter_mut()
            .skip(row.saturating_sub(2))
            .take(5)
            .flat_map(|row| row.iter_mut().skip(col.saturating_sub(2)).take(5))
        {
            if *cell == b'#' {
                *cell = b'.';
            }
        }
        self.exactly(piece, row, col)
    }

    pub fn exactly(mut self, piece: u8, row: usize, col: usize) -> Map {
        self.0[row][col] = piece;
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.0.join(&b'\n')).unwrap()
    }
}

/// A portal maze with the cake in the far corner.
pub fn maze(side: usize) -> String {
    Map::scattered(side, 330).with(b'O', 0, 0).with(b'X', side - 1, side - 1).text()
}

/// One corridor that winds through the whole map, with the fire a step behind.
pub fn corridor(side: usize) -> String {
    let tile = |row: usize, col: usize| {
        let door = if row % 4 == 2 { side - 2 } else { 1 };
        let is_inside = [row, col].iter().all(|at| (1..side - 1).contains(at));
        if is_inside && (row % 2 == 1 || col == door) { b'.' } else { b'#' }
    };
    let way_out = if matches!((side - 2) % 4, 1 | 2) { side - 2 } else { 1 };
    Map::new(side, tile)
        .exactly(b'*', 1, 1)
        .exactly(b'@', 1, 2)
        .exactly(b'.', side - 1, way_out)
        .text()
}

/// The name and file of each bundled pack.
pub fn packs() -> [(&'static str, Vec<u8>); 5] {
    let read = |name| std::fs::read(format!("{}/levels/{name}.txt", env!("CARGO_MANIFEST_DIR")));
    ["portal", "chasm", "inferno", "fire", "marbles"].map(|name| (name, read(name).unwrap()))
}

/// Rooms as an author first draws them, with walls that take portals all round. Rows end in `/`.
pub const TWO_CUBES: &str = "...........#===/..O........#===/.......$...#===/....##.....#===/...........+~X=/\
    ..$........#===/......._...#===/...........#===/...#.......#===/...........#===";
pub const THREE_CUBES: &str = "...........#..=/.._.....$..#..=/.....#.....#..=/..$..#.._..#..=/...........+.X=/\
    ....O......#..=/...........#..=/.._....$...#..=/...........#..=/...........#..=";
