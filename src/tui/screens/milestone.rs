//! The end of a chapter, of a pack or of the Journey, and the ways on from there.

use std::time::{Duration, Instant};

use ratatui::{
    layout::{Constraint, Margin, Rect},
    text::Line,
};

use crate::{
    controller::{Origin, Request, Score, SharedPack, Task, Totals},
    format::text::{capitalised, counted},
    grid::Tile,
    play::MOST_STARS,
    scene::{Cell, Ground, Thing},
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::{self, Ink},
        screen::{Input, Needs, Screen},
        view::{Tip, View, take_rows},
        widgets::{Choice, Choices, swatch, wrapped},
    },
};

const WIDTH: u16 = 64;
const CONFETTI: Duration = Duration::from_secs(4);
const CONFETTI_FRAME: Duration = Duration::from_millis(120);

pub struct Milestone {
    pack: SharedPack,
    reading: Task<Vec<Score>>,
    choices: Choices,
    began: Instant,
}

impl Milestone {
    pub fn new(pack: SharedPack, context: &Context) -> Milestone {
        let reading = pack.borrow().scores();
        Milestone { pack, reading, choices: Choices::default(), began: context.now }
    }

    fn is_ending(&self) -> bool {
        let pack = self.pack.borrow();
        pack.neighbour(true).is_none() && pack.ending().is_some()
    }

    fn play(&self, label: &str, index: usize) -> Choice {
        let (pack, title) =
            (self.pack.clone(), self.pack.borrow().items()[index].entry.draft.title.clone());
        Choice::new(label, title, move |_| {
            pack.borrow_mut().choose(index);
            let level = pack.borrow().level();
            Effect::Replace(level.map_or_else(Destination::Failure, |level| {
                Destination::Play(level, Origin::Pack(pack.clone()))
            }))
        })
    }

    fn ways_on(&self, scores: &[Score]) -> Vec<Choice> {
        let pack = self.pack.borrow();
        let mut choices = Vec::from_iter(pack.neighbour(true).map(|next| self.play("Go on", next)));
        let is_left =
            |&index: &usize| !scores[index].is_solved() && pack.items()[index].entry.level.is_ok();
        choices.extend(
            (0..pack.current()).find(is_left).map(|index| self.play("Not yet solved", index)),
        );
        if let Some(sequel) = pack.sequel().filter(|_| pack.neighbour(true).is_none()) {
            choices.push(Choice::new("Next pack", capitalised(&sequel.name()), move |_| {
                Effect::Return(Destination::Open(Request::Source(sequel.clone(), None)))
            }));
        }
        choices.push(Choice::new(
            "Back",
            if pack.chapters().is_empty() { "to the levels" } else { "to the map" },
            |_| Effect::Pop,
        ));
        choices
    }

    /// A heading, and paragraphs with their inks.
    fn words(&self, scores: &[Score]) -> (String, Vec<(Ink, String)>) {
        let pack = self.pack.borrow();
        let next = pack.neighbour(true).and_then(|next| pack.chapter_of(next));
        if let Some((done, next)) = pack.chapter_of(pack.current()).zip(next) {
            let totals = look::totals(Totals::of(&scores[done.levels.clone()]));
            let coming = format!("Chapter {}: {}", next.index + 1, next.name);
            let words = vec![
                (Ink::YellowText, totals.trim().into()),
                (Ink::Accent, coming),
                (Ink::Text, next.blurb.into()),
            ];
            return (format!("End of chapter {}", done.index + 1), words);
        }
        let moves: u64 = scores.iter().filter_map(|score| score.best_moves.map(u64::from)).sum();
        let perfect = scores.iter().filter(|score| score.stars() == MOST_STARS).count();
        let totals = look::totals(Totals::of(scores));
        let totals = format!(
            "{}\n{} in all, and {perfect} with three stars",
            totals.trim(),
            counted(moves, "move")
        );
        match pack.ending() {
            Some(ending) => {
                ("The End".into(), vec![(Ink::Text, ending.into()), (Ink::YellowText, totals)])
            }
            None => {
                (format!("End of {}", pack.collection().title), vec![(Ink::YellowText, totals)])
            }
        }
    }

