//! The levels as a list, with stars, best and par.

use ratatui::layout::Rect;

use super::Browser;
use crate::{
    controller::Score,
    source::{Item, Source, last_part},
    tui::{
        look::{self, Ink},
        view::{View, take_rows},
        widgets::{List, padded},
    },
};

/// No route on a board of up to this many cells needs a wide column.
const SMALL_CELLS: usize = 17 * 24;

impl Browser {
    pub(super) fn draw_list(&self, view: &mut View, mut area: Rect) {
        let (pack, theme) = (self.pack.borrow(), view.theme);
        let digits = pack.items().len().to_string().len();
        let is_small = |item: &Item| item.entry.draft.grid.area() <= SMALL_CELLS;
        let has_range = |index| self.par(index).is_some_and(|par| par.is_undecided());
        let figures = match pack.items().iter().all(is_small) {
            _ if (0..pack.items().len()).any(has_range) => 8,
            true => 5,
            false => 7,
        };
        let titles =
            usize::from(area.width).saturating_sub(List::MARGINS + digits + 1 + 4 + 2 * figures);
        let heading = format!(
            "{:indent$}{:>figures$}{:>figures$}",
            "",
            "best",
            "par",
            indent = 2 + digits + 1 + titles + 4
        );
        view.line(take_rows(&mut area, 1), theme.span(Ink::Dim, heading));
        self.list.draw(view, area, pack.items().len(), |index| {
            let (item, score) = (&pack.items()[index], self.scores.get(index));
            let number = theme.span(Ink::Dim, format!("{:digits$} ", index + 1));
            if let Some(price) = pack.price(index, &self.scores) {
                let words = format!("a bonus room, for {price} stars");
                return vec![number, theme.span(Ink::Dim, words)].into();
            }
            let mut spans = vec![
                number,
                theme.span(Ink::Text, padded(&title(item, &pack.collection().source), titles)),
            ];
            if item.entry.level.is_err() {
                spans.push(theme.span(Ink::Bad, format!("{:>1$}", "incomplete", 4 + 2 * figures)));
                return spans.into();
            }
            let best = match score.and_then(|score| score.best_moves) {
                Some(moves) => moves.to_string(),
                None if score.is_some_and(|score| score.is_begun) => "…".into(),
                None => "·".into(),
            };
            let stars = score.map_or(0, Score::stars);
            spans.push(theme.span(
                if stars > 0 { Ink::YellowText } else { Ink::Dim },
                format!(" {}", look::stars(stars)),
            ));
            spans.extend([
                theme.span(Ink::Text, format!("{best:>figures$}")),
                theme.span(Ink::Dim, format!("{:>figures$}", self.par_text(index))),
            ]);
            spans.into()
        });
    }
}

pub(super) fn title(item: &Item, source: &Source) -> String {
    let title = match item.entry.draft.title.as_str() {
        "" => format!("Level {}", item.case),
        title => title.into(),
    };
    if *item.file == source.name() { title } else { format!("{}: {title}", last_part(&item.file)) }
}
