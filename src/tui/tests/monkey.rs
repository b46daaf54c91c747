//! Random keys, mouse events and window sizes over every screen.

use std::{collections::HashSet, time::Duration};

use crossterm::event::{Event, MouseButton, MouseEventKind};
use rand_pcg::{Pcg32, rand_core::Rng};

use super::{Rig, SWITCHBACK, Start};
use crate::{
    format::{share, text::is_unprintable},
    rules::State,
    tui::keys::{COMMANDS, Command},
};

const LOOKS: [&str; 4] = [
    "",
    "theme = 'monochrome'",
    "theme = 'light'\nglyphs = 'ascii'",
    "animation = false\nnarration = true",
];

/// Keys that lead to each screen from the first level of [`levels`].
const WAYS: [&str; 36] = [
    "",
    "Space",
    "PageDown Space",
    "PageDown PageDown Space",
    "] ] ] Space",
    "] ] ] ] Right Left Right Right",
    "] ] ] ] Right Left Right Right v",
    "] ] ] ] ] Space",
    "] ] ] ] ] i i i",
    "] ] ] ] ] e o",
    "] ] ] ] ] ] t Right",
    "] ] ] ] ] ?",
    "o",
    "c",
    "?",
    "? Left",
    "? Left Left",
    "Esc",
    "e o",
    "e t",
    "e v Right Down",
    "e /",
    "Esc Esc Up Enter Up Enter",
    "Esc Esc Up Enter Up Enter Enter",
    "] ] ] ] Right Right ] ] Space Enter Enter Enter Enter Enter Enter Enter Enter Enter",
    "e Tab",
    "e Space q",
    "e Ctrl+S",
    "Esc Esc",
    "Esc Esc Down Enter",
    "Esc Esc Down Down Enter",
    "Esc Esc Down Down Down Enter",
    "Esc Esc Down Enter ] ] ] Up",
    "Esc Esc Up Enter",
    "Esc Esc Up Up Enter Enter",
    "Esc Esc Up Up Enter Up Up Enter",
];

const WORKS: &str = "=#====#=\n#O$.~.%=\n=._&+.X#\n==#=====";
const FIRE_WORKS: &str = "#######\n#@$*..+\n#_.$~.#\n#######";

fn levels() -> String {
    let wide = format!(
        "title: 아주 긴 제목 {0}\nnote: {0}\nO{1}X\n*~={2}",
        "long ".repeat(30),
        ".~".repeat(60),
        ".".repeat(119)
    );
    [
        SWITCHBACK,
        "###.#\n*..@.\n#...#",
        "R..#.\n.#..B\n.O.#.",
        &wide,
        "O.X",
        WORKS,
        FIRE_WORKS,
        "O..",
    ]
    .join("\n\n")
}

fn check(rig: &mut Rig) {
    assert!(rig.buffer().content.iter().all(|cell| !cell.symbol().contains(is_unprintable)));
    if let Some(attempt) = rig.play().map(|play| play.attempt()) {
        assert_eq!(
            State::start(attempt.level()).replay(attempt.level(), &attempt.run()).as_ref(),
            Ok(attempt.state())
        );
    }
}

#[test]
fn every_screen_is_safe_at_every_size() {
    let mut screens = HashSet::new();
    for (way, look) in WAYS.iter().zip(LOOKS.iter().cycle()) {
        let mut rig = Rig::playing_with(&levels(), look);
        screens.insert(rig.press(way).screen());
        assert!(!rig.tick().app.tick(), "{way} is drawn again though nothing has changed");
        for width in (0..4).chain(38..46).chain(62..84).chain([119, 120, 400]) {
            for height in (0..3).chain(11..16).chain([24, 33]) {
                rig.size = (width, height);
                check(&mut rig);
            }
        }
    }
    assert_eq!(screens.len(), WAYS.len());
}

#[test]
fn a_monkey_finds_no_panic_and_the_position_always_equals_its_history() {
    // Commands that leave a screen come seldom, so that the monkey gets deep into each.
    let keys: Vec<&str> = (COMMANDS.iter())
        .flat_map(|binding| {
            let weight = match binding.command {
                Command::Go(_) | Command::Confirm => 8,
                Command::Fire(_) | Command::Undo | Command::Hint => 3,
                _ => 1,
            };
            std::iter::repeat_n(binding.default_keys.split(' ').next().unwrap_or_default(), weight)
        })
        // In a name to save under, it would lead out of the test's own folder.
        .filter(|&key| key != "/")
        .chain(["ㅈ", "한", "é", "F9", "Alt+x", "ф", "Ctrl+H"])
        .collect();
    let buttons = [MouseButton::Left, MouseButton::Right];
    let mouse: Vec<_> = buttons
        .into_iter()
        .flat_map(|button| {
            [MouseEventKind::Down(button), MouseEventKind::Drag(button), MouseEventKind::Up(button)]
        })
        .chain([MouseEventKind::ScrollDown, MouseEventKind::ScrollUp])
        .collect();
    let (code, no_code) =
        (share::encode_file(b"pack: P\n\nOR.X\n\nXO"), "cw1:\u{1b}[2J\u{202e}\nx");
    let pastes = ["O$.\r_+X", &code, no_code, no_code, no_code];
    for (seed, way) in WAYS.iter().cycle().take(2 * WAYS.len()).enumerate() {
        let mut random = Pcg32::new(seed as u64, 1);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let mut rig = Rig::playing_with(&levels(), LOOKS[seed % LOOKS.len()]);
        rig.app.context.show_pictures((seed % 3 == 0).then_some(super::canvas((4, 9))));
        rig.press(way);
        for _ in 0..500 {
            match below(20) {
                0 => rig.size = (below(130) as u16, below(45) as u16),
                1 => rig.size = (80, 24),
                2 => rig.app.handle(Event::Paste(pastes[below(pastes.len())].into())),
                3 => _ = rig.tick(),
                4..=6 => {
                    _ = rig.mouse(mouse[below(mouse.len())], (below(90) as u16, below(30) as u16))
                }
                _ => rig
                    .press_after(Duration::from_millis(below(300) as u64), keys[below(keys.len())]),
            }
            check(&mut rig);
            // The file browser leads to files that are not the test's to edit.
            let size = std::mem::replace(&mut rig.size, (40, 12));
            if rig.screen().starts_with(" Open a file") {
                rig.press("Esc");
            }
            rig.size = size;
            if rig.app.top().is_none() {
                rig = rig.restarted(Start::Title);
            }
        }
    }
}
