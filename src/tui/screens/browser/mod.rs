//! A pack's levels, as a list or as a map of its chapters, with a preview.

mod list;
mod map;

use ratatui::{
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
};

use crate::{
    controller::{Origin, Score, SharedPack, Task, Totals, Work, doubt},
    format::text::{capitalised, sentence},
    grid::Dir,
    rules::{Level, Solution},
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::{self, Ink},
        screen::{Input, Needs, PROGRESS, Screen},
        view::{Tip, View, take_rows},
        widgets::{List, board, keep, open_pasted},
    },
};

const LIST_WIDTH: u16 = 46;

pub struct Browser {
    pack: SharedPack,
    list: List,
    /// Whether the player has asked for the list where there is a map.
    prefers_list: bool,
    /// Empty until the save has been read.
    scores: Vec<Score>,
    reading: Option<Task<Vec<Score>>>,
    /// The search for the pars around the chosen level, and which levels it is about.
    solving: Option<(Vec<usize>, Task<()>)>,
}

impl Browser {
    pub fn new(pack: SharedPack) -> Browser {
        Browser {
            pack,
            list: List::default(),
            prefers_list: false,
            scores: Vec::new(),
            reading: None,
            solving: None,
        }
    }

    fn is_map(&self) -> bool {
        !self.prefers_list && !self.pack.borrow().chapters().is_empty()
    }

    /// With what the player's own best adds to it, once the save has been read.
    fn par(&self, index: usize) -> Option<Solution<u32>> {
        let best = self.scores.get(index).and_then(|score| score.best_moves);
        Some(
            self.pack.borrow().items()[index]
                .entry
                .level
                .as_ref()
                .ok()?
                .known_par()?
                .with_win(best),
        )
    }

    /// The chosen level's name, par and best.
    fn draw_label(&self, view: &mut View, mut area: Rect) {
        let (pack, theme) = (self.pack.borrow(), view.theme);
        let title = list::title(pack.item(), &pack.collection().source);
        view.line(
            take_rows(&mut area, 1),
            Line::from(theme.strong(Ink::Text, format!("{}  {title}", pack.current() + 1)))
                .centered(),
        );
        let par = look::par(self.par(pack.current()));
        let best = self.scores.get(pack.current()).and_then(|score| score.best_moves);
        let figures =
            best.map_or(format!("par {par}"), |best| format!("par {par}, your best {best}"));
        view.line(area, Line::from(theme.span(Ink::Dim, figures)).centered());
    }

    fn play(&mut self) -> Effect {
        self.solving = None;
        Effect::Push(match self.pack.borrow().level() {
            Ok(level) => Destination::Play(level, Origin::Pack(self.pack.clone())),
            Err(error) => Destination::Failure(error),
        })
    }

    /// A file opens in place, and all else as a copy.
    fn edit(&mut self) -> Effect {
        self.solving = None;
        let pack = self.pack.borrow();
        Effect::Push(Destination::Editor(match pack.file() {
            Some(path) => Work::File(path.into(), pack.current()),
            None => Work::CopyOf(pack.item().entry.draft.clone()),
        }))
    }

    fn choose(&mut self, index: usize) {
        self.list.chosen = index;
        self.pack.borrow_mut().choose(index);
    }

    fn refresh(&mut self) {
        let pack = self.pack.borrow();
        self.list.chosen = pack.current();
        self.reading = Some(pack.scores());
        self.solving = None;
    }

    /// The levels that may be in view and have no par yet, the nearest to the chosen one first.
    /// After them come some whose par may add stars to the total.
    fn without_par(&self, rows: usize) -> Vec<(usize, Level)> {
        let (pack, chosen) = (self.pack.borrow(), self.list.chosen);
        let level =
            |index: usize| Some((index, pack.items().get(index)?.entry.level.clone().ok()?));
        let lacks_par = |(_, level): &(usize, Level)| level.known_par().is_none();
        let around = chosen.saturating_sub(rows)..chosen + rows;
        let may_rise = |index: &usize| self.scores[*index].may_rise() && !around.contains(index);
        let far = (0..self.scores.len()).filter(may_rise).filter_map(level).filter(lacks_par);
        let near = around.clone().filter_map(level).filter(lacks_par);
        let mut levels: Vec<_> = near.chain(far.take(rows)).collect();
        levels.sort_by_key(|(index, _)| index.abs_diff(chosen));
        levels
    }
}

