//! The rows of one Sokoban grid, made into a level.

use super::{
    line::Line,
    pack::{Entry, MAX_LEVELS, TOO_MANY},
    problem::{Problem, Problems},
    row::unfenced,
    xsb::{self, XsbRows},
};
use crate::{
    grid::{Grid, Pos, Tile, TileSet},
    rules::{
        Draft, Flaw, Level, Mode, NEVER, distances,
        kernel::{MAX_SIDE, MAX_YARD_SIDE},
    },
};

/// A grid is kept up to one cell past what any level may have, which is enough to refuse it.
const KEPT_SIDE: usize = Grid::MAX_SIDE + 1;

/// Rows that are more lines apart than this are not of one grid.
const NEAR: usize = 3;

#[derive(Default)]
pub struct XsbBlock<'a> {
    rows: Vec<Written<'a>>,
    /// The empty rows that follow those, which count only if another comes.
    empty: usize,
    /// Those that came before the first.
    empty_above: usize,
    /// That of every row, if all are spelt out and equally long.
    width: Option<usize>,
    pub lines: Option<(Line<'a>, Line<'a>)>,
    /// The first line in it that is no sound row.
    pub slip: Option<Line<'a>>,
    has_player: bool,
    has_box: bool,
    has_goal: bool,
    has_wall: bool,
}

#[derive(Clone)]
struct Written<'a> {
    line: Line<'a>,
    /// How much floor comes before `tiles`.
    indent: usize,
    tiles: Vec<Tile>,
}

impl<'a> XsbBlock<'a> {
    pub fn push(&mut self, line: Line<'a>, rows: Vec<Vec<Tile>>) {
        let is_spelt_out = xsb::is_spelt_out(&line);
        for row in rows {
            let width = is_spelt_out.then_some(row.len());
            self.width = width.filter(|_| self.lines.is_none() || self.width == width);
            let is_drawn = |&tile: &Tile| tile != Tile::Floor;
            let Some((indent, last)) =
                row.iter().position(is_drawn).zip(row.iter().rposition(is_drawn))
            else {
                *(if self.rows.is_empty() { &mut self.empty_above } else { &mut self.empty }) += 1;
                continue;
            };
            for &tile in &row {
                self.has_player |= tile.on_goal() == Tile::StartOnGoal;
                self.has_box |= tile == Tile::Box;
                self.has_goal |= tile.has_goal();
                self.has_wall |= tile.is_wall();
            }
            let empty = std::iter::repeat_n(&row[..0], std::mem::take(&mut self.empty));
            for tiles in empty.chain([&row[indent..=last]]).take(KEPT_SIDE - self.rows.len()) {
                let tiles = tiles[..tiles.len().min(KEPT_SIDE)].into();
                self.rows.push(Written { line: line.clone(), indent, tiles });
            }
        }
        self.lines = Some((self.lines.take().map_or(line.clone(), |(first, _)| first), line));
    }

    /// Makes the floor around it part of the grid, if that is spelt out as a rectangle.
    pub fn keep_margin(&mut self) {
        let height = self.empty_above + self.rows.len() + self.empty;
        let width = self.width.filter(|&width| width.max(height) <= Grid::MAX_SIDE);
        let (Some(width), Some((line, _))) = (width, &self.lines) else { return };
        let empty = Written { line: line.clone(), indent: 0, tiles: vec![Tile::Floor; width] };
        self.rows.splice(..0, vec![empty.clone(); self.empty_above]);
        self.rows.resize(height, empty);
        for Written { indent, tiles, .. } in &mut self.rows {
            tiles.splice(..0, vec![Tile::Floor; std::mem::take(indent)]);
            tiles.resize(width, Tile::Floor);
        }
    }

    /// Whether it is more than a banner of `#` or a row of dots.
    pub fn is_level(&self) -> bool {
        let has_only_goals = self.has_goal && self.rows.len() > 2 && self.slip.is_none();
        self.has_wall && (self.has_player || self.has_box || has_only_goals)
    }

    /// Whether it has the walls of a level, which may be yet to be filled.
    pub fn is_room(&self) -> bool {
        let has_floor = self.rows.iter().any(|row| row.tiles.contains(&Tile::Floor));
        self.has_wall && has_floor && self.rows.len() > 2 && self.slip.is_none()
    }

    pub fn has_all_but_walls(&self) -> bool {
        self.has_player && self.has_box && self.has_goal && !self.has_wall
    }

    /// Whether it is the rest of the grid above: only one of the two has a player, who can walk up
    /// to the gap between them.
    pub fn is_cut_from(&self, above: &XsbBlock) -> bool {
        let ends = above.lines.as_ref().zip(self.lines.as_ref());
        let is_near = ends.is_some_and(|((_, end), (start, _))| start.number - end.number <= NEAR);
        if !is_near || !self.has_wall || !above.has_wall || self.has_player == above.has_player {
            return false;
        }
        let (part, row) = if self.has_player { (self, 0) } else { (above, above.rows.len() - 1) };
        let (rows, cols) = part.size();
        rows.max(cols) <= MAX_YARD_SIDE && part.slip.is_none() && {
            let grid = part.grid();
            let is_reached = reach(&grid);
            (0..cols).any(|col| is_reached(&Pos::new(row as i32, col as i32)))
        }
    }

