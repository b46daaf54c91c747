//! For every way in which a few boxes can lie, where the player can be for them to reach goals.
//!
//! Taking boxes away never makes a level harder, so a position is dead if any group of its boxes is.
//! The table is filled by pulling boxes back from every choice of goals. Larger groups find far more
//! and cost far more, so the search asks for each next size only once it has proved slow.

use super::floor::{Floor, Place, Walks};
use crate::{
    grid::Dir,
    solve::subsets::{choose, sets_before},
};

const LARGEST: usize = 8;

/// A table is not made if a box is in more groups than this, since each is looked up after a push.
const MOST_LOOKUPS: u64 = 600;

/// So many lookups are about as dear as one move of the search for machinery, and so many cells of a walk.
const LOOKUPS_A_MOVE: u64 = 8;
pub const CELLS_A_MOVE: u64 = 8;

type Group = [Place; LARGEST];

pub struct Groups {
    pub size: usize,
    /// By live place, its part in the number of a group.
    sets_before: Vec<[u32; LARGEST]>,
    /// By the player's place, a bit for each group. That keeps one position's lookups close together.
    can_win: Vec<u64>,
    words: usize,
    /// What is yet to be pulled back from.
    open: Vec<(Group, Place)>,
    /// The next choice of goals, by their numbers.
    choice: Option<Group>,
}

impl Groups {
    /// The most work that a table of this size takes, if it has a use and fits in so many bytes.
    pub fn price(floor: &Floor, size: usize, bytes: u64) -> Option<u64> {
        let (boxes, groups) = (floor.goals.len(), choose(floor.live, size));
        let bits = groups.saturating_mul(floor.size() as u64);
        let is_of_use = size <= boxes.min(LARGEST) && choose(boxes - 1, size - 1) <= MOST_LOOKUPS;
        (is_of_use && bits / 8 <= bytes && groups < 1 << 32).then_some(bits / CELLS_A_MOVE)
    }

    pub fn new(floor: &Floor, size: usize) -> Groups {
        let words = (choose(floor.live, size) as usize).div_ceil(64);
        Groups {
            size,
            sets_before: sets_before(floor.live),
            can_win: vec![0; words * floor.size()],
            words,
            open: Vec::new(),
            choice: Some(std::array::from_fn(|index| index as Place)),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.can_win.len() as u64 * 8
    }

    pub fn is_filled(&self) -> bool {
        self.open.is_empty() && self.choice.is_none()
    }

    /// Does about so much work, and says how much it was.
    pub fn fill(&mut self, floor: &Floor, work: u64) -> u64 {
        let (mut walks, mut done) = (Walks::new(floor), 0);
        while done < work {
            let Some((group, player)) = self.open.pop() else {
                let Some(choice) = self.choice else { break };
                self.begin_at_goals(floor, choice);
                continue;
            };
            done += 1;
            let (boxes, number) = (&group[..self.size], self.number(&group));
            if self.has(number, player) {
                continue;
            }
            walks.find(floor, boxes, player);
            done += 2 * walks.reached().len() as u64 / CELLS_A_MOVE;
            for &place in walks.reached() {
                self.can_win[usize::from(place) * self.words + number / 64] |= 1 << (number % 64);
            }
            for (index, dir) in (0..self.size).flat_map(|index| Dir::ALL.map(|dir| (index, dir))) {
                let to = floor.next(group[index], dir);
                if walks.steps_to(to).is_some() && !walks.is_taken(floor.next(to, dir)) {
                    let mut pulled = group;
                    pulled[index] = to;
                    pulled[..self.size].sort_unstable();
                    if !self.has(self.number(&pulled), floor.next(to, dir)) {
                        self.open.push((pulled, floor.next(to, dir)));
                    }
                }
            }
        }
        done
    }

    fn begin_at_goals(&mut self, floor: &Floor, mut choice: Group) {
        let (size, mut group) = (self.size, Group::default());
        (0..size).for_each(|index| group[index] = floor.goals[usize::from(choice[index])]);
        group[..size].sort_unstable();
        // Every part of the floor that the boxes cut off lies beside one of them.
        let beside =
            group[..size].iter().flat_map(|&goal| Dir::ALL.map(|dir| floor.next(goal, dir)));
        let free = beside.filter(|place| *place != floor.wall() && !group[..size].contains(place));
        self.open.extend(free.map(|player| (group, player)));
        let can_rise =
            |&index: &usize| usize::from(choice[index]) + size - index < floor.goals.len();
        self.choice = (0..size).rfind(can_rise).map(|first| {
            let lowest = choice[first] + 1;
            (lowest..).zip(&mut choice[first..size]).for_each(|(number, goal)| *goal = number);
            choice
        });
    }

    #[inline]
    fn number(&self, group: &Group) -> usize {
        let part = |index: usize| self.sets_before[usize::from(group[index])][index] as usize;
        (0..self.size).map(part).sum()
    }

    #[inline]
    fn has(&self, number: usize, player: Place) -> bool {
        self.can_win[usize::from(player) * self.words + number / 64] >> (number % 64) & 1 == 1
    }

    /// Whether a group of `boxes`, which are in rising order, is dead. With `moved`, only the groups
    /// that have that box are looked at.
    #[inline]
    pub fn is_dead(
        &self,
        boxes: &[Place],
        moved: Option<Place>,
        player: Place,
        work: &mut u64,
    ) -> bool {
        let row = &self.can_win[usize::from(player) * self.words..][..self.words];
        let (moved, mut lookups) = (boxes.iter().position(|&at| Some(at) == moved), 0);
        let is_dead = self.any_dead(row, boxes, moved, (self.size, 0), &mut lookups);
        *work += lookups / LOOKUPS_A_MOVE;
        is_dead
    }

    /// Picks the `count` boxes that a group still lacks, the highest first. `needed` must be one.
    fn any_dead(
        &self,
        row: &[u64],
        boxes: &[Place],
        needed: Option<usize>,
        (count, number): (usize, usize),
        lookups: &mut u64,
    ) -> bool {
        let with =
            |index: usize| number + self.sets_before[usize::from(boxes[index])][count - 1] as usize;
        if count == 1 {
            let choices = needed.map_or(0..boxes.len(), |needed| needed..needed + 1);
            *lookups += choices.len() as u64;
            return choices.map(with).fold(1, |all, group| all & row[group / 64] >> (group % 64))
                == 0;
        }
        (needed.unwrap_or(0).max(count - 1)..boxes.len()).any(|index| {
            let needed = needed.filter(|&needed| needed != index);
            self.any_dead(row, &boxes[..index], needed, (count - 1, with(index)), lookups)
        })
    }
}
