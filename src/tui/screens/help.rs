//! The rules, the keys as they are bound, and a test of Shift+arrows.

use std::cell::Cell;

use ratatui::{
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
};

use crate::{
    grid::{Dir, Tile, TileSet},
    rules::Mode,
    tui::{
        context::Context,
        effect::{Effect, Topic},
        keys::{COMMANDS, Command, Key, Preset, Scope, pad},
        look::{Ink, arrow},
        screen::{Input, Screen},
        view::{Click, Tip, View, take_rows},
        widgets::{legend, padded, wrapped},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Rules(Mode, &'static str),
    /// With the parts that its legend shows.
    Machinery(TileSet, &'static str),
    Text(&'static str),
    Keys(Scope),
    ShiftTest,
}

const PUSHED: TileSet = TileSet::of(&[Tile::Cube, Tile::Marble]);
const FIXED: TileSet = TileSet::of(&[Tile::Button, Tile::ButtonB, Tile::Door, Tile::Grille]);

const PAGES: [(&str, Page); 10] = [
    ("Portal", Page::Rules(Mode::Portal, include_str!("../../../assets/help/portal.txt"))),
    ("Fire", Page::Rules(Mode::Fire, include_str!("../../../assets/help/fire.txt"))),
    ("Marbles", Page::Rules(Mode::Marbles, include_str!("../../../assets/help/marbles.txt"))),
    ("Cubes", Page::Machinery(PUSHED, include_str!("../../../assets/help/cubes.txt"))),
    ("Doors", Page::Machinery(FIXED, include_str!("../../../assets/help/doors.txt"))),
    ("Hints", Page::Text(include_str!("../../../assets/help/hints.txt"))),
    ("Map", Page::Text(include_str!("../../../assets/help/map.txt"))),
    ("Keys", Page::Keys(Scope::Play)),
    ("Editor", Page::Keys(Scope::Editor)),
    ("Shift test", Page::ShiftTest),
];

/// The game has no Sokoban level of its own, so this page is shown only from one. It stands in for
/// those on the other rules.
const SOKOBAN: (&str, Page) =
    ("Sokoban", Page::Rules(Mode::Sokoban, include_str!("../../../assets/help/sokoban.txt")));

const MOUSE: &str = "Click floor to walk there, or a piece and then a cell to push it there. \
Click a wall to shoot at it, with the right button for the other colour.";

const LEGEND_WIDTH: u16 = 24;

pub struct Help {
    pages: Vec<(&'static str, Page)>,
    page: usize,
    scroll: Cell<usize>,
    /// The last thing that each arrow key arrived as.
    arrivals: [Option<Key>; 4],
}

impl Help {
    pub fn about(topic: Topic) -> Help {
        let name = match topic {
            Topic::Start => PAGES[0].0,
            Topic::Rules(mode) => mode.name(),
            Topic::Machinery => "Cubes",
            Topic::Map => "Map",
            Topic::Editor => "Editor",
        };
        let mut pages = PAGES.to_vec();
        if matches!(topic, Topic::Rules(mode) if mode.has_boxes()) {
            pages.retain(|(_, page)| !matches!(page, Page::Rules(..) | Page::Machinery(..)));
            pages.insert(0, SOKOBAN);
        }
        let page = pages.iter().position(|(page, _)| page.eq_ignore_ascii_case(name)).unwrap_or(0);
        Help { pages, page, scroll: Cell::default(), arrivals: [None; 4] }
    }

    fn turn_to(&mut self, page: usize) {
        (self.page, self.scroll, self.arrivals) =
            (page % self.pages.len(), Cell::default(), [None; 4]);
    }

    fn draw_tabs(&self, view: &mut View, row: Rect) {
        let fits =
            self.pages.iter().map(|(name, _)| name.len() + 2).sum::<usize>() <= row.width.into();
        let mut x = row.x;
        for (index, (name, _)) in
            self.pages.iter().enumerate().skip(if fits { 0 } else { self.page })
        {
            let tab = Rect { x, width: name.len() as u16 + 2, ..row }.intersection(row);
            let style = if index == self.page {
                view.point_at(tab);
                view.theme.emphasised(view.theme.on(Ink::Text, Ink::Select))
            } else {
                view.theme.fg(Ink::Dim)
            };
            view.line(tab, Line::styled(format!(" {name} "), style));
            view.on_click(tab, Click::Item(index));
            x = tab.right();
        }
    }

    fn shift_test(&self, context: &Context, width: u16) -> Vec<Line<'static>> {
        let result = |dir: Dir| {
            let (ink, verdict) = match self.arrivals[dir as usize] {
                None => (Ink::Dim, "· nothing yet".into()),
                Some(key) if key.prefix() == "Shift+" => (Ink::Good, format!("✓ arrives as {key}")),
                Some(key) => (Ink::Bad, format!("✗ arrives as {key}")),
            };
            Line::from(vec![
                context.theme.strong(Ink::Text, format!("  Shift+{}  ", arrow(dir))),
                context.theme.span(ink, verdict),
            ])
        };
        [
            prose(include_str!("../../../assets/help/terminal.txt"), context, width),
            Dir::ALL.map(result).into(),
        ]
        .concat()
    }
}

/// A paragraph for each line. `# ` marks a heading, and `{name}` stands for a command's key.
fn prose(text: &str, context: &Context, width: u16) -> Vec<Line<'static>> {
    let keymap = context.keymap();
    let text = text
        .replace("{move}", &keymap.group_label(Command::Go))
        .replace("{fire}", &keymap.group_label(Command::Fire));
    let text = COMMANDS.iter().fold(text, |text, binding| {
        text.replace(&format!("{{{}}}", binding.name), &keymap.label(binding.command))
    });
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        match paragraph.strip_prefix("# ") {
            Some(heading) => lines.extend(
                wrapped(heading, width)
                    .into_iter()
                    .map(|line| context.theme.strong(Ink::Accent, line).into()),
            ),
            None => {
                lines.extend(
                    wrapped(paragraph, width)
                        .into_iter()
                        .map(|line| context.theme.span(Ink::Text, line).into()),
                );
                // The rows of the table of stars stay together.
                lines.extend((!paragraph.contains('☆')).then(Line::default));
            }
        }
    }
    lines
}

fn key_table(scope: Scope, context: &Context, width: u16) -> Vec<Line<'static>> {
    let bindings = COMMANDS
        .iter()
        .filter(|binding| (binding.scope == Scope::Editor) == (scope == Scope::Editor));
    let pad = match context.settings.preset {
        Preset::Numpad => pad::LAYOUT.into(),
        _ => format!(
            "{} If its keys act as digits, choose the numpad keyboard in Settings.",
            pad::LAYOUT
        ),
    };
    let intro = match scope {
        Scope::Editor => "Click or drag to paint, and use the right button to erase.".into(),
        _ => format!("{MOUSE}\n{pad}"),
    };
    let intro = prose(&intro, context, width);
    let rows = bindings.map(|binding| {
        let keys: Vec<_> =
            context.keymap().keys(binding.command).map(|key| key.to_string()).collect();
        Line::from(vec![
            context
                .theme
                .strong(Ink::Text, padded(&keys.join("  "), 24.min(usize::from(width) / 2))),
            context.theme.span(Ink::Dim, binding.meaning),
        ])
    });
    intro.into_iter().chain(rows).collect()
}

impl Screen for Help {
    fn draw(&self, view: &mut View) {
        let (context, (_, page)) = (view.context, self.pages[self.page]);
        let tips = [
            Tip::Key(Command::Switch, "next page"),
            Tip::Key(Command::Go(Dir::Down), "scroll"),
            Tip::Key(Command::Pictures, "pictures or characters"),
            Tip::Key(Command::Back, "back"),
        ];
        let body = view.frame("", "Help", Line::default(), &tips).inner(Margin::new(1, 0));
        let mut area = body.centered_horizontally(Constraint::Max(100));
        take_rows(&mut area, u16::from(body.height > 30));
        self.draw_tabs(view, take_rows(&mut area, 1));
        take_rows(&mut area, 1);
        area = area.inner(Margin::new(1, 0));
        let shown = match page {
            Page::Rules(mode, _) => {
                let terrain = mode.tiles().iter().filter(|tile| tile.traits().part.is_none());
                Some((mode, terrain.copied().fold(TileSet::default(), TileSet::with)))
            }
            Page::Machinery(parts, _) => Some((Mode::Portal, parts)),
            _ => None,
        };
        if let Some((mode, tiles)) = shown.filter(|_| area.width >= 70) {
            let [text, side] = area.layout(
                &Layout::horizontal([Constraint::Fill(1), Constraint::Length(LEGEND_WIDTH)])
                    .spacing(2),
            );
            legend(view, side, (mode, tiles), None, 2);
            area = text;
        }
        let mut lines = match page {
            Page::Rules(_, text) | Page::Machinery(_, text) | Page::Text(text) => {
                prose(text, context, area.width)
            }
            Page::Keys(scope) => key_table(scope, context, area.width),
            Page::ShiftTest => self.shift_test(context, area.width),
        };
        lines.pop_if(|line| line.width() == 0);
        let overflow = lines.len().saturating_sub(area.height.into());
        let scroll =
            if page == Page::ShiftTest { overflow } else { self.scroll.get().min(overflow) };
        self.scroll.set(scroll);
        if scroll < overflow {
            lines[scroll + usize::from(area.height) - 1] =
                view.theme.span(Ink::Accent, "▼ more").into();
        }
        lines
            .into_iter()
            .skip(scroll)
            .zip(area.rows())
            .for_each(|(line, row)| view.line(row, line));
        view.on_click(Rect::ZERO, Click::ARROWS);
    }

    fn handle(&mut self, input: Input, _: &Context) -> Option<Effect> {
        match input {
            Input::Key(key) if self.pages[self.page].1 == Page::ShiftTest => {
                self.arrivals[key.arrow()? as usize] = Some(key);
            }
            Input::Pick(page) => self.turn_to(page),
            Input::Command(command) => match command {
                Command::Switch | Command::Next | Command::Go(Dir::Right) => {
                    self.turn_to(self.page + 1)
                }
                Command::Previous | Command::Go(Dir::Left) => {
                    self.turn_to(self.page + self.pages.len() - 1)
                }
                Command::Go(Dir::Down) => self.scroll.update(|scroll| scroll + 1),
                Command::Go(Dir::Up) => self.scroll.update(|scroll| scroll.saturating_sub(1)),
                Command::Help | Command::Confirm => return Some(Effect::Pop),
                _ => return None,
            },
            _ => return None,
        }
        Some(Effect::Stay)
    }
}
