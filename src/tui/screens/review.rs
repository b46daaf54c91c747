//! After a win over par: the actions that lost moves, and what was better.

use std::cmp::Reverse;

use ratatui::text::Line;

use crate::{
    controller::{HelpMark, Task, WHY_UNDECIDED},
    format::text::{capitalised, counted},
    grid::Dir,
    paint::Camera,
    play::{Misstep, Plan, Slip, Story},
    rules::{Action, Level, State, states},
    scene::Scene,
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::Ink,
        screen::{Input, Needs, PROGRESS, Screen},
        view::{Tip, View, take_rows},
        widgets::{List, Shape, Stage, Yields, padded, plan_list},
    },
};

pub struct Review {
    level: Level,
    run: Vec<Action>,
    states: Vec<State>,
    slips: Task<Option<Vec<Slip>>>,
    /// This is noted as soon as there is a better way to show.
    help: Option<HelpMark>,
    /// Over all of the run's actions. It opens on the costliest slip, once that is known.
    list: Option<List>,
    camera: Camera,
    palette: usize,
}

impl Review {
    pub fn new(
        level: Level,
        run: Vec<Action>,
        slips: Task<Option<Vec<Slip>>>,
        help: HelpMark,
        palette: usize,
    ) -> Review {
        let states = states(&level, &run);
        Review {
            level,
            run,
            states,
            slips,
            help: Some(help),
            palette,
            list: None,
            camera: Camera::default(),
        }
    }

    fn plan(&self, index: usize, actions: &[Action]) -> Plan {
        Plan::new(&self.level, &self.states[index], None, actions)
    }

    /// What is most worth knowing about the run.
    fn lesson(&self, slips: &[Slip]) -> String {
        let has_shots = |actions: &[Action]| actions.iter().any(|action| action.cost() == 0);
        let lost = counted(slips.iter().map(Slip::cost).sum::<u32>(), "move");
        match costliest(slips) {
            None => "No move was lost.".into(),
            Some(slip) if !has_shots(&self.run) && has_shots(&slip.missteps[0].better) => {
                format!("You never fired. Portals save {lost} here.")
            }
            Some(slip) if slips.len() == 1 => format!("One slip, {}, lost {lost}.", actions(slip)),
            Some(slip) if slips.iter().filter(|it| it.cost() == slip.cost()).count() > 1 => {
                format!("{} slips lost {lost} in all.", slips.len())
            }
            Some(slip) => {
                let actions = capitalised(&actions(slip));
                format!("{actions} cost the most: {} of the {lost} lost.", slip.cost())
            }
        }
    }

    fn row(
        &self,
        index: usize,
        misstep: Option<&Misstep>,
        (shape, width): (Shape, usize),
        context: &Context,
    ) -> Line<'static> {
        let plan = self.plan(index, &self.run[index..=index]);
        let lost = if shape == Shape::Wide { " lost " } else { " +" };
        let (number, mark) =
            (format!("{:2} ", index + 1), misstep.map(|it| format!("{lost}{}", it.cost)));
        let room = width.saturating_sub(number.len() + mark.as_ref().map_or(0, String::len));
        let told = plan.stretches.first().map(|it| plan_list::action(it.legs[0], room, context));
        let text = number + &told.unwrap_or_default();
        match mark {
            Some(mark) => context
                .theme
                .strong(Ink::Bad, padded(&text, width.saturating_sub(mark.len())) + &mark)
                .into(),
            None => context.theme.span(Ink::Dim, text).into(),
        }
    }
}

fn costliest(slips: &[Slip]) -> Option<&Slip> {
    slips.iter().min_by_key(|slip| Reverse(slip.cost()))
}

/// Such as "action 4" or "actions 4 to 6".
fn actions(slip: &Slip) -> String {
    let first = slip.index() + 1;
    match slip.missteps.len() {
        1 => format!("action {first}"),
        2 => format!("actions {first} and {}", first + 1),
        count => format!("actions {first} to {}", first + count - 1),
    }
}

