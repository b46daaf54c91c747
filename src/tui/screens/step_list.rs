//! The numbered list of a route's steps.

use ratatui::{layout::Rect, text::Line};

use crate::{
    play::{Step, StepKind},
    tui::{
        context::Context,
        keys::Command,
        look::{Ink, arrow, tint},
        view::View,
    },
};

pub fn describe(step: &Step, context: &Context) -> (String, Ink) {
    match step.kind {
        StepKind::Walk(ref stretches) => {
            let stretch = |&(dir, length): &(_, usize)| match length {
                ..=2 => format!(" {}", arrow(dir)).repeat(length),
                _ => format!(" {}×{length}", arrow(dir)),
            };
            (format!("walk{}", stretches.iter().map(stretch).collect::<String>()), Ink::Good)
        }
        StepKind::Fire { colour, dir, switch } => {
            let switch = if switch { context.key(Command::Switch) + ", " } else { String::new() };
            (format!("{switch}fire {} {}", colour.name(), arrow(dir)), tint(colour).text)
        }
        StepKind::Jump(dir) => (format!("enter portal {}", arrow(dir)), Ink::Good),
        StepKind::Tilt(dir) => (format!("tilt {} {}", arrow(dir), dir.name()), Ink::Good),
    }
}

pub fn draw(view: &mut View, area: Rect, steps: &[Step]) {
    let theme = view.theme;
    for ((step, row), number) in steps.iter().zip(area.rows()).zip(1u16..) {
        let (text, ink) = describe(step, view.context);
        let text = if number == 1 { theme.strong(ink, text) } else { theme.span(ink, text) };
        if number == area.height && steps.len() > number.into() && number > 1 {
            return view.line(row, theme.span(Ink::Dim, "   …"));
        }
        view.line(row, Line::from(vec![theme.span(Ink::Dim, format!("{number:2} ")), text]));
    }
}
