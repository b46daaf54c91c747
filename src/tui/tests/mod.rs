//! Drives the whole interface with no terminal and a clock of its own.

mod editing;
mod monkey;
mod playing;
mod snapshots;

use std::{
    any::Any,
    fs,
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use crossterm::event::{Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{buffer::Buffer, layout::Rect};
use tempfile::TempDir;

use super::{Start, app::App, context::Context, keys::Key, look::Depth, screens::Play};
use crate::{source::Source, store::Dirs};

const SWITCHBACK: &str = "title: Switchback\nnote: Shots are free.\nO.......\n#######.\nX.......\n";

struct Rig {
    app: App,
    size: (u16, u16),
    finished_tasks: mpsc::Receiver<()>,
    home: TempDir,
}

impl Rig {
    fn start(home: TempDir, start: Start) -> Rig {
        let (sender, finished_tasks) = mpsc::channel();
        let mut context = Context::new(
            Dirs::within(home.path()),
            Depth::TrueColour,
            false,
            Arc::new(move || _ = sender.send(())),
        );
        let screens = start.screens(&mut context);
        Rig { app: App::new(context, screens), size: (80, 24), finished_tasks, home }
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

    fn file(&self) -> PathBuf {
        self.home.path().join("test.txt")
    }

    /// Ends as a signal would, and starts again with the same home.
    fn restarted(self, start: Start) -> Rig {
        drop(self.app);
        Rig::start(self.home, start)
    }

    /// Presses keys, a second apart, so that none counts as held and each animation ends.
    fn press(&mut self, keys: &str) -> &mut Rig {
        for key in keys.split_whitespace() {
            self.press_after(Duration::ZERO, key);
            self.app.context.now += Duration::from_secs(2);
        }
        self
    }

    fn press_after(&mut self, pause: Duration, key: &str) {
        let key: Key = key.parse().unwrap();
        self.app.context.now += pause;
        self.app.handle(Event::Key(KeyEvent::new(key.code, key.modifiers)));
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Rig {
        self.buffer();
        self.app.handle(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self
    }

    fn click(&mut self, text: &str) -> &mut Rig {
        let screen = self.screen();
        let place = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line.split_once(text)?.0.chars().count() as u16, row)));
        self.mouse(
            MouseEventKind::Down(MouseButton::Left),
            place.unwrap_or_else(|| panic!("no {text:?} on\n{screen}")),
        )
    }

    fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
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

    /// Lets tasks finish until the text shows.
    #[track_caller]
    fn comes_to_show(&mut self, text: &str) -> &mut Rig {
        while !self.screen().contains(text)
            && self.finished_tasks.recv_timeout(Duration::from_secs(60)).is_ok()
        {
            self.app.update();
        }
        self.shows(text)
    }

    fn play(&self) -> Option<&Play> {
        (self.app.top()? as &dyn Any).downcast_ref()
    }
}
