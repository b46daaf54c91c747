//! The number pad, and digits that may have been meant as moves.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventState};

use super::{Rig, SWITCHBACK};

fn pad<'a>(rig: &'a mut Rig, keys: &str) -> &'a mut Rig {
    for typed in keys.chars() {
        let key = KeyEvent { state: KeyEventState::KEYPAD, ..KeyCode::Char(typed).into() };
        rig.app.handle(Event::Key(key));
    }
    rig
}

#[test]
fn the_pad_moves_fires_and_undoes_and_its_corners_do_nothing() {
    let mut rig = Rig::playing(SWITCHBACK);
    pad(&mut rig, "66640").shows("Moves 3");
    pad(&mut rig, "13579").shows("On the number pad").shows("Moves 3").hides("helped");
    pad(&mut rig, "/6*88").shows("Moves 4");
    assert_eq!(rig.play().unwrap().attempt().run().len(), 6);
}

#[test]
fn the_pad_still_types_digits_into_a_field() {
    let mut rig = Rig::playing(SWITCHBACK);
    pad(rig.press("e t"), "4862").shows("4862");
}

#[test]
fn with_the_preset_digits_are_the_pad_but_for_the_editors_brushes() {
    let mut rig = Rig::playing_with(SWITCHBACK, "keyboard = 'numpad'\nglyphs = 'ascii'");
    rig.press("6 6 4 3 9 7 Enter / 6 * 8 8").shows("Moves 4").hides("helped");
    rig.press("e 4").shows(">4 ii cake");
}

#[test]
fn no_digits_cost_a_star_or_leave_the_level() {
    let mut rig = Rig::playing(SWITCHBACK);
    for (first, second) in (0..10).flat_map(|first| (0..10).map(move |second| (first, second))) {
        rig.press(&format!("{first} {second} {second}")).screen();
        assert!(rig.play().is_some_and(|play| !play.attempt().was_helped()), "{first} {second}");
    }
}

#[test]
fn a_digit_does_its_work_once_confirmed_or_if_the_player_bound_it() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("4").shows("4, then Enter: watch the best route").press("Right Enter");
    assert!(rig.play().is_some() && rig.press("4 Enter").shows("The best route").play().is_none());
    Rig::playing_with(SWITCHBACK, "[keys]\nwatch = '4'").press("4").shows("The best route");
}