    /// Whether it is a Sokoban level, and no level of another mode that can be won.
    pub fn is_telling(&self) -> bool {
        let has_all = self.has_player && self.has_box && self.has_goal && self.has_wall;
        if !has_all || self.slip.is_some() {
            return false;
        }
        let (rows, cols) = self.size();
        // In any other mode, a `$` allows a grid only half as large.
        if rows.max(cols) > MAX_YARD_SIDE {
            return true;
        }
        let grid = self.grid();
        let is_reached = reach(&grid);
        let surplus =
            |pos: Pos| i32::from(grid.get(pos).has_box()) - i32::from(grid.get(pos).has_goal());
        let sums = [
            grid.positions().map(surplus).sum(),
            grid.positions().filter(&is_reached).map(surplus).sum(),
        ];
        sums.contains(&0) && !has_way_out(&grid, &is_reached)
    }

    /// Whether it is also a fire level, in which `.` is floor and `*` is fire.
    pub fn could_be_fire(&self) -> bool {
        let has = |tile| self.rows.iter().any(|row| row.tiles.contains(&tile));
        self.width.is_some_and(|width| width.max(self.rows.len()) <= MAX_SIDE)
            && has(Tile::Start)
            && has(Tile::BoxOnGoal)
            && !has(Tile::Floor)
    }

    fn indent(&self) -> usize {
        self.rows.iter().map(|row| row.indent).min().unwrap_or(0)
    }

    /// Its rows and columns.
    fn size(&self) -> (usize, usize) {
        let ends = self.rows.iter().map(|row| row.indent + row.tiles.len());
        (self.rows.len().max(1), ends.max().unwrap_or(1) - self.indent())
    }

    /// A grid that is too large to play is still read whole, so that the editor can mend and save it.
    pub fn draft(&self, file: &XsbRows, errors: &mut Problems) -> Option<Draft> {
        let ((first, _), (rows, cols)) = (self.lines.as_ref()?, self.size());
        if rows.max(cols) > Grid::MAX_SIDE {
            let (max, what) = Mode::Sokoban.max_side(TileSet::default());
            errors.stop(first, 1, Flaw::TooLarge { max, what });
        } else if rows.max(cols) > MAX_YARD_SIDE {
            file.count_large_grid(rows * cols, first, errors);
        }
        (!errors.is_closed).then(|| Draft::new(Mode::Sokoban, self.grid()))
    }

    fn grid(&self) -> Grid {
        let (indent, (rows, cols)) = (self.indent(), self.size());
        let mut grid = Grid::filled(rows, cols, Tile::Floor);
        for (written, row) in self.rows.iter().zip(0..) {
            for (&tile, col) in written.tiles.iter().zip(written.indent - indent..) {
                grid.set(Pos::new(row, col as i32), tile);
            }
        }
        grid
    }

    /// The level that follows `before` others.
    pub fn entry(&self, draft: Draft, before: usize, errors: &mut Problems) -> Option<Entry> {
        let (first, _) = self.lines.as_ref()?;
        if before == MAX_LEVELS {
            errors.stop(first, 1, TOO_MANY);
            return None;
        }
        let locate = |flaw: Flaw| {
            let place =
                flaw.pos().and_then(|pos| Some((self.rows.get(pos.row as usize)?, pos.col)));
            match place {
                // With run lengths a cell has no column of its own.
                Some((row, col))
                    if !row
                        .line
                        .whole
                        .contains(|c: char| c.is_ascii_digit() || "|\t".contains(c)) =>
                {
                    let before = unfenced(row.line.whole).0 + self.indent();
                    Problem::at(&row.line, before + col as usize + 1, flaw)
                }
                _ => Problem::at(place.map_or(first, |(row, _)| &row.line), 1, flaw),
            }
        };
        let level = match self.slip {
            None => Level::new(draft.clone())
                .map_err(|_| draft.flaws().into_iter().map(locate).collect()),
            // What seems to be missing may be in the faulty row.
            Some(_) => Err(Vec::new()),
        };
        Some(Entry { draft, level, line: first.number, parts: Vec::new(), author: None })
    }
}

pub fn is_walled_in(grid: &Grid) -> bool {
    !has_way_out(grid, reach(grid))
}

fn has_way_out(grid: &Grid, is_reached: impl Fn(&Pos) -> bool) -> bool {
    grid.edge().any(|pos| is_reached(&pos))
}

/// Tells whether the player could walk to a cell, were there only walls.
fn reach(grid: &Grid) -> impl Fn(&Pos) -> bool {
    let start = grid.positions().find(|&pos| grid.get(pos).on_goal() == Tile::StartOnGoal);
    let start = start.into_iter().map(|pos| grid.index(pos));
    let steps = distances(grid, start, |tile| !tile.is_wall());
    move |&pos| steps[grid.index(pos)] != NEVER
}
