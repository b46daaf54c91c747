//! The panel by the board: moves, par and the gun, and then the hint, the result or a legend.

use ratatui::{layout::Rect, text::Line};

use super::{Play, hint::Hint};
use crate::{
    controller::{Doubt, Reach, Says, Skill, UNPROVEN},
    format::text::{counted, sentence},
    grid::{Dir, Tile},
    paint::{AIM_MARK, DOOMED_MARK, Viewport},
    play::{MOST_STARS, two_star_limit},
    rules::{Colour, Solution, Status, count_moves},
    scene::Scene,
    tui::{
        keys::Command,
        look::{self, Ink, Theme, tint},
        view::{Click, Tip, View, take_rows},
        widgets::{Panel, Shape, legend, plan_key},
    },
};

/// A panel with fewer rows than this keeps no blank ones above a list that could use them.
const ROOMY: usize = 26;

impl Play {
    pub(super) fn draw_panel(
        &self,
        view: &mut View,
        mut panel: Panel,
        shown @ Hint { plan, story, page, .. }: &Hint,
        (board, viewport): (&Scene, &Viewport),
    ) {
        let (theme, level, hint) = (view.theme, self.game.level(), self.game.aid().hint);
        let (shape, is_low) = (panel.shape, panel.is_under_board());
        let area = &mut panel.area;
        let is_tight = !plan.stretches.is_empty()
            && usize::from(area.height) < ROOMY.min(12 + 3 * plan.stretches.len());
        let gap = u16::from(!is_tight && !is_low);
        if is_tight && !is_low {
            (area.y, area.height) = (area.y - 1, area.height + 1);
        }
        let mut score = self.score(theme);
        if shape == Shape::Slim {
            let par = score.spans.split_off(3);
            view.line(take_rows(area, 1), std::mem::replace(&mut score, par.into()));
        }
        view.line(take_rows(area, 1 + gap), score);
        if let Some(line) = self.equipment(theme, shape, shown) {
            self.switch_on_click(view, Rect { width: line.width() as u16, ..*area });
            view.line(take_rows(area, 1 + gap), line);
        }
        match (self.game.status(), hint) {
            (Status::Won, _) => self.draw_win(view, panel),
            (_, Some(reach)) => {
                let (ink, verdict) = self.verdict('\n');
                *area = view.text(*area, ink, &verdict);
                if let Some(Doubt { at_least, percent }) = self.game.aid().doubt() {
                    let searching =
                        percent.map(|percent| format!(". {}", look::searching(percent)));
                    let words = format!("At least {at_least}{}", searching.unwrap_or_default());
                    *area = view.text(*area, Ink::Dim, &words);
                }
                take_rows(area, gap);
                if reach == Reach::Route && !plan.stretches.is_empty() {
                    self.list.draw(view, panel.list(), (plan, story), *page);
                    plan_key(view, panel.area, (board, viewport), level.mode());
                }
            }
            (Status::Lost(loss), None) => {
                view.line(take_rows(area, 2), theme.badge(Ink::Red, " Lost "));
                *area = view.text(*area, Ink::Bad, &format!("{}\n ", sentence(loss)));
                let tips = [
                    Tip::Key(Command::Undo, "undo"),
                    Tip::Key(Command::Restart, "restart"),
                    Tip::Key(
                        Command::Clue,
                        if self.was_never_winnable() { "why?" } else { "how far back?" },
                    ),
                ];
                tips.into_iter().for_each(|tip| view.tip_at(take_rows(panel.list(), 1), tip));
            }
            (Status::Playing, None) => {
                let mut tiles = level.tiles();
                if self.has_gun() {
                    self.draw_gun_keys(view, area, shape);
                } else {
                    // With one kind of wall there are none to tell apart.
                    tiles = tiles.without(Tile::Dull);
                }
                legend(
                    view,
                    *panel.list(),
                    (level.mode(), tiles),
                    Some(board),
                    viewport.tile_rows(),
                );
            }
        }
    }

