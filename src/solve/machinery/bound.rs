//! A lower bound on the moves that are still needed, which is quick to set up for any level.
//!
//! Both halves come from the easier game of the [`Map`], in which any side leads to any other.
//! Whatever wins the real game wins that one too.
//!
//! The first half is the *walk*: the player's way to the goal in the easier game.
//!
//! The second holds while the player is *locked in*. Doors and walls cut the board into zones, and
//! a shot stays in its zone unless it passes an open door. So if the goal is in another zone, no
//! cube is in a doorway, and no open side lies outside the player's zone, then nothing can get out
//! until every button of a circuit around it is pressed. A move pushes one cube at most, so that takes as many moves as
//! the cheapest way to match cubes to buttons, after the walk to the first cube, and before the
//! way from the zone to the goal. The player may stand in for one cube, but only on a button from
//! which an open door is of use: one in line with a door, or one beside a side, since a jump from
//! there can shove a cube into a doorway, or any at all if a marble can be banked into one. If no matching exists, the state is dead.

use std::cell::OnceCell;

use hashbrown::HashMap;

use super::{
    graph::{Distance, FAR, Graph},
    map::{AnySides, Map},
    moves::Position,
};
use crate::{
    grid::{Circuit, Circuits, Dir},
    rules::kernel::{Cell, Cubes, MAX_CUBES, Piece},
};

/// So many steps of a matching are about as dear as one move.
const STEPS_A_MOVE: usize = 64;

pub struct Bound {
    ways: Graph,
    /// By cell, the walk to the goal.
    walks: Vec<Distance>,
    /// By cell, the walk between it and each other, which is as long one way as the other.
    walks_from: Vec<OnceCell<Vec<Distance>>>,
    /// By cell. A door is in no zone, and neither is a cell of a zone with a goal in it.
    zone_of: Vec<Option<u16>>,
    zones: Vec<Zone>,
    /// By circuit.
    buttons: [Vec<Button>; Circuit::COUNT],
}

struct Zone {
    sides: AnySides,
    /// Those of the doors around it.
    circuits: Vec<Circuit>,
    /// The shortest walk from any of its cells.
    way_out: Distance,
}

struct Button {
    /// By cell, the pushes that bring a cube here, and those that bring a marble.
    pushes: [Vec<Distance>; 2],
    suits_the_player: bool,
}

/// By circuit, the fewest pushes that get one of its doors open.
pub type Pushes = [Distance; Circuit::COUNT];

/// The matchings that one search has worked out.
#[derive(Default)]
pub struct Matchings {
    known: HashMap<Cubes, Pushes>,
    pub work: u64,
}

impl Matchings {
    pub fn bytes(&self) -> u64 {
        self.known.len() as u64 * 44
    }
}

impl Bound {
    pub fn new(map: &Map) -> Bound {
        let (ways, size) = (map.walks(|_| Some(1), Some(1)), map.terrain().size());
        let mut bound = Bound {
            walks: ways.distances(map.goals()),
            ways,
            walks_from: Vec::new(),
            zone_of: vec![None; size],
            zones: Vec::new(),
            buttons: Button::all(map),
        };
        if !map.terrain().doors().is_empty() {
            bound.walks_from.resize(size, OnceCell::new());
            bound.find_zones(map);
        }
        bound
    }

    fn find_zones(&mut self, map: &Map) {
        let within = map.walks(|to| (!map.is_door(to)).then_some(1), None);
        let mut left: Vec<Cell> = map.cells.iter().copied().filter(|&c| !map.is_door(c)).collect();
        // Nothing leads back from a way out, so each zone is found from a cell that is none.
        while let Some(&first) = left.iter().find(|&&cell| self.walk(cell) > 0) {
            let steps = within.distances([first]);
            let cells: Vec<Cell> = left.extract_if(.., |c| steps[*c as usize] < FAR).collect();
            let has_way_out = map.steps.iter().any(|&(from, to)| {
                self.walk(to) == 0 && steps[from as usize] < FAR && !map.is_door(from)
            });
            let way_out = cells.iter().map(|&cell| self.walk(cell)).min().unwrap_or(FAR);
            let sides = (0u16..)
                .zip(map.fronts())
                .filter(|&(_, front)| steps[front as usize] < FAR && !map.is_door(front));
            for &cell in cells.iter().filter(|_| !has_way_out) {
                self.zone_of[cell as usize] = Some(self.zones.len() as u16);
            }
            let is_inside = |cell: Cell| steps[cell as usize] < FAR && !map.is_door(cell);
            let exits = map.steps.iter().filter(|&&(from, _)| is_inside(from));
            let circuits: Circuits = exits.filter_map(|&(_, to)| map.terrain().door(to)).collect();
            let sides = sides.map(|(side, _)| side).chain(map.no_portal).collect();
            self.zones.push(Zone { sides, circuits: circuits.iter().collect(), way_out });
        }
    }

