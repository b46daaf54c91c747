//! A plan in words: the numbered list of its stretches, and one stretch as a sentence.

use std::cell::Cell;

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    format::text::{capitalised, counted},
    play::{Leg, Plan, Stretch, Verb},
    tui::{
        context::Context,
        keys::Command,
        look::{Ink, text_arrow, tint},
        text::wrapped,
        view::{Click, View, take_rows},
    },
};

/// From the longest to the shortest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    Words,
    Brief,
    Signs,
}

const INDENT: usize = 3;
const MOST_COLUMNS: usize = 6;

fn describe(Leg { verb, dir, count }: Leg, wording: Wording, context: &Context) -> (String, Ink) {
    let (arrow, times) =
        (text_arrow(dir), if count > 1 { count.to_string() } else { String::new() });
    let (word, sign, ink) = match verb {
        Verb::Walk => ("walk", String::new(), Ink::Good),
        Verb::Tilt => ("tilt", String::new(), Ink::Good),
        Verb::Push => ("push", "push".into(), Ink::Accent),
        Verb::Send => ("send", "send".into(), Ink::Accent),
        Verb::Roll | Verb::Bank => ("roll", "roll".into(), Ink::Accent),
        Verb::Launch => ("jump+roll", "»roll".into(), Ink::Accent),
        Verb::Jump => ("jump", "»".into(), Ink::Text),
        Verb::Shove => ("jump", "»".into(), Ink::Accent),
        Verb::Fire { colour, .. } => (colour.name(), tint(colour).mark.into(), tint(colour).text),
    };
    let switch = match verb {
        Verb::Fire { switch: true, .. } => context.key(Command::Switch) + " ",
        _ => String::new(),
    };
    let text = match (wording, verb) {
        (Wording::Words, Verb::Fire { .. }) => {
            format!("{}fire {word} {}", switch.replace(' ', ", "), dir.name())
        }
        (Wording::Words, Verb::Send) => format!("push {} into portal", dir.name()),
        (Wording::Words, Verb::Jump) => format!("jump {}", dir.name()),
        (Wording::Words, Verb::Shove) => format!("jump {} to shove", dir.name()),
        (Wording::Words, Verb::Bank) => format!("roll {} into portal", dir.name()),
        (Wording::Words, Verb::Launch) => format!("jump {} to roll", dir.name()),
        (Wording::Words, _) => format!("{word} {} {times}", dir.name()).trim_end().into(),
        (Wording::Brief, Verb::Walk | Verb::Tilt) | (Wording::Signs, _) => {
            format!("{switch}{sign}{arrow}{times}")
        }
        (Wording::Brief, _) => format!("{switch}{word}{arrow}{times}"),
    };
    (text, ink)
}

/// The stretch after `opening`, in as many words as fit `area`.
pub fn sentence(opening: &str, stretch: &Stretch, area: Rect, context: &Context) -> String {
    let told = |wording, gap| {
        let legs: Vec<_> =
            stretch.legs.iter().map(|&leg| describe(leg, wording, context).0).collect();
        capitalised(&format!("{opening}{}", legs.join(gap)))
    };
    let fits = |text: &String| wrapped(text, area.width).len() <= area.height.into();
    let longer = [told(Wording::Words, ", ") + ".", told(Wording::Brief, " ")];
    longer.into_iter().find(fits).unwrap_or_else(|| told(Wording::Signs, " "))
}

/// The rows of one stretch, which break between legs.
fn rows(
    stretch: &Stretch,
    number: usize,
    wording: Wording,
    width: usize,
    context: &Context,
) -> Vec<Line<'static>> {
    let span = |ink, text| {
        if number == 1 { context.theme.strong(ink, text) } else { context.theme.span(ink, text) }
    };
    let mut rows = vec![Line::from(span(
        if number == 1 { Ink::Text } else { Ink::Dim },
        format!("{number:2}"),
    ))];
    for (index, &leg) in stretch.legs.iter().enumerate() {
        // The colour to load matters only to whoever is about to fire.
        let verb = match leg.verb {
            Verb::Fire { colour, switch } => Verb::Fire { colour, switch: switch && number == 1 },
            other => other,
        };
        let (mut text, ink) = describe(Leg { verb, ..leg }, wording, context);
        if wording == Wording::Words && index + 1 < stretch.legs.len() {
            text.push(',');
        }
        let leg = span(ink, format!(" {text}"));
        match rows.last_mut() {
            Some(row) if index == 0 || row.width() + leg.width() <= width => row.push_span(leg),
            _ => rows.push(Line::from(vec![Span::raw(" ".repeat(INDENT - 1)), leg])),
        }
    }
    rows
}

