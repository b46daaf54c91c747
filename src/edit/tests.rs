use proptest::prelude::*;

use super::{drawing::resized, *};
use crate::{
    format::{Pack, level, level_text},
    grid::{Circuit, Dir, Grid, Tile},
    solve::to_the_end,
    testing::seeded,
};

const FILE: &str = "; My file\npack: Mine\n\n; about one\nTITLE:  One\ncolour: red\nO . X\n\nBox\n@...\n; inside\n*..X\n\nlimit: 3\nRBO";

fn open(bytes: impl AsRef<[u8]>) -> Workbook {
    Workbook::of_file(Original::new(bytes.as_ref().to_vec(), Pack::read(bytes.as_ref()).unwrap()))
}

fn text(book: &Workbook) -> String {
    String::from_utf8(book.bytes().unwrap()).unwrap()
}

fn import(heading: Heading, drafts: Vec<Draft>) -> Import {
    Import { heading, opening: String::new(), sheets: drafts.into_iter().map(Sheet::new).collect() }
}

#[test]
fn painting_changes_only_the_rows_of_its_level() {
    let mut book = open(FILE);
    assert_eq!(text(&book), FILE);
    book.paint([Pos::new(0, 1)], Tile::Pit);
    assert_eq!(text(&book), FILE.replace("O . X", "O~X"));
    assert!(!book.is_saved());
    book.undo();
    assert_eq!(text(&book), FILE);
    assert!(book.is_saved());
}

#[test]
fn keys_are_replaced_in_place_or_added_above_the_grid() {
    let mut book = open(FILE);
    book.replace(Draft { title: "First".into(), note: "Hello".into(), ..book.draft().clone() });
    assert_eq!(
        text(&book),
        FILE.replace("TITLE:  One", "title: First").replace("O . X", "note: Hello\nO . X")
    );
}

#[test]
fn a_deleted_or_moved_level_takes_its_comments_along() {
    let mut book = open(FILE);
    book.delete();
    assert_eq!(text(&book), FILE.replace("; about one\nTITLE:  One\ncolour: red\nO . X\n\n", ""));
    book.undo();
    book.shift(1);
    let (one, two) =
        ("; about one\nTITLE:  One\ncolour: red\nO . X\n", "Box\n@...\n; inside\n*..X\n");
    assert_eq!(text(&book), FILE.replace(&format!("{one}\n{two}"), &format!("{two}\n{one}")));
}

#[test]
fn the_files_heading_stays_whichever_level_comes_first() {
    let mut book = open("Heading\ntitle: One\nOX\n\nlimit: 4\nRBO\n");
    book.shift(1);
    assert_eq!(text(&book), "pack: Heading\nlimit: 4\nRBO\n\ntitle: One\nOX\n");
    let mut book = open("BOX\nOx\nO..X\n\nO.X\n");
    book.shift(1);
    assert_eq!(text(&book), "pack: BOX\nO.X\n\nOx\nO..X\n");
}

#[test]
fn line_endings_are_kept() {
    let mut book = open("title: é\r\nO.X\r\n");
    book.add(level("OX").draft().clone()).unwrap();
    assert_eq!(text(&book), "title: é\r\nO.X\r\n\r\nOX\r\n");
}

#[test]
fn a_stroke_is_one_undo_and_moves_a_piece() {
    let mut book = open("O...X");
    line(Pos::new(0, 1), Pos::new(0, 3)).for_each(|pos| book.paint([pos], Tile::Start));
    assert_eq!(text(&book), "...OX\n");
    assert!(book.undo() && !book.undo());
    assert_eq!(text(&book), "O...X");
    book.redo();
    book.replace(filled(book.draft(), Pos::new(0, 0), Tile::Pit));
    assert_eq!(text(&book), "~~~OX\n");
}

fn critique(text: &str) -> Critique {
    let solver = std::sync::OnceLock::new();
    match to_the_end(|cancel| appraise(level(text).draft(), &solver, cancel)) {
        Appraisal::Open { .. } => {
            to_the_end(|cancel| criticise(solver.get().unwrap(), cancel)).unwrap()
        }
        other => panic!("{other:?}"),
    }
}

fn remarks(text: &str) -> Vec<String> {
    critique(text).remarks.into_iter().map(|remark| remark.text).collect()
}

