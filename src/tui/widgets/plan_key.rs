//! Says what the marks of a plan mean. It goes by the marks that the board has, and explains no other.

use ratatui::{layout::Rect, text::Span};

use crate::{
    paint::{Viewport, has_room_for, is_doubled, letter_inks, pen_inks, tint},
    rules::Mode,
    scene::{Line, Mark, Pen, Scene, Thing, Tip},
    tui::{
        look::Ink,
        text::wrapped,
        view::{View, take_rows},
    },
};

/// The columns of a sample, with the gap after it.
const INDENT: u16 = 4;

/// Its place in the key, which has the hardest to guess first, a sample, and its meaning.
type Entry = (u8, Span<'static>, String);

fn entry(view: &View, mark: &Mark, mode: Mode, board: &Scene) -> Option<Entry> {
    let is_one_stretch = board.has_one_stretch();
    let (theme, is_picture) = (view.theme, view.look().easel.is_some());
    let drawn = |pen: Pen, sample| theme.span(pen_inks(pen).0, format!("{sample:^3}"));
    let way = |pen: Pen| match pen.of {
        Thing::Player => (6, "your way".into()),
        Thing::Red if mode.tilts() => (7, "red's way".into()),
        Thing::Red => (7, "a marble's way".into()),
        Thing::Blue => (8, "blue's way".into()),
        _ => (8, mode.worded("a cube's way")),
    };
    Some(match *mark {
        Mark::Numbers { ref numbers, pen, .. } => {
            let number = numbers[0];
            let meaning = match pen.of {
                _ if mode.tilts() => format!("red after tilt {number}"),
                Thing::Player => format!("part {number} starts here"),
                _ => format!("where part {number} puts it"),
            };
            (0, theme.badge(pen_inks(pen).1, format!("{number:^3}")), meaning)
        }
        Mark::Letters { ref letters, pen, .. } if !is_picture => {
            let letter = letters.chars().next()?;
            let (ink, fill) = letter_inks(pen, view.look());
            let sample = Span::styled(format!(" {letter} "), theme.on(ink, fill));
            (1, sample, format!("portal to the other {letter}"))
        }
        Mark::Hop { pen, .. } if is_picture => (1, drawn(pen, "···"), "through the portals".into()),
        // A shot at the wall beside the player has no length.
        Mark::Beam { colour, from, side } if from != side.front => {
            (3, theme.span(tint(colour).text, "╌╌╌"), "a shot".into())
        }
        Mark::Planned { colour, .. } | Mark::Shot { colour, .. } if !is_picture => {
            let sample = theme.badge(tint(colour).fill, format!(" {} ", tint(colour).mark));
            (4, sample, "a portal to shoot".into())
        }
        Mark::Ghost { pen, at }
            if is_one_stretch && pen.of != Thing::Player && at != board.focus =>
        {
            let sample = if pen.of == Thing::Cube { "[ ]" } else { "( )" };
            (5, drawn(pen, sample), "it stops here".into())
        }
        Mark::Line(Line { tip: Tip::Into(_), pen, .. })
            if pen.of == Thing::Player && !is_one_stretch =>
        {
            (2, drawn(pen, "━━►"), "into a wall: a jump".into())
        }
        Mark::Line(Line { pen, .. }) => {
            let sample = match pen {
                _ if is_doubled(pen, theme) => "══►",
                // Only the next tilt is bold, and its way may be too short to show.
                Pen { of: Thing::Red, is_bold: false } if !theme.has_colour() => "──►",
                _ => "━━►",
            };
            (way(pen).0, drawn(pen, sample), way(pen).1)
        }
        Mark::Trail { pen, .. } => (way(pen).0, drawn(pen, "►►►"), way(pen).1),
        _ => return None,
    })
}

/// As much of the key as fits `area`.
pub fn plan_key(
    view: &mut View,
    mut area: Rect,
    (board, viewport): (&Scene, &Viewport),
    mode: Mode,
) {
    let shown = board.marks.iter().filter(|mark| has_room_for(mark, board, viewport));
    let mut entries: Vec<Entry> = shown.filter_map(|mark| entry(view, mark, mode, board)).collect();
    entries.sort_by_key(|(rank, _, meaning)| (*rank, meaning.len(), meaning.clone()));
    entries.dedup_by_key(|&mut (rank, ..)| rank);
    let width = area.width.saturating_sub(INDENT);
    let rows = |meaning: &str| wrapped(meaning, width).len() as u16;
    // With no colour, a number right under the list would read as one more of its parts.
    let has_gap =
        area.height > entries.iter().map(|entry| rows(&entry.2)).sum() || !view.theme.has_colour();
    take_rows(&mut area, has_gap.into());
    for (_, sample, meaning) in entries {
        if rows(&meaning) > area.height {
            break;
        }
        let place = take_rows(&mut area, rows(&meaning));
        view.line(place, sample);
        view.text(Rect { x: place.x + INDENT, width, ..place }, Ink::Dim, &meaning);
    }
}
