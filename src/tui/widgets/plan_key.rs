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

/// The key has one entry for each, with the hardest to guess first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Number,
    Passage,
    Jump,
    Shot,
    Portal,
    Stop,
    PlayersWay,
    RedsWay,
    OtherWay,
}

struct Entry {
    topic: Topic,
    sample: Span<'static>,
    meaning: String,
}

impl Entry {
    fn rows(&self, area: Rect) -> u16 {
        wrapped(&self.meaning, beside_sample(area).width).len() as u16
    }

    fn draw(self, view: &mut View, area: Rect) {
        view.line(area, self.sample);
        view.text(beside_sample(area), Ink::Dim, &self.meaning);
    }
}

fn beside_sample(area: Rect) -> Rect {
    Rect { x: area.x + INDENT, width: area.width.saturating_sub(INDENT), ..area }
}

fn entry(view: &View, mark: &Mark, mode: Mode, board: &Scene) -> Option<Entry> {
    let is_one_stretch = board.has_one_stretch();
    let (theme, is_picture) = (view.theme, view.look().easel.is_some());
    let drawn = |pen: Pen, sample| theme.span(pen_inks(pen).0, format!("{sample:^3}"));
    let way = |pen: Pen| match pen.of {
        Thing::Player => (Topic::PlayersWay, "your way".into()),
        Thing::Red if mode.tilts() => (Topic::RedsWay, "red's way".into()),
        Thing::Red => (Topic::RedsWay, "a marble's way".into()),
        Thing::Blue => (Topic::OtherWay, "blue's way".into()),
        _ => (Topic::OtherWay, mode.worded("a cube's way")),
    };
    let (topic, sample, meaning) = match *mark {
        Mark::Numbers { ref numbers, pen, .. } => {
            let number = numbers[0];
            let meaning = match pen.of {
                _ if mode.tilts() => format!("red after tilt {number}"),
                Thing::Player => format!("part {number} starts here"),
                _ => format!("where part {number} puts it"),
            };
            (Topic::Number, theme.badge(pen_inks(pen).1, format!("{number:^3}")), meaning)
        }
        Mark::Letters { ref letters, pen, .. } if !is_picture => {
            let letter = letters.chars().next()?;
            let (ink, fill) = letter_inks(pen, view.look());
            let sample = Span::styled(format!(" {letter} "), theme.on(ink, fill));
            (Topic::Passage, sample, format!("portal to the other {letter}"))
        }
        Mark::Hop { pen, .. } if is_picture => {
            (Topic::Passage, drawn(pen, "···"), "through the portals".into())
        }
        // A shot at the wall beside the player has no length.
        Mark::Beam { colour, from, side } if from != side.front => {
            (Topic::Shot, theme.span(tint(colour).text, "╌╌╌"), "a shot".into())
        }
        Mark::Planned { colour, .. } | Mark::Shot { colour, .. } if !is_picture => {
            let sample = theme.badge(tint(colour).fill, format!(" {} ", tint(colour).mark));
            (Topic::Portal, sample, "a portal to shoot".into())
        }
        Mark::Ghost { pen, .. } if is_one_stretch && pen.of != Thing::Player => {
            let sample = if pen.of == Thing::Cube { "[ ]" } else { "( )" };
            (Topic::Stop, drawn(pen, sample), "it stops here".into())
        }
        Mark::Line(Line { tip: Tip::Into(_), pen, .. })
            if pen.of == Thing::Player && !is_one_stretch =>
        {
            (Topic::Jump, drawn(pen, "━━►"), "into a wall: a jump".into())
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
    };
    Some(Entry { topic, sample, meaning })
}

fn entries(view: &View, (board, viewport): (&Scene, &Viewport), mode: Mode) -> Vec<Entry> {
    let shown = board.marks.iter().filter(|mark| has_room_for(mark, board, viewport));
    let mut entries: Vec<Entry> = shown.filter_map(|mark| entry(view, mark, mode, board)).collect();
    entries.sort_by_key(|it| (it.topic, it.meaning.len(), it.meaning.clone()));
    entries.dedup_by_key(|it| it.topic);
    entries
}

/// As much of the key as fits `area`.
pub fn plan_key(view: &mut View, mut area: Rect, board: (&Scene, &Viewport), mode: Mode) {
    let entries = entries(view, board, mode);
    // With no colour, a number right under the list would read as one more of its parts.
    let has_gap =
        area.height > entries.iter().map(|it| it.rows(area)).sum() || !view.theme.has_colour();
    take_rows(&mut area, has_gap.into());
    for entry in entries {
        let rows = entry.rows(area);
        if rows > area.height {
            break;
        }
        entry.draw(view, take_rows(&mut area, rows));
    }
}

/// Only the entry that tells where a portal leads. If there is one, it takes the top row of `area`.
pub fn portal_key(view: &mut View, area: &mut Rect, board: (&Scene, &Viewport), mode: Mode) {
    if let Some(entry) =
        entries(view, board, mode).into_iter().find(|it| it.topic == Topic::Passage)
    {
        entry.draw(view, take_rows(area, 1));
    }
}