    fn draw_confetti(&self, view: &mut View, body: Rect) {
        const INKS: [Ink; 4] = [Ink::Icing, Ink::YellowText, Ink::BlueText, Ink::Good];
        let elapsed = view.context.now.saturating_duration_since(self.began).min(CONFETTI);
        let fallen = if view.context.settings.animation {
            elapsed.div_duration_f32(CONFETTI_FRAME) as u32
        } else {
            0
        };
        for piece in 0..body.area() / 60 {
            let x = body.x + (piece * piece * 7 + piece * 13) as u16 % body.width;
            let y = body.y
                + ((piece * 29 + fallen * (2 + piece % 3) / 4) % u32::from(body.height)) as u16;
            view.line(
                Rect::new(x, y, 1, 1),
                view.theme.span(INKS[piece as usize % INKS.len()], "✦"),
            );
        }
    }
}

impl Screen for Milestone {
    fn draw(&self, view: &mut View) {
        let tips = [Tip::Key(Command::Confirm, "choose"), Tip::Key(Command::Back, "back")];
        let body = view.frame("", &self.pack.borrow().collection().title, Line::default(), &tips);
        let Some(scores) = self.reading.get() else { return };
        view.palette = Origin::Pack(self.pack.clone()).palette();
        let ((heading, words), width) = (self.words(scores), WIDTH.min(body.width - 2));
        let words: Vec<_> = words
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(ink, text)| (*ink, wrapped(text, width)))
            .collect();
        let text_rows = words.iter().map(|(_, lines)| lines.len() as u16 + 1).sum::<u16>();
        let needed = 2 + text_rows + self.choices.len() as u16;
        let most_art = if self.is_ending() { 8 } else { 3 };
        let art = [8, 4, 3]
            .into_iter()
            .find(|&rows| rows <= most_art && needed + rows < body.height)
            .unwrap_or(0);
        let mut area = body.centered(
            Constraint::Length(width),
            Constraint::Length(needed + art + u16::from(art > 0)),
        );
        if self.is_ending() {
            self.draw_confetti(view, body);
            view.fill(area.outer(Margin::new(1, 0)).intersection(body), Ink::Back);
        }
        if art > 0 {
            let fed = Cell { thing: Some(Thing::Fed), ..Cell::bare(Ground::Void) };
            let cake = Cell { ground: Ground::Void, ..Cell::of(Tile::Cake) };
            let picture =
                take_rows(&mut area, art + 1).centered_horizontally(Constraint::Length(2 * art));
            swatch(view, picture, if self.is_ending() { cake } else { fed }, art);
        }
        view.line(
            take_rows(&mut area, 2),
            Line::from(view.theme.strong(Ink::Text, heading)).centered(),
        );
        // In a small window the words give way to the choices.
        let mut above =
            Rect { height: area.height.saturating_sub(self.choices.len() as u16), ..area };
        take_rows(&mut area, above.height);
        for (ink, lines) in words {
            for line in lines {
                view.line(
                    take_rows(&mut above, 1),
                    Line::from(view.theme.span(ink, line)).centered(),
                );
            }
            take_rows(&mut above, 1);
        }
        self.choices.draw(view, area.centered_horizontally(Constraint::Length(40)));
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        self.choices.handle(input, context)
    }

    fn update(&mut self, _: &Context) -> Effect {
        if let Some(scores) = self.reading.get().filter(|_| self.choices.len() == 0) {
            self.choices.set(self.ways_on(scores));
        }
        Effect::Stay
    }

    fn needs(&self, context: &Context) -> Needs {
        let is_falling =
            self.is_ending() && context.settings.animation && context.now < self.began + CONFETTI;
        Needs { next_frame: is_falling.then(|| context.now + CONFETTI_FRAME), ..Needs::default() }
    }
}
