//! The end of a chapter, of a pack or of the Journey, and the ways on from there.

mod ending;

use std::time::Instant;

use ending::{CONFETTI, CONFETTI_FRAME};

use ratatui::{
    layout::{Constraint, Rect},
    text::Line,
};

use crate::{
    controller::{Deeds, Origin, Request, Score, SharedPack, Task, Totals},
    format::text::{capitalised, counted},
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
const CHOICES_WIDTH: u16 = 44;
const ART_ROWS: u16 = 3;

pub struct Milestone {
    pack: SharedPack,
    reading: Task<Vec<Score>>,
    /// For the ending, once the scores are read.
    deeds: Option<Deeds>,
    choices: Choices,
    began: Instant,
}

impl Milestone {
    pub fn new(pack: SharedPack, context: &Context) -> Milestone {
        let reading = pack.borrow().scores();
        Milestone { pack, reading, deeds: None, choices: Choices::default(), began: context.now }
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
            Effect::Replace(level.map_or_else(Destination::Incomplete, |level| {
                Destination::Play(level, Origin::Pack(pack.clone()))
            }))
        })
    }

    /// The next chapter begins on the map, so that the player sees where they have come.
    fn go_on(&self, next: usize) -> Choice {
        let pack = self.pack.clone();
        Choice::new("Go on", "next chapter", move |_| {
            pack.borrow_mut().choose(next);
            Effect::Pop
        })
    }

    fn ways_on(&self, scores: &[Score]) -> Vec<Choice> {
        let pack = self.pack.borrow();
        let mut choices = Vec::from_iter(pack.neighbour(true).map(|next| self.go_on(next)));
        let is_left =
            |&index: &usize| !scores[index].is_solved() && pack.items()[index].entry.level.is_ok();
        // The screen tells of this chapter's stars, so its own levels come first.
        let own = pack.chapter_of(pack.current()).filter(|_| !self.is_ending());
        let start = own.map_or(0, |chapter| chapter.levels.start);
        let left = (start..pack.current()).chain(0..start).find(is_left);
        choices.extend(left.map(|index| self.play("Not yet solved", index)));
        // A chapter's own bonus rooms are offered at its end, and the ending offers any one.
        let chapters = pack.chapters().iter();
        let chapters = chapters.filter(|chapter| self.is_ending() || chapter.has(pack.current()));
        let rooms = chapters.flat_map(|chapter| chapter.open_rooms(scores));
        let most = if self.is_ending() { 1 } else { usize::MAX };
        choices.extend(rooms.take(most).map(|room| self.play("Bonus room", room)));
        if let Some(sequel) = pack.sequel().filter(|_| pack.neighbour(true).is_none()) {
            choices.push(Choice::new("Next pack", capitalised(&sequel.name()), move |_| {
                Effect::Return(Destination::Open(Request::Source(sequel.clone(), None)))
            }));
        }
        let back = if pack.chapters().is_empty() { "to the levels" } else { "to the map" };
        choices.push(Choice::new("Back", back, |_| Effect::Pop));
        choices
    }

    /// A heading, and paragraphs with their inks.
    fn words(&self, scores: &[Score]) -> (String, Vec<(Ink, String)>) {
        let pack = self.pack.borrow();
        let next = pack.neighbour(true).and_then(|next| pack.chapter_of(next));
        if let Some((done, next)) = pack.chapter_of(pack.current()).zip(next) {
            let totals = look::totals(Totals::of(&scores[done.levels.clone()]));
            let mut words = vec![(Ink::YellowText, totals.trim().into())];
            words.extend(done.stars_to_next_room(scores).map(|stars| {
                let missing = counted(stars, "more star");
                (Ink::Text, format!("{missing} here would bring a bonus room onto the map."))
            }));
            words.push((Ink::Accent, format!("Next: {}", next.name)));
            return (format!("End of chapter {}", done.index + 1), words);
        }
        let moves: u64 = scores.iter().filter_map(|score| score.best_moves.map(u64::from)).sum();
        let totals = Totals::of(scores);
        let totals = format!(
            "{}\n{} in all, and {} with three stars",
            look::totals(totals).trim(),
            counted(moves, "move"),
            totals.perfect
        );
        (format!("End of {}", pack.collection().title), vec![(Ink::YellowText, totals)])
    }
}

impl Screen for Milestone {
    fn draw(&self, view: &mut View) {
        let tips = [Tip::Key(Command::Confirm, "choose"), Tip::Key(Command::Back, "back")];
        let body = view.frame("", &self.pack.borrow().collection().title, Line::default(), &tips);
        let Some(scores) = self.reading.get() else { return };
        view.palette = Origin::Pack(self.pack.clone()).palette();
        if let Some(deeds) = &self.deeds {
            return self.draw_ending(view, body, scores, deeds);
        }
        let ((heading, words), width) = (self.words(scores), WIDTH.min(body.width - 2));
        let words: Vec<_> = words
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(ink, text)| (*ink, wrapped(text, width)))
            .collect();
        let text_rows = words.iter().map(|(_, lines)| lines.len() as u16 + 1).sum::<u16>();
        let needed = 2 + text_rows + self.choices.len() as u16;
        let art = if needed + ART_ROWS < body.height { ART_ROWS } else { 0 };
        let mut area = body.centered(
            Constraint::Length(width),
            Constraint::Length(needed + art + u16::from(art > 0)),
        );
        if art > 0 {
            let fed = Cell { thing: Some(Thing::Fed), ..Cell::bare(Ground::Void) };
            let picture =
                take_rows(&mut area, art + 1).centered_horizontally(Constraint::Length(2 * art));
            swatch(view, picture, fed, art);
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
        self.choices.draw(view, area.centered_horizontally(Constraint::Length(CHOICES_WIDTH)));
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        self.choices.handle(input, context)
    }

    fn update(&mut self, _: &Context) -> Effect {
        if let Some(scores) = self.reading.get().filter(|_| self.choices.len() == 0) {
            self.deeds = self.is_ending().then(|| Deeds::of(scores));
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
