//! Drives the whole interface with no terminal and a clock of its own.

mod aid;
mod board;
mod bookmarks;
mod changed_files;
mod copies;
mod cursor;
mod drafts;
mod editing;
mod folders;
mod journey;
mod keeping;
mod keyboards;
mod machinery;
mod map;
mod monkey;
mod pad;
#[cfg(unix)]
mod panics;
mod plan;
mod playing;
mod selecting;
mod snapshots;
mod sokoban;
mod stars;
mod unsaved;
mod windows;

use std::{any::Any, fs, path::PathBuf, time::Duration};

use crossterm::event::{Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{buffer::Buffer, layout::Rect};
use tempfile::TempDir;

use super::{
    Start,
    app::App,
    context::{Canvas, Context},
    keys::Key,
    look::Depth,
    screens::Play,
};
use crate::{
    controller::{Controller, Patience, Worker},
    source::Source,
    store::Dirs,
};

const SWITCHBACK: &str = "title: Switchback\nnote: Shots are free.\nO.......\n#######.\nX.......\n";

fn mouse_event(kind: MouseEventKind, (column, row): (u16, u16)) -> Event {
    Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

fn canvas(cell: (i32, i32)) -> Canvas {
    Canvas { cell, is_confirmed: true }
}

struct Rig {
    app: App,
    size: (u16, u16),
    home: TempDir,
}

impl Rig {
    fn start(home: TempDir, start: Start) -> Rig {
        let app = Rig::window(&home, start, Patience::Endless);
        Rig { app, size: (80, 24), home }
    }

    fn window(home: &TempDir, start: Start, patience: Patience) -> App {
        let controller =
            Controller::new(Dirs::within(home.path()), Worker::new(Box::new(|| {}), patience));
        App::new(Context::new(controller, Depth::TrueColour, &[]), start)
    }

    fn home(settings: &str) -> TempDir {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        home
    }

    /// Opens a level file, with settings that draw everything as text.
    fn playing(levels: &str) -> Rig {
        Rig::playing_with(levels, "glyphs = 'ascii'")
    }

    fn playing_with(levels: &str, settings: &str) -> Rig {
        let home = Rig::home(settings);
        let path = home.path().join("test.txt");
        fs::write(&path, levels).unwrap();
        Rig::start(home, Start::Levels(Source::Path(path).load(None).unwrap(), Some(0)))
    }

    /// In a window that has no room for the panel under a low board.
    fn playing_low(levels: &str) -> Rig {
        Rig { size: (80, 16), ..Rig::playing(levels) }
    }

    fn file(&self) -> PathBuf {
        self.home.path().join("test.txt")
    }

    /// Runs another window on the same home to its end.
    fn meanwhile(&mut self, start: Start, play: impl FnOnce(&mut Rig)) -> &mut Rig {
        let other = Rig::window(&self.home, start, Patience::Endless);
        let ours = std::mem::replace(&mut self.app, other);
        play(self);
        self.app = ours;
        self
    }

    fn level(&self, index: usize) -> Start {
        Start::Levels(Source::Path(self.file()).load(None).unwrap(), Some(index))
    }

    fn block_worker(&self) -> impl Sized + use<> {
        self.app.context.controller.worker.block()
    }

    /// Starts on other screens with the same controller, whose worker may be blocked.
    fn reopen(&mut self, start: Start) {
        let controller = self.app.context.controller.clone();
        self.app = App::new(Context::new(controller, Depth::TrueColour, &[]), start);
    }

    /// Ends as a signal would, and starts again with the same home.
    fn restarted(self, start: Start) -> Rig {
        drop(self.app);
        Rig::start(self.home, start)
    }

    /// Presses keys, seconds apart, so that none counts as held and each animation ends.
    fn press(&mut self, keys: &str) -> &mut Rig {
        for key in keys.split_whitespace() {
            self.press_after(Duration::ZERO, key);
            self.app.context.now += Duration::from_secs(4);
        }
        self
    }

    fn press_after(&mut self, pause: Duration, key: &str) {
        let key: Key = key.parse().unwrap();
        self.app.context.now += pause;
        self.app.handle(Event::Key(KeyEvent::new(key.code, key.modifiers)));
        self.app.update();
    }

    fn mouse(&mut self, kind: MouseEventKind, place: (u16, u16)) -> &mut Rig {
        self.buffer();
        self.app.handle(mouse_event(kind, place));
        self
    }

    fn place_of(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let place = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line.split_once(text)?.0.chars().count() as u16, row)));
        place.unwrap_or_else(|| panic!("no {text:?} on\n{screen}"))
    }

    fn click(&mut self, text: &str) -> &mut Rig {
        let place = self.place_of(text);
        self.mouse(MouseEventKind::Down(MouseButton::Left), place)
    }

    /// It comes a while after the last, so that the two are no double click.
    fn click_cell(&mut self, row: i32, col: i32) -> &mut Rig {
        self.app.context.now += Duration::from_secs(1);
        self.click_cell_at_once(row, col)
    }

    fn click_cell_at_once(&mut self, row: i32, col: i32) -> &mut Rig {
        self.buffer();
        let at = self.play().unwrap().screen_position(crate::grid::Pos::new(row, col));
        self.mouse(MouseEventKind::Down(MouseButton::Left), at)
    }

    fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.update();
        self.app.draw(&mut buffer);
        buffer
    }

    fn screen(&mut self) -> String {
        let rows = self
            .buffer()
            .content
            .chunks(self.size.0.max(1).into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect::<Vec<String>>();
        rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n")
    }

    /// The screen, and then a letter for each cell's colours and attributes, with what each letter is.
    fn picture(&mut self) -> String {
        let (mut styles, mut picture) = (Vec::new(), self.screen());
        let letter = |index| (' '..='~').chain('À'..='ɏ').nth(index).unwrap();
        for row in self.buffer().content.chunks(self.size.0.into()) {
            picture.push('\n');
            for cell in row {
                let ink =
                    if cell.symbol() == " " { String::new() } else { format!("{} ", cell.fg) };
                let style = format!("{ink}on {} {:?}", cell.bg, cell.modifier).replace(" NONE", "");
                let known = styles.iter().position(|known| *known == style);
                picture.push(letter(known.unwrap_or(styles.len())));
                styles.extend(known.is_none().then_some(style));
            }
            picture.push('|');
        }
        for (index, style) in styles.iter().enumerate() {
            picture += &format!("\n'{}' {style}", letter(index));
        }
        picture
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Rig {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} on\n{screen}");
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Rig {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} on\n{screen}");
        self
    }

    /// Lets a third of a second pass, and what that starts end.
    fn tick(&mut self) -> &mut Rig {
        self.app.tick();
        self.app.update();
        self
    }

    /// Fails, instead of waiting for ever, if another thread never gets there.
    #[track_caller]
    fn eventually(&mut self, what: &str, is_so: impl Fn(&mut Rig) -> bool) -> &mut Rig {
        for _ in 0..6000 {
            if is_so(self.tick()) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("never: {what}, on\n{}", self.screen());
    }

    fn play(&self) -> Option<&Play> {
        (self.app.top()? as &dyn Any).downcast_ref()
    }
}
