//! The list of a pack's levels, with stars, best, par and a preview.

use std::time::Instant;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::{code_entry, editor::Editor, open, packs, play::Play};
use crate::{
    format::text::capitalised,
    grid::Dir,
    rules::Level,
    solve::{self, to_the_end},
    source::{Item, Source, last_part},
    tui::{
        board,
        context::Context,
        keys::Command,
        look::{self, Ink},
        screen::{Nav, Screen},
        shelf::SharedShelf,
        task::{Task, is_instant},
        view::{Tip, View, take_rows},
        widgets::{List, padded},
    },
};

const LIST_WIDTH: u16 = 46;

pub struct Browser {
    shelf: SharedShelf,
    list: List,
    /// Finds the par of one large level in view, after which the next is taken up.
    solving: Option<(usize, Task<Option<u32>>)>,
}

impl Browser {
    pub fn new(shelf: SharedShelf) -> Browser {
        Browser { shelf, list: List::default(), solving: None }
    }

    fn play(&mut self, context: &mut Context) -> Nav {
        self.solving = None;
        match Play::on_shelf(&self.shelf, context) {
            Some(play) => Nav::push(play),
            None => self
                .shelf
                .borrow()
                .item()
                .level()
                .err()
                .map_or(Nav::Stay, |error| open::failure(&error)),
        }
    }

    /// A file opens in place, and all else as a copy.
    fn edit(&self) -> Nav {
        let shelf = self.shelf.borrow();
        Nav::push(match &shelf.collection.source {
            Source::Path(path) if path.is_file() => Editor::open(Some(path)).at(shelf.current),
            _ => Editor::copy_of(&shelf.item().entry.draft),
        })
    }

    /// The first level in view whose par is not known.
    fn next_unsolved(&self) -> Option<(usize, Level)> {
        let shelf = self.shelf.borrow();
        let level = |index: usize| {
            Some((index, shelf.collection.items.get(index)?.entry.level.clone().ok()?))
        };
        self.list.shown().filter_map(level).find(|(_, level)| par(level).is_none())
    }

    fn draw_list(&mut self, view: &mut View, mut area: Rect) {
        let (shelf, theme, progress) = (self.shelf.borrow(), view.theme, view.context.progress());
        let digits = shelf.keys.len().to_string().len();
        let figures =
            if shelf.collection.items.iter().all(|item| is_instant(&item.entry.draft.grid)) {
                5
            } else {
                7
            };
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
        self.list.draw(view, area, shelf.keys.len(), |index| {
            let (item, key) = (&shelf.collection.items[index], &shelf.keys[index]);
            let mut spans = vec![
                theme.span(Ink::Dim, format!("{:digits$} ", index + 1)),
                theme.span(Ink::Text, padded(&title(item, &shelf.collection.source), titles)),
            ];
            let Ok(level) = &item.entry.level else {
                spans.push(theme.span(Ink::Bad, format!("{:>1$}", "incomplete", 4 + 2 * figures)));
                return spans.into();
            };
            let best = match (progress.best(key), progress.attempt(key)) {
                (Some(best), _) => best.moves().to_string(),
                (None, Some(_)) => "…".into(),
                (None, None) => "·".into(),
            };
            let stars = progress.stars(key);
            spans.push(theme.span(
                if stars > 0 { Ink::YellowText } else { Ink::Dim },
                format!(" {}", look::stars(stars)),
            ));
            spans.extend([
                theme.span(Ink::Text, format!("{best:>figures$}")),
                theme.span(Ink::Dim, format!("{:>figures$}", look::par(par(level)))),
            ]);
            spans.into()
        });
    }
}

/// Par, if it is known or takes no time to find.
fn par(level: &Level) -> Option<Option<u32>> {
    if is_instant(level.grid()) {
        Some(to_the_end(|cancel| solve::par(level, cancel)))
    } else {
        level.par_cache().get().copied()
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
    fn draw(&mut self, view: &mut View) {
        let shelf = self.shelf.clone();
        let shelf = shelf.borrow();
        let tips = [
            Tip::Group(Command::Go, "choose"),
            Tip::Key(Command::Confirm, "play"),
            Tip::Key(Command::EditCopy, "edit"),
            Tip::Key(Command::Back, "back"),
            Tip::Key(Command::Help, "help"),
        ];
        let totals =
            view.theme.span(Ink::YellowText, packs::totals(&shelf.keys, view.context.progress()));
        let title = match shelf.collection.author.as_str() {
            "" => shelf.collection.title.clone(),
            author => format!("{}, by {author}", shelf.collection.title),
        };
        let body = view.frame("", &title, totals.into(), &tips).inner(Margin::new(1, 0));
        let [main, caption] =
            body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1));
        let list_width = if main.width < 70 { main.width } else { LIST_WIDTH.min(main.width / 2) };
        let [list, picture] = main.layout(
            &Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).spacing(1),
        );
        self.draw_list(view, list);
        let entry = &shelf.item().entry;
        board::preview(view, picture.inner(Margin::new(0, 1)), &entry.draft);
        match entry.level.as_ref().err().and_then(|problems| problems.first()) {
            Some(problem) => {
                view.text(caption, Ink::Bad, &format!("Line {}: {}", problem.line, problem.cause))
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

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        let command = match command {
            Command::Confirm => return Some(self.play(context)),
            Command::EditCopy => return Some(self.edit()),
            Command::Go(Dir::Left) => Command::Previous,
            Command::Go(Dir::Right) => Command::Next,
            _ => command,
        };
        let moved = self.list.command(command, self.shelf.borrow().keys.len());
        self.shelf.borrow_mut().current = self.list.chosen;
        moved.then_some(Nav::Stay)
    }

    /// The first click shows the preview, and the second plays.
    fn pick(&mut self, item: usize, context: &mut Context) -> Nav {
        self.shelf.borrow_mut().current = item;
        if std::mem::replace(&mut self.list.chosen, item) == item {
            self.play(context)
        } else {
            Nav::Stay
        }
    }

    fn enter(&mut self, _: &mut Context) {
        self.list.chosen = self.shelf.borrow().current;
    }

    fn update(&mut self, context: &mut Context) -> Nav {
        let wanted = self.next_unsolved();
        if wanted.as_ref().map(|(index, _)| index) != self.solving.as_ref().map(|(index, _)| index)
        {
            self.solving = wanted.map(|(index, level)| {
                (index, Task::spawn(&context.waker, move |cancel| solve::par(&level, cancel)))
            });
        }
        Nav::Stay
    }

    /// A frame can bring levels into view that no task has been started for.
    fn next_frame(&self, context: &Context) -> Option<Instant> {
        (self.solving.is_none() && self.next_unsolved().is_some()).then_some(context.now)
    }

    fn poll_files(&mut self, context: &mut Context) -> bool {
        let changed = self.shelf.borrow_mut().refresh(false);
        if changed {
            self.solving = None;
            self.enter(context);
            if let Some(error) = &self.shelf.borrow().broken {
                context.notify(format!("The last good version stays. {}", error.reports[0]));
            }
        }
        changed
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Nav {
        code_entry::pasted(text, context)
    }
}