fn idle(text: &str) -> Vec<Pos> {
    critique(text).remarks.into_iter().flat_map(|remark| remark.cells).collect()
}

#[test]
fn the_critique_points_at_the_parts_that_change_nothing() {
    let room = "=======\n=O$.~X=\n=.=====\n=$.%===";
    let spare = [
        "the cube in row 4, column 2 does not change par",
        "the grille in row 4, column 4 does not change par",
    ];
    assert_eq!(remarks(room)[1..], spare);
    assert_eq!(idle(room), [Pos::new(3, 1), Pos::new(3, 3)]);
    assert_eq!(remarks("======\n=O_+X=\n======"), ["the door costs no moves"]);
    assert_eq!(remarks("======\n=O_+X=\n=+====")[1..], ["the doors cost no moves"]);
    assert_eq!(idle("=======\n=O..+X=\n=$=====\n=_==&==\n======="), [Pos::new(3, 4)]);
}

#[test]
fn the_critique_warns_where_either_of_two_parts_can_go_but_not_both() {
    let found = remarks("=====\n=O$~=\n=$=.=\n=~.X=\n=====");
    assert!(found[..2].iter().all(|it| it.starts_with("the cube in")), "{found:?}");
    assert_eq!(found[2..], ["perhaps not all of those can go together"]);
}

#[test]
fn the_critique_tells_the_tricks_that_are_needed_from_those_that_are_only_used() {
    for (text, tricks) in [
        ("=======\n=O$.~X=\n=======", "needs bridge"),
        ("=======\n=O$~.X=\n=.===.=\n=.....=\n=======", "needs no trick; uses bridge"),
        ("========\n=O&.~X==\n=...====\n=+======", "needs bridge, reuse"),
        ("=======\n=O..$.=\n=X=====", "uses no trick"),
    ] {
        assert_eq!(critique(text).tricks(), tricks, "{text}");
    }
    let mut found = critique("=======\n=O$.~X=\n=======");
    found.uses.push(crate::rules::Trick::Shove);
    assert_eq!(found.tricks(), "needs bridge; also uses shove");
}

#[test]
fn difficulty_goes_by_choices_and_not_by_length() {
    let corridor = format!("mode: fire\n{0}\n#@{1}\n{0}", "#".repeat(62), ".".repeat(60));
    let round_trip = "====#===#=\n#..~.*.=.#\n#..%.&.+X=\n=..~.O.=.=\n===#======";
    assert_eq!(
        [&corridor, round_trip].map(|text| critique(text).difficulty.name()),
        ["easy", "hard"]
    );
}

#[test]
fn the_appraisal_names_weaker_players_who_do_as_well() {
    assert_eq!(remarks("OX#*"), ["portals save no moves", "the fire does not change par"]);
    assert_eq!(remarks("====\n=OX=\n===="), [""; 0]);
    assert_eq!(remarks("O~X"), ["needs no carried shot"]);
    assert_eq!(remarks("RO#B"), ["the blue marble does not change par"]);
    assert_eq!(remarks("RB..\n##O#"), [""; 0]);
}

#[test]
fn a_fill_goes_round_corners_and_not_through_them() {
    let mut book = open("O#...\n.#.#.\n...#.\n###.X\n");
    book.replace(filled(book.draft(), Pos::new(1, 0), Tile::Pit));
    assert_eq!(text(&book), "O#~~~\n~#~#~\n~~~#~\n###.X\n");
}

#[test]
fn an_undo_step_costs_about_what_it_changed() {
    let large = resized(&blank(Mode::Portal), 1000, 1000);
    let mut book = Workbook::of_drafts(vec![large.clone()]);
    for cols in (990..1000).rev() {
        book.replace(resized(book.draft(), 1000, cols));
    }
    for tile in [Tile::Wall, Tile::Pit, Tile::Floor] {
        book.replace(filled(book.draft(), Pos::new(0, 0), tile));
    }
    book.replace(converted(book.draft(), Mode::Fire));
    for (change, _) in &book.history {
        assert!(
            matches!(change, Change::Draft { patch: Some(patch), .. } if patch.bytes() < 20_000)
        );
    }
    while book.undo() {}
    assert!(*book.draft() == large);
}

