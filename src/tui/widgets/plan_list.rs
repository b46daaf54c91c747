//! A plan in words: the list of its stretches, and one stretch as a sentence.

use std::cell::Cell;

use ratatui::{layout::Rect, text::Line};

use crate::{
    format::text::capitalised,
    play::{Leg, Page, Plan, Purpose, Story, Stretch, Verb},
    tui::{
        context::Context,
        keys::Command,
        look::{Glyphs, Ink, text_arrow, tint},
        text::{fits, unbroken, with_letter_tied, wrapped},
        view::{Click, View, take_rows},
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    Words,
    /// For a single action, with nothing of what comes of it.
    Brief,
    Arrows,
}

/// A stretch's number, and a gap.
const INDENT: u16 = 3;

/// The list has less detail rather than leave fewer rows than this for the key to the board's marks.
const KEY_ROWS: usize = 4;

/// A colon, a gap and an arrow.
const TILT_KEYS: u16 = 3;

/// The only colours are those of the portals, on their own names.
fn describe(Leg { verb, dir, count }: Leg, wording: Wording, context: &Context) -> (String, Ink) {
    let times = if count > 1 { count.to_string() } else { String::new() };
    let (word, afterwards, ink) = match verb {
        Verb::Walk => ("walk", "", Ink::Dim),
        Verb::Tilt => ("tilt", "", Ink::Dim),
        Verb::Push => ("push", "", Ink::Dim),
        Verb::Send => ("push", "into the portal", Ink::Dim),
        Verb::Roll => ("roll", "", Ink::Dim),
        Verb::Bank => ("roll", "into the portal", Ink::Dim),
        Verb::Jump => ("jump", "", Ink::Dim),
        // The piece goes the way that the far portal faces, so this way is said to be the portal's.
        Verb::Shove | Verb::Launch => ("jump", "into the portal", Ink::Dim),
        Verb::Fire { colour, .. } => (colour.name(), "", tint(colour).text),
    };
    let switch = match verb {
        Verb::Fire { switch: true, .. } => context.key(Command::Switch) + " ",
        _ => String::new(),
    };
    let text = match (wording, verb) {
        (Wording::Words | Wording::Brief, Verb::Fire { .. }) => {
            format!("{}shoot {word} {}", switch.replace(' ', ", "), dir.name())
        }
        (Wording::Brief, _) => format!("{word} {}", dir.name()),
        (Wording::Words, _) => {
            format!("{word} {} {times}{afterwards}", dir.name()).trim_end().into()
        }
        (Wording::Arrows, Verb::Tilt) => format!("{}{times}", text_arrow(dir)),
        (Wording::Arrows, _) => {
            // A plain `v` would read as a letter of the word.
            let joint = if context.settings.glyphs == Glyphs::Ascii { ":" } else { "" };
            format!("{switch}{word}{joint}{}{times}", text_arrow(dir))
        }
    };
    (text, ink)
}

/// Such as "roll down", or with an arrow if that has more characters than there is `room` for.
pub fn action(leg: Leg, room: usize, context: &Context) -> String {
    let told = |wording| describe(leg, wording, context).0;
    Some(told(Wording::Brief))
        .filter(|it| it.len() <= room)
        .unwrap_or_else(|| told(Wording::Arrows))
}

/// Each leg in words. Among arrows, a walk is named where it begins, or its arrow would seem to join
/// the words on either side.
fn legs(stretch: &Stretch, wording: Wording, context: &Context) -> Vec<(String, Ink)> {
    let mut legs: Vec<_> =
        stretch.legs.iter().map(|&leg| describe(leg, wording, context)).collect();
    for (pair, (text, _)) in stretch.legs.windows(2).zip(legs.iter_mut().skip(1)) {
        if wording == Wording::Arrows && pair.iter().all(|leg| leg.verb == Verb::Walk) {
            *text = text.trim_start_matches("walk").trim_start_matches(':').into();
        }
    }
    legs
}

/// The keys of the stretch after `opening`, in as many words as fit `area`.
pub fn sentence(opening: &str, stretch: &Stretch, area: Rect, context: &Context) -> String {
    // A count at the start of a line would read as belonging to what follows.
    let words = |(leg, _): (String, Ink)| match leg.ends_with(char::is_numeric) {
        true => unbroken(&leg),
        false => leg,
    };
    let told = |wording, gap| {
        let legs: Vec<_> = legs(stretch, wording, context).into_iter().map(words).collect();
        capitalised(&format!("{opening}{}", legs.join(gap)))
    };
    Some(told(Wording::Words, ", ") + ".")
        .filter(|it| fits(it, area))
        .unwrap_or_else(|| told(Wording::Arrows, " "))
}

/// What a stretch is for, and then its keys. The keys alone are told where both do not fit.
pub fn caption(
    when: &str,
    purpose: &Purpose,
    stretch: &Stretch,
    area: Rect,
    context: &Context,
) -> String {
    let told = |opening: String| sentence(&opening, stretch, area, context);
    let with_purpose =
        [purpose.full(), purpose.brief(0)].map(|purpose| told(format!("{when}, {purpose}: ")));
    with_purpose.into_iter().find(|it| fits(it, area)).unwrap_or_else(|| told(format!("{when}: ")))
}

/// How much of each stretch the list has. The caption has the keys of the one in view.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Keys(Wording),
    Purposes,
}

