//! Watching a route play out, with pause and step.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::{
    controller::{BestRoute, HelpMark, UNPROVEN},
    grid::Dir,
    paint::Camera,
    play::{Attempt, MOST_ACTIONS, Page, Plan, Story},
    rules::{Action, Level, count_moves},
    scene::{Motion, Scene},
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::{self, Ink},
        screen::{Input, Needs, Screen},
        view::{Click, Tip, View, take_rows},
        widgets::{PlanList, Shape, Stage, Yields, plan_key, plan_list},
    },
};

const PACE: Duration = Duration::from_millis(450);

pub struct Replay {
    name: &'static str,
    route: BestRoute,
    /// This is noted as soon as there is a route to show.
    help: Option<HelpMark>,
    attempt: Attempt,
    /// Whether the player has turned back from the first part to the whole plan.
    is_whole_in_view: bool,
    /// When the next action plays, unless paused.
    due: Option<Instant>,
    motion: Option<Motion>,
    camera: Camera,
    palette: usize,
    list: PlanList,
}

impl Replay {
    pub fn new(
        name: &'static str,
        level: Level,
        route: BestRoute,
        help: Option<HelpMark>,
        palette: usize,
        context: &Context,
    ) -> Replay {
        Replay {
            name,
            route,
            help,
            attempt: Attempt::new(level),
            palette,
            is_whole_in_view: false,
            due: Some(context.now + 2 * PACE),
            motion: None,
            camera: Camera::default(),
            list: PlanList::default(),
        }
    }

    fn whole(&self) -> &[Action] {
        self.route.actions().unwrap_or_default()
    }

    fn played(&self) -> usize {
        self.attempt.run_length()
    }

    fn rest(&self) -> &[Action] {
        &self.whole()[self.played()..]
    }

    fn note_help(&mut self) {
        let is_shown = !self.rest().is_empty();
        if let Some(help) = self.help.take_if(|_| is_shown) {
            help.note();
        }
    }

    fn forwards(&mut self, context: &Context) -> bool {
        let event = self.rest().first().copied().and_then(|action| self.attempt.act(action).ok());
        self.motion = event.filter(|_| context.settings.animation).map(|event| {
            Motion::new(event, self.attempt.level(), self.attempt.state(), context.now)
        });
        self.is_whole_in_view = false;
        event.is_some()
    }

    /// The plan that lists the action with this index, and how many actions are before each of its
    /// stretches. A long route has several plans, and within one no part changes its number.
    fn plan_with(&self, action: usize) -> (Plan, Vec<usize>) {
        let first = action.min(self.whole().len().saturating_sub(1)) / MOST_ACTIONS * MOST_ACTIONS;
        let state = self.attempt.state_before(self.played() - first);
        let plan = Plan::new(self.attempt.level(), state, None, &self.whole()[first..]);
        let starts = plan.starts().map(|start| first + start).collect();
        (plan, starts)
    }

    /// Goes at once to where so many actions are played, and pauses.
    fn go_to(&mut self, played: usize, context: &Context) {
        while self.played() < played && self.forwards(context) {}
        while self.played() > played && self.attempt.undo().is_some() {}
        (self.motion, self.due) = (None, None);
    }
}

