//! The numbered list of a route's steps.

use ratatui::layout::Rect;

use crate::{
    play::{Step, StepKind},
    tui::{
        context::Context,
        keys::Command,
        look::{Ink, arrow, tint},
        view::{View, take_rows},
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

pub fn draw(view: &mut View, mut area: Rect, steps: &[Step]) {
    let (theme, room) = (view.theme, usize::from(area.height));
    let goes_on = steps.len() > room || steps.last().is_some_and(|step| step.is_cut_off);
    let shown = if goes_on && room > 1 { room - 1 } else { room };
    for (step, number) in steps.iter().zip(1..=shown) {
        let (text, ink) = describe(step, view.context);
        let text = if number == 1 { theme.strong(ink, text) } else { theme.span(ink, text) };
        let number = theme.span(Ink::Dim, format!("{number:2} "));
        view.line(take_rows(&mut area, 1), vec![number, text]);
    }
    if goes_on {
        view.line(take_rows(&mut area, 1), theme.span(Ink::Dim, "   …"));
    }
}