    /// The player's way to the goal, with nothing in the way but walls.
    #[inline]
    pub fn walk(&self, from: Cell) -> Distance {
        self.walks[from as usize]
    }

    /// It takes none for a circuit that has a cube in a doorway.
    #[inline]
    pub fn pushes(&self, map: &Map, cubes: &Cubes, matchings: &mut Matchings) -> Pushes {
        if self.zones.is_empty() {
            return Pushes::default();
        }
        *matchings.known.entry(*cubes).or_insert_with(|| {
            let wedged: Circuits =
                cubes.standing().filter_map(|cube| map.terrain().door(cube)).collect();
            let (mut pushes, count) = (Pushes::default(), cubes.standing().count());
            for (circuit, buttons) in Circuit::ALL.into_iter().zip(&self.buttons) {
                if !buttons.is_empty() && !wedged.has(circuit) {
                    matchings.work +=
                        4 + (((buttons.len() * count) << count) / STEPS_A_MOVE) as u64;
                    pushes[circuit as usize] = cheapest_matching(buttons, cubes);
                }
            }
            pushes
        })
    }

    /// At least 1 unless the board is won, and [`FAR`] or more if it cannot be.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        pushes: &Pushes,
    ) -> Distance {
        let world = &at.board.world;
        let (player, walk) = (world.player as usize, self.walk(world.player));
        let Some(zone) = self.zone_of[player].map(|zone| &self.zones[usize::from(zone)]) else {
            return walk;
        };
        let pushes =
            zone.circuits.iter().fold(FAR, |least, &circuit| least.min(pushes[circuit as usize]));
        if pushes == 0 || !zone.sides.resized().has_all(&at.open) {
            return walk;
        }
        let row = self.walks_from[player].get_or_init(|| self.ways.distances([world.player]));
        let nearest = world.cubes.standing().fold(FAR, |least, cube| least.min(row[cube as usize]));
        // The move that reaches the first cube is a push, and is counted with those.
        walk.max(nearest - 1 + pushes + zone.way_out)
    }
}

impl Button {
    fn all(map: &Map) -> [Vec<Button>; Circuit::COUNT] {
        if map.terrain().doors().is_empty() {
            return Default::default();
        }
        let ways =
            [Some(map.ways(Piece::Cube)), map.has_marbles().then(|| map.ways(Piece::Marble))];
        let new = |&button: &Cell| Button {
            pushes: ways
                .each_ref()
                .map(|ways| ways.as_ref().map_or(Vec::new(), |ways| ways.distances([button]))),
            suits_the_player: suits_the_player(map, button),
        };
        // With two more buttons than there can be cubes, the doors never open, whatever the others are.
        Circuit::ALL.map(|circuit| {
            map.terrain().buttons(circuit).iter().take(MAX_CUBES + 2).map(new).collect()
        })
    }
}

/// Whether a player who holds this button down can make any use of the doors that it opens.
pub fn suits_the_player(map: &Map, button: Cell) -> bool {
    let can_bank = map.has_marbles() && !map.sides.is_empty();
    can_bank || faces_a_door(map, button) || map.fronts().any(|front| front == button)
}

fn faces_a_door(map: &Map, button: Cell) -> bool {
    let (grid, from) = (map.level.grid(), map.terrain().pos(button));
    Dir::ALL.into_iter().any(|dir| {
        let line = std::iter::successors(Some(from), |pos| Some(pos.step(dir)));
        let mut line = line.take_while(|&pos| !grid.get(pos).is_wall());
        line.any(|pos| map.is_door(map.terrain().cell(pos)))
    })
}

/// The fewest pushes that put a cube of its own on each button, but for one that the player takes.
fn cheapest_matching(buttons: &[Button], cubes: &Cubes) -> Distance {
    let player = 1 << cubes.standing().count();
    // By the set of cubes, and the player, that hold down as many of the first buttons.
    let mut costs = [FAR; 2 << MAX_CUBES];
    let mut cheapest = FAR;
    costs[0] = 0;
    for used in 0..2 * player {
        let cost = costs[used];
        match buttons.get(used.count_ones() as usize) {
            _ if cost >= FAR => {}
            None => cheapest = cheapest.min(cost),
            Some(button) => {
                let standing = cubes.iter().take_while(|&(_, piece)| piece != Piece::Sunk).zip(0..);
                let by_cubes = standing.map(|((cell, piece), index)| {
                    (1 << index, button.pushes[piece.index()][cell as usize])
                });
                let by_player = button.suits_the_player.then_some((player, 0));
                for (holder, pushes) in
                    by_cubes.chain(by_player).filter(|(holder, _)| used & holder == 0)
                {
                    costs[used | holder] = costs[used | holder].min(cost + pushes);
                }
            }
        }
    }
    cheapest
}