impl Screen for Replay {
    fn draw(&self, view: &mut View) {
        view.palette = self.palette;
        let (level, state, theme) = (self.attempt.level(), self.attempt.state(), view.theme);
        let tips = [
            Tip::Key(Command::Hint, if self.due.is_some() { "pause" } else { "play" }),
            Tip::Key(Command::Go(Dir::Left), "step back"),
            Tip::Key(Command::Go(Dir::Right), "step on"),
            Tip::Key(Command::Restart, "from the start"),
            Tip::Key(Command::Back, "back"),
        ];
        let aside = match self.route.is_outdated() {
            true => format!("{} plays a shorter one", view.context.key(Command::Restart)),
            false if self.route.is_unproven() => UNPROVEN.into(),
            false => String::new(),
        };
        let body = view.frame(self.name, level.title(), theme.span(Ink::Warn, aside).into(), &tips);
        let (rest, context) = (self.rest(), view.context);
        let (plan, starts) = self.plan_with(self.played());
        let story = Story::new(level, &plan);
        let part = starts.partition_point(|&start| start <= self.played()) - 1;
        let page = match self.played() {
            0 if self.is_whole_in_view => Page::Whole,
            0 => plan.next_page(),
            _ => plan.page(part + 1),
        };
        let left = starts.get(part + 1).map_or(0, |end| end - self.played());
        let rest_of_part = Plan::new(level, state, None, &rest[..left]);
        let scene = match page {
            Page::Whole => Scene::of_page(level, state, &plan, page).with_ordinals(&story, page),
            Page::Stretch(_) => Scene::of_page(level, state, &rest_of_part, rest_of_part.page(1)),
        };
        let is_armed = level.takes_portals() && !rest.is_empty();
        let scene = scene
            .with_gun(is_armed.then(|| self.attempt.loaded()))
            .in_motion(self.motion.as_ref(), context.now);
        let Stage { board, mut panel, caption, .. } =
            Stage::new(view, body, &scene, &self.camera, Yields::WidthToFit);
        let viewport = view.main_board(&scene, &self.camera, board);
        let status = match (self.route.percent(), rest, self.due) {
            (Some(percent), ..) => look::searching(percent),
            _ if self.route.actions().is_none() => "No route is known".into(),
            (_, [], _) => "The end".into(),
            (.., None) => "Paused".into(),
            _ => "Playing".into(),
        };
        let moves = format!("{} of {}", state.moves, state.moves + count_moves(rest));
        view.line(
            take_rows(&mut panel.area, 1),
            vec![theme.span(Ink::Dim, "Moves "), theme.strong(Ink::Text, moves)],
        );
        view.line(take_rows(&mut panel.area, 2), theme.strong(Ink::Accent, status));
        view.on_click(Rect::ZERO, Click::Wheel([Command::Earlier, Command::Later]));
        if let Some(next) = rest_of_part.stretches.first() {
            let words = plan_list::caption("next", &story.purposes[part], next, caption, context);
            view.text(caption, Ink::Good, &words);
        }
        if !plan.stretches.is_empty() && panel.shape != Shape::Strip {
            self.list.draw(view, panel.list(), (&plan, &story), page);
            plan_key(view, panel.area, (&scene, &viewport), level.mode());
        }
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        self.note_help();
        if let Input::Pick(number) = input {
            let start = self.plan_with(self.played()).1.get(number.saturating_sub(1)).copied();
            self.go_to(start.unwrap_or(self.played()), context);
            self.is_whole_in_view = number == 0;
            return Some(Effect::Stay);
        }
        let Input::Command(command) = input else { return None };
        let was_playing = self.due.is_some();
        match command {
            Command::Hint | Command::Confirm if !was_playing && self.rest().is_empty() => {
                self.go_to(0, context)
            }
            Command::Hint | Command::Confirm => {}
            Command::Restart => self.go_to(0, context),
            Command::Go(Dir::Right | Dir::Down) | Command::Redo => _ = self.forwards(context),
            Command::Go(Dir::Left | Dir::Up) | Command::Undo => {
                self.go_to(self.played().saturating_sub(1), context)
            }
            Command::Later if self.is_whole_in_view => self.is_whole_in_view = false,
            Command::Later => {
                let starts = self.plan_with(self.played()).1;
                let next = starts.into_iter().find(|&start| start > self.played());
                self.go_to(next.unwrap_or(self.played()), context);
            }
            Command::Earlier => {
                let starts = self.plan_with(self.played().saturating_sub(1)).1;
                let last = starts.into_iter().rfind(|&start| start < self.played());
                self.go_to(last.unwrap_or(0), context);
                self.is_whole_in_view = last.is_none();
            }
            _ => return None,
        }
        let plays = command == Command::Restart
            || matches!(command, Command::Hint | Command::Confirm) && !was_playing;
        self.due = plays.then_some(context.now + PACE);
        Some(Effect::Stay)
    }

    fn update(&mut self, context: &Context) -> Effect {
        if self.played() == 0 {
            self.route.catch_up();
        }
        self.note_help();
        if self.due.is_some_and(|due| due <= context.now) {
            let goes_on =
                self.route.percent().is_some() || self.forwards(context) && !self.rest().is_empty();
            self.due = goes_on.then_some(context.now + PACE);
        }
        Effect::Stay
    }

    fn needs(&self, context: &Context) -> Needs {
        let next_frame =
            self.motion.as_ref().and_then(|motion| motion.next_frame(context.now)).or(self.due);
        let arrival = self.motion.as_ref().and_then(|motion| motion.arrival(context.now));
        Needs { next_frame, arrival, ..Needs::default() }
    }
}
