//! What the property tests share.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{
    grid::{Dir, Grid, Tile},
    rules::{Action, Colour, Draft, Level, Limit, Mode},
};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2008), failure_persistence: None, ..Config::default() }
}

pub fn every_action() -> Vec<Action> {
    let towards = |dir| {
        [Action::Move(dir), Action::Shoot(Colour::Blue, dir), Action::Shoot(Colour::Yellow, dir)]
    };
    Dir::ALL.into_iter().flat_map(towards).collect()
}

pub fn actions(most: usize) -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec(prop::sample::select(every_action()), 0..=most)
}

/// Levels of up to `rows` by `cols`, whose terrain is drawn with the given weights.
pub fn levels(
    mode: Mode,
    terrain: &[(Tile, usize)],
    rows: usize,
    cols: usize,
) -> impl Strategy<Value = Level> + use<> {
    let bag: Vec<Tile> = terrain.iter().flat_map(|&(tile, weight)| vec![tile; weight]).collect();
    let limits = prop::sample::select(
        ["2", "4", "10", "none"].map(|limit| limit.parse::<Limit>().unwrap()).to_vec(),
    );
    (1..=rows, 3..=cols, limits).prop_flat_map(move |(rows, cols, limit)| {
        let terrain = prop::collection::vec(
            prop::sample::select(bag.clone()),
            rows * cols - mode.pieces().len(),
        );
        terrain.prop_map(move |terrain| [&terrain, mode.pieces()].concat()).prop_shuffle().prop_map(
            move |tiles| {
                let mut grid = Grid::with_width(cols);
                tiles.chunks(cols).for_each(|row| grid.push_row(row));
                let limit = if mode == Mode::Marbles { limit } else { Limit::default() };
                Level::new(Draft { limit, ..Draft::new(mode, grid) }).unwrap()
            },
        )
    })
}

/// Small levels of every mode, with all of its tiles.
pub fn any_level() -> impl Strategy<Value = Level> {
    use Tile::*;
    prop_oneof![
        levels(Mode::Portal, &[(Floor, 20), (Wall, 4), (Dull, 2), (Pit, 2), (Fire, 1)], 6, 6),
        levels(Mode::Fire, &[(Floor, 20), (Wall, 6), (Fire, 1)], 6, 6),
        levels(Mode::Marbles, &[(Floor, 4), (Wall, 1)], 6, 6),
    ]
}
