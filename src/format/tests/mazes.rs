//! Plain mazes.

use super::*;

fn rows(text: &str) -> String {
    row_lines(&drafts(text)[0]).collect::<Vec<_>>().join("/")
}

#[test]
fn a_maze_is_a_portal_level_with_or_without_a_header() {
    for goal in ["E", "G", "X", "e", "Ｇ"] {
        for above in ["", "3 5\n", "My maze\n", "1\n3 5\n"] {
            let text = format!("{above}#S###\n#...#\n###{goal}#\n");
            let pack = Pack::read(text.as_bytes()).unwrap();
            assert_eq!((pack.form, pack.contest), (Form::Maze, None), "{text}");
            assert_eq!(rows(&text), "#O###/#...#/###X#");
        }
    }
    assert_eq!(rows("S.E"), "O.X");
    assert_eq!(rows("GS\n.."), "XO/..");
    assert_eq!(Pack::read(b"1 3\nS.C").unwrap().form, Form::Contest);
}

#[test]
fn spaces_are_floor_under_an_unbroken_wall() {
    let maze = "#####\n#S  #\n# # #\n#   #\n# . #\n#   E\n#####\n";
    let indented: String = maze.lines().map(|row| format!("  {row} \n")).collect();
    for text in [maze, &indented, &format!("7 5\n{maze}9\n"), &maze.replace(' ', "\u{a0}")] {
        assert_eq!(rows(text), "#####/#O..#/#.#.#/#...#/#...#/#...X/#####");
    }
    assert_eq!(rows("######\n#R BO#"), "######/#R.BO#");
    assert_eq!(Pack::read(b"#####\n#O X#").unwrap().form, Form::Maze);
    refused("##.##\n#O X#", "2:3 uneven gap");
    refused("#####\n#O X#\n#  #", "3:5 short row: it has 4 cells");
    refused("######\n#O XX#", "2:5 the level has a second cake");
    refused("#####\n#O ?#", "2:4 unknown character `?`");
}

#[test]
fn spaces_still_part_the_cells_of_a_row_that_fits() {
    assert_eq!(rows("###\n# O #\n# X #"), "###/#O#/#X#");
    refused("# # # # #\n# O X #\n# # # # #", "2:8 short row: it has 4 cells");
}

#[test]
fn a_short_row_with_spaces_for_floor_counts_them() {
    refused("#########\n#S     E#\n#   .  #\n#########", "3:9 short row: it has 8 cells");
    refused("#####\n#S E#\n# . . #\n#####", "3:8 short row: it has 4 cells");
}

#[test]
fn a_word_with_a_mazes_letters_stays_a_title() {
    for (title, grid) in [("Egg", "O.X"), ("Forge", "O...X"), ("Core", "S..E"), ("SEE", "O$.X")] {
        let text = format!("{title}\n{grid}");
        assert_eq!((drafts(&text)[0].title.as_str(), warnings(&text).len()), (title, 0));
    }
}

#[test]
fn a_maze_that_lacks_a_piece_is_told_which() {
    refused("S..\n...", "1:1 the level has no cake: add `E`, `G` or `X`");
    refused("...\n..E", "1:1 the level has no start");
    refused("1 3\nS..", "2:1 the level has no cake: add `C`");
    refused("S.F", "1:3 `F` is fire here; the goal of a maze is `E`, `G` or `X`");
    refused("1 3\nS.F", "2:3 `F` is fire here");
}
