//! What the property tests share.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{
    grid::{Circuit, Dir, Grid, Pos, Tile},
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
        machinery_level(),
        yards(),
    ]
}

/// Grids of `rows` by `cols` with exactly these `parts`.
fn grids(
    terrain: &[(Tile, usize)],
    parts: &[Tile],
    rows: usize,
    cols: usize,
) -> BoxedStrategy<Grid> {
    let (bag, parts): (Vec<Tile>, _) =
        (terrain.iter().flat_map(|&(tile, weight)| vec![tile; weight]).collect(), parts.to_vec());
    let terrain = prop::collection::vec(prop::sample::select(bag), rows * cols - parts.len());
    let tiles = terrain.prop_map(move |terrain| [&terrain[..], &parts].concat()).prop_shuffle();
    tiles
        .prop_map(move |tiles| {
            let mut grid = Grid::with_width(cols);
            tiles.chunks(cols).for_each(|row| grid.push_row(row));
            grid
        })
        .boxed()
}

/// The grid inside a border of `wall`, with the `odd` tile at the places that are drawn.
fn framed(inner: &Grid, wall: Tile, odd: Tile, places: &[prop::sample::Index]) -> Grid {
    let mut grid = Grid::filled(inner.rows() + 2, inner.cols() + 2, wall);
    for row in 0..inner.rows() {
        grid.row_mut(row + 1)[1..=inner.cols()].copy_from_slice(inner.row(row));
    }
    let border: Vec<Pos> = grid
        .positions()
        .filter(|pos| !inner.contains(Pos::new(pos.row - 1, pos.col - 1)))
        .collect();
    for place in places {
        grid.set(*place.get(&border), odd);
    }
    grid
}

fn places(most: usize) -> impl Strategy<Value = Vec<prop::sample::Index>> {
    prop::collection::vec(any::<prop::sample::Index>(), 1..=most)
}

/// Small rooms of both modes that have machinery, with few sides and few ways out.
pub fn machinery_level() -> impl Strategy<Value = Level> {
    use Tile::*;
    let parts: [&[Tile]; 11] = [
        &[Marble],
        &[Marble, Cube, Fire],
        &[Marble, Button, Door],
        &[Marble, Marble, ButtonB, DoorB],
        &[Cube, Button, Door, ButtonC, DoorC],
        &[Cube],
        &[Cube, Cube],
        &[Cube, Fire],
        &[Cube, Button, Door, Door],
        &[CubeOnButton, Door, Door, Fire],
        &[Cube, Button, Button, Door],
    ];
    (prop::sample::select(parts.to_vec()), any::<bool>(), places(4)).prop_flat_map(
        |(parts, has_gun, places)| {
            let (mode, terrain, wall, odd): (_, &[_], _, _) = match has_gun {
                true => {
                    (Mode::Portal, &[(Floor, 14), (Pit, 5), (Dull, 2), (Grille, 1)], Dull, Wall)
                }
                false => (Mode::Fire, &[(Floor, 14), (Pit, 3), (Wall, 2)], Wall, Pit),
            };
            grids(terrain, &[parts, mode.pieces()].concat(), 3, 5).prop_map(move |grid| {
                Level::new(Draft::new(mode, framed(&grid, wall, odd, &places))).unwrap()
            })
        },
    )
}

/// A room with cubes and buttons, and the goal past a door in its right wall.
pub fn vaults() -> impl Strategy<Value = Level> {
    use Tile::*;
    let parts: [&[Tile]; 8] = [
        &[Start, Marble, Button],
        &[Start, Marble, Cube, Button],
        &[Start, Marble, Button, Button],
        &[Start, Marble, CubeOnButtonB, DoorB, Button],
        &[Start, Cube, Button],
        &[Start, Cube, Button, Button],
        &[Start, Cube, Cube, Button],
        &[Start, Cube, CubeOnButton, Button],
    ];
    (prop::sample::select(parts.to_vec()), 0..4, places(4), 1..=3).prop_flat_map(
        |(parts, kind, places, row)| {
            grids(&[(Floor, 20), (Pit, 1), (Wall, 1)], parts, 3, 4).prop_map(move |room| {
                let (mode, wall) =
                    if kind == 0 { (Mode::Fire, Wall) } else { (Mode::Portal, Dull) };
                let mut grid = framed(&room, wall, Wall, &places);
                grid.set(Pos::new(row, 5), Door);
                if mode.has_gun() {
                    grid = grid.resized(5, 8);
                    grid.set(Pos::new(row - kind % 2, 6), Cake);
                    (0..5).for_each(|at| {
                        grid.set(Pos::new(at, 7), if at == row && kind > 1 { Wall } else { Dull })
                    });
                    grid.set(Pos::new(0, 6), if row - kind % 2 == 0 { Cake } else { Dull });
                    grid.set(Pos::new(4, 6), Dull);
                }
                Level::new(Draft::new(mode, grid)).unwrap()
            })
        },
    )
}

/// A fire level of one corridor that turns so many times.
pub fn serpentine(turns: usize) -> String {
    let bend =
        |turn: usize| if turn.is_multiple_of(2) { "#...#\n###.#\n" } else { "#...#\n#.###\n" };
    format!("mode: fire\n#####\n#@###\n{}", (0..turns).map(bend).collect::<String>())
}