/// What the marks mean, as far as there is room.
fn draw_key(view: &mut View, mut area: Rect, plan: &Plan, wording: Wording) {
    let has = |verbs: &[Verb]| {
        plan.stretches.iter().flat_map(|stretch| &stretch.legs).any(|leg| verbs.contains(&leg.verb))
    };
    let key = [
        (wording != Wording::Words && has(&[Verb::Walk]), "→2 walk right twice"),
        (wording != Wording::Words && has(&[Verb::Send]), "send: push into a portal"),
        (has(&[Verb::Jump, Verb::Shove, Verb::Launch]), "►3 jump in, come out at 3"),
        (has(&[Verb::Push, Verb::Send, Verb::Shove]), "[] a cube will stop here"),
        (plan.stretches.iter().any(Stretch::rolls), "►►() a marble rolls here"),
    ];
    let lines: Vec<_> = key.into_iter().filter(|(is_due, _)| *is_due).collect();
    let gap = u16::from(usize::from(area.height) > lines.len());
    take_rows(&mut area, gap);
    for (_, line) in lines {
        view.line(take_rows(&mut area, 1), view.theme.span(Ink::Dim, line));
    }
}

/// Remembers how far a list that is too long has scrolled.
#[derive(Default)]
pub struct PlanList {
    first_row: Cell<usize>,
}

impl PlanList {
    pub fn scroll(&mut self, rows: isize) {
        self.first_row.update(|first| first.saturating_add_signed(rows));
    }

    /// It takes the fullest wording, in the fewest columns, with which the plan is whole.
    pub fn draw(&self, view: &mut View, mut area: Rect, plan: &Plan) {
        let (context, theme) = (view.context, view.theme);
        let lay_out = |wording, width| {
            let numbered = plan.stretches.iter().zip(1..);
            numbered
                .flat_map(move |(stretch, number)| rows(stretch, number, wording, width, context))
        };
        let has_shots = plan
            .stretches
            .iter()
            .flat_map(|stretch| &stretch.legs)
            .any(|leg| matches!(leg.verb, Verb::Fire { .. } | Verb::Jump));
        for wording in [Wording::Words, Wording::Brief, Wording::Signs] {
            let has_key = wording == Wording::Signs && has_shots;
            let height = usize::from(area.height).saturating_sub(has_key.into());
            let columns = plan.stretches.len().div_ceil(height.max(1)).max(1);
            if plan.is_cut_off || columns > MOST_COLUMNS {
                break;
            }
            let pitch = (usize::from(area.width) + 1) / columns;
            let lines: Vec<_> = lay_out(wording, pitch.saturating_sub(1)).collect();
            // Only in one column may a stretch run on over several rows, and then not most of them.
            let most = if columns == 1 {
                height.min(3 * plan.stretches.len())
            } else {
                plan.stretches.len()
            };
            if lines.len() <= most && lines.iter().all(|line| line.width() < pitch) {
                let depth = lines.len().div_ceil(columns);
                for (index, line) in lines.into_iter().enumerate() {
                    let (x, y) =
                        (area.x + (index / depth * pitch) as u16, area.y + (index % depth) as u16);
                    view.line(Rect::new(x, y, pitch as u16, 1).intersection(area), line);
                }
                take_rows(&mut area, depth as u16);
                if has_key {
                    view.line(
                        take_rows(&mut area, 1),
                        theme.span(Ink::Dim, "◉ blue  ◊ yellow  » jump"),
                    );
                }
                draw_key(view, area, plan, wording);
                return;
            }
        }
        let lines: Vec<_> = lay_out(Wording::Brief, area.width.into()).collect();
        let room = usize::from(area.height).saturating_sub(1);
        let first = self.first_row.get().min(lines.len().saturating_sub(room));
        self.first_row.set(first);
        let below = lines.len().saturating_sub(first + room);
        for line in lines.into_iter().skip(first).take(room) {
            view.line(take_rows(&mut area, 1), line);
        }
        let keys = [Command::Earlier, Command::Later].map(|command| context.key(command)).join(" ");
        let rest = match below {
            0 if plan.is_cut_off => "it goes on".into(),
            0 => "the end".into(),
            _ => counted(below, "more row"),
        };
        view.line(
            area,
            vec![theme.strong(Ink::Text, keys), theme.span(Ink::Dim, format!(" scroll, {rest}"))],
        );
        view.on_click(Rect::ZERO, Click::Wheel([Command::Earlier, Command::Later]));
    }
}
