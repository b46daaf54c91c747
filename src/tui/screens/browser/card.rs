//! The card under the map, which tells of the chosen stop.

use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::Line,
};

use super::{Browser, atlas::Target, list::title};
use crate::{
    scene::map::SideDoor,
    tui::{
        look::{self, Ink},
        view::{View, take_rows},
        widgets::{board, shortened},
    },
};

const FIRE: &str = "A pack with no gun. The building is burning, and you have to get out in time.";
const TILT: &str = "A pack in which you tilt the tray. Red goes down the hole, and blue must not.";

impl Browser {
    pub(super) fn draw_card(&self, view: &mut View, mut area: Rect, has_preview: bool) {
        let (pack, theme, target) = (self.pack.borrow(), view.theme, self.target());
        let is_shown = self.has_level_chosen();
        if has_preview {
            take_rows(&mut area, 1);
            let [words, picture] = area
                .centered_horizontally(Constraint::Length(110))
                .layout(&Layout::horizontal([Constraint::Fill(3), Constraint::Fill(2)]).spacing(2));
            if is_shown {
                board::preview(view, picture, &pack.item().entry.draft);
            }
            area = words.centered_vertically(Constraint::Length(5));
        }
        let (name, (ink, words)) = match target {
            Target::Level(_) if let Some(why) = self.why_hidden() => {
                ("A bonus room".into(), (Ink::Text, why))
            }
            Target::Level(level) => {
                let kind = if pack.is_bonus_room(level) { "Bonus room " } else { "" };
                let title = title(pack.item(), &pack.collection().source);
                (format!("{kind}{}  {title}", level + 1), self.caption())
            }
            Target::Door(SideDoor::Fire) => ("Side door: Fire".into(), (Ink::Text, FIRE.into())),
            Target::Door(SideDoor::Tilt) => ("Side door: Tilt".into(), (Ink::Text, TILT.into())),
            Target::Ending if self.is_finale_solved() => {
                ("The End".into(), (Ink::Text, "Look back at what you did.".into()))
            }
            Target::Ending => {
                let words = format!("The cake comes after level {}.", pack.path_length());
                ("The End".into(), (Ink::Text, words))
            }
        };
        let heading = take_rows(&mut area, 1 + u16::from(has_preview));
        let figures = if is_shown { self.figures(view, heading.width) } else { Line::default() };
        let name = shortened(&name, usize::from(heading.width).saturating_sub(figures.width() + 1));
        view.line(heading, theme.strong(Ink::Accent, name));
        view.line(heading, figures.right_aligned());
        view.text(area, ink, &words);
    }

    /// The chosen level's par, best and stars.
    fn figures(&self, view: &View, width: u16) -> Line<'static> {
        let (level, theme) = (self.list.chosen, view.theme);
        let (par, score) = (self.par_text(level), self.scores.get(level));
        let words = match score.and_then(|score| score.best_moves).filter(|_| width >= 60) {
            Some(best) => format!("par {par}, your best {best}  "),
            None if score.is_some_and(|it| it.is_begun && !it.is_solved()) => {
                format!("begun, par {par}  ")
            }
            None => format!("par {par}  "),
        };
        let stars = score.map_or(0, |score| score.stars());
        let ink = if stars > 0 { Ink::YellowText } else { Ink::Dim };
        Line::from(vec![theme.span(Ink::Dim, words), theme.span(ink, look::stars(stars))])
    }
}