impl Screen for Browser {
    fn draw(&self, view: &mut View) {
        let pack = self.pack.borrow();
        let collection = pack.collection();
        let mut tips = vec![Tip::Group(Command::Go, "choose"), Tip::Key(Command::Confirm, "play")];
        tips.extend(collection.source.is_fleeting().then_some(Tip::Key(Command::Keep, "keep")));
        let chapter = pack.chapter_of(pack.current());
        tips.extend(
            chapter.map(|_| Tip::Key(Command::Switch, if self.is_map() { "list" } else { "map" })),
        );
        tips.extend([
            Tip::Key(Command::EditCopy, "edit"),
            Tip::Key(Command::Back, "back"),
            Tip::Key(Command::Help, "help"),
        ]);
        let totals = if self.scores.is_empty() {
            "…".into()
        } else {
            look::totals(Totals::of(&self.scores))
        };
        let totals = view.theme.span(Ink::YellowText, totals);
        let title = match collection.author.as_str() {
            "" => collection.title.clone(),
            author => format!("{}, by {author}", collection.title),
        };
        let body = view.frame("", &title, totals.into(), &tips).inner(Margin::new(1, 0));
        let [main, caption] =
            body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        let list_width = match main.width {
            ..70 => main.width,
            _ if self.is_map() => map::MAP_WIDTH,
            width => LIST_WIDTH.min(width / 2),
        };
        let [list, mut picture] = main.layout(
            &Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).spacing(1),
        );
        if self.is_map() {
            self.draw_map(view, list);
            take_rows(&mut picture, 1);
            self.draw_label(view, take_rows(&mut picture, 2));
        } else {
            self.draw_list(view, list);
        }
        view.palette = chapter.map_or(0, |chapter| chapter.index);
        let entry = &pack.item().entry;
        board::preview(view, picture.inner(Margin::new(0, 1)), &entry.draft);
        match entry.level.as_ref().err().and_then(|problems| problems.first()) {
            Some(problem) => {
                view.text(caption, Ink::Bad, &format!("Line {}: {}", problem.line, problem.cause))
            }
            None if let Some(doubt) = self.par(pack.current()).and_then(doubt) => {
                view.text(caption, Ink::Warn, &sentence(doubt))
            }
            None if let Some(chapter) =
                chapter.filter(|chapter| self.is_map() && !chapter.blurb.is_empty()) =>
            {
                view.text(caption, Ink::Text, chapter.blurb)
            }
            None if entry.draft.note.is_empty() => {
                let (mode, grid) = (capitalised(entry.draft.mode.name()), &entry.draft.grid);
                view.text(
                    caption,
                    Ink::Dim,
                    &format!("{mode} rules, {} by {}", grid.rows(), grid.cols()),
                )
            }
            None => view.text(caption, Ink::Dim, &entry.draft.note),
        };
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        match input {
            Input::Command(Command::Confirm) => return Some(self.play()),
            Input::Command(Command::EditCopy) => return Some(self.edit()),
            Input::Command(Command::Keep) => {
                let pack = self.pack.borrow();
                return Some(keep(
                    pack.collection().heading(),
                    pack.collection().drafts(),
                    context,
                ));
            }
            Input::Command(Command::Switch) => self.prefers_list ^= true,
            Input::Command(Command::Go(dir)) if self.is_map() => self.choose(self.step_on_map(dir)),
            Input::Command(command) => {
                let command = match command {
                    Command::Go(Dir::Left) => Command::Previous,
                    Command::Go(Dir::Right) => Command::Next,
                    other => other,
                };
                if !self.list.command(command, self.pack.borrow().items().len()) {
                    return None;
                }
                self.choose(self.list.chosen);
            }
            // The first click shows the preview, and the second plays.
            Input::Pick(item) if item == self.list.chosen => return Some(self.play()),
            Input::Pick(item) if item < self.pack.borrow().items().len() => self.choose(item),
            Input::Paste(text) => return open_pasted(text),
            Input::Shown => self.refresh(),
            Input::Tick => self.pack.borrow_mut().look_for_changes(),
            _ => return None,
        }
        Some(Effect::Stay)
    }

    fn update(&mut self, context: &Context) -> Effect {
        let mut effect = Effect::Stay;
        if self.pack.borrow_mut().take_changes(false) {
            self.refresh();
            if let Some(error) = &self.pack.borrow().broken {
                effect =
                    Effect::Notify(format!("The last good version stays. {}", error.reports[0]));
            }
        }
        if let Some(scores) = self.reading.as_mut().and_then(Task::take) {
            (self.scores, self.reading) = (scores, None);
        }
        let (indices, levels): (Vec<_>, Vec<_>) =
            self.without_par(context.rows.into()).into_iter().unzip();
        context.controller.count_stars(&mut self.scores);
        match (indices.first(), &self.solving) {
            (None, _) => self.solving = None,
            (Some(nearest), Some((asked, _))) if asked.contains(nearest) => {}
            (Some(_), _) => {
                self.solving = Some((indices, context.controller.find_pars(levels)));
                // The worker takes the latest request first, so asking for the scores again
                // keeps them from waiting for a long search.
                if self.reading.is_some() {
                    self.reading = Some(self.pack.borrow().scores());
                }
            }
        }
        effect
    }

    fn needs(&self, context: &Context) -> Needs {
        Needs {
            next_frame: self.solving.is_some().then(|| context.now + PROGRESS),
            ..Needs::default()
        }
    }
}
