//! Selections in the editor.

use crossterm::event::{
    MouseButton::{Left, Right},
    MouseEventKind::{Down, Drag},
};

use super::editing::{editing, saved};

/// Where a cell of a board with two rows and eight columns is on the screen.
fn cell(row: u16, col: u16) -> (u16, u16) {
    (2 + 6 * col, 10 + 3 * row)
}

#[test]
fn a_selection_turns_by_itself_with_its_circuits_and_wipes_nothing_on_the_way() {
    let mut rig = editing("circuits: AABB\n_+_+.\n#O..X");
    rig.press("v Right Right @ @ Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: B A A B\n_+_+.\n#O..X\n");
    rig.press("@ Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: B B A A\n_..+.\n+O..X\n_....\n");
}

#[test]
fn a_selection_follows_undo_and_redo_until_they_go_past_it() {
    let mut rig = editing("O~#...\n.....X");
    rig.press("v Right Shift+Right Shift+Right u Shift+Down Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#...\n.O~..X\n");
    rig.press("| u u u Ctrl+R Shift+Right Shift+Right Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#O~.\n.....X\n");
    rig.press("Esc x v u").shows("Nothing is selected now");
    let mut rig = editing("O~#...\n.....X");
    rig.press("Down Space Up v Shift+Right u u Ctrl+R Ctrl+R Shift+Left Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O~#...\n#....X\n");
}

#[test]
fn a_selection_wipes_nothing_on_its_way_whatever_is_chosen_meanwhile() {
    for keys in ["5", "z", "Z", "o", "t Esc", "m Esc", "Tab Esc", "Up", "Right Left", "5 u Ctrl+R"]
    {
        let mut rig = editing("O~#...\n.....X");
        rig.press(&format!("v Shift+Right {keys} Shift+Down Ctrl+S"));
        assert_eq!(saved(&rig, "test.txt"), ".~#...\n.O...X\n", "{keys}");
    }
}

