use std::collections::BTreeSet;

use jiff::civil::date;

use super::*;
use crate::{
    format::{self, level_text, share},
    grid::{Dir, Grid, Pos, Tile},
    rules::{Board, Pieces, State, Trick},
    solve::{self, weaker::Weaker},
};

fn specs() -> impl Iterator<Item = Spec> {
    Style::ALL.into_iter().flat_map(|kind| Difficulty::ALL.map(|each| Spec::new(kind, each)))
}

fn level_of(spec: &Spec, seed: u64) -> Level {
    to_the_end(|cancel| level(Kind::Lattice(spec.kind), spec.difficulty, seed, cancel))
}

fn daily_of(date: Date) -> Level {
    to_the_end(|cancel| daily(date, cancel))
}

fn fingerprint(level: &Level) -> String {
    format!("{:08x} {}", crc32fast::hash(level_text(level.draft()).as_bytes()), level.title())
}

/// Cell by cell, as a check on the generator's reckoning by rooms.
fn unreachable_floor(level: &Level) -> Vec<Pos> {
    let grid = level.grid();
    let start = State::start(level);
    let mut queue = Vec::from_iter(grid.find(Tile::Start).chain(grid.find(Tile::Red)));
    queue.extend(grid.find(Tile::Blue));
    let mut reached = BTreeSet::from_iter(queue.clone());
    while let Some(pos) = queue.pop() {
        let shots = Dir::ALL.into_iter().filter(|_| level.mode().has_gun());
        let there = State {
            pieces: Pieces::Walker { player: pos, portals: start.portals() },
            ..start.clone()
        };
        let landings = shots.filter_map(|dir| Some(Board::new(level, &there).aim(dir).ok()?.front));
        let onward = pos.neighbours().into_iter().chain(landings);
        queue.extend(onward.filter(|&next| grid.get(next).is_walkable() && reached.insert(next)));
    }
    grid.positions().filter(|pos| grid.get(*pos).is_walkable() && !reached.contains(pos)).collect()
}

fn check(spec: &Spec, level: &Level) {
    let (grid, text) = (level.grid(), level_text(level.draft()));
    let par = to_the_end(|cancel| solve::par(level, cancel)).found().expect(&text);
    assert!(spec.kind.is_met_by(level), "{text}");
    assert!(spec.par.contains(&par), "par {par}\n{text}");
    assert!(grid.rows() <= 17 && grid.cols() <= 24, "{text}");
    assert!(share::encode(level.draft()).len() < 300, "{text}");
    assert_eq!(unreachable_floor(level), [], "{text}");
    assert_eq!(format::level(&text).draft(), level.draft());
    if matches!((spec.kind, spec.difficulty), (Style::Portal | Style::Chasm, Difficulty::Hard)) {
        let uncarried = to_the_end(|cancel| Weaker::NoCarriedShots.par(level, cancel)).found();
        assert_ne!(uncarried, Some(par), "{text}");
    }
}

#[test]
fn levels_meet_their_specs() {
    for spec in specs() {
        check(&spec, &level_of(&spec, u64::MAX));
    }
}

/// These are promises to players. The seed is also the one that every other falls back on.
#[test]
fn a_seed_always_gives_the_same_levels() {
    let levels = specs().map(|spec| {
        let level = level_of(&spec, PROVEN_SEED);
        check(&spec, &level);
        fingerprint(&level)
    });
    assert_eq!(
        Vec::from_iter(levels),
        [
            "25d00e28 Sly Parlour",
            "7c5726da Winding Academy",
            "8a253187 Echoing Library",
            "d84d09b4 Windy Mine",
            "7322bcbc Dizzy Grotto",
            "470a3405 Shattered Vaults",
            "999b737f Sooty Hearth",
            "4f781bbb Raging Smelter",
            "c422d910 Crimson Crucible",
            "fb04de33 Timber Station",
            "d0feeb21 Old Market",
            "3031a6c1 Hazy Offices",
            "14e551d9 Brass Chase",
            "e3292a9b Ivory Jig",
            "ad55934f Rattling Tango"
        ]
    );
}

#[test]
fn a_date_always_gives_the_same_level_and_the_kinds_take_turns() {
    let days = [29, 30, 31].map(|day| date(2026, 12, day));
    let levels =
        Vec::from_iter(days.into_iter().chain([date(2027, 1, 1), date(2027, 1, 2)]).map(daily_of));
    for kind in Style::ALL {
        assert_eq!(levels.iter().filter(|level| kind.is_met_by(level)).count(), 1, "{kind:?}");
    }
    assert_eq!(
        Vec::from_iter(levels.iter().map(fingerprint)),
        [
            "17595e2e Daily 2026-12-29",
            "3c7d8e7d Daily 2026-12-30",
            "6811621c Daily 2026-12-31",
            "67a36f6a Daily 2027-01-01",
            "ad447c99 Daily 2027-01-02"
        ]
    );
}

