//! The levels as a drawn map: its layout, keys and clicks.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::{
    Browser,
    atlas::{Atlas, Target},
};
use crate::{
    controller::Request,
    grid::Dir,
    paint,
    scene::map::{Map, SideDoor},
    source::Source,
    tui::{
        context::Context,
        effect::{Destination, Effect, Topic},
        keys::Command,
        screen::Input,
        view::{Click, View},
    },
};

/// No window shows more islands than this on either side of the chosen one.
const REACH: usize = 8;

const GLIDE: Duration = Duration::from_millis(240);
const GLIDE_FRAME: Duration = Duration::from_millis(30);

/// The columns from which a chapter's line fits one row of the card.
const WIDE_CARD: u16 = 80;

/// With this many rows, the card also has a preview of the level.
const ROWS_FOR_PREVIEW: u16 = 32;

#[derive(Default)]
pub struct MapState {
    /// A door or the ending, and the level that was current when it was chosen.
    aside: Option<(Target, usize)>,
    /// When the view set off for the chosen island, and from how many islands to its right.
    glide: Option<(Instant, f32)>,
    /// What each place to click stands for, as last drawn.
    clickable: RefCell<Vec<Target>>,
}

impl MapState {
    fn lag(&self, now: Instant) -> f32 {
        let Some((began, islands)) = self.glide else { return 0.0 };
        let left = 1.0 - now.saturating_duration_since(began).div_duration_f32(GLIDE).min(1.0);
        islands * left * left
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        (self.lag(now) != 0.0).then(|| now + GLIDE_FRAME)
    }

    pub fn on_click(&self, view: &mut View, area: Rect, target: Target) {
        let mut clickable = self.clickable.borrow_mut();
        view.on_click(area, Click::Item(clickable.len()));
        clickable.push(target);
    }
}

fn pack_behind(door: SideDoor) -> Option<Source> {
    Source::bundled(match door {
        SideDoor::Fire => "fire",
        SideDoor::Tilt => "marbles",
    })
}

impl Browser {
    pub(super) fn target(&self) -> Target {
        let aside = self.map.aside.filter(|&(_, level)| level == self.list.chosen);
        aside.map_or(Target::Level(self.list.chosen), |(target, _)| target)
    }

    pub(super) fn handle_on_map(&mut self, input: Input, context: &Context) -> Option<Effect> {
        let (pack, from) = (self.pack.borrow(), self.target());
        let atlas = Atlas::new(&pack, &self.scores);
        let (island, last) = (atlas.find(from).0, atlas.islands.len() - 1);
        let to = match input {
            Input::Command(Command::Help) => {
                return Some(Effect::Push(Destination::Help(Topic::Map)));
            }
            Input::Command(Command::Go(dir)) => atlas.step(from, dir),
            Input::Command(Command::Previous) => atlas.landing(island.saturating_sub(1)),
            Input::Command(Command::Next) if island < last => atlas.landing(island + 1),
            Input::Command(Command::Next | Command::Confirm) => from,
            Input::Pick(item) => *self.map.clickable.borrow().get(item)?,
            _ => return None,
        };
        let (level, crossed) = (atlas.level_at(to), island as f32 - atlas.find(to).0 as f32);
        drop(pack);
        // The first click chooses a stop, and the second enters it.
        if to == from && matches!(input, Input::Pick(_) | Input::Command(Command::Confirm)) {
            return Some(self.enter(to));
        }
        // Each frame of a glide would send a whole picture again.
        if crossed != 0.0 && context.settings.animation && context.easel.is_none() {
            let lag = self.map.lag(context.now) + crossed;
            self.map.glide = Some((context.now, lag.clamp(-2.0, 2.0)));
        }
        self.choose(level);
        self.map.aside = (to != Target::Level(level)).then_some((to, level));
        Some(Effect::Stay)
    }

    fn enter(&mut self, target: Target) -> Effect {
        match target {
            Target::Level(_) => self.play(),
            Target::Door(door) => pack_behind(door).map_or(Effect::Stay, |pack| {
                Effect::Push(Destination::Open(Request::Source(pack, None)))
            }),
            Target::Ending if self.is_finale_solved() => {
                Effect::Push(Destination::Milestone(self.pack.clone()))
            }
            Target::Ending => Effect::Stay,
        }
    }

    pub(super) fn is_finale_solved(&self) -> bool {
        let finale = self.pack.borrow().path_length() - 1;
        self.scores.get(finale).is_some_and(|score| score.is_solved())
    }

    pub(super) fn draw_map(&self, view: &mut View, body: Rect) {
        let pack = self.pack.borrow();
        let atlas = Atlas::new(&pack, &self.scores);
        let has_preview = body.height >= ROWS_FOR_PREVIEW && body.width >= WIDE_CARD;
        let card_rows = match body.width {
            _ if has_preview => (body.height / 4).max(10),
            WIDE_CARD.. => 2,
            _ => 3,
        };
        let [room, strip, card] = body.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(card_rows),
        ]));
        let (chosen, stop) = atlas.find(self.target());
        let near = chosen.saturating_sub(REACH)..atlas.islands.len().min(chosen + REACH + 1);
        let map = Map {
            islands: near.clone().map(|island| atlas.island(island)).collect(),
            player: (chosen - near.start, stop),
            lag: self.map.lag(view.context.now),
        };
        self.map.clickable.take();
        let (look, palettes) = (view.look(), &view.context.palettes);
        for sheet in paint::map(&map, look, palettes, room, view.buffer) {
            if let Some(stop) = sheet.player {
                view.point_at(sheet.around(&sheet.island.stops[stop], (1, 1)));
            }
            for (area, target) in sheet.targets().zip(atlas.targets(near.start + sheet.index)) {
                self.map.on_click(view, area, target);
            }
        }
        view.on_click(Rect::ZERO, Click::Wheel([Dir::Left, Dir::Right].map(Command::Go)));
        self.draw_strip(view, strip, &atlas, chosen);
        view.palette = atlas.islands[chosen].0.index;
        self.draw_card(view, card.inner(Margin::new(1, 0)), has_preview);
    }
}
