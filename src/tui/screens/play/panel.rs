//! The panel beside the board: moves, par and the gun, and then the hint, the result or a legend.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::Play;
use crate::{
    controller::{Hint, Reach, Says},
    format::text::{counted, sentence},
    grid::Dir,
    paint::{AIM_MARK, BLUE_STOP, RED_STOP, REPLACED_MARK},
    play::{MOST_STARS, Step, two_star_limit},
    rules::{Colour, Solution, Status, count_moves},
    tui::{
        keys::Command,
        look::{self, Ink, Theme, tint},
        view::{Tip, View, take_rows},
        widgets::{legend, step_list},
    },
};

impl Play {
    pub(super) fn draw_panel(&self, view: &mut View, mut area: Rect, steps: &[Step], scale: i32) {
        let theme = view.theme;
        view.line(take_rows(&mut area, 2), self.score(theme));
        if let Some(line) = self.equipment(theme) {
            view.line(take_rows(&mut area, 2), line);
        }
        match (self.game.status(), self.game.hint()) {
            (Status::Won, _) => self.draw_win(view, area),
            (_, Some(hint)) => self.draw_hint(view, area, hint, steps),
            (Status::Lost(loss), None) => {
                view.line(take_rows(&mut area, 2), theme.badge(Ink::Red, " Lost "));
                area = view.text(area, Ink::Bad, &format!("{}\n ", sentence(loss)));
                let tips = [
                    Tip::Key(Command::Undo, "undo"),
                    Tip::Key(Command::Restart, "restart"),
                    Tip::Key(Command::Hint, "how far back?"),
                ];
                tips.into_iter().for_each(|tip| view.tip_at(take_rows(&mut area, 1), tip));
            }
            (Status::Playing, None) => {
                if self.has_gun() {
                    self.draw_gun_keys(view, &mut area);
                }
                legend(view, area, self.game.level().mode(), self.game.level().tiles(), scale);
            }
        }
    }

    pub(super) fn draw_narrow_panel(&self, view: &mut View, mut area: Rect, steps: &[Step]) {
        let (theme, mut line) = (view.theme, self.score(view.theme));
        line.push_span("  ");
        if self.has_gun() {
            line.push_span(self.colour(theme, self.next_colour()));
        } else {
            line.extend(self.equipment(theme).unwrap_or_default());
        }
        view.line(take_rows(&mut area, 1), line);
        if let Some(stars) = self.game.stars() {
            view.line(area, theme.span(Ink::YellowText, look::stars(stars)));
        } else if let Some(hint) = self.game.hint() {
            let next = steps
                .first()
                .map(|step| step_list::describe(step, view.context))
                .map(|(text, ink)| theme.strong(ink, text + "  "));
            let (ink, verdict) = self.verdict(hint);
            view.line(
                area,
                Line::from_iter(
                    next.into_iter().chain([theme.span(ink, verdict.replace('\n', " "))]),
                ),
            );
        }
    }