#[test]
fn a_full_pack_takes_no_more_levels_and_says_why() {
    let small = level("OX").draft().clone();
    assert_eq!(Workbook::of_drafts(vec![small.clone(); MAX_LEVELS]).add(small), Err(TOO_MANY));
    let large = resized(&blank(Mode::Portal), 4096, 4096);
    assert_eq!(Workbook::of_drafts(vec![large.clone(); 16]).add(large), Err(TOO_LARGE));
}

const WIRED: &str = "circuits: a,b,b,a ; crossed\nO_&.\n=++X\n";

#[test]
fn the_circuits_line_changes_only_with_the_wiring_and_goes_with_the_second_circuit() {
    let mut book = open(WIRED);
    book.paint([Pos::new(0, 3)], Tile::Marble);
    assert_eq!(text(&book), WIRED.replace("&.", "&R"));
    book.paint([Pos::new(1, 0)], Tile::DoorD);
    assert_eq!(text(&book), "circuits: A B D B A ; crossed\nO_&R\n+++X\n");
    let all = Area::between(Pos::default(), Pos::new(1, 3));
    book.replace(covered(book.draft(), &all, Brush::Wire(Circuit::C)));
    assert_eq!(text(&book), "; crossed\nO_&R\n+++X\n");
    while book.undo() {}
    assert_eq!(text(&book), WIRED);
}

#[test]
fn a_circuits_line_comes_when_it_is_needed_and_never_goes_stale() {
    let mut book = open("title: T\nO_+_+X\n");
    book.paint([Pos::new(0, 3), Pos::new(0, 4)], Brush::Wire(Circuit::B));
    assert_eq!(text(&book), "title: T\ncircuits: A A B B\nO_+_+X\n");
    let mut book = open("circuits: B B\nO_+.X\n");
    book.paint([Pos::new(0, 3)], Tile::Door);
    assert_eq!(text(&book), "O_++X\n");
}

#[test]
fn a_cube_painted_on_a_button_keeps_its_circuit_unless_it_brings_a_button() {
    for (cube, circuit) in [(Tile::Cube, "B"), (Tile::CubeOnButton, "A")] {
        let mut book = open("circuits: A B B A\nO__.\n=++X\n");
        book.paint([Pos::new(0, 2)], cube);
        assert_eq!(text(&book), format!("circuits: A {circuit} B A\nO_&.\n=++X\n"));
    }
}

#[test]
fn circuits_go_wherever_their_cells_do() {
    let draft = level(WIRED).draft().clone();
    let shaped = |how| reshaped(&draft, how, Pos::new(0, 2));
    let block = lifted(&draft, &Area::between(Pos::new(0, 2), Pos::new(1, 2)));
    for (changed, expected) in [
        (resized(&draft, 2, 2), "A B/O_/=+"),
        (shaped(Reshape::MirrorAcross), "B A A B/.&_O/X++="),
        (shaped(Reshape::MirrorDown), "B A A B/=++X/O_&."),
        (shaped(Reshape::Rotate), "B A A B/=O/+_/+&/X."),
        (shaped(Reshape::AddColumn), "A B B A/O_.&./=+.+X"),
        (shaped(Reshape::Shift(Dir::Down)), "B A A B/=++X/O_&."),
        (pasted(&draft, &block, Pos::new(0, 4)), "A B B B A A/O_&.&/=++X+"),
        (filled(&draft, Pos::new(1, 1), Tile::DoorC), "A B C A/O_&./=++X"),
        (filled(&draft, Pos::new(0, 2), Brush::Wire(Circuit::D)), "A D B A/O_&./=++X"),
        (converted(&draft, Mode::Fire), "A B B A/@_&./#++."),
    ] {
        let text = level_text(&changed).replace("mode: fire\n", "");
        assert_eq!(text.trim_end().replace('\n', "/"), format!("circuits: {expected}"));
    }
}

#[test]
fn a_pushed_marble_is_the_blue_one_of_a_tilting_level() {
    let changed = |text: &str, mode| level_text(&converted(level(text).draft(), mode));
    assert_eq!(changed("circuits: B B A A\nORR_+_+X", Mode::Marbles), "RB.....O\n");
    assert_eq!(changed("RB.O", Mode::Portal), "OR.X\n");
    assert_eq!(changed("OR*X", Mode::Fire), "@R*.\n");
}