/// The list's rows, each with the page that it belongs to.
fn rows(
    (plan, story): (&Plan, &Story),
    chosen: Page,
    detail: Detail,
    width: u16,
    context: &Context,
) -> Vec<(Page, Line<'static>)> {
    let (theme, room) = (&context.theme, width.saturating_sub(INDENT));
    let margin = |page: Page, is_first: bool| {
        let number =
            if is_first && page != Page::Whole { page.number().to_string() } else { String::new() };
        theme.span(Ink::Text, format!("{number:>2} "))
    };
    let name = Some("the whole plan").filter(|it| it.len() <= room.into()).unwrap_or("whole plan");
    let whole = vec![margin(Page::Whole, true), theme.span(Ink::Text, name)];
    let mut rows = vec![(Page::Whole, Line::from(whole))];
    for (index, (stretch, purpose)) in plan.stretches.iter().zip(&story.purposes).enumerate() {
        let page = Page::Stretch(index);
        // The keys of a tilt are so short that they are worth the articles of its purpose.
        let spare = if stretch.legs[0].verb == Verb::Tilt { TILT_KEYS } else { 0 };
        let room = room.saturating_sub(spare);
        let deed = purpose.brief(room.into());
        for (row, text) in wrapped(&with_letter_tied(&deed), room).into_iter().enumerate() {
            rows.push((page, vec![margin(page, row == 0), theme.span(Ink::Text, text)].into()));
        }
        let wording = match detail {
            Detail::Keys(wording) => wording,
            // They stay on every page, or the rows would move under the pointer at a click.
            Detail::Purposes if index == 0 => Wording::Arrows,
            Detail::Purposes => continue,
        };
        let legs = legs(stretch, wording, context);
        let gap = if wording == Wording::Words { ", " } else { " " };
        let all: usize = legs.iter().map(|(text, _)| text.chars().count() + gap.len()).sum();
        for (leg, (text, ink)) in legs.into_iter().enumerate() {
            let ink = if page == chosen && ink == Ink::Dim { Ink::Text } else { ink };
            // The keys follow their purpose on its row only if they all fit there.
            let needed =
                if leg == 0 { all + 2 - gap.len() } else { gap.len() + text.chars().count() };
            match rows.last_mut().filter(|(_, row)| row.width() + needed <= width.into()) {
                Some((_, row)) => {
                    row.push_span(theme.span(Ink::Dim, if leg == 0 { ": " } else { gap }));
                    row.push_span(theme.span(ink, text));
                }
                None => rows.push((page, vec![margin(page, false), theme.span(ink, text)].into())),
            }
        }
    }
    rows
}

/// Remembers how far a list that is too long has scrolled.
#[derive(Default)]
pub struct PlanList {
    first_row: Cell<usize>,
}

impl PlanList {
    /// It has as much detail as fits whole, and otherwise scrolls to keep the chosen page in view.
    /// A click on a row picks the [number](Page::number) of its page. It leaves the rows that it does not need.
    pub fn draw(&self, view: &mut View, area: &mut Rect, told: (&Plan, &Story), chosen: Page) {
        let (context, theme, (plan, _)) = (view.context, view.theme, told);
        let (height, lay_out) =
            (usize::from(area.height), |detail| rows(told, chosen, detail, area.width, context));
        let with_keys =
            [Wording::Words, Wording::Arrows].into_iter().filter(|_| plan.stretches.len() < height);
        let mut rows = (with_keys.map(|wording| lay_out(Detail::Keys(wording))))
            .filter(|rows| rows.iter().all(|(_, row)| row.width() <= area.width.into()))
            .find(|rows| rows.len() + KEY_ROWS <= height)
            .unwrap_or_else(|| lay_out(Detail::Purposes));
        let is_whole = rows.len() <= height && !plan.is_cut_off;
        let shown = rows.len().min(height.saturating_sub(usize::from(!is_whole)));
        let top = rows.iter().position(|&(page, _)| page == chosen).unwrap_or(0);
        // What comes next stays in view, and a row of what came before.
        let end = rows.partition_point(|(page, _)| page.number() <= chosen.number() + 1);
        let first = self.first_row.get().max(end.saturating_sub(shown));
        let first = first.min(top.saturating_sub(usize::from(shown > 2))).min(rows.len() - shown);
        self.first_row.set(first);
        let next = rows.get(first + shown).map(|&(page, _)| page);
        let hidden = next.map(|page| plan.stretches.len() + 1 - page.number().max(1));
        // Half of a stretch's words could say something else than all of them.
        let is_uncut = |(page, _): &(Page, Line)| Some(*page) != next || *page == chosen;
        // The end of a stretch's words must not be taken for all of them.
        if first > 0 && rows.get(first).is_some_and(|it| it.0 == rows[first - 1].0) {
            rows[first].1.spans[0] = theme.span(Ink::Dim, " … ");
        }
        for (page, line) in rows.into_iter().skip(first).take(shown).filter(is_uncut) {
            let row = take_rows(area, 1);
            if page == chosen {
                view.fill(row, Ink::Select);
            }
            view.line(row, line);
            view.on_click(row, Click::Item(page.number()));
        }
        if !is_whole {
            let rest = match hidden {
                _ if plan.is_cut_off => "it goes on".into(),
                Some(stretches) => format!("▼ {stretches} more"),
                None => "that is all".into(),
            };
            let row = take_rows(area, 1);
            view.line(row, theme.span(Ink::Dim, format!("   {rest}")));
            next.into_iter().for_each(|page| view.on_click(row, Click::Item(page.number())));
        }
    }
}