    fn score(&self, theme: &Theme) -> Line<'static> {
        let (moves, par) = (format!("{:<3}", self.game.state().moves), look::par(self.game.par()));
        Line::from(vec![
            theme.span(Ink::Dim, "Moves "),
            theme.strong(Ink::Text, moves),
            theme.span(Ink::Dim, "  Par "),
            theme.strong(Ink::Text, par),
        ])
    }

    /// The gun, or the tilts that are left.
    fn equipment(&self, theme: &Theme) -> Option<Line<'static>> {
        let level = self.game.level();
        Some(Line::from(match level.move_limit() {
            _ if self.has_gun() => vec![
                theme.span(Ink::Dim, "Gun  "),
                self.colour(theme, Colour::Blue),
                self.colour(theme, Colour::Yellow),
            ],
            _ if !level.mode().has_limit() => return None,
            None => vec![theme.span(Ink::Dim, "No tilt limit")],
            Some(limit) => {
                let left = limit - self.game.state().moves;
                vec![
                    theme.span(Ink::Dim, "Tilts left "),
                    theme.strong(if left <= 2 { Ink::Warn } else { Ink::Text }, left.to_string()),
                ]
            }
        }))
    }

    fn colour(&self, theme: &Theme, colour: Colour) -> Span<'static> {
        let text = format!(" {} {} ", tint(colour).mark, colour.name());
        if self.next_colour() == colour {
            theme.badge(tint(colour).fill, text)
        } else {
            theme.span(Ink::Dim, text)
        }
    }

    fn draw_gun_keys(&self, view: &mut View, area: &mut Rect) {
        let (theme, context) = (view.theme, view.context);
        let [blue, yellow] = Colour::ALL
            .map(|colour| theme.strong(tint(colour).text, context.key(Command::Aim(colour))));
        let dim = |text| theme.span(Ink::Dim, text);
        let has_arrows =
            context.keymap().keys(Command::Go(Dir::Up)).any(|key| key.arrow().is_some());
        view.tip_at(take_rows(area, 1), Tip::Group(Command::Fire, "fires"));
        view.line(
            take_rows(area, 1),
            vec![
                dim("or "),
                blue,
                dim(" / "),
                yellow,
                dim(if has_arrows { ", then an arrow" } else { ", then a way" }),
            ],
        );
        view.tip_at(take_rows(area, 1), Tip::Key(Command::Switch, "swaps; so does a shot"));
        view.line(
            take_rows(area, 1),
            vec![theme.strong(Ink::Text, AIM_MARK.to_string()), dim(" a shot can land here")],
        );
        let row = take_rows(area, 1);
        if self.game.state().portals().get(self.next_colour()).is_some() {
            view.line(
                row,
                vec![
                    theme.strong(Ink::Text, REPLACED_MARK.to_string()),
                    dim(" next shot replaces it"),
                ],
            );
        }
        take_rows(area, 1);
    }

    fn draw_hint(&self, view: &mut View, mut area: Rect, hint: &Hint, steps: &[Step]) {
        let name = if hint.reach == Reach::Nudge { "Nudge" } else { "Hint" };
        let price = view.theme.span(Ink::Dim, " (two stars at most)");
        view.line(take_rows(&mut area, 1), vec![view.theme.strong(Ink::Good, name), price]);
        let (ink, verdict) = self.verdict(hint);
        area = view.text(area, ink, &verdict);
        if self.game.level().mode().tilts() && !steps.is_empty() {
            let stops = [(Ink::Red, RED_STOP), (Ink::BlueText, BLUE_STOP)]
                .map(|(ink, mark)| view.theme.strong(ink, format!("{mark} ")));
            view.line(
                take_rows(&mut area, 1),
                Line::from_iter(
                    stops.into_iter().chain([view.theme.span(Ink::Dim, "where they stop")]),
                ),
            );
            if steps.len() > 2 {
                let later = vec![
                    view.theme.strong(Ink::Good, "2 3 "),
                    view.theme.span(Ink::Dim, "red's later stops"),
                ];
                view.line(take_rows(&mut area, 1), later);
            }
        }
        take_rows(&mut area, 1);
        step_list::draw(view, area, steps);
    }

    fn verdict(&self, hint: &Hint) -> (Ink, String) {
        match hint.says() {
            Says::Thinking(_) | Says::Lost | Says::Undecided => (Ink::Dim, "Thinking…".into()),
            Says::Hopeless => (Ink::Bad, "Nothing wins:\nthe cake is a lie.".into()),
            Says::Undo(undos) => (
                Ink::Bad,
                format!(
                    "No win from here:\nthe cake is a lie.\n{} back, it can\nstill be won.",
                    counted(undos, "undo")
                ),
            ),
            Says::Route(route) => {
                let moves = count_moves(route);
                let (left, total) = (counted(moves, "move"), self.game.state().moves + moves);
                match self.game.par().and_then(Solution::found).map(|par| total - par) {
                    None => (Ink::Text, format!("{left} to go")),
                    Some(0) => (Ink::Text, format!("{left} to go, on par")),
                    Some(over) => (Ink::Warn, format!("{left} to go, {over} over par")),
                }
            }
        }
    }

    fn draw_win(&self, view: &mut View, mut area: Rect) {
        let theme = view.theme;
        let stars = theme.strong(
            Ink::YellowText,
            self.game.stars().map(|stars| format!("  {}", look::stars(stars))).unwrap_or_default(),
        );
        view.line(take_rows(&mut area, 2), vec![theme.badge(Ink::Exit, " Solved "), stars]);
        if let (Some(stars), Some(Solution::Found(par))) = (self.game.stars(), self.game.par()) {
            let next = match stars {
                MOST_STARS => "Nobody can do better.".into(),
                1 => format!(
                    "For two stars, finish in {} or fewer.",
                    counted(two_star_limit(par), "move")
                ),
                _ if self.game.is_over_par() => {
                    format!("For three stars, finish in {} with no hint.", counted(par, "move"))
                }
                _ => "For the third star, restart and use no hint.".into(),
            };
            area = view.text(area, Ink::Text, &next);
        }
        take_rows(&mut area, 1);
        let review =
            self.game.is_over_par().then_some(Tip::Key(Command::Review, "review lost moves"));
        let rest = [
            Tip::Key(Command::Watch, "watch the best route"),
            Tip::Key(Command::WatchBest, "watch your own best"),
            Tip::Key(Command::Share, "share"),
        ];
        for tip in [Tip::Key(Command::Confirm, self.game.origin().onwards())]
            .into_iter()
            .chain(review)
            .chain(rest)
        {
            view.tip_at(take_rows(&mut area, 1), tip);
        }
    }
}
