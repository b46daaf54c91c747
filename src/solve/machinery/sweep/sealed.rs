//! Takes off the board the pieces that are shut away for good, so that it makes no difference where
//! they were left. Otherwise a room is searched again for each way of leaving the rooms before it.

use hashbrown::HashMap;

use crate::{
    rules::kernel::{Cell, Cells, Cubes, Piece},
    solve::machinery::{locks::unlock, map::Map, moves::Position},
};

pub struct Sealed {
    /// By cell, the first cell of its room. A door is a room of its own.
    rooms: Vec<Cell>,
    /// Those on which a piece works no door. A cube that can never move is as a wall, and on none of them.
    floor: Cells,
    /// By the pieces that work doors and the rooms of the player and both portals, the cells that
    /// the player can ever get to.
    reach: HashMap<(Cubes, [Cell; 3]), Cells>,
    pub work: u64,
}

impl Sealed {
    pub fn new(map: &Map) -> Sealed {
        let mut rooms: Vec<Cell> = (0..map.terrain().size() as Cell).collect();
        for room in map.rooms(|at| map.is_door(at)) {
            let first = room.iter().next().unwrap_or_default();
            room.for_each(|cell| rooms[cell as usize] = first);
        }
        let floor = map.cells.iter().copied().filter(|&at| !works_doors(map, at)).collect();
        Sealed { rooms, floor, reach: HashMap::new(), work: 0 }
    }

    /// `at` is a position after a passage, which leaves two sides open.
    #[inline]
    pub fn forget<const WORDS: usize>(&mut self, map: &Map, at: &mut Position<WORDS>) {
        let world = &mut at.board.world;
        let room = |cell: Cell| self.rooms[cell as usize];
        let mut starts = [room(world.player); 3];
        starts.iter_mut().zip(map.fronts_of(&at.open)).for_each(|(it, front)| *it = room(front));
        let is_loose = |(cell, piece)| piece != Piece::Sunk && self.floor.has(cell);
        if world.cubes.iter().all(|it| !is_loose(it) || starts.contains(&room(it.0))) {
            return;
        }
        let at_work: Cubes =
            world.cubes.iter().filter(|&(cell, _)| works_doors(map, cell)).collect();
        let reach = self.reach.entry((at_work, starts)).or_insert_with(|| {
            self.work += map.cells.len() as u64;
            unlock(map, &at_work, starts.into_iter().collect(), |_, _, _| true)
        });
        world.cubes = world.cubes.iter().filter(|&it| !is_loose(it) || reach.has(it.0)).collect();
    }
}

fn works_doors(map: &Map, cell: Cell) -> bool {
    map.terrain().tile(cell).circuit().is_some()
}