impl Screen for Review {
    fn draw(&self, view: &mut View) {
        view.palette = self.palette;
        let tips = [
            Tip::Key(Command::Confirm, "play on from here"),
            Tip::Key(Command::Go(Dir::Right), "next slip"),
            Tip::Key(Command::Go(Dir::Down), "next action"),
            Tip::Key(Command::Back, "back"),
        ];
        let tips = if self.list.is_some() { &tips[..] } else { &tips[3..] };
        let body = view.frame("Review", self.level.title(), Line::default(), tips);
        let (context, chosen) = (view.context, self.list.as_ref().map_or(0, |list| list.chosen));
        let scene = Scene::of_game(&self.level, &self.states[chosen]);
        let Stage { board, mut panel, caption, .. } =
            Stage::new(view, body, &scene, &self.camera, Yields::WidthToFit);
        let (Some(Some(slips)), Some(list)) = (self.slips.get(), &self.list) else {
            view.main_board(&scene, &self.camera, board);
            let news = match self.slips.get() {
                Some(None) => format!("There is no review: {WHY_UNDECIDED}."),
                _ => format!("Looking for the lost moves… {}%", self.slips.percent()),
            };
            view.text(caption, Ink::Dim, &news);
            return;
        };
        let misstep_at =
            |index| slips.iter().flat_map(|it| &it.missteps).find(|it| it.index == index);
        let played = self.plan(chosen, &self.run[chosen..=chosen]);
        let better = misstep_at(chosen).map(|it| (it.cost, self.plan(chosen, &it.better)));
        let event =
            played.stretches.first().map(|stretch| &stretch.events[0]).filter(|_| better.is_some());
        let scene =
            scene.with_plan(better.as_ref().map_or(&played, |(_, plan)| plan)).with_slip(event);
        view.main_board(&scene, &self.camera, board);
        panel.area = view.text(panel.area, Ink::Accent, &self.lesson(slips));
        if panel.shape != Shape::Strip {
            take_rows(&mut panel.area, 1);
            let area = *panel.list();
            let width = usize::from(area.width.min(32)).saturating_sub(List::MARGINS);
            list.draw(view, area, self.run.len(), |index| {
                self.row(index, misstep_at(index), (panel.shape, width), context)
            });
        }
        match better.as_ref().zip(event).filter(|((_, plan), _)| !plan.stretches.is_empty()) {
            Some(((cost, plan), event)) => {
                // The mark covers the grille that did it.
                let closed = event.closed.sides().next().map_or("", |_| "closed your portals and ");
                let when =
                    format!("the action at ?? {closed}lost {}. Instead", counted(cost, "move"));
                let purpose = &Story::new(&self.level, plan).purposes[0];
                let words =
                    plan_list::caption(&when, purpose, &plan.stretches[0], caption, context);
                view.text(caption, Ink::Warn, &words)
            }
            None => view.text(caption, Ink::Dim, "This action lost nothing."),
        };
    }

    fn handle(&mut self, input: Input, _: &Context) -> Option<Effect> {
        let (slips, list) = (self.slips.get()?.as_ref()?, self.list.as_mut()?);
        let command = match input {
            Input::Command(command) => command,
            Input::Pick(item) => {
                list.chosen = item;
                return Some(Effect::Stay);
            }
            _ => return None,
        };
        let mut marked = slips.iter().map(Slip::index);
        let target = match command {
            Command::Confirm => return Some(Effect::Rewind(self.run.len() - list.chosen)),
            Command::Go(Dir::Right) => {
                marked.clone().find(|&index| index > list.chosen).or(marked.next())
            }
            Command::Go(Dir::Left) => {
                marked.clone().rfind(|&index| index < list.chosen).or(marked.next_back())
            }
            _ => return list.command(command, self.run.len()).then_some(Effect::Stay),
        };
        list.chosen = target.unwrap_or(list.chosen);
        Some(Effect::Stay)
    }

    fn needs(&self, context: &Context) -> Needs {
        Needs {
            next_frame: self.slips.get().is_none().then(|| context.now + PROGRESS),
            ..Needs::default()
        }
    }

    fn update(&mut self, _: &Context) -> Effect {
        if let (Some(Some(slips)), None) = (self.slips.get(), &self.list) {
            self.list = Some(List::default().at(costliest(slips).map_or(0, Slip::index)));
            self.help.take().into_iter().for_each(HelpMark::note);
        }
        Effect::Stay
    }
}
