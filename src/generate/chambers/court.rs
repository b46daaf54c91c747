//! The plan of a `rolling` level: one room, in which a marble must come to rest on a button to
//! open the door to the cake.

use super::{
    glance,
    idea::{Extra, Idea},
    outline,
    plan::{Change, Plan, changes, miss},
};
use crate::{
    generate::{Difficulty, dice::Dice},
    grid::{Dir, Grid, Pos, Tile},
    rules::Trick,
};

/// How often the dice are rolled for a plan that is worth solving.
const TRIES: u32 = 40;

#[derive(Clone)]
pub struct Court {
    difficulty: Difficulty,
    idea: Idea,
    /// The empty room, which no change alters.
    room: Grid,
    /// It is set in the wall, and the cake is one step on from it.
    door: (Pos, Dir),
    /// The walls that take portals.
    panels: Vec<Pos>,
    /// The player comes first.
    pieces: Vec<(Extra, Pos)>,
}

impl Plan for Court {
    /// Few changes are needed, so a search that is stuck does better to start again.
    const STEPS: u32 = 80;

    fn random(difficulty: Difficulty, dice: &mut Dice) -> Court {
        let idea = Idea::random(difficulty, dice);
        let (rows, cols) = match idea.has_pair() {
            true => (3..=4, 4..=5),
            false => difficulty.select([(3..=4, 4..=5), (3..=4, 5..=6), (4..=5, 5..=7)]),
        };
        let room = outline::random(dice.within(&rows) as i32, dice.within(&cols) as i32, dice);
        let basics = [Tile::Start, Tile::Marble, Tile::Button].map(Extra::One);
        let pieces = || basics.iter().chain(idea.extras);
        worth_solving(|| Court {
            difficulty,
            idea,
            room: room.clone(),
            door: random_wall(&room, dice),
            panels: (0..idea.panels).map(|_| random_wall(&room, dice).0).collect(),
            pieces: pieces().map(|&piece| (piece, random_floor(&room, dice))).collect(),
        })
    }

    fn mutated(&self, dice: &mut Dice) -> Court {
        worth_solving(|| {
            let mut plan = self.clone();
            let index = dice.index(self.pieces.len() + self.panels.len() + 1);
            if let Some((_, pos)) = plan.pieces.get_mut(index) {
                *pos = random_floor(&self.room, dice);
            } else if let Some(pos) = plan.panels.get_mut(index - self.pieces.len()) {
                *pos = random_wall(&self.room, dice).0;
            } else {
                plan.door = random_wall(&self.room, dice);
            }
            plan
        })
    }

    fn grid(&self) -> Option<Grid> {
        self.promising().map(|grid| outline::cropped(&grid))
    }

    fn trick_faults(&self, difficulty: Difficulty, needed: &[Trick]) -> u32 {
        let lacking = self.idea.tricks.iter().filter(|trick| !needed.contains(trick)).count();
        let has_no_roll = !needed.iter().any(|trick| matches!(trick, Trick::Bank | Trick::Brake));
        let count = miss(needed.len() as u32, difficulty.select([1..=1, 1..=1, 2..=8]));
        count.max(lacking as u32).max(has_no_roll.into())
    }

    /// They take away one piece or panel, the pits, the grilles or the door, or put cubes in the
    /// marbles' place.
    fn removals(&self, grid: &Grid) -> Vec<Vec<Change>> {
        use Tile::{Button, Cube, Door, Dull, Floor, Grille, Marble, Pit, Wall};
        let is_pillar = |&pos: &Pos| pos.neighbours().iter().all(|&next| !grid.get(next).is_wall());
        let pillars = grid.find(Dull).filter(is_pillar).map(|pos| (pos, Floor));
        let singly =
            changes(grid, &[(Wall, Dull), (Cube, Floor), (Marble, Floor), (Button, Floor)]);
        let together: [&[_]; 4] = [
            &[(Pit, Floor)],
            &[(Grille, Floor)],
            &[(Marble, Cube)],
            &[(Door, Floor), (Button, Floor)],
        ];
        let together = together.map(|pairs| changes(grid, pairs));
        let singly = pillars.chain(singly).map(|change| vec![change]);
        together.into_iter().filter(|part| !part.is_empty()).chain(singly).collect()
    }
}

impl Court {
    /// The board with its margin, unless its parts are in each other's way.
    fn drawn(&self) -> Option<Grid> {
        let is_floor = |pos: Pos| self.room.get(pos) == Tile::Floor;
        let ways_in =
            |pos: Pos| pos.neighbours().into_iter().filter(|&next| is_floor(next)).count();
        let (door, inward) = self.door;
        let cake = door.step(inward);
        if ways_in(door) > 1 || ways_in(cake) > 0 {
            return None;
        }
        let mut parts = vec![(door, Tile::Door), (cake, Tile::Cake)];
        parts.extend(self.panels.iter().map(|&pos| (pos, Tile::Wall)));
        for &(piece, pos) in &self.pieces {
            match piece {
                // A pillar that touched the wall would only be a lump in it.
                Extra::One(Tile::Dull) if ways_in(pos) < 4 => return None,
                Extra::One(tile) => parts.push((pos, tile)),
                Extra::Line(tile) => {
                    let column = (0..self.room.rows() as i32).map(|row| Pos::new(row, pos.col));
                    parts.extend(column.filter(|&pos| is_floor(pos)).map(|pos| (pos, tile)));
                }
            }
        }
        let mut grid = self.room.clone();
        for (pos, tile) in parts {
            if grid.get(pos) != self.room.get(pos) {
                return None;
            }
            grid.set(pos, tile);
        }
        Some(grid)
    }

    /// The board with its margin, if it is worth solving.
    fn promising(&self) -> Option<Grid> {
        self.drawn().filter(|grid| glance::is_promising(grid, self.idea, self.difficulty))
    }
}

/// The first plan that is promising, or else the last one tried.
fn worth_solving(mut roll: impl FnMut() -> Court) -> Court {
    (1..TRIES).map(|_| roll()).find(|plan| plan.promising().is_some()).unwrap_or_else(roll)
}

fn random_floor(room: &Grid, dice: &mut Dice) -> Pos {
    dice.pick(&Vec::from_iter(room.find(Tile::Floor)))
}

/// The wall straight ahead of some cell, and the way to it.
fn random_wall(room: &Grid, dice: &mut Dice) -> (Pos, Dir) {
    let (mut pos, dir) = (random_floor(room, dice), dice.pick(&Dir::ALL));
    while room.get(pos) == Tile::Floor {
        pos = pos.step(dir);
    }
    (pos, dir)
}
