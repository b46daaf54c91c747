//! What all screens share.

use std::{
    io,
    time::{Duration, Instant},
};

use super::{
    keys::{Command, Keymap},
    look::{Depth, Glyphs, Sprites, Theme, ThemeName},
    settings::{self, Setting, Settings},
};
use crate::{controller::Controller, paint::Easel};

/// A notice outlasts the keys that were on their way when it appeared.
const READING_TIME: Duration = Duration::from_secs(3);

/// Until the first frame, the window is taken to be this high.
const USUAL_ROWS: u16 = 60;

pub struct Context {
    pub controller: Controller,
    pub settings: Settings,
    pub theme: Theme,
    /// The theme as each chapter tints it.
    pub palettes: Vec<Theme>,
    pub sprites: Sprites,
    /// There is one while boards are pictures.
    pub easel: Option<Easel>,
    /// The time of the event being handled.
    pub now: Instant,
    /// The height of the window, as it was last drawn.
    pub rows: u16,
    depth: Depth,
    /// The pixels of a character cell, if the terminal shows pictures.
    picture_cell: Option<(i32, i32)>,
    notices: Vec<(String, Instant)>,
    /// What stands above the key bar until the next key.
    pub remark: Option<String>,
}

impl Context {
    pub fn new(controller: Controller, depth: Depth, no_colour: bool) -> Context {
        let mut settings = Settings::new(controller.settings());
        if no_colour && !settings.names_a_theme {
            settings.theme = ThemeName::Monochrome;
        }
        let theme = settings.theme(depth);
        let sprites = Sprites::new(settings.glyphs, theme.has_colour());
        let mut context = Context {
            controller,
            settings,
            palettes: theme.palettes(),
            theme,
            sprites,
            now: Instant::now(),
            rows: USUAL_ROWS,
            easel: None,
            picture_cell: None,
            depth,
            notices: Vec::new(),
            remark: None,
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

    pub fn change(&mut self, setting: Setting, value: &str) {
        self.settings.set(setting, value);
        self.theme = self.settings.theme(self.depth);
        self.set_up_easel();
        self.palettes = self.theme.palettes();
        self.sprites = Sprites::new(self.settings.glyphs, self.theme.has_colour());
        self.check_kept(self.controller.keep_setting(&settings::template(), setting.name(), value));
    }

    /// With no keys, the command gets its defaults back.
    pub fn bind(&mut self, command: &str, keys: Option<Vec<String>>) {
        self.check_kept(self.controller.keep_keys(&settings::template(), command, keys.as_deref()));
        self.settings.bind(command, keys);
    }

    fn check_kept(&mut self, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.notify(format!("The setting holds for now, but cannot be kept: {error}."));
        }
    }

    pub fn show_pictures(&mut self, cell: Option<(i32, i32)>) {
        if std::mem::replace(&mut self.picture_cell, cell) != cell {
            self.set_up_easel();
        }
    }

    fn set_up_easel(&mut self) {
        let Settings { pictures, glyphs, theme, .. } = self.settings;
        let is_wanted = pictures && glyphs == Glyphs::Unicode && self.theme.has_colour();
        self.easel =
            self.picture_cell.filter(|_| is_wanted).and_then(|cell| Easel::new(theme, cell));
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
