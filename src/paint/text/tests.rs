//! Cells that differ for the player are drawn differently, in each look and at each size.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
};

use super::{Glyphs, Sprites};
use crate::{
    format::level,
    grid::Pos,
    paint::{self, Camera, Depth, Look, Theme, ThemeName},
    play::Plan,
    rules::{Action, Colour, State},
    scene::{Effect, Mark, Pen, Scene, Spark, Thing},
};

/// The characters of the tile at `pos`.
fn painted(scene: &Scene, look: Look, size: i32, pos: Pos) -> Vec<Cell> {
    let extent = scene.extent();
    let [width, height] = [extent.cols, extent.rows].map(|it| it.len() as i32 * size);
    let room = Rect::new(0, 0, width as u16, (height as u16).div_ceil(2));
    let mut buffer = Buffer::empty(room);
    let grain = paint::Grain { dots: (1, 2), sizes: &[size] };
    let viewport = Camera::default().frame(room, scene, grain);
    super::paint(scene, look, &viewport, &mut buffer);
    viewport.area_of(pos).positions().map(|at| buffer[at].clone()).collect()
}

/// Calls `check` with each look and size, and words that name those.
fn in_each_look(mut check: impl FnMut(Look, i32, &str)) {
    for (glyphs, name) in [
        (Glyphs::Unicode, ThemeName::Dark),
        (Glyphs::Unicode, ThemeName::Monochrome),
        (Glyphs::Ascii, ThemeName::Dark),
        (Glyphs::Ascii, ThemeName::Monochrome),
    ] {
        let theme = Theme::new(name, Depth::TrueColour);
        let sprites = Sprites::new(glyphs, theme.has_colour());
        let look = Look { theme: &theme, sprites: &sprites, easel: None, palette: 0 };
        for &size in sprites.sizes() {
            check(look, size, &format!("{glyphs:?} {name:?} {size}"));
        }
    }
}

/// Each case is a level, with `/` between its rows, and the moves made in it. The cell at `row` and
/// `col` must look different in all of them, on tiles of the `least` size and larger.
fn all_differ((row, col): (i32, i32), least: i32, cases: &[(&str, &str)]) {
    in_each_look(|look, size, named| {
        if size >= least {
            let mut seen = Vec::new();
            for &(rows, moves) in cases {
                let level = level(&rows.replace('/', "\n"));
                let moves = Action::parse_all(moves).unwrap();
                let state = State::start(&level).replay(&level, &moves).unwrap();
                let scene = Scene::of_game(&level, &state).with_aims(Some(Colour::Blue));
                let tile = painted(&scene, look, size, Pos::new(row, col));
                assert!(!seen.contains(&tile), "{rows} {moves:?}: {named}");
                seen.push(tile);
            }
        }
    });
}

#[test]
fn a_portal_shows_its_side_under_the_marks_of_the_gun() {
    let room = "...../.O#../...../....X";
    let sides = ["bR U D", "U R bD L D", "D R bU L U", "U R R D bL U L L D"];
    all_differ((1, 2), 2, &sides.map(|moves| (room, moves)));
    let pairs = ["D R bU L U U R yD", "U R bD L D D R yU", "bR U R yD", "D R bU L U yR U R"];
    all_differ((1, 2), 2, &pairs.map(|moves| (room, moves)));
}

#[test]
fn fire_leaves_in_view_what_is_built_under_it_and_shows_what_burns_next() {
    let rooms = ["._*=.", ".%*=.", "..*=."].map(|row| format!("O..=X/....=/{row}/===_+"));
    for moves in ["", "R"] {
        all_differ((2, 1), 2, &rooms.each_ref().map(|room| (room.as_str(), moves)));
    }
    for (cold, warm) in [("O_.+X", "O_*+X"), ("O%..X", "O%*.X"), ("OX...", "OX*..")] {
        all_differ((0, 1), 2, &[(cold, ""), (warm, "")]);
    }
}