/// Two rooms with a door, a pit or a grille between them, and up to three cubes and marbles.
pub fn rooms() -> impl Strategy<Value = Level> {
    use Tile::*;
    let parts: [&[Tile]; 8] = [
        &[Start, Cube, CubeOnButton, CubeOnButton, Button],
        &[Start, Cube, CubeOnButton, CubeOnButton, Button, Button],
        &[Start, Cube, Cube, Marble, Button, Button],
        &[Start, Cube, Marble, Marble, Button, Pit],
        &[Start, Cube, Marble, Button, ButtonD, DoorD],
        &[Start, Cube, Cube, Cube, Button, Button],
        &[Start, Cube, Cube, CubeOnButton, Button, Button],
        &[Start, Cube, Cube, Cube, Button, Pit],
    ];
    let near = prop::sample::select(parts.to_vec())
        .prop_flat_map(|parts| grids(&[(Floor, 30), (Pit, 1), (Dull, 1)], parts, 4, 5));
    let far = grids(&[(Floor, 6), (Pit, 5), (Dull, 2), (Grille, 1), (Door, 1)], &[Cake], 4, 2);
    (near, far, 0..4, places(5)).prop_map(|(near, far, row, places)| {
        let mut grid = near.resized(4, 8);
        for pos in far.positions() {
            grid.set(Pos::new(pos.row, 5), if pos.row == row { Door } else { Dull });
            grid.set(Pos::new(pos.row, pos.col + 6), far.get(pos));
        }
        Level::new(Draft::new(Mode::Portal, framed(&grid, Dull, Wall, &places))).unwrap()
    })
}

/// Two or three small rooms in a row, each with its own door, and then the cake.
pub fn suites() -> impl Strategy<Value = Level> {
    use Tile::*;
    let parts: [&[Tile]; 10] = [
        &[Cube, Button],
        &[Cube, Button],
        &[CubeOnButton],
        &[CubeOnButton, Cube],
        &[CubeOnButton, Button],
        &[Button],
        &[Marble, Button],
        &[Marble, CubeOnButton],
        &[Cube, Pit, Pit, Pit, CubeOnButton],
        &[Button, Door],
    ];
    let room = prop::sample::select(parts.to_vec()).prop_flat_map(|parts| {
        let terrain = [(Floor, 40), (Pit, 1), (Wall, 1), (Grille, 1)];
        let way_in = prop::sample::select(vec![Floor, Floor, Grille]);
        (grids(&terrain, parts, 3, 4), (0..3, way_in), prop::sample::select(Circuit::ALL.to_vec()))
    });
    (prop::collection::vec(room, 2..=3), 0..3, places(14)).prop_map(|(rooms, start, places)| {
        let mut grid = Grid::filled(3, 6 * rooms.len() + 2, Dull);
        for (left, (room, (row, way_in), circuit)) in (1..).step_by(6).zip(&rooms) {
            for pos in room.positions() {
                grid.set(Pos::new(pos.row, left + pos.col), room.get(pos).on(*circuit));
            }
            grid.set(Pos::new(*row, left + 4), Door.on(*circuit));
            grid.set(Pos::new(*row, left + 5), *way_in);
            if left as usize + 7 == grid.cols() {
                grid.set(Pos::new(*row, left + 6), Cake);
            }
        }
        grid.set(Pos::new(start, 0), Start);
        Level::new(Draft::new(Mode::Portal, framed(&grid, Dull, Wall, &places))).unwrap()
    })
}

/// Small Sokoban levels. Most can be won, since their boxes are pulled off the goals.
pub fn yards() -> impl Strategy<Value = Level> {
    use Tile::*;
    let parts: [&[Tile]; 4] = [
        &[Start, Box, Goal, BoxOnGoal],
        &[Start, BoxOnGoal],
        &[Start, BoxOnGoal, BoxOnGoal, BoxOnGoal],
        &[Start, BoxOnGoal, BoxOnGoal, BoxOnGoal, BoxOnGoal],
    ];
    let grid = prop::sample::select(parts.to_vec())
        .prop_flat_map(|parts| grids(&[(Floor, 7), (Wall, 1)], parts, 4, 5));
    let steps = prop::collection::vec(prop::sample::select(Dir::ALL.to_vec()), 0..60);
    (grid, steps).prop_filter_map("walls part the boxes from the goals", |(mut grid, steps)| {
        let mut player = grid.find(Start).next()?;
        grid.set(player, Floor);
        let put = |grid: &mut Grid, pos, tile: Tile| grid.set(pos, grid.get(pos).under(tile));
        for dir in steps {
            let (ahead, behind) = (player.step(dir), player.step(dir.opposite()));
            if !grid.get(ahead).is_wall() && !grid.get(ahead).has_box() {
                if grid.get(behind).has_box() {
                    grid.set(behind, grid.get(behind).traits().under);
                    put(&mut grid, player, Box);
                }
                player = ahead;
            }
        }
        put(&mut grid, player, Start);
        Level::new(Draft::new(Mode::Sokoban, framed(&grid, Wall, Wall, &[]))).ok()
    })
}