#[test]
fn cubes_and_buttons_are_the_boxes_and_goals_of_sokoban_and_nothing_among_tilted_marbles() {
    let draft = level("circuits: ABAB\n#O$_&++X#").draft().clone();
    assert_eq!(level_text(&converted(&draft, Mode::Sokoban)), "mode: sokoban\n#@$.*   #\n");
    assert_eq!(converted(&draft, Mode::Marbles).grid.find(Tile::Floor).count(), 5);
}

#[test]
fn a_goal_under_a_box_or_the_start_is_named_as_lost() {
    for (row, is_lost) in [("#@$.#", false), ("#@$.*#", true), ("#+$ #", true)] {
        let book = open(format!("mode: sokoban\n{row}"));
        assert_eq!(lost_in(book.draft(), Mode::Portal).tiles.has(Tile::Goal), is_lost, "{row}");
    }
}

#[test]
fn a_goal_shares_its_cell_with_a_box_or_the_start_and_stays_when_the_start_moves() {
    let mut book = open("mode: sokoban\n#@$ .#");
    for (col, tile, row) in [
        (4, Tile::Start, "# $ +#"),
        (2, Tile::Goal, "# * +#"),
        (1, Tile::Start, "#@* .#"),
        (4, Tile::Box, "#@* *#"),
        (2, Tile::Floor, "#@  *#"),
    ] {
        book.paint([Pos::new(0, col)], tile);
        assert_eq!(text(&book), format!("mode: sokoban\n{row}\n"));
    }
    let round = Mode::ALL.iter().fold(level("O#X").draft().clone(), |draft, mode| {
        if *mode == Mode::Fire { draft } else { converted(&draft, *mode) }
    });
    assert_eq!(level_text(&converted(&round, Mode::Portal)), "O#X\n");
}

#[test]
fn the_critique_names_a_marble_and_a_circuit_that_change_nothing() {
    let room = "circuits: A A B B\n=======\n=OR.._=\n=+=====\n=X=R_+=\n=======";
    assert_eq!(
        remarks(room),
        ["circuit B costs no moves", "the marble in row 4, column 4 does not change par"]
    );
    assert_eq!(idle(room), [Pos::new(3, 4), Pos::new(3, 5), Pos::new(3, 3)]);
}

