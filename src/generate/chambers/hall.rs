//! The plan of a `machinery` level: two or three chambers in a row, with what parts them and what
//! stands in them.

use super::plan::{Change, Plan, changes, miss};
use crate::{
    generate::{Difficulty, dice::Dice},
    grid::{Dir, Grid, Pos, Tile},
    rules::Trick,
};

/// A straight line from the top wall to the bottom one.
#[derive(Clone, Copy)]
struct Divider {
    col: i32,
    /// Dull wall or pit.
    stuff: Tile,
    /// What stands in its one gap, and in which row.
    gap: Option<(Tile, i32)>,
}

#[derive(Clone)]
pub struct Hall {
    /// With the outer wall.
    rows: i32,
    cols: i32,
    dividers: Vec<Divider>,
    /// The walls that take portals.
    panels: Vec<Pos>,
    pieces: Vec<(Tile, Pos)>,
}

impl Plan for Hall {
    const STEPS: u32 = 600;

    fn random(difficulty: Difficulty, dice: &mut Dice) -> Hall {
        let rows = dice.within(&difficulty.select([5..=6, 6..=7, 6..=8])) as i32;
        let widths = difficulty.select([2..=2, 2..=3, 2..=3]);
        let mut widths: Vec<i32> =
            (0..dice.within(&widths)).map(|_| dice.pick(&[2, 3, 3, 4])).collect();
        while widths.iter().sum::<i32>() + widths.len() as i32 > 11 {
            let widest = (0..widths.len()).max_by_key(|&index| widths[index]).unwrap_or(0);
            widths[widest] -= 1;
        }
        let mut plan =
            Hall { rows, cols: 0, dividers: Vec::new(), panels: Vec::new(), pieces: Vec::new() };
        for width in widths {
            plan.cols += width + 1;
            plan.dividers.push(plan.random_divider(plan.cols, dice));
        }
        plan.dividers.pop();
        plan.cols += 1;
        let cubes = difficulty.select([1, 1, 1 + dice.index(2)]);
        for piece in
            [Tile::Start, Tile::Cake, Tile::Button].into_iter().chain(vec![Tile::Cube; cubes])
        {
            plan.pieces.push((piece, plan.random_floor(dice)));
        }
        plan.panels = (0..3).map(|_| plan.random_wall(dice)).collect();
        plan
    }

    fn mutated(&self, dice: &mut Dice) -> Hall {
        let plan = self.changed_once(dice);
        if dice.one_in(2) { plan.changed_once(dice) } else { plan }
    }

    fn grid(&self) -> Option<Grid> {
        Some(self.drawn()).filter(|grid| self.uses_both_ends(grid))
    }

    fn trick_faults(&self, difficulty: Difficulty, needed: &[Trick]) -> u32 {
        miss(needed.len() as u32, difficulty.select([1..=1, 1..=1, 2..=8]))
    }

    /// They take away a cube, a grille, the doors, a divider, or every panel. The last leaves the
    /// walk on foot, so a board that has no panel fails it too.
    fn removals(&self, grid: &Grid) -> Vec<Vec<Change>> {
        use Tile::{Button, Cube, CubeOnButton, Door, Dull, Floor, Grille, Wall};
        let singly = changes(grid, &[(Cube, Floor), (CubeOnButton, Button), (Grille, Floor)]);
        let doors = changes(grid, &[(Door, Floor), (Button, Floor), (CubeOnButton, Cube)]);
        let line = |col: i32| (1..self.rows - 1).map(|row| (Pos::new(row, col), Floor)).collect();
        let dividers = self.dividers.iter().map(|divider| line(divider.col));
        let parts = singly.into_iter().map(|change| vec![change]).chain([doors]).chain(dividers);
        parts.filter(|part| !part.is_empty()).chain([changes(grid, &[(Wall, Dull)])]).collect()
    }
}

impl Hall {
    fn changed_once(&self, dice: &mut Dice) -> Hall {
        let mut plan = self.clone();
        match dice.below(10) {
            0 => {
                let index = dice.index(plan.dividers.len());
                plan.dividers[index] = plan.random_divider(plan.dividers[index].col, dice);
            }
            1..=4 => {
                let index = dice.index(plan.panels.len());
                plan.panels[index] = plan.random_wall(dice);
            }
            _ => {
                let index = dice.index(plan.pieces.len());
                plan.pieces[index].1 = plan.random_floor(dice);
            }
        }
        plan
    }

    /// The button is there only if a door is. One piece may cover another.
    fn drawn(&self) -> Grid {
        let mut grid = Grid::filled(self.rows as usize, self.cols as usize, Tile::Dull);
        for pos in grid.positions().filter(|&pos| self.is_inside(pos)) {
            let tile = match self.dividers.iter().find(|divider| divider.col == pos.col) {
                Some(&Divider { gap: Some((tile, row)), .. }) if row == pos.row => tile,
                Some(divider) => divider.stuff,
                None => Tile::Floor,
            };
            grid.set(pos, tile);
        }
        for &pos in &self.panels {
            if grid.get(pos) == Tile::Dull {
                grid.set(pos, Tile::Wall);
            }
        }
        let has_door = grid.census().has(Tile::Door);
        for &(piece, pos) in
            self.pieces.iter().filter(|&&(piece, _)| piece != Tile::Button || has_door)
        {
            let is_on_button = (piece, grid.get(pos)) == (Tile::Cube, Tile::Button);
            grid.set(pos, if is_on_button { Tile::CubeOnButton } else { piece });
        }
        grid
    }

    /// Whether each of the two outer chambers has something in it.
    fn uses_both_ends(&self, grid: &Grid) -> bool {
        let cols = || {
            self.pieces
                .iter()
                .filter(|(_, pos)| grid.get(*pos) != Tile::Floor)
                .map(|(_, pos)| pos.col)
        };
        self.dividers
            .iter()
            .all(|divider| cols().min() < Some(divider.col) && cols().max() > Some(divider.col))
    }

    fn is_inside(&self, pos: Pos) -> bool {
        (1..self.rows - 1).contains(&pos.row) && (1..self.cols - 1).contains(&pos.col)
    }

    fn random_divider(&self, col: i32, dice: &mut Dice) -> Divider {
        use Tile::{Door, Dull, Floor, Grille, Pit};
        let kinds = [
            (Pit, None),
            (Pit, None),
            (Pit, Some(Grille)),
            (Dull, Some(Door)),
            (Dull, Some(Door)),
            (Dull, Some(Grille)),
            (Dull, Some(Floor)),
            (Dull, Some(Pit)),
        ];
        let (stuff, gap) = dice.pick(&kinds);
        let row = 1 + dice.centred_index(self.rows as usize - 2) as i32;
        Divider { col, stuff, gap: gap.map(|tile| (tile, row)) }
    }

    fn random_floor(&self, dice: &mut Dice) -> Pos {
        let is_free = |col: &i32| self.dividers.iter().all(|divider| divider.col != *col);
        let cols: Vec<i32> = (1..self.cols - 1).filter(is_free).collect();
        Pos::new(1 + dice.below(self.rows as u32 - 2) as i32, dice.pick(&cols))
    }

    /// The first thing that is not floor, straight ahead of a cell.
    fn random_wall(&self, dice: &mut Dice) -> Pos {
        let (mut pos, dir) = (self.random_floor(dice), dice.pick(&Dir::ALL));
        let is_wall = |pos: Pos| {
            self.dividers
                .iter()
                .any(|divider| (divider.col, divider.stuff) == (pos.col, Tile::Dull))
        };
        while self.is_inside(pos) && !is_wall(pos) {
            pos = pos.step(dir);
        }
        pos
    }
}