#[test]
fn a_piece_or_the_player_leaves_in_view_the_door_or_button_under_it() {
    for piece in ['$', 'R'] {
        let rooms = ['.', '+', '_'].map(|ground| format!("O{piece}{ground}=X/&.=+."));
        all_differ((0, 2), 2, &rooms.each_ref().map(|room| (room.as_str(), "R")));
    }
    let lettered = ['+', '_'].map(|ground| format!("circuits: AAABB/OR{ground}=X/&+=+_"));
    all_differ((0, 2), 2, &lettered.each_ref().map(|room| (room.as_str(), "R")));
    all_differ((0, 1), 3, &[("O..X/&=+=", "R"), ("O+.X/&=+=", "R")]);
    all_differ((1, 1), 2, &[("######/#+ $ #/######", ""), ("######/#@ $.#/######", "")]);
}

#[test]
fn the_letter_of_an_open_door_keeps_its_colours_under_a_route() {
    let theme = Theme::new(ThemeName::Dark, Depth::TrueColour);
    let sprites = Sprites::new(Glyphs::Unicode, true);
    let look = Look { theme: &theme, sprites: &sprites, easel: None, palette: 0 };
    let level = level("circuits: AABB\nO.+.X\n&=&=+");
    let state = State::start(&level);
    let plan = Plan::new(&level, &state, None, &Action::parse_all("R R R R").unwrap());
    // The route is a band of dots from this size, and a larger letter has a fill.
    let letter = |scene: Scene| {
        let tile = painted(&scene, look, 8, Pos::new(0, 2));
        tile.into_iter().find(|it| it.symbol() == "A").unwrap()
    };
    let scene = || Scene::of_game(&level, &state);
    assert_eq!(letter(scene().with_plan(&plan)), letter(scene()));
}

#[test]
fn a_ghost_shows_where_the_player_a_piece_or_a_button_is() {
    let level = level("circuits: ABBA\n.O.$.R._.\n+=&=+===X");
    let state = State::start(&level);
    let scene = || Scene::of_game(&level, &state);
    in_each_look(|look, size, named| {
        for (col, of) in [(1, Thing::Red), (1, Thing::Cube), (3, Thing::Red), (7, Thing::Red)] {
            let ghost = Mark::Ghost { at: Pos::new(0, col), pen: Pen { of, is_bold: true } };
            let symbols = |scene: &Scene| {
                let tiles = [col - 1, col, col + 1].map(|col| Pos::new(0, col));
                tiles.map(|pos| painted(scene, look, size, pos)).concat()
            };
            let [bare, marked] = [scene(), scene().with_marks([ghost])].map(|it| symbols(&it));
            let changed = bare.iter().zip(&marked).filter(|(old, new)| old != new).count();
            assert!(changed >= 2, "{col} {of:?}: {named}");
        }
    });
}

#[test]
fn an_arrowhead_leaves_both_brackets_of_a_stop_on_small_tiles() {
    let level = level(".....\n.....\n..O$.\n.....\n....X");
    let state = State::start(&level);
    let pushes = [
        ("R", (2, 4)),
        ("U R D", (3, 3)),
        ("D R U", (1, 3)),
        ("D R U U", (0, 3)),
        ("U R R D L L", (2, 1)),
    ];
    in_each_look(|look, size, named| {
        for (moves, (row, col)) in pushes.into_iter().filter(|_| size <= 3) {
            let plan = Plan::new(&level, &state, None, &Action::parse_all(moves).unwrap());
            let scene = Scene::of_stretch(&level, plan.stretches.last().unwrap());
            let tile = painted(&scene, look, size, Pos::new(row, col));
            let shown = String::from_iter(tile.iter().map(Cell::symbol));
            assert!(shown.contains('[') && shown.contains(']'), "{moves}: {shown}: {named}");
        }
    });
}

#[test]
fn the_sparks_of_a_portal_leave_a_marble_in_view() {
    let level = level(".....\n.OR..\n....X");
    let (state, marble) = (State::start(&level), Pos::new(1, 2));
    let (calm, mut sparkling) = (Scene::of_game(&level, &state), Scene::of_game(&level, &state));
    let kind = Spark::Portal(Colour::Blue);
    sparkling.effects.push(Effect::Spark { centre: marble, turn: 0.125, radius: 0.1, kind });
    in_each_look(|look, size, named| {
        let [calm, sparkling] = [&calm, &sparkling].map(|it| painted(it, look, size, marble));
        assert_eq!(calm, sparkling, "{named}");
    });
}