/// Whatever can be drawn with a few of a mode's tiles, however incomplete or large.
fn scribbles() -> impl Strategy<Value = Draft> {
    use prop::{collection::vec, sample::select};
    let side = || prop_oneof![12 => 1..6usize, 1 => select(vec![33, 65, 129])];
    let text = || select(vec!["", "", "Box", "#@$.#", "---", "7", "a: b ; c", "cw1:A"]);
    (select(&Mode::ALL[..]), side(), side(), text()).prop_flat_map(|(mode, rows, cols, text)| {
        let tile = (select(mode.tiles()), select(&Circuit::ALL[..])).prop_map(|(it, on)| it.on(on));
        let tiles = vec(tile, 1..6).prop_flat_map(|few| vec(select(few), 1..30));
        tiles.prop_map(move |tiles| {
            let mut grid = Grid::filled(rows, cols, Tile::Floor);
            let cells: Vec<Pos> = grid.positions().collect();
            cells
                .into_iter()
                .zip(tiles.iter().cycle())
                .for_each(|(pos, &tile)| grid.set(pos, tile));
            Draft { title: text.into(), ..Draft::new(mode, grid) }
        })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn whatever_is_drawn_reads_back(
        drafts in prop::collection::vec(scribbles(), 1..4),
    ) {
        let saved = Workbook::of_drafts(drafts.clone()).bytes();
        let floor = |draft: &Draft| draft.yard().map(|yard| yard.floor.len());
        let read = saved.iter().flat_map(|bytes| Pack::read(bytes).unwrap().entries);
        for (entry, draft) in read.zip(&drafts).filter(|(_, draft)| floor(draft).is_some()) {
            prop_assert_eq!(floor(&entry.draft), floor(draft), "{}", level_text(draft));
        }
        prop_assert_eq!(saved.err().map(|it| String::from_utf8(it.levels_alone)), None);
    }

    #[test]
    fn any_edits_read_back_and_undo_to_the_same_bytes(
        file in prop::sample::select(vec![FILE, "# Heading\n\nBox\nO..X\n\nO.X\ntitle: x\nmode: fire\n@.", "```\nOX\n```"]),
        edits in prop::collection::vec((0..11usize, 0..7usize), 0..12),
    ) {
        let mut book = open(file);
        for (edit, value) in edits {
            let draft = book.draft().clone();
            match edit {
                0 => book.select(value),
                1 => book.add(draft).unwrap(),
                2 => book.delete(),
                3 => book.shift(value as isize % 2 * 2 - 1),
                4 => book.replace(resized(&draft, value % 3, value)),
                5 => book.replace(converted(&draft, Mode::ALL[value % 3])),
                6 => book.replace(Draft { title: "x".repeat(value % 2), ..draft }),
                7 => _ = book.undo(),
                8 => book.replace(filled(&draft, Pos::new(0, value as i32 % 3), Tile::Wall)),
                _ => book.paint([Pos::new(0, value as i32 % 3)], draft.mode.tiles()[value % draft.mode.tiles().len()]),
            }
        }
        let drafts = |book: &Workbook| book.sheets().iter().map(|sheet| sheet.draft.clone()).collect::<Vec<_>>();
        prop_assert_eq!(drafts(&open(book.bytes().unwrap())), drafts(&book), "{}", text(&book));
        let (last, undos) = (text(&book), std::iter::from_fn(|| book.undo().then_some(())).count());
        prop_assert_eq!(text(&book), file);
        (0..undos).for_each(|_| _ = book.redo());
        prop_assert_eq!(text(&book), last);
    }
}

#[test]
fn a_pack_and_its_heading_come_and_go_in_one_step() {
    let (mut book, heading) =
        (Workbook::of_drafts(Vec::new()), Heading { title: "P".into(), author: "A".into() });
    book.add_pack(import(heading.clone(), vec![blank(Mode::Fire); 2])).unwrap();
    assert!(book.undo() && book.is_saved());
    assert_eq!((book.heading(), book.sheets().len()), (&Heading::default(), 1));
    assert!(book.redo());
    assert_eq!((book.heading(), book.sheets().len()), (&heading, 2));
}

#[test]
fn a_level_that_moves_leaves_the_others_in_their_chapters() {
    // A word is a level's title, after the name of the chapter that it begins.
    let level = |word: &str| {
        let (chapter, title) = word.split_at(word.len() - 1);
        Draft { chapter: chapter.into(), title: title.into(), ..blank(Mode::Portal) }
    };
    for (before, from, by, after) in [
        ("Ra Wb c", 1, 1, "Ra Wc b"),
        ("Ra Wb c", 2, -1, "Ra Wc b"),
        ("Ra b Wc d", 1, 1, "Ra Wc b d"),
        ("Ra b Wc d", 2, -1, "Ra c b Wd"),
        ("Ra Wb c", 0, 1, "Wb c Ra"),
        ("Wb c Ra Sd", 2, -1, "Ra Wb c Sd"),
        ("a b Rc", 2, -1, "a Rc b"),
        ("a b", 0, 1, "b a"),
    ] {
        let mut book = Workbook::of_drafts(before.split(' ').map(level).collect());
        let words = |book: &Workbook| {
            let word = |Sheet { draft, .. }: &Sheet| format!("{}{}", draft.chapter, draft.title);
            book.sheets().iter().map(word).collect::<Vec<_>>().join(" ")
        };
        book.select(from);
        let title = book.draft().title.clone();
        book.shift(by);
        assert_eq!((&words(&book)[..], &book.draft().title), (after, &title));
        assert!(book.undo());
        assert_eq!((words(&book), book.current()), (before.into(), from));
    }
}

#[test]
fn a_pasted_chapter_comes_after_the_current_one() {
    let level = |chapter: &str| Draft { chapter: chapter.into(), ..blank(Mode::Fire) };
    let mut book = Workbook::of_drafts(["One", "", "Two"].map(level).into());
    book.add_pack(import(Heading::default(), vec![level("New")])).unwrap();
    assert!(book.sheets().iter().map(|sheet| &sheet.draft.chapter).eq(["One", "", "New", "Two"]));
}
