//! What all screens share.

use std::time::{Duration, Instant};

use super::{
    keys::{Command, Keymap},
    look::{Depth, Sprites, Theme, ThemeName},
    settings::{self, Setting, Settings},
};
use crate::controller::Controller;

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
    /// The time of the event being handled.
    pub now: Instant,
    /// The height of the window, as it was last drawn.
    pub rows: u16,
    depth: Depth,
    notices: Vec<(String, Instant)>,
}

impl Context {
    pub fn new(controller: Controller, depth: Depth, no_colour: bool) -> Context {
        let mut settings = Settings::new(controller.settings());
        if no_colour {
            settings.theme = ThemeName::Monochrome;
        }
        let theme = Theme::new(settings.theme, depth);
        let sprites = Sprites::new(settings.glyphs, theme.has_colour());
        let mut context = Context {
            controller,
            settings,
            palettes: theme.palettes(),
            theme,
            sprites,
            now: Instant::now(),
            rows: USUAL_ROWS,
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

    pub fn change(&mut self, setting: Setting, value: &str) {
        self.settings.set(setting, value);
        self.theme = Theme::new(self.settings.theme, self.depth);
        self.palettes = self.theme.palettes();
        self.sprites = Sprites::new(self.settings.glyphs, self.theme.has_colour());
        if let Err(error) =
            self.controller.keep_setting(&settings::template(), setting.name(), value)
        {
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
