//! Holds the search against a textbook one, on maps too large to search exhaustively. Only such
//! maps have long carries, and shots that cross the words of the bit sets.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, hash_map::Entry},
};

use proptest::prelude::*;

use crate::{
    format::level_text,
    grid::{Dir, Grid, Pos, Tile, Tile::*},
    rules::count_moves,
    rules::{Colour, Level, Mode, State, Status},
    solve::{Solver, to_the_end, weaker::Weaker},
    testing::{levels, seeded},
};

/// Dijkstra's algorithm.
fn distances(
    starts: impl Iterator<Item = Pos>,
    edges: impl Fn(Pos) -> Vec<(u32, Pos)>,
) -> HashMap<Pos, u32> {
    let mut heap: BinaryHeap<_> = starts.map(|pos| Reverse((0, pos))).collect();
    let mut found = HashMap::new();
    while let Some(Reverse((distance, pos))) = heap.pop() {
        if let Entry::Vacant(place) = found.entry(pos) {
            place.insert(distance);
            heap.extend(edges(pos).iter().map(|(cost, next)| Reverse((distance + cost, *next))));
        }
    }
    found
}

fn landing(grid: &Grid, mut pos: Pos, dir: Dir) -> Option<Pos> {
    while !grid.get(pos.step(dir)).stops_shots() {
        pos = pos.step(dir);
    }
    (grid.get(pos.step(dir)) == Wall && grid.get(pos).is_walkable()).then_some(pos)
}

fn textbook_par(level: &Level) -> Option<u32> {
    let grid = level.grid();
    let is_walkable = |pos: &Pos| grid.get(*pos).is_walkable();
    let steps = |pos: Pos| pos.neighbours().into_iter().filter(is_walkable).map(|next| (1, next));
    let is_beside_wall = |pos: &Pos| pos.neighbours().iter().any(|&next| grid.get(next) == Wall);
    let carries = distances(grid.positions().filter(is_walkable).filter(is_beside_wall), |pos| {
        steps(pos).collect()
    });
    let edges = |pos: Pos| {
        let jump = |dir| Some((carries.get(&pos)? + 1, landing(grid, pos, dir)?));
        steps(pos).chain(Dir::ALL.into_iter().filter_map(jump)).collect()
    };
    distances(grid.find(Start), edges).get(&level.piece(Cake)?).copied()
}

fn large_levels() -> impl Strategy<Value = Level> {
    let terrains: Vec<&[(Tile, usize)]> = vec![
        &[(Floor, 2), (Wall, 1)],
        &[(Floor, 30), (Wall, 1)],
        &[(Floor, 600), (Wall, 1)],
        &[(Floor, 400), (Wall, 1), (Dull, 10), (Pit, 200)],
    ];
    prop::sample::select(terrains).prop_flat_map(|terrain| levels(Mode::Portal, terrain, 140, 140))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn large_maps(level in large_levels()) {
        let start = State::start(&level);
        let route = to_the_end(|cancel| Solver::new(&level).route(&start, Colour::Blue, cancel)).found();
        let text = level_text(level.draft());
        assert_eq!(route.as_deref().map(count_moves), textbook_par(&level), "{text}");
        if let Some(route) = route {
            assert_eq!(start.replay(&level, &route).unwrap().status, Status::Won, "{text}");
        }
    }

    #[test]
    fn a_route_fires_no_shot_where_a_walk_is_as_short(
        level in levels(Mode::Portal, &[(Floor, 8), (Wall, 1), (Dull, 1), (Pit, 1)], 6, 8),
    ) {
        let start = State::start(&level);
        let route = to_the_end(|cancel| Solver::new(&level).route(&start, Colour::Blue, cancel)).found();
        let on_foot = to_the_end(|cancel| Weaker::OnFoot.par(&level, cancel)).found();
        if let Some(route) = route.filter(|route| on_foot == Some(count_moves(route))) {
            assert!(route.iter().all(|action| action.cost() == 1), "{}", level_text(level.draft()));
        }
    }
}
