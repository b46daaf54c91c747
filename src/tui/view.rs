//! What a screen draws on: the buffer, the frame around every screen, and the places to click.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Position, Rect},
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Widget},
};
use unicode_width::UnicodeWidthStr;

use super::{
    context::Context,
    keys::Command,
    look::{self, Glyphs, Ink, Theme},
    text::{self, abridged, shortened, wrapped},
};
use crate::{
    grid::Dir,
    paint::{self, Camera, Look, Picture, Viewport},
    scene::Scene,
};

const MIN_WIDTH: u16 = 40;
const MIN_HEIGHT: u16 = 12;
const MOST_NOTICE_LINES: usize = 4;

#[derive(Clone, Copy)]
pub enum Click {
    Command(Command),
    Item(usize),
    /// Something on this screen scrolls, with these commands for up and down.
    Wheel([Command; 2]),
}

impl Click {
    /// The wheel as the arrow keys.
    pub const ARROWS: Click = Click::Wheel([Command::Go(Dir::Up), Command::Go(Dir::Down)]);
}

/// An entry of the key bar.
#[derive(Clone, Copy)]
pub enum Tip {
    Key(Command, &'static str),
    Group(fn(Dir) -> Command, &'static str),
}

/// What a frame has besides its text.
#[derive(Default)]
pub struct Drawn {
    pub clicks: Vec<(Rect, Click)>,
    pub pictures: Vec<Picture>,
    /// The colour behind the pictures.
    pub back: [u8; 3],
    pub cursor: Position,
    pub shows_cursor: bool,
    /// Whether the window had room only to say so.
    pub is_too_small: bool,
}

pub struct View<'a> {
    pub buffer: &'a mut Buffer,
    pub context: &'a Context,
    pub theme: &'a Theme,
    /// The chapter whose colours boards have.
    pub palette: usize,
    clicks: Vec<(Rect, Click)>,
    cursor: Position,
}

impl<'a> View<'a> {
    /// Draws one whole frame on an empty buffer. `is_unsaved` says whether quitting would ask first.
    pub fn show(
        buffer: &mut Buffer,
        context: &Context,
        is_unsaved: impl FnOnce() -> bool,
        draw: impl FnOnce(&mut View),
    ) -> Drawn {
        let area = buffer.area;
        let mut view = View {
            buffer,
            context,
            theme: &context.theme,
            palette: 0,
            clicks: Vec::new(),
            cursor: Position::ORIGIN,
        };
        view.buffer.set_style(area, view.theme.on(Ink::Text, Ink::Back));
        let is_too_small = area.width < MIN_WIDTH || area.height < MIN_HEIGHT;
        if is_too_small {
            let more = if is_unsaved() { " Enlarge it to save your work, or to quit." } else { "" };
            let text = format!("Window too small: the game needs {MIN_WIDTH}×{MIN_HEIGHT}.{more}");
            view.text(area, Ink::Warn, &text);
        } else {
            draw(&mut view);
            view.notices();
        }
        if context.settings.glyphs == Glyphs::Ascii {
            look::to_ascii(view.buffer);
        }
        let easel = context.easel.as_ref();
        let (pictures, back) = easel.map(|easel| (easel.take(), easel.back())).unwrap_or_default();
        let shows_cursor = context.settings.narration;
        Drawn {
            clicks: view.clicks,
            pictures,
            back,
            cursor: view.cursor,
            shows_cursor,
            is_too_small,
        }
    }

    /// Puts the terminal's cursor at the start of `area`, for screen readers and magnifiers. The
    /// last call in a frame counts.
    pub fn point_at(&mut self, area: impl Into<Position>) {
        let place = area.into();
        if self.buffer.area.contains(place) {
            self.cursor = place;
        }
    }

