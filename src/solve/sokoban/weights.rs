//! A lower bound on the pushes to come, as a sum with one weight for each box.
//!
//! The cheapest matching of boxes to goals is such a bound, but is dear to work out after each push.
//! So it is worked out once, where the search begins, and leaves a price on every goal. Whichever
//! goal a box takes, it costs at least the least over all goals of the pushes to it less its price.
//! Every goal is taken once, so those weights and all the prices add up to a bound. It equals the
//! matching at the start, and a push lowers it by one at most.

use super::floor::{Distance, FAR, Floor, Place};

/// What a goal that a box cannot reach costs. No matching that does without one comes near it.
const NO_WAY: i64 = 1 << 32;

/// A bound this high means that some box has no goal left. Real ones stay under half of it.
pub const HOPELESS: u32 = 1 << 22;

/// By goal and place, the pushes that bring a lone box there.
pub struct Pushes(Vec<Vec<Distance>>);

pub struct Weights {
    /// By live place: that weight, and the pushes to the nearest goal, which is the better bound near the end.
    by_place: Vec<Sums>,
    prices: i64,
}

#[derive(Clone, Copy)]
pub struct Sums([i64; 2]);

impl Pushes {
    pub fn new(floor: &Floor) -> Pushes {
        Pushes(floor.goals.iter().map(|&goal| floor.pushes_to(&[goal])).collect())
    }

    fn cost(&self, from: Place, goal: usize) -> i64 {
        match self.0[goal][usize::from(from)] {
            FAR => NO_WAY,
            pushes => pushes.into(),
        }
    }

    /// The Hungarian method. It takes each box in turn, and makes room for it along the cheapest
    /// chain of boxes that move over to another goal.
    fn prices(&self, boxes: &[Place]) -> Vec<i64> {
        let goals = self.0.len();
        let (mut prices, mut holders) = (vec![0; goals], vec![None::<Place>; goals]);
        for &newcomer in boxes {
            // By goal: what it costs to free it, and the goal whose holder would move to it.
            let mut ways: Vec<(i64, Option<usize>)> =
                (0..goals).map(|goal| (self.cost(newcomer, goal) - prices[goal], None)).collect();
            let (mut open, mut passed): (Vec<usize>, _) = ((0..goals).collect(), Vec::new());
            let free = loop {
                let rank = |&index: &usize| (ways[open[index]].0, holders[open[index]].is_some());
                let goal = open.swap_remove((0..open.len()).min_by_key(rank).unwrap_or(0));
                let Some(holder) = holders[goal] else { break goal };
                let released = ways[goal].0 - (self.cost(holder, goal) - prices[goal]);
                for &other in &open {
                    let cost = released + self.cost(holder, other) - prices[other];
                    if cost < ways[other].0 {
                        ways[other] = (cost, Some(goal));
                    }
                }
                passed.push(goal);
            };
            passed.into_iter().for_each(|goal| prices[goal] += ways[goal].0 - ways[free].0);
            for goal in std::iter::successors(Some(free), |&goal| ways[goal].1) {
                holders[goal] = ways[goal].1.map_or(Some(newcomer), |from| holders[from]);
            }
        }
        prices
    }
}

impl Weights {
    /// The boxes must be on live places. Nothing, if they cannot each have a goal of their own.
    pub fn new(floor: &Floor, pushes: &Pushes, boxes: &[Place]) -> Option<Weights> {
        let prices = pushes.prices(boxes);
        let sums = |place: Place| {
            let each =
                prices.iter().enumerate().map(|(goal, price)| pushes.cost(place, goal) - price);
            Sums([each.min().unwrap_or(0), floor.nearest[usize::from(place)].into()])
        };
        let by_place = (0..floor.live as Place).map(sums).collect();
        let weights = Weights { by_place, prices: prices.iter().sum() };
        (weights.sums(boxes).pushes_left() < HOPELESS).then_some(weights)
    }

    #[inline]
    pub fn sums(&self, boxes: &[Place]) -> Sums {
        let add = |Sums([one, other]), &place: &Place| {
            let Sums([first, second]) = self.by_place[usize::from(place)];
            Sums([one + first, other + second])
        };
        boxes.iter().fold(Sums([self.prices, 0]), add)
    }

    #[inline]
    pub fn after_push(&self, Sums(sums): Sums, from: Place, to: Place) -> Sums {
        let [Sums(from), Sums(to)] = [from, to].map(|place| self.by_place[usize::from(place)]);
        Sums([sums[0] - from[0] + to[0], sums[1] - from[1] + to[1]])
    }
}

impl Sums {
    /// It is 0 only with every box on a goal.
    #[inline]
    pub fn pushes_left(self) -> u32 {
        self.0[0].max(self.0[1]).min(HOPELESS.into()) as u32
    }
}