    pub(super) fn draw_strip(&self, view: &mut View, mut area: Rect, hint: &Hint) {
        let (theme, mut line) = (view.theme, self.score(view.theme));
        line.push_span("  ");
        let equipment = self.equipment(theme, Shape::Strip, hint).unwrap_or_default();
        let (x, width) = (area.x + line.width() as u16, equipment.width() as u16);
        self.switch_on_click(view, Rect { x, width, ..area });
        line.extend(equipment);
        view.line(take_rows(&mut area, 1), line);
        if let Some(stars) = self.game.stars() {
            view.line(area, theme.span(Ink::YellowText, look::stars(stars)));
        } else if self.game.aid().hint.is_some() {
            let (ink, verdict) = self.verdict(' ');
            view.line(area, theme.span(ink, verdict));
        }
    }

    /// The gun is in the top row of `area`, if there is one.
    fn switch_on_click(&self, view: &mut View, area: Rect) {
        if self.has_gun() {
            view.on_click(Rect { height: 1, ..area }, Click::Command(Command::Switch));
        }
    }

    fn score(&self, theme: &Theme) -> Line<'static> {
        let so_far = self.game.par_so_far().map(|(par, _)| par).filter(|par| par.best().is_some());
        let par = look::par(self.game.par().or(so_far));
        let moves = format!("{:<3}", self.game.state().moves);
        Line::from(vec![
            theme.span(Ink::Dim, "Moves "),
            theme.strong(Ink::Text, moves),
            "  ".into(),
            theme.span(Ink::Dim, "Par "),
            theme.strong(Ink::Text, par),
        ])
    }

    /// The gun, or the tilts that are left.
    fn equipment(&self, theme: &Theme, shape: Shape, hint: &Hint) -> Option<Line<'static>> {
        let (level, loaded) = (self.game.level(), self.colour_in_view(hint));
        let barrel = |colour: Colour| {
            let text = format!(" {} {} ", tint(colour).mark, colour.name());
            match colour == loaded {
                true => theme.badge(tint(colour).fill, text),
                false => theme.span(Ink::Dim, text),
            }
        };
        Some(Line::from(match level.move_limit() {
            _ if self.has_gun() && shape != Shape::Wide => {
                vec![theme.span(Ink::Dim, "Gun "), barrel(loaded)]
            }
            _ if self.has_gun() => {
                vec![theme.span(Ink::Dim, "Gun  "), barrel(Colour::Blue), barrel(Colour::Yellow)]
            }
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

    /// What the player has not yet shown that they know. A slim panel explains only the marks.
    fn draw_gun_keys(&self, view: &mut View, area: &mut Rect, shape: Shape) {
        let (theme, context) = (view.theme, view.context);
        let [blue, yellow] = Colour::ALL
            .map(|colour| theme.strong(tint(colour).text, context.key(Command::Aim(colour))));
        let dim = |text| theme.span(Ink::Dim, text);
        let has_arrows =
            context.keymap().keys(Command::Go(Dir::Up)).any(|key| key.arrow().is_some());
        let (top, is_wide) = (area.y, shape == Shape::Wide);
        if is_wide && self.skills.lacks(Skill::Firing) {
            view.tip_at(take_rows(area, 1), Tip::Group(Command::Fire, "shoots"));
            let then = if has_arrows { ", then an arrow" } else { ", then a way" };
            view.line(take_rows(area, 1), vec![dim("or "), blue, dim(" / "), yellow, dim(then)]);
        }
        let can_switch = context.keymap().keys(Command::Switch).next().is_some();
        if is_wide && can_switch && self.skills.lacks(Skill::Choosing) {
            view.tip_at(take_rows(area, 1), Tip::Key(Command::Switch, "loads the other colour"));
        }
        let aim = theme.strong(Ink::Text, AIM_MARK.to_string());
        let doomed = theme.badge(Ink::Red, DOOMED_MARK.to_string());
        for (skill, mark, meaning) in [
            (Skill::Firing, aim, "a shot can land here"),
            (Skill::Replacing, doomed, "a shot removes this one"),
        ] {
            if self.skills.lacks(skill) {
                view.line(*area, mark);
                let words = Rect { x: area.x + 2, ..*area }.intersection(*area);
                let left = view.text(words, Ink::Dim, meaning);
                take_rows(area, words.height - left.height);
            }
        }
        take_rows(area, u16::from(area.y > top));
    }

    /// `gap` parts the two halves of a long one.
    fn verdict(&self, gap: char) -> (Ink, String) {
        match self.game.aid().says() {
            Says::Thinking(percent) => (Ink::Dim, look::searching(percent)),
            Says::Undecided(None) => (Ink::Warn, "No hint: undecided".into()),
            Says::Undecided(Some(undos)) => {
                (Ink::Warn, format!("Undecided. A hint{gap}is {} back", counted(undos, "undo")))
            }
            Says::Hopeless(_) => (Ink::Bad, "Nothing wins".into()),
            Says::Lost(_) => (Ink::Bad, "No win from here".into()),
            Says::Undo(undos, _) => (Ink::Bad, format!("Go {} back", counted(undos, "undo"))),
            Says::Route(route) if self.game.aid().doubt().is_some() => (
                Ink::Warn,
                format!("{} to go,{gap}{UNPROVEN}", counted(count_moves(route), "move")),
            ),
            Says::Route(route) => {
                let left = count_moves(route);
                let total = self.game.state().moves + left;
                match self.game.par().and_then(Solution::found).map(|par| total - par) {
                    None => (Ink::Good, format!("{} to go", counted(left, "move"))),
                    Some(0) => (Ink::Good, format!("{} to go, on par", counted(left, "move"))),
                    Some(over) => {
                        (Ink::Warn, format!("{} to go, {over} over par", counted(left, "move")))
                    }
                }
            }
        }
    }

    fn draw_win(&self, view: &mut View, mut panel: Panel) {
        let (theme, area) = (view.theme, &mut panel.area);
        let stars = theme.strong(
            Ink::YellowText,
            self.game.stars().map(|stars| format!("  {}", look::stars(stars))).unwrap_or_default(),
        );
        view.line(take_rows(area, 2), vec![theme.badge(Ink::Exit, " Solved "), stars]);
        if let (Some(stars), Some(known)) = (self.game.stars(), self.game.par())
            && let Some(par) = known.best()
        {
            let next = match stars {
                MOST_STARS if known.is_undecided() => "No shorter route is known.".into(),
                MOST_STARS => "Nobody can do better.".into(),
                _ if self.game.score().stars() > stars => {
                    format!("You keep your {}.", look::stars(self.game.score().stars()))
                }
                1 => format!(
                    "For two stars, finish in {} or fewer.",
                    counted(two_star_limit(par), "move")
                ),
                _ if par < self.game.state().moves => {
                    format!("For three stars, finish in {} with no help.", counted(par, "move"))
                }
                _ => "For the third star, restart and use no help.".into(),
            };
            *area = view.text(*area, Ink::Text, &next);
        }
        take_rows(area, 1);
        let onwards = (panel.shape == Shape::Wide)
            .then(|| Tip::Key(Command::Confirm, self.game.origin().onwards()));
        let review = self.game.is_over_par().then_some(Tip::Key(Command::Review, "review"));
        let keep = self.game.origin().is_trial().then_some(Tip::Key(Command::Keep, "keep it"));
        let rest = [
            Tip::Key(Command::Watch, "the best route"),
            Tip::Key(Command::WatchBest, "your own best"),
            Tip::Key(Command::Share, "share"),
        ];
        for tip in onwards.into_iter().chain(keep).chain(review).chain(rest) {
            view.tip_at(take_rows(panel.list(), 1), tip);
        }
    }
}