    /// Draws the heading and the key bar, and returns the room between them. Notices cover none of
    /// that, unless the window is too low to spare their rows.
    pub fn frame(&mut self, place: &str, title: &str, aside: Line, tips: &[Tip]) -> Rect {
        let spare = self.buffer.area.height.saturating_sub(MIN_HEIGHT);
        let [top, body, _] = self.buffer.area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1 + spare.min(self.notice_lines().len() as u16)),
        ]));
        self.fill(top, Ink::Bar);
        let top = top.inner(Margin::new(1, 0));
        let room = usize::from(top.width).saturating_sub(aside.width() + 2);
        let for_place = (room / 2).max(room.saturating_sub(title.width() + 2));
        let place = self.theme.span(
            Ink::Dim,
            if place.is_empty() { String::new() } else { abridged(place, for_place) + "  " },
        );
        let title =
            self.theme.strong(Ink::Text, shortened(title, room.saturating_sub(place.width())));
        self.line(top, vec![place, title]);
        self.line(top, aside.right_aligned());
        self.key_bar(tips);
        body
    }

    /// In a narrow window, tips give way from the end, but the last one stays.
    pub fn key_bar(&mut self, tips: &[Tip]) {
        let bar = self.buffer.area.rows().next_back().unwrap_or_default();
        self.fill(bar, Ink::Bar);
        let mut tips: Vec<_> = tips.iter().map(|&tip| (tip, self.tip(tip))).collect();
        while tips.len() > 1
            && tips.iter().map(|(_, line)| line.width() + 2).sum::<usize>() > usize::from(bar.width)
        {
            tips.remove(tips.len() - 2);
        }
        let mut x = bar.x + 1;
        for (tip, line) in tips {
            let area = Rect { x, width: line.width() as u16, ..bar }.intersection(bar);
            x = area.right().saturating_add(2);
            self.tip_at(area, tip);
        }
    }

    fn tip(&self, tip: Tip) -> Line<'static> {
        let (keys, meaning) = match tip {
            Tip::Key(command, meaning) => (self.context.key(command), meaning),
            Tip::Group(command, meaning) => (self.context.keymap().group_label(command), meaning),
        };
        Line::from(vec![
            self.theme.strong(Ink::Text, keys),
            Span::raw(" "),
            self.theme.span(Ink::Dim, meaning),
        ])
    }

    /// Draws a tip on the first row of `area`, where it can be clicked.
    pub fn tip_at(&mut self, area: Rect, tip: Tip) {
        self.line(area, self.tip(tip));
        if let Tip::Key(command, _) = tip {
            self.on_click(Rect { height: area.height.min(1), ..area }, Click::Command(command));
        }
    }

    pub fn look(&self) -> Look<'a> {
        let palettes = &self.context.palettes;
        Look {
            theme: &palettes[self.palette % palettes.len()],
            sprites: &self.context.sprites,
            easel: self.context.easel.as_ref(),
            palette: self.palette,
        }
    }

    pub fn board(&mut self, scene: &Scene, camera: &Camera, room: Rect) -> Viewport {
        paint::board(scene, self.look(), camera, room, self.buffer)
    }

    /// A board that is what the screen is about, so the cursor goes to its player or its own cursor.
    pub fn main_board(&mut self, scene: &Scene, camera: &Camera, room: Rect) -> Viewport {
        let viewport = self.board(scene, camera, room);
        if let Some(place) = viewport.place_of(scene.focus) {
            self.point_at(place);
        }
        viewport
    }

    pub fn on_click(&mut self, area: Rect, click: Click) {
        self.clicks.push((area, click));
    }

    pub fn fill(&mut self, area: Rect, back: Ink) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        self.buffer.set_style(area, self.theme.on(Ink::Text, back));
    }

    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        line.into().render(area, self.buffer);
    }

    /// Wraps the text, and returns the part of `area` that is left below it.
    pub fn text(&mut self, mut area: Rect, ink: Ink, text: &str) -> Rect {
        for line in text::wrapped_within(text, area) {
            self.line(take_rows(&mut area, 1), self.theme.span(ink, line));
        }
        area
    }

    /// A box over the screen, with text and then `rows` free rows, which it returns. Nothing under
    /// it can be clicked.
    pub fn dialog(&mut self, title: &str, text: &str, rows: u16, tips: &[Tip]) -> Rect {
        self.clicks.clear();
        self.key_bar(tips);
        let room = self.buffer.area.inner(Margin::new(0, 1));
        let width = room.width.min(68);
        let lines = wrapped(text, width - 4).len().min(usize::from(room.height)) as u16;
        let area = room.centered(
            Constraint::Length(width),
            Constraint::Length(lines + u16::from(lines > 0) + rows.min(room.height) + 2),
        );
        self.fill(area, Ink::Back);
        self.clear_cut_words(area);
        let title = self.theme.strong(Ink::Text, format!(" {title} "));
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.fg(Ink::Accent))
            .title(title)
            .render(area, self.buffer);
        let [above, below] = area
            .inner(Margin::new(2, 1))
            .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
        self.text(above, Ink::Text, text);
        self.point_at(above);
        below
    }

    /// What is left of a word that a box half covers would look like a part of the box.
    fn clear_cut_words(&mut self, area: Rect) {
        for y in area.top()..area.bottom() {
            let left: Vec<u16> = (self.buffer.area.left()..area.left()).rev().collect();
            for side in [left, (area.right()..self.buffer.area.right()).collect()] {
                for x in side {
                    let cell = &mut self.buffer[(x, y)];
                    if !cell.symbol().starts_with(char::is_alphanumeric) {
                        break;
                    }
                    cell.set_symbol(" ");
                }
            }
        }
    }

    fn notice_lines(&self) -> Vec<String> {
        let width = self.buffer.area.width - 2;
        let lines = self.context.notices().flat_map(|notice| wrapped(notice, width));
        lines.take(MOST_NOTICE_LINES).collect()
    }

    fn notices(&mut self) {
        let area = self.buffer.area;
        if let Some((remark, row)) = self.context.remark.clone().zip(area.rows().nth_back(1)) {
            self.fill(row, Ink::Bar);
            self.line(row.inner(Margin::new(1, 0)), self.theme.span(Ink::Warn, remark));
        }
        for (line, row) in self.notice_lines().into_iter().rev().zip(area.rows().rev().skip(1)) {
            self.fill(row, Ink::Yellow);
            self.line(row.inner(Margin::new(1, 0)), self.theme.badge(Ink::Yellow, line));
        }
    }
}

/// Cuts rows off the top of `area`, as many as it has.
pub fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}
