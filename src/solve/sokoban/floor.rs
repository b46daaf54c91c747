//! A Sokoban level's cells, numbered closely, and the steps that the kernel allows between them.

use crate::{
    grid::Dir,
    rules::{
        Level, State,
        kernel::{Area, Cell, Cubes, World},
    },
};

/// A cell's number. Those from which a box can reach a goal, the *live* ones, come first.
pub type Place = u16;

/// Moves or pushes.
pub type Distance = u16;
pub const FAR: Distance = Distance::MAX;

pub struct Floor {
    /// By place and direction. The last place stands for every wall, and leads to itself.
    next: Vec<[Place; 4]>,
    /// By place, but for the wall.
    pub cells: Vec<Cell>,
    places: Vec<Place>,
    pub live: usize,
    pub goals: Vec<Place>,
    /// By place, the pushes to the nearest goal with no other box in the way.
    pub nearest: Vec<Distance>,
}

/// The boxes and the player.
pub struct Position {
    pub boxes: Vec<Place>,
    pub player: Place,
}

impl Floor {
    pub fn new(level: &Level) -> Floor {
        let (floor, goals) =
            level.yard().map_or((Area::NONE, Area::NONE), |it| (it.floor, it.goals));
        let unsorted = Floor::numbered(level, floor.iter().collect(), &goals);
        let mut cells = unsorted.cells.clone();
        cells.sort_by_key(|&cell| unsorted.nearest[usize::from(unsorted.place(cell))] == FAR);
        Floor::numbered(level, cells, &goals)
    }

    fn numbered(level: &Level, cells: Vec<Cell>, goals: &Area) -> Floor {
        let (terrain, wall) = (level.terrain(), cells.len() as Place);
        let mut places = vec![wall; terrain.size()];
        (0..).zip(&cells).for_each(|(place, &cell)| places[cell as usize] = place);
        let step = |player, dir| {
            let step = terrain.walk(&World { player, cubes: Cubes::NONE }, dir, |_| Ok(None));
            step.map_or(wall, |step| places[step.after.player as usize])
        };
        let next = cells.iter().map(|&cell| Dir::ALL.map(|dir| step(cell, dir)));
        let (next, goals) = (next.chain([[wall; 4]]).collect(), goals.iter());
        let goals = goals.map(|goal| places[goal as usize]).collect();
        let mut floor = Floor { next, cells, places, live: 0, goals, nearest: Vec::new() };
        floor.nearest = floor.pushes_to(&floor.goals);
        floor.live = floor.nearest.iter().filter(|&&pushes| pushes < FAR).count();
        floor
    }

    #[inline]
    pub fn next(&self, place: Place, dir: Dir) -> Place {
        self.next[usize::from(place)][dir as usize]
    }

    #[inline]
    pub fn wall(&self) -> Place {
        self.cells.len() as Place
    }

    /// How many places there are, with the wall.
    pub fn size(&self) -> usize {
        self.next.len()
    }

    #[inline]
    pub fn is_live(&self, place: Place) -> bool {
        usize::from(place) < self.live
    }

    #[inline]
    pub fn is_goal(&self, place: Place) -> bool {
        self.nearest[usize::from(place)] == 0
    }

    pub fn place(&self, cell: Cell) -> Place {
        self.places[cell as usize]
    }

    /// The boxes are in rising order.
    pub fn position(&self, level: &Level, state: &State) -> Position {
        let boxes = state.boxes.iter().flat_map(|boxes| boxes.iter());
        let mut boxes: Vec<Place> = boxes.map(|cell| self.place(cell)).collect();
        boxes.sort_unstable();
        Position {
            boxes,
            player: self.place(level.terrain().cell(state.player().unwrap_or_default())),
        }
    }

    /// By place, the pushes that bring a lone box to one of `goals`.
    pub fn pushes_to(&self, goals: &[Place]) -> Vec<Distance> {
        let (mut pushes, mut queue, mut done) = (vec![FAR; self.size()], goals.to_vec(), 0);
        goals.iter().for_each(|&goal| pushes[usize::from(goal)] = 0);
        while let Some(&to) = queue.get(done) {
            done += 1;
            for dir in Dir::ALL {
                let from = self.next(to, dir);
                if self.next(from, dir) != self.wall() && pushes[usize::from(from)] == FAR {
                    pushes[usize::from(from)] = pushes[usize::from(to)] + 1;
                    queue.push(from);
                }
            }
        }
        pushes
    }
}

/// One position's boxes as a map, and the player's walks between them. It is kept to be used again.
pub struct Walks {
    /// By place. The wall counts as a box.
    is_taken: Vec<bool>,
    /// By place. It is [`FAR`] or just under for one that is not reached.
    steps: Vec<Distance>,
    queue: Vec<Place>,
    reached: usize,
}

const TAKEN: Distance = FAR - 1;

impl Walks {
    pub fn new(floor: &Floor) -> Walks {
        let size = floor.size();
        Walks {
            is_taken: vec![false; size],
            steps: vec![FAR; size],
            queue: vec![0; size + 1],
            reached: 0,
        }
    }

    /// Puts down the boxes, and finds every walk from `player`.
    #[inline]
    pub fn find(&mut self, floor: &Floor, boxes: &[Place], player: Place) {
        let Walks { is_taken, steps, queue, .. } = self;
        is_taken.fill(false);
        steps.fill(FAR);
        for &place in boxes.iter().chain([&floor.wall()]) {
            (is_taken[usize::from(place)], steps[usize::from(place)]) = (true, TAKEN);
        }
        (steps[usize::from(player)], queue[0]) = (0, player);
        let (mut done, mut reached) = (0, 1);
        while done < reached {
            let from = usize::from(queue[done]);
            let further = steps[from] + 1;
            // Whether a neighbour is new cannot be predicted, so this has no branch.
            for to in floor.next[from] {
                let known = &mut steps[usize::from(to)];
                let is_new = *known == FAR;
                *known = if is_new { further } else { *known };
                queue[reached] = to;
                reached += usize::from(is_new);
            }
            done += 1;
        }
        self.reached = reached;
    }

    #[inline]
    pub fn steps_to(&self, place: Place) -> Option<Distance> {
        Some(self.steps[usize::from(place)]).filter(|&steps| steps < TAKEN)
    }

    pub fn reached(&self) -> &[Place] {
        &self.queue[..self.reached]
    }

    #[inline]
    pub fn is_taken(&self, place: Place) -> bool {
        self.is_taken[usize::from(place)]
    }

    /// Puts a box down or takes it up, and leaves the walks as they are.
    #[inline]
    pub fn set_taken(&mut self, place: Place, is_taken: bool) {
        self.is_taken[usize::from(place)] = is_taken;
    }

    /// The steps to a place that is reached. Of several ways, it is one that seldom turns.
    pub fn way_to(&self, floor: &Floor, mut place: Place, mut heading: Dir) -> Vec<Dir> {
        let mut way = Vec::new();
        while let Some(before) = self.steps_to(place).and_then(|steps| steps.checked_sub(1)) {
            let leads_here =
                |dir: &Dir| self.steps_to(floor.next(place, dir.opposite())) == Some(before);
            heading = [heading].into_iter().chain(Dir::ALL).find(leads_here).unwrap_or(heading);
            place = floor.next(place, heading.opposite());
            way.push(heading);
        }
        way.reverse();
        way
    }
}
