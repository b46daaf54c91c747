//! The list of a pack's levels, with stars, best, par and a preview.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::{
    controller::{Origin, Score, SharedPack, Task, Totals, WHY_UNDECIDED, Work},
    format::text::capitalised,
    grid::Dir,
    rules::{Level, Solution},
    source::{Item, Source, last_part},
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::{self, Ink},
        screen::{Input, Needs, PROGRESS, Screen},
        view::{Tip, View, take_rows},
        widgets::{List, board, padded, pasted_code},
    },
};

const LIST_WIDTH: u16 = 46;

/// No route on a board of up to this many cells needs a wide column.
const SMALL_CELLS: usize = 17 * 24;

pub struct Browser {
    pack: SharedPack,
    list: List,
    /// Empty until the save has been read.
    scores: Vec<Score>,
    reading: Option<Task<Vec<Score>>>,
    /// The search for the pars around the chosen level, and which levels it is about.
    solving: Option<(Vec<usize>, Task<()>)>,
}

impl Browser {
    pub fn new(pack: SharedPack) -> Browser {
        Browser { pack, list: List::default(), scores: Vec::new(), reading: None, solving: None }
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

    fn refresh(&mut self, context: &Context) {
        let pack = self.pack.borrow();
        self.list.chosen = pack.current();
        self.reading = Some(context.controller.scores(pack.keys().clone()));
        self.solving = None;
    }

    /// The levels that may be in view and have no par yet, the nearest to the chosen one first.
    fn without_par(&self, rows: usize) -> Vec<(usize, Level)> {
        let (pack, chosen) = (self.pack.borrow(), self.list.chosen);
        let level =
            |index: usize| Some((index, pack.items().get(index)?.entry.level.clone().ok()?));
        let around = (chosen.saturating_sub(rows)..chosen + rows).filter_map(level);
        let mut levels: Vec<_> = around.filter(|(_, level)| level.known_par().is_none()).collect();
        levels.sort_by_key(|(index, _)| index.abs_diff(chosen));
        levels
    }

    fn draw_list(&self, view: &mut View, mut area: Rect) {
        let (pack, theme) = (self.pack.borrow(), view.theme);
        let digits = pack.items().len().to_string().len();
        let is_small = |item: &Item| item.entry.draft.grid.area() <= SMALL_CELLS;
        let figures = if pack.items().iter().all(is_small) { 5 } else { 7 };
        let titles =
            usize::from(area.width).saturating_sub(List::MARGINS + digits + 1 + 4 + 2 * figures);
        let heading = format!(
            "{:indent$}{:>figures$}{:>figures$}",
            "",
            "best",
            "par",
            indent = 2 + digits + 1 + titles + 4
        );
        view.line(take_rows(&mut area, 1), theme.span(Ink::Dim, heading));
        self.list.draw(view, area, pack.items().len(), |index| {
            let (item, score) =
                (&pack.items()[index], self.scores.get(index).copied().unwrap_or_default());
            let mut spans = vec![
                theme.span(Ink::Dim, format!("{:digits$} ", index + 1)),
                theme.span(Ink::Text, padded(&title(item, &pack.collection().source), titles)),
            ];
            let Ok(level) = &item.entry.level else {
                spans.push(theme.span(Ink::Bad, format!("{:>1$}", "incomplete", 4 + 2 * figures)));
                return spans.into();
            };
            let best = match score.best_moves {
                Some(moves) => moves.to_string(),
                None if score.is_begun => "…".into(),
                None => "·".into(),
            };
            let stars = score.stars;
            spans.push(theme.span(
                if stars > 0 { Ink::YellowText } else { Ink::Dim },
                format!(" {}", look::stars(stars)),
            ));
            spans.extend([
                theme.span(Ink::Text, format!("{best:>figures$}")),
                theme.span(Ink::Dim, format!("{:>figures$}", look::par(level.known_par()))),
            ]);
            spans.into()
        });
    }
}

fn title(item: &Item, source: &Source) -> String {
    let title = match item.entry.draft.title.as_str() {
        "" => format!("Level {}", item.case),
        title => title.into(),
    };
    if *item.file == source.name() { title } else { format!("{}: {title}", last_part(&item.file)) }
}

impl Screen for Browser {
    fn draw(&self, view: &mut View) {
        let pack = self.pack.borrow();
        let collection = pack.collection();
        let tips = [
            Tip::Group(Command::Go, "choose"),
            Tip::Key(Command::Confirm, "play"),
            Tip::Key(Command::EditCopy, "edit"),
            Tip::Key(Command::Back, "back"),
            Tip::Key(Command::Help, "help"),
        ];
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
        let list_width = if main.width < 70 { main.width } else { LIST_WIDTH.min(main.width / 2) };
        let [list, picture] = main.layout(
            &Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).spacing(1),
        );
        self.draw_list(view, list);
        let entry = &pack.item().entry;
        board::preview(view, picture.inner(Margin::new(0, 1)), &entry.draft);
        match entry.level.as_ref().err().and_then(|problems| problems.first()) {
            Some(problem) => {
                view.text(caption, Ink::Bad, &format!("Line {}: {}", problem.line, problem.cause))
            }
            None if entry
                .level
                .as_ref()
                .is_ok_and(|level| level.known_par() == Some(Solution::Undecided)) =>
            {
                view.text(caption, Ink::Warn, &format!("Par is undecided: {WHY_UNDECIDED}."))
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
            Input::Paste(text) => return pasted_code(text),
            Input::Shown => self.refresh(context),
            Input::Tick => self.pack.borrow_mut().look_for_changes(),
            _ => return None,
        }
        Some(Effect::Stay)
    }

    fn update(&mut self, context: &Context) -> Effect {
        let mut effect = Effect::Stay;
        if self.pack.borrow_mut().take_changes(false) {
            self.refresh(context);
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
        match (indices.first(), &self.solving) {
            (None, _) => self.solving = None,
            (Some(nearest), Some((asked, _))) if asked.contains(nearest) => {}
            (Some(_), _) => {
                self.solving = Some((indices, context.controller.find_pars(levels)));
                // The latest request goes first, and the stars must not wait for a long search.
                if self.reading.is_some() {
                    self.reading =
                        Some(context.controller.scores(self.pack.borrow().keys().clone()));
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
