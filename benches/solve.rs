//! Reading and solving, in process. `cargo bench --bench solve`

mod maps;

use std::{hint::black_box, time::Duration};

use cakewalk::{Game, read_levels};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use maps::{Map, corridor, maze, packs};

/// Each run gets a freshly read level, so that no table is left over from the last.
fn hint(criterion: &mut Criterion, name: &str, text: &str, can_be_won: bool) {
    let fresh = || Game::new(&read_levels(text.as_bytes()).unwrap()[0]);
    assert_eq!(fresh().solve().is_some(), can_be_won, "{name}");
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
        hint(criterion, &format!("maze/{side}"), &text, true);
        hint(
            criterion,
            &format!("open/{side}"),
            &Map::scattered(side, 0)
                .with(b'O', side / 3, side / 3)
                .with(b'X', side / 2, side / 2)
                .text(),
            true,
        );
        hint(criterion, &format!("corridor/{side}"), &corridor(side), true);
    }
}

fn worst_cases(criterion: &mut Criterion) {
    // Along a slanted line of bright walls, each farther one burns later, so a cell keeps an offer
    // for many of them. The cake is walled in, so the search covers everything.
    let hall = |row, col| match (row, col) {
        (0 | 127, _) | (_, 0 | 127) | (62..=64, 100..=102) => b'=',
        _ if col == 2 * row => b'#',
        _ => b'.',
    };
    let hall = Map::new(128, hall).exactly(b'X', 63, 101).exactly(b'*', 1, 1).exactly(b'O', 70, 64);
    hint(criterion, "worst/inferno", &hall.text(), false);
    // With walls a knight's move apart, a marble can stop on any cell. The hole is walled in.
    let lattice = |row, col| match (row, col) {
        (0, 0) => b'O',
        _ if row + col == 1 || (2 * row + col) % 5 == 0 => b'#',
        _ => b'.',
    };
    let board = Map::new(64, lattice).exactly(b'R', 30, 20).exactly(b'B', 34, 44);
    hint(criterion, "worst/marbles", &format!("limit: none\n{}", board.text()), false);
}

/// Rooms with several cubes, on which the search has real work.
fn machinery(criterion: &mut Criterion) {
    let rooms = [
        (
            "bridge",
            "=========/=O......=/=.$.$.$.=/=.......=/=.......=/=====~~~=/=====~~~=/=====~~~=/======X==",
            true,
        ),
        (
            "buttons",
            "=====#======/=_......_=X=/=..$..$..+.=/#...O....===/=..$.....===/=_.......===/======#=====",
            true,
        ),
        ("bright", "#########==/#O..$...~~=/#..#....~X=/#....$..~~=/#########==", true),
        ("fire", "###########/#*...#....#/#..$...$..#/#...@#..$.~/#....#....#/###########", true),
        ("open, 2 cubes", maps::TWO_CUBES, true),
        ("open, 3 cubes", maps::THREE_CUBES, true),
    ];
    for (name, room, can_be_won) in rooms {
        hint(criterion, &format!("machinery/{name}"), &room.replace('/', "\n"), can_be_won);
    }
}

/// A whole pack at a time, which bounds the slowest level in it.
fn campaign(criterion: &mut Criterion) {
    for (name, text) in packs() {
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
    targets = large_maps, worst_cases, machinery, campaign
}
criterion_main!(benches);
