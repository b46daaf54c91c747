//! What all screens share.

use std::time::{Duration, Instant};

use super::{
    keys::{Command, Keymap},
    look::{Depth, Sprites, Theme, ThemeName},
    settings::{self, Setting, Settings},
    task::Waker,
};
use crate::store::{self, Dirs, Progress, Saver};

/// A notice outlasts the keys that were on their way when it appeared.
const READING_TIME: Duration = Duration::from_secs(3);

pub struct Context {
    pub dirs: Dirs,
    pub settings: Settings,
    pub theme: Theme,
    pub sprites: Sprites,
    pub saver: Saver,
    pub waker: Waker,
    /// The time of the event being handled.
    pub now: Instant,
    /// Text for the main loop to hand to the terminal.
    pub clipboard: Option<String>,
    /// Set by a screen so that the key being handled does nothing more while it is held down.
    pub hold_key: bool,
    depth: Depth,
    notices: Vec<(String, Instant)>,
}

impl Context {
    pub fn new(dirs: Dirs, depth: Depth, no_colour: bool, waker: Waker) -> Context {
        let mut settings = Settings::new(store::settings::load(&dirs.settings()));
        if no_colour {
            settings.theme = ThemeName::Monochrome;
        }
        let theme = Theme::new(settings.theme, depth);
        let sprites = Sprites::new(settings.glyphs, theme.has_colour());
        let (saver, now) = (Saver::open(&dirs.data), Instant::now());
        let mut context = Context {
            dirs,
            settings,
            theme,
            sprites,
            saver,
            waker,
            now,
            clipboard: None,
            hold_key: false,
            depth,
            notices: Vec::new(),
        };
        if !context.settings.problems.is_empty() {
            context.notify(format!("settings.toml: {}", context.settings.problems.join("; ")));
        }
        context
    }

    pub fn keymap(&self) -> &Keymap {
        &self.settings.keymap
    }

    pub fn key(&self, command: Command) -> String {
        self.keymap().label(command)
    }

    pub fn progress(&self) -> &Progress {
        self.saver.progress()
    }

    pub fn change(&mut self, setting: Setting, value: &str) {
        self.settings.set(setting, value);
        self.theme = Theme::new(self.settings.theme, self.depth);
        self.sprites = Sprites::new(self.settings.glyphs, self.theme.has_colour());
        if let Err(error) = store::settings::store(
            &self.dirs.settings(),
            &settings::template(),
            setting.name(),
            value,
        ) {
            self.notify(format!("The setting holds for now, but cannot be kept: {error}."));
        }
    }

    /// Shows a message over whichever screen is open.
    pub fn notify(&mut self, text: String) {
        self.notices.retain(|(shown, _)| *shown != text);
        self.notices.push((text, self.now));
    }

    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.iter().map(|(text, _)| text.as_str())
    }

    pub fn dismiss_read_notices(&mut self) {
        self.notices.retain(|(_, since)| self.now < *since + READING_TIME);
    }
}