#[test]
fn from_february_2027_three_dailies_a_week_have_cubes_or_a_rolling_marble() {
    let days = |first: Date, count| first.series(jiff::Span::new().days(1)).take(count);
    let is_lattice = |date| matches!(daily_kind(date).0, Kind::Lattice(_));
    assert!(days(date(2026, 2, 1), 365).all(is_lattice));
    let levels = Vec::from_iter(days(date(2027, 2, 1), 14).map(daily_of));
    let has_pieces = |level: &&Level| {
        level.has_machinery()
            && [Tile::Cube, Tile::Marble].iter().any(|&tile| level.grid().find(tile).count() > 0)
    };
    assert_eq!(
        Vec::from_iter(levels.iter().filter(has_pieces).map(fingerprint)),
        [
            "5132e295 Daily 2027-02-02",
            "21668f26 Daily 2027-02-04",
            "c04525ef Daily 2027-02-06",
            "e638bb0d Daily 2027-02-09",
            "662e3350 Daily 2027-02-11",
            "34100c6e Daily 2027-02-13"
        ]
    );
    let kinds = Vec::from_iter(days(date(2027, 2, 1), 14).map(|date| daily_kind(date).0));
    assert!(Kind::ALL.iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn every_date_has_a_level() {
    for date in [Date::MIN, date(1969, 12, 31), Date::MAX] {
        assert_eq!(daily_of(date).title(), format!("Daily {date}"));
    }
}

#[test]
fn par_bands_rise_without_overlap() {
    for kind in Style::ALL {
        let [easy, medium, hard] = Difficulty::ALL.map(|each| Spec::new(kind, each).par);
        assert!(easy.end() < medium.start() && medium.end() < hard.start(), "{kind:?}");
    }
}

#[test]
fn a_search_can_be_cancelled() {
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(
        level(Kind::Lattice(Style::Chasm), Difficulty::Hard, 1, &cancel).err(),
        Some(Cancelled)
    );
    assert_eq!(level(Kind::Rolling, Difficulty::Hard, 1, &cancel).err(), Some(Cancelled));
    assert_eq!(daily(date(2027, 1, 1), &cancel).err(), Some(Cancelled));
}

#[test]
fn every_lattice_fits_its_brief_and_its_symmetry() {
    for (spec, seed) in (0..200).flat_map(|seed| specs().map(move |spec| (spec, seed))) {
        let lattice = spec.lattice(&mut Dice::new(seed, "test"));
        assert!(lattice.rows.cells() as u32 <= spec.size.0);
        assert!(lattice.cols.cells() as u32 <= spec.size.1);
        for plot in lattice.plots() {
            assert!(lattice.area(plot) > 0);
            assert_eq!(lattice.area(plot), lattice.area(lattice.twin(plot)));
            let last = lattice.cells(plot).last().unwrap();
            assert!(lattice.room_at(last) < lattice::MAX_ROOMS);
        }
    }
}

#[test]
fn a_kind_is_met_only_by_its_own_levels_that_defeat_its_weaker_player() {
    let cases = [
        ("O.......\n#######.\nX.......", Some(Style::Portal)),
        ("OX", None),
        ("O#X", None),
        ("O~~X", Some(Style::Chasm)),
        ("O~X\n...", None),
        ("O......\n======.\nX......", None),
        ("O~~*\n.~~~\n.~~~\n.~~X\n=~~#", Some(Style::Inferno)),
        ("O~~X#*", None),
        ("#######\n*.@....\n#######", Some(Style::Fire)),
        ("#######\n*...@..\n#######", None),
        ("R..O\n####\nB...", None),
        ("#O#\nB.R", Some(Style::Marbles)),
    ];
    for (text, expected) in cases {
        let level = format::level(text);
        let met = Vec::from_iter(Style::ALL.into_iter().filter(|kind| kind.is_met_by(&level)));
        assert_eq!(met, Vec::from_iter(expected), "{text}");
    }
}

fn par_of(level: &Level) -> Option<u32> {
    to_the_end(|cancel| solve::par(level, cancel)).found()
}

/// Holds four levels of each difficulty to their par and to `check`, which is given the tricks that
/// each needs. It returns their fingerprints.
fn check_chambers(kind: Kind, check: impl Fn(&Level, Difficulty, &[Trick], &str)) -> String {
    let mut prints = Vec::new();
    for difficulty in Difficulty::ALL {
        for level in pack(kind, difficulty, PROVEN_SEED).take(4) {
            let text = level_text(level.draft());
            let needs = to_the_end(|cancel| {
                solve::Solver::new(&level).needs(&State::start(&level), solve::Budget::FULL, cancel)
            });
            let (pars, tricks) =
                difficulty.select([(7..=11, 1..=1), (13..=18, 1..=1), (20..=28, 2..=8)]);
            assert!(pars.contains(&par_of(&level).expect(&text)), "{text}");
            assert!(tricks.contains(&needs.tricks.len()) && needs.undecided.is_empty(), "{text}");
            assert_eq!(format::level(&text).draft(), level.draft());
            check(&level, difficulty, &needs.tricks, &text);
            prints.push(fingerprint(&level));
        }
    }
    prints.join("\n")
}

#[test]
fn machinery_levels_are_rooms_that_need_their_tricks_and_never_change() {
    let prints = check_chambers(Kind::Machinery, |level, _, _, text| {
        let walk = to_the_end(|cancel| Weaker::OnFoot.par(level, cancel)).found();
        assert_ne!(walk, par_of(level), "{text}");
        assert!(level.grid().rows() <= 9 && level.grid().cols() <= 12, "{text}");
    });
    insta::assert_snapshot!(prints);
}

/// Whether nothing but floor lies between some marble and a panel or a button.
fn has_a_marble_lined_up(grid: &Grid) -> bool {
    let first_thing = |pos: Pos, dir: Dir| {
        std::iter::successors(Some(pos.step(dir)), |pos| Some(pos.step(dir)))
            .map(|pos| grid.get(pos))
            .find(|tile| !matches!(tile, Tile::Floor | Tile::Start))
    };
    grid.find(Tile::Marble)
        .flat_map(|pos| Dir::ALL.map(|dir| first_thing(pos, dir)))
        .any(|tile| matches!(tile, Some(Tile::Wall | Tile::Button)))
}

/// The board without each of its parts, and with cubes for its marbles.
fn simpler_boards(grid: &Grid) -> Vec<Grid> {
    use Tile::*;
    let singly = grid.positions().filter_map(|pos| {
        let bare = match grid.get(pos) {
            Wall => Dull,
            Marble | Cube | Button => Floor,
            Dull if pos.neighbours().iter().all(|&next| !grid.get(next).is_wall()) => Floor,
            _ => return None,
        };
        let mut grid = grid.clone();
        grid.set(pos, bare);
        Some(grid)
    });
    let together = [(Pit, Floor), (Grille, Floor), (Marble, Cube)]
        .into_iter()
        .filter(|&(old, _)| grid.census().has(old))
        .map(|(old, new)| {
            let mut grid = grid.clone();
            grid.replace(old, new);
            grid
        });
    singly.chain(together).collect()
}

#[test]
fn rolling_levels_need_a_rolling_trick_and_every_part_and_never_change() {
    let prints = check_chambers(Kind::Rolling, |level, difficulty, tricks, text| {
        let grid = level.grid();
        assert!(tricks.contains(&Trick::Bank) || tricks.contains(&Trick::Brake), "{text}");
        assert!(grid.rows() <= 9 && grid.cols() <= 11, "{text}");
        if difficulty != Difficulty::Hard {
            assert_eq!(has_a_marble_lined_up(grid), difficulty == Difficulty::Easy, "{text}");
        }
        for simpler in simpler_boards(grid) {
            let simpler = Level::new(Draft::new(level.mode(), simpler)).ok();
            assert_ne!(simpler.as_ref().and_then(par_of), par_of(level), "{text}");
        }
    });
    insta::assert_snapshot!(prints);
}

#[test]
fn easy_rolling_levels_teach_both_tricks_in_rooms_of_many_shapes() {
    let levels = Vec::from_iter(pack(Kind::Rolling, Difficulty::Easy, 1).take(12));
    // On easy, only the levels that need `bank` need the gun.
    let banks = levels
        .iter()
        .filter(|level| to_the_end(|cancel| Weaker::OnFoot.par(level, cancel)).found().is_none());
    assert!((1..levels.len()).contains(&banks.count()));
    let shapes = BTreeSet::from_iter(levels.iter().map(|level| {
        let grid = level.grid();
        Vec::from_iter(grid.positions().filter(|&pos| !grid.get(pos).is_wall()))
    }));
    assert!(shapes.len() >= 10, "{}", shapes.len());
}
