//! The plan of a `rolling` level: one room, in which a marble must come to rest on a button to
//! open the door to the cake.

use std::ops::RangeInclusive;

use super::{
    outline,
    plan::{Change, Plan, changes, miss},
};
use crate::{
    generate::{Difficulty, dice::Dice},
    grid::{Dir, Grid, Pos, Tile},
    rules::Trick,
};

/// How often a roll of the dice is repeated to get a plan that is worth playing.
const TRIES: u32 = 50;

/// What one search sets out to make. Left to itself, it would find the likeliest idea every time.
#[derive(Clone, Copy)]
struct Idea {
    /// The level must need all of these.
    tricks: &'static [Trick],
    /// What the room holds beside the player, a marble and a button.
    extras: &'static [Tile],
}

impl Idea {
    fn random(difficulty: Difficulty, dice: &mut Dice) -> Idea {
        use {Tile::*, Trick::*};
        let single: &[(&[Trick], &[Tile])] = &[
            (&[Bank], &[]),
            (&[Bank], &[Pit]),
            (&[Bank], &[Grille]),
            (&[Bank], &[Dull]),
            (&[Brake], &[Cube]),
            (&[Brake], &[Marble]),
        ];
        let crossed: &[(&[Trick], &[Tile])] = &[
            (&[Bank, Brake], &[]),
            (&[Bank, Brake], &[Pit]),
            (&[Bank, Brake], &[Dull]),
            (&[Bank, Brake], &[Grille]),
            (&[Bank, Shove], &[]),
            (&[Bank, Shove], &[Pit]),
            (&[Bank, Shove], &[Grille]),
            (&[Bank, Swap], &[]),
            (&[Bank, Reuse], &[]),
            (&[Brake], &[Marble]),
            (&[Brake], &[Cube]),
            (&[Bank, Bridge], &[Cube, Pit]),
        ];
        let (tricks, extras) = dice.pick(difficulty.select([single, single, crossed]));
        Idea { tricks, extras }
    }
}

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
    pieces: Vec<(Tile, Pos)>,
}

impl Plan for Court {
    const STEPS: u32 = 200;

    fn par_band(difficulty: Difficulty) -> RangeInclusive<u32> {
        difficulty.select([7..=11, 13..=18, 20..=28])
    }

    fn random(difficulty: Difficulty, dice: &mut Dice) -> Court {
        let idea = Idea::random(difficulty, dice);
        let is_pair = idea.extras.iter().any(|tile| matches!(tile, Tile::Cube | Tile::Marble));
        let sizes = if is_pair {
            [(3..=4, 4..=5), (3..=4, 4..=5), (3..=4, 4..=5)]
        } else {
            [(3..=4, 4..=6), (3..=5, 5..=6), (4..=5, 5..=7)]
        };
        let (rows, cols) = difficulty.select(sizes);
        let room = outline::random(dice.within(&rows) as i32, dice.within(&cols) as i32, dice);
        let panels = dice.within(&difficulty.select([2..=2, 2..=3, 3..=3]));
        worth_playing(|| {
            let pieces = [Tile::Start, Tile::Marble, Tile::Button].iter().chain(idea.extras);
            Court {
                difficulty,
                idea,
                room: room.clone(),
                door: random_wall(&room, dice),
                panels: (0..panels).map(|_| random_wall(&room, dice).0).collect(),
                pieces: pieces.map(|&piece| (piece, random_floor(&room, dice))).collect(),
            }
        })
    }

    fn mutated(&self, dice: &mut Dice) -> Court {
        worth_playing(|| {
            let mut plan = self.clone();
            match dice.below(10) {
                0 => plan.door = random_wall(&self.room, dice),
                1..=4 => {
                    plan.panels[dice.index(self.panels.len())] = random_wall(&self.room, dice).0
                }
                _ => plan.pieces[dice.index(self.pieces.len())].1 = random_floor(&self.room, dice),
            }
            plan
        })
    }

    fn grid(&self) -> Option<Grid> {
        self.drawn().map(|grid| outline::cropped(&grid))
    }

    fn trick_faults(&self, difficulty: Difficulty, needed: &[Trick]) -> u32 {
        let lacking = self.idea.tricks.iter().filter(|trick| !needed.contains(trick)).count();
        miss((needed.len() + lacking) as u32, difficulty.select([1..=1, 1..=1, 2..=8]))
            + lacking as u32
    }

    /// They take away one piece or panel, or the door, or put a cube in a marble's place.
    fn removals(&self, grid: &Grid) -> Vec<Vec<Change>> {
        use Tile::{Button, Cube, Door, Dull, Floor, Grille, Marble, Pit, Wall};
        let pairs = [(Wall, Dull), (Pit, Floor), (Grille, Floor), (Cube, Floor), (Marble, Floor)];
        let is_pillar = |pos: &Pos| {
            pos.neighbours().iter().all(|&next| grid.contains(next) && !grid.get(next).is_wall())
        };
        let pillars = grid.find(Dull).filter(is_pillar).map(|pos| (pos, Floor));
        let singly = changes(grid, &pairs).into_iter().chain(pillars).map(|change| vec![change]);
        let door = changes(grid, &[(Door, Floor), (Button, Floor)]);
        singly.chain([door, changes(grid, &[(Marble, Cube)])]).collect()
    }
}

impl Court {
    /// The board with its margin, unless its parts are in each other's way or it shows its idea
    /// more or less plainly than its difficulty should.
    fn drawn(&self) -> Option<Grid> {
        let mut grid = self.room.clone();
        let (door, inward) = self.door;
        let cake = door.step(inward);
        let ways_in = |pos: Pos| {
            pos.neighbours().iter().filter(|&&next| self.room.get(next) == Tile::Floor).count()
        };
        if ways_in(door) > 1 || ways_in(cake) > 0 {
            return None;
        }
        let panels = self.panels.iter().map(|&pos| (Tile::Wall, pos));
        let parts = [(Tile::Door, door), (Tile::Cake, cake)].into_iter().chain(panels);
        for (tile, pos) in parts.chain(self.pieces.iter().copied()) {
            let is_taken = grid.get(pos) != self.room.get(pos);
            let is_lump = tile == Tile::Dull && ways_in(pos) < 4;
            if is_taken || is_lump {
                return None;
            }
            grid.set(pos, tile);
        }
        let is_plain = is_lined_up(&grid);
        self.difficulty.select([is_plain, !is_plain, true]).then_some(grid)
    }
}

/// Whether a marble has a clear run at a panel or the button, which suggests the first push.
fn is_lined_up(grid: &Grid) -> bool {
    let has_target = |mut pos: Pos, dir: Dir| loop {
        pos = pos.step(dir);
        let tile = grid.get(pos);
        if !matches!(tile, Tile::Floor | Tile::Start) {
            return matches!(tile, Tile::Wall | Tile::Button);
        }
    };
    grid.find(Tile::Marble).any(|pos| Dir::ALL.into_iter().any(|dir| has_target(pos, dir)))
}

/// The first plan that has a board, or else the last one tried.
fn worth_playing(mut roll: impl FnMut() -> Court) -> Court {
    (1..TRIES).map(|_| roll()).find(|plan| plan.drawn().is_some()).unwrap_or_else(roll)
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