#[test]
fn a_selection_outlasts_a_new_title_and_says_when_another_key_ends_it() {
    let mut rig = editing("O~#...\n.....X");
    rig.press("v Shift+Right t A Enter Shift+Down Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "title: A\n.~#...\n.O...X\n");
    rig.press("]").shows("Nothing is selected now");
    rig.press("v m Down Enter").shows("Nothing is selected now");
    rig.press("N v Tab Up Enter").hides("Shift+arrow move");
}

#[test]
fn a_cut_takes_only_the_selection_and_undo_brings_that_back() {
    let mut rig = editing("~=#...\nO....X");
    rig.press("v Shift+Right x Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), ".=#...\nO....X\n");
    rig.press("u Shift+Right f u Shift+Right Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), ".=#~..\nO....X\n");
}

#[test]
fn a_cube_that_is_moved_or_pasted_by_itself_goes_on_top_of_a_button() {
    let mut rig = editing("circuits: ABAB\n$__++\nO...X");
    rig.press("v Shift+Right Shift+Right Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: ABAB\n._&++\nO...X\n");
    rig.press("x Left Y Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "circuits: ABAB\n.&_++\nO...X\n");
    let mut rig = editing("$_.+\nO..X");
    rig.press("v Shift+Right y Right Y Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), ".&$+\nO..X\n");
}

#[test]
fn a_selection_that_is_turned_from_the_list_wipes_nothing_either() {
    let mut rig = editing("~..=.\n#O..X");
    rig.press("v Right Right / @ / @ Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..~=.\n#O..X\n");
}

#[test]
fn a_selection_is_moved_over_other_tiles_copied_pasted_cut_and_filled() {
    let mut rig = editing("O~#...\n.....X");
    rig.press("v Right Shift+Right Shift+Right Shift+Right y Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#O~.\n.....X\n");
    rig.press("Down Left Left Left Left Y v Up Esc Right Right Right Right v Right x 5 Left Left v Down f Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#~..\nO~.~.X\n");
}

#[test]
fn a_drag_selects_and_another_from_inside_moves_in_one_step_of_undo() {
    let mut rig = editing("O~#.....\n.......X");
    rig.press("v").mouse(Down(Left), cell(0, 0)).mouse(Drag(Left), cell(0, 1));
    rig.mouse(Down(Left), cell(0, 1)).mouse(Drag(Left), cell(0, 2)).mouse(Drag(Left), (79, 0));
    rig.mouse(Drag(Left), cell(1, 4)).press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#.....\n...O~..X\n");
    rig.mouse(Down(Left), cell(1, 3)).mouse(Drag(Left), cell(0, 7)).press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#...O~\n.......X\n");
    rig.press("u u Shift+Down Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..#.....\nO~.....X\n");
}

#[test]
fn a_drag_that_ends_where_it_began_changes_nothing() {
    let mut rig = editing("O~#.....\n.......X");
    rig.press("Down Space Up v Right").mouse(Down(Left), cell(0, 0));
    for col in [1, 0, 2, 0] {
        rig.mouse(Drag(Left), cell(0, col));
    }
    rig.press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O~#.....\n#......X\n");
    rig.press("u u").shows("Nothing to undo");
}

#[test]
fn the_right_button_cuts_a_selection_or_ends_it_and_erases() {
    let mut rig = editing("~~#.....\nO......X");
    rig.press("v Right").mouse(Down(Right), cell(0, 2)).shows("Nothing is selected now");
    rig.press("Left v Left").mouse(Down(Right), cell(0, 0)).press("Right Right Right Y Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "...~~...\nO......X\n");
}

#[test]
fn a_selection_outlasts_a_change_of_the_boards_size() {
    let mut rig = editing("O~...\n...X.");
    rig.press("v Right Shift+Right < + Shift+Down Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "....\n.O~X\n....\n");
    rig.press("Shift+Right <").shows("in the way").press("> u Shift+Up Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "..O~\n...X\n....\n");
}

#[test]
fn a_paste_says_that_it_has_moved_the_start() {
    let mut rig = editing("O~...\n....X");
    rig.press("v Right y Left Y").hides("has moved");
    rig.press("Down Y").shows("A level has one start, so it has moved here.");
}

#[test]
fn a_drag_that_a_key_has_ended_paints_nothing() {
    let mut rig = editing("O~......\n.......X");
    rig.press("v Right").mouse(Down(Left), cell(0, 0)).mouse(Drag(Left), cell(0, 1));
    rig.press("Esc").mouse(Drag(Left), cell(1, 3)).press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), ".O~.....\n.......X\n");
}

#[test]
fn a_resize_ends_a_drag() {
    let mut rig = editing("O.......\n.......X");
    rig.press("5").mouse(Down(Left), cell(1, 1)).mouse(Drag(Left), cell(1, 2)).size = (80, 20);
    rig.mouse(Drag(Left), cell(0, 4)).mouse(Drag(Left), cell(0, 5)).press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "O.......\n.~~....X\n");
}

#[test]
fn a_paste_can_be_selected_and_moved_on_and_what_it_covered_comes_back() {
    let mut rig = editing("~=#...\nO....X");
    rig.press("v Right y Right Y").shows("v select the paste");
    rig.press("v Shift+Right Shift+Right | Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "~=#.=~\nO....X\n");
    rig.press("Shift+Right").shows("at the edge");
}

#[test]
fn a_cut_or_fill_that_changes_nothing_is_no_paste() {
    editing("O...X").press("Right v Right x").hides("select the paste");
    editing("O~~.X").press("5 Right v Right f").hides("select the paste");
}

#[test]
fn once_the_cursor_has_left_a_paste_a_selection_begins_anew() {
    let mut rig = editing("~=#...\nO....X");
    rig.press("v Right y Right Y Right").hides("select the paste");
    rig.press("v x Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "~=~...\nO....X\n");
}

#[test]
fn a_selection_of_the_whole_board_turns_with_its_solution_and_stays() {
    let mut rig = editing("solution: R R D\nO..\n##X");
    rig.press("v Right Right Down @ | u").hides("Nothing is selected").press("Ctrl+S");
    assert_eq!(saved(&rig, "test.txt"), "solution: D D L\n#O\n#.\nX.\n");
}

#[test]
fn on_the_smallest_tiles_the_frame_of_a_selection_hides_no_part() {
    let floor = format!("{}\n", ".".repeat(20)).repeat(10);
    let mut rig = editing(&format!(".O$_................\n+...~..............X\n{floor}"));
    rig.press("Down Right v Right Right").shows("o@@$$?_o").shows("?H ").shows("]~");
}
