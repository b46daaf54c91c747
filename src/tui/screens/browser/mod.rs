//! A pack's levels, as a list with a preview, or as a map of its chapters.

mod atlas;
mod card;
mod list;
mod map;
mod strip;

use atlas::Target;
use map::MapState;
use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::{
    controller::{Origin, Score, SharedPack, Task, Work, doubt, is_listed_in_full, listed_par},
    format::text::{capitalised, sentence},
    grid::Dir,
    rules::{Level, Solution},
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::{self, Ink},
        screen::{Input, Needs, PROGRESS, Screen},
        view::{Tip, View},
        widgets::{List, board, kept, open_pasted},
    },
};

const LIST_WIDTH: u16 = 46;

pub struct Browser {
    pack: SharedPack,
    list: List,
    map: MapState,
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
            map: MapState::default(),
            prefers_list: false,
            scores: Vec::new(),
            reading: None,
            solving: None,
        }
    }

    fn is_map(&self) -> bool {
        !self.prefers_list && !self.pack.borrow().chapters().is_empty()
    }

    /// With what the player's own best adds to it, once the save has been read. A search that has
    /// not ended counts if it has a route.
    fn par(&self, index: usize) -> Option<Solution<u32>> {
        let best = self.scores.get(index).and_then(|score| score.best_moves);
        let pack = self.pack.borrow();
        let level = pack.items()[index].entry.level.as_ref().ok()?;
        let so_far = || Some(level.par_so_far()).filter(|par| par.best().is_some());
        Some(listed_par(level).or_else(so_far)?.with_win(best))
    }

    /// Dots after a range say that the search may yet narrow it.
    fn par_text(&self, index: usize) -> String {
        let pack = self.pack.borrow();
        let level = pack.items()[index].entry.level.as_ref();
        let is_pending = level.is_ok_and(|level| listed_par(level).is_none());
        match self.par(index) {
            Some(par) if par.is_undecided() && is_pending => format!("{par}…"),
            par => look::par(par),
        }
    }

    /// What brings the chosen level onto the map, if it is a bonus room that is not there yet.
    fn why_hidden(&self) -> Option<String> {
        let pack = self.pack.borrow();
        let chapter = pack.chapter_of(pack.current())?;
        let (price, stars) =
            (chapter.price(pack.current(), &self.scores)?, chapter.stars(&self.scores));
        Some(format!(
            "It comes onto the map at {price} stars in chapter {}. You have {stars}.",
            chapter.index + 1
        ))
    }

    /// Whether what is chosen is a level that can be seen.
    fn has_level_chosen(&self) -> bool {
        let is_aside = self.is_map() && !matches!(self.target(), Target::Level(_));
        !is_aside && self.why_hidden().is_none()
    }

    /// What there is to say of the chosen level.
    fn caption(&self) -> (Ink, String) {
        let pack = self.pack.borrow();
        let (entry, chapter) = (&pack.item().entry, pack.chapter_of(pack.current()));
        let blurb = chapter.filter(|_| self.is_map()).map_or("", |chapter| chapter.blurb);
        let is_searched = entry.level.as_ref().is_ok_and(|level| level.known_par().is_some());
        match entry.level.as_ref().err().and_then(|problems| problems.first()) {
            Some(problem) => (Ink::Bad, format!("Line {}: {}", problem.line, problem.cause)),
            None if let Some(why) = self.why_hidden() => (Ink::Text, why),
            None if let Some(doubt) =
                self.par(pack.current()).filter(|_| is_searched).and_then(doubt) =>
            {
                (Ink::Warn, sentence(doubt))
            }
            None if !blurb.is_empty() => (Ink::Text, blurb.into()),
            None if entry.draft.note.is_empty() => {
                let (mode, grid) = (capitalised(entry.draft.mode.name()), &entry.draft.grid);
                (Ink::Dim, format!("{mode} rules, {} by {}", grid.rows(), grid.cols()))
            }
            None => (Ink::Dim, entry.draft.note.clone()),
        }
    }

    fn draw_list_and_preview(&self, view: &mut View, body: Rect) {
        let pack = self.pack.borrow();
        let [main, caption] =
            body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        let list_width = if main.width < 70 { main.width } else { LIST_WIDTH.min(main.width / 2) };
        let [list, picture] = main.layout(
            &Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).spacing(1),
        );
        self.draw_list(view, list);
        view.palette = pack.chapter_of(pack.current()).map_or(0, |chapter| chapter.index);
        if self.has_level_chosen() {
            board::preview(view, picture.inner(Margin::new(0, 1)), &pack.item().entry.draft);
        }
        let (ink, words) = self.caption();
        view.text(caption, ink, &words);
    }

    fn play(&mut self) -> Effect {
        if self.why_hidden().is_some() {
            return Effect::Stay;
        }
        self.solving = None;
        Effect::Push(match self.pack.borrow().level() {
            Ok(level) => Destination::Play(level, Origin::Pack(self.pack.clone())),
            Err(error) => Destination::Incomplete(error),
        })
    }

    /// A file opens in place, as does one of a folder, and all else as a copy.
    fn edit(&mut self) -> Effect {
        if !self.has_level_chosen() {
            return Effect::Stay;
        }
        self.solving = None;
        let pack = self.pack.borrow();
        Effect::Push(Destination::Editor(match pack.current_file() {
            Some(path) => Work::File(path, Some(pack.item().case - 1)),
            None => Work::CopyOf(pack.item().entry.draft.clone(), pack.item().credit()),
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

    /// The levels that may be in view and have no par yet, and some whose par may add stars to the total.
    /// Those that have yet to be glanced at come first, then wins with only their first star, and then the
    /// nearest to the chosen one.
    fn without_par(&self, rows: usize) -> Vec<(usize, (Level, bool))> {
        let (pack, chosen) = (self.pack.borrow(), self.list.chosen);
        let may_rise = |index: usize| self.scores.get(index).is_some_and(Score::may_rise);
        let unsolved = |index: usize| {
            let level = pack.items().get(index)?.entry.level.as_ref().ok()?;
            let in_full = may_rise(index) || is_listed_in_full(level);
            let par = if in_full { level.known_par() } else { level.rough_par() };
            par.is_none().then(|| (index, (level.clone(), in_full)))
        };
        let around = chosen.saturating_sub(rows)..chosen + rows;
        let far =
            (0..self.scores.len()).filter(|index| may_rise(*index) && !around.contains(index));
        let mut levels: Vec<_> = around.clone().filter_map(unsolved).collect();
        levels.extend(far.filter_map(unsolved).take(rows));
        levels.sort_by_cached_key(|(index, (level, _))| {
            let awaits_stars = self.scores.get(*index).is_some_and(|score| score.stars() == 1);
            (level.rough_par().is_some(), !awaits_stars, index.abs_diff(chosen))
        });
        levels
    }
}

impl Screen for Browser {
    fn draw(&self, view: &mut View) {
        let pack = self.pack.borrow();
        let chapter = pack.chapter_of(pack.current());
        let mut tips = vec![Tip::Group(Command::Go, "choose")];
        if self.has_level_chosen() {
            tips.push(Tip::Key(Command::Confirm, "play"));
        } else if self.why_hidden().is_none() {
            tips.push(Tip::Key(Command::Confirm, "open"));
        }
        tips.extend(pack.is_unkept().then_some(Tip::Key(Command::Keep, "keep")));
        tips.extend(
            chapter.map(|_| Tip::Key(Command::Switch, if self.is_map() { "list" } else { "map" })),
        );
        tips.extend([
            match self.is_map() {
                true if chapter.is_some_and(|it| it.levels.end == pack.path_length()) => {
                    Tip::Key(Command::Previous, "earlier")
                }
                true => Tip::Key(Command::Next, "next chapter"),
                false => Tip::Key(Command::EditCopy, "edit"),
            },
            Tip::Key(Command::Back, "back"),
            Tip::Key(Command::Help, "help"),
        ]);
        let totals = match self.scores.is_empty() {
            true => "…".into(),
            false if view.buffer.area.width < 60 && self.is_map() => {
                look::star_count(pack.totals(&self.scores))
            }
            false => look::totals(pack.totals(&self.scores)),
        };
        let totals = view.theme.span(Ink::YellowText, totals).into();
        let title = pack.collection().title_and_author();
        match chapter.filter(|_| self.is_map()) {
            Some(chapter) => {
                let name = format!("{}. {}", chapter.index + 1, chapter.name);
                let body = view.frame(&title, &name, totals, &tips);
                self.draw_map(view, body);
            }
            None => {
                let body = view.frame("", &title, totals, &tips);
                self.draw_list_and_preview(view, body.inner(Margin::new(1, 0)));
            }
        }
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        if self.is_map()
            && let Some(effect) = self.handle_on_map(input, context)
        {
            return Some(effect);
        }
        match input {
            Input::Command(Command::Confirm) => return Some(self.play()),
            Input::Command(Command::EditCopy) => return Some(self.edit()),
            Input::Command(Command::Keep) => {
                return Some(kept(context.controller.keep_pack(&mut self.pack.borrow_mut())));
            }
            Input::Command(Command::Switch) => self.prefers_list ^= true,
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
            Input::Paste(text) => return open_pasted(text, context),
            Input::Shown => self.refresh(),
            Input::SaveChanged => self.reading = Some(self.pack.borrow().scores()),
            Input::Tick => {
                self.pack.borrow_mut().look_for_changes();
                return None;
            }
            _ => return None,
        }
        Some(Effect::Stay)
    }

    fn update(&mut self, context: &Context) -> Effect {
        let mut effect = Effect::Stay;
        if self.pack.borrow_mut().take_changes(false) {
            self.refresh();
            if let Some(error) = &self.pack.borrow().broken {
                effect = Effect::Notify(format!("The last good version stays. {}", error.obstacle));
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
            (Some(nearest), Some((asked, task)))
                if asked.contains(nearest) && task.get().is_none() => {}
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
        let progress = self.solving.is_some().then(|| context.now + PROGRESS);
        Needs { next_frame: self.map.next_frame(context.now).or(progress), ..Needs::default() }
    }
}
