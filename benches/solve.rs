//! Reading and solving, in process. `cargo bench --bench solve`

mod maps;

use std::{hint::black_box, time::Duration};

use cakewalk::{Game, read_levels};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use maps::{Map, corridor, maze};

/// Each run gets a freshly read level, so that no table is left over from the last.
fn hint(criterion: &mut Criterion, name: &str, text: &str) {
    let fresh = || Game::new(&read_levels(text.as_bytes()).unwrap()[0]);
    criterion.bench_function(name, |bench| {
        bench.iter_batched_ref(fresh, |game| game.solve(), BatchSize::PerIteration)
    });
}

fn large_maps(criterion: &mut Criterion) {
    for side in [1000, 3163] {
        let text = maze(side);
        criterion.bench_function(&format!("read/{side}"), |bench| {
            bench.iter(|| read_levels(black_box(text.as_bytes())))
        });
        hint(criterion, &format!("maze/{side}"), &text);
        hint(
            criterion,
            &format!("open/{side}"),
            &Map::scattered(side, 0)
                .with(b'O', side / 3, side / 3)
                .with(b'X', side / 2, side / 2)
                .text(),
        );
        hint(criterion, &format!("corridor/{side}"), &corridor(side));
    }
}

fn worst_cases(criterion: &mut Criterion) {
    // Bright walls run along the fire's way, so each cell keeps an offer for many of them. The
    // cake cannot be reached, so the search covers everything.
    let hall = |row, col| match (row, col) {
        (0, _) | (_, 0) if (row + col) % 2 == 0 => b'#',
        (0 | 127, _) | (_, 0 | 127) | (2..=4, 2..=4) => b'=',
        _ => b'.',
    };
    hint(
        criterion,
        "worst/inferno",
        &Map::new(128, hall).exactly(b'X', 3, 3).exactly(b'*', 1, 1).exactly(b'O', 64, 64).text(),
    );
    // The hole is walled in, so every pair of cells that can be reached is visited.
    for walls in [100, 200, 300] {
        let mut board = Map::scattered(64, walls).with(b'R', 30, 30).with(b'B', 34, 34);
        for (piece, row, col) in [(b'O', 0, 0), (b'#', 0, 1), (b'#', 1, 0)] {
            board = board.exactly(piece, row, col);
        }
        hint(
            criterion,
            &format!("worst/marbles-{walls}"),
            &format!("limit: none\n{}", board.text()),
        );
    }
}

/// A whole pack at a time, which bounds the slowest level in it.
fn campaign(criterion: &mut Criterion) {
    for name in ["portal", "chasm", "inferno", "fire", "marbles"] {
        let text =
            std::fs::read(format!("{}/levels/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let hints = |levels: &mut Vec<_>| {
            levels.iter().map(|level| Game::new(level).solve()).collect::<Vec<_>>()
        };
        criterion.bench_function(&format!("24 hints/{name}"), |bench| {
            bench.iter_batched_ref(|| read_levels(&text).unwrap(), hints, BatchSize::SmallInput)
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = large_maps, worst_cases, campaign
}
criterion_main!(benches);
