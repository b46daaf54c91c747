//! After a win over par: the actions that lost moves, and what was better.

use std::time::Duration;

use ratatui::text::Line;

use crate::{
    controller::Task,
    format::text::counted,
    grid::Dir,
    paint::Camera,
    play::{self, Slip, Step, StepKind},
    rules::{Action, Colour, Level, State},
    scene::Scene,
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::Ink,
        screen::{Input, Needs, Screen},
        view::{Tip, View, take_rows},
        widgets::{List, Stage, padded, shortened, step_list},
    },
};

/// How often the progress of a long review is drawn.
const PROGRESS: Duration = Duration::from_millis(200);

pub struct Review {
    level: Level,
    run: Vec<Action>,
    states: Vec<State>,
    slips: Task<Option<Vec<Slip>>>,
    /// Over all of the run's actions. It opens on the first slip, once that is known.
    list: Option<List>,
    camera: Camera,
}

impl Review {
    pub fn new(level: Level, run: Vec<Action>, slips: Task<Option<Vec<Slip>>>) -> Review {
        let states = play::states(&level, &run);
        Review { level, run, states, slips, list: None, camera: Camera::default() }
    }

    /// Which colour was loaded is beside the point here, so no step asks for the other.
    fn steps(&self, index: usize, actions: &[Action]) -> Vec<Step> {
        let mut steps = play::steps(&self.level, &self.states[index], Colour::default(), actions);
        for step in &mut steps {
            if let StepKind::Fire { switch, .. } = &mut step.kind {
                *switch = false;
            }
        }
        steps
    }

    fn row(
        &self,
        index: usize,
        slip: Option<&Slip>,
        width: usize,
        context: &Context,
    ) -> Line<'static> {
        let step = self.steps(index, &self.run[index..=index]);
        let text =
            step.first().map(|step| step_list::describe(step, context).0).unwrap_or_default();
        let text = format!("{:2} {text}", index + 1);
        match slip.map(|slip| format!("lost {}", slip.cost)) {
            Some(mark) => context
                .theme
                .strong(Ink::Bad, padded(&text, width.saturating_sub(mark.len())) + &mark)
                .into(),
            None => context.theme.span(Ink::Dim, text).into(),
        }
    }
}

impl Screen for Review {
    fn draw(&self, view: &mut View) {
        let tips = [
            Tip::Key(Command::Confirm, "play on from here"),
            Tip::Key(Command::Go(Dir::Right), "next slip"),
            Tip::Key(Command::Go(Dir::Down), "next action"),
            Tip::Key(Command::Back, "back"),
        ];
        let Stage { board, mut panel, caption, is_narrow } =
            Stage::new(view.frame("Review", self.level.title(), Line::default(), &tips));
        let (Some(Some(slips)), Some(list)) = (self.slips.get(), &self.list) else {
            view.board(&Scene::of_game(&self.level, &self.states[0]), &self.camera, board);
            let progress = format!("Looking for the lost moves… {}%", self.slips.percent());
            return view.line(caption, view.theme.span(Ink::Dim, progress));
        };
        let (context, chosen) = (view.context, list.chosen);
        let slip_at = |index| slips.iter().find(|slip| slip.index == index);
        let played = self.steps(chosen, &self.run[chosen..=chosen]);
        let better = slip_at(chosen).map(|slip| self.steps(chosen, &slip.better));
        let slip = played.first().filter(|_| better.is_some());
        let scene = Scene::of_game(&self.level, &self.states[chosen]);
        view.board(
            &scene.with_route(better.as_ref().unwrap_or(&played)).with_slip(slip),
            &self.camera,
            board,
        );
        let lost = counted(slips.iter().map(|slip| slip.cost).sum::<u32>(), "move");
        view.line(
            take_rows(&mut panel, if is_narrow { 1 } else { 2 }),
            view.theme
                .strong(Ink::Text, format!("{lost} lost in {}", counted(slips.len(), "slip"))),
        );
        let width = usize::from(panel.width).saturating_sub(List::MARGINS);
        list.draw(view, panel, self.run.len(), |index| {
            self.row(index, slip_at(index), width, context)
        });
        match slip_at(chosen).zip(better) {
            Some((slip, better)) => {
                let better: Vec<_> =
                    better.iter().map(|step| step_list::describe(step, context).0).collect();
                view.text(
                    caption,
                    Ink::Warn,
                    &format!(
                        "The action marked ?? lost {}. The board shows a better way:\n{}",
                        counted(slip.cost, "move"),
                        shortened(&better.join(", "), caption.width.into())
                    ),
                )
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
        let mut marked = slips.iter().map(|slip| slip.index);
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
            next_frame: self.list.is_none().then(|| context.now + PROGRESS),
            ..Needs::default()
        }
    }

    fn update(&mut self, _: &Context) -> Effect {
        if let (Some(Some(slips)), None) = (self.slips.get(), &self.list) {
            self.list = Some(List::default().at(slips.first().map_or(0, |slip| slip.index)));
        }
        Effect::Stay
    }
}
