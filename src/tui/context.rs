//! What all screens share.

use std::{
    io,
    time::{Duration, Instant},
};

use super::{
    keys::{Command, Keymap},
    look::{Depth, Glyphs, Sprites, Theme},
    settings::{self, Pictures, Setting, Settings},
};
use crate::{controller::Controller, paint::Easel, store::settings::Edit};

/// A notice outlasts the keys that were on their way when it appeared.
const READING_TIME: Duration = Duration::from_secs(3);

/// Until the first frame, the window is taken to be this high.
const USUAL_ROWS: u16 = 60;

const UNKEPT: &str = "The setting holds for now, but cannot be kept";

struct Notice {
    text: String,
    since: Instant,
    /// Whether the player has pressed a key since, and so is there to read it.
    is_seen: bool,
}

/// What a terminal offers for pictures.
#[derive(Clone, Copy, PartialEq)]
pub struct Canvas {
    /// The pixels of a character cell.
    pub cell: (i32, i32),
    /// Whether pictures are known to work there. Otherwise it only claims so.
    pub is_confirmed: bool,
}

pub struct Context {
    pub controller: Controller,
    pub settings: Settings,
    /// The changes to them that their file has yet to take.
    unkept: Vec<Edit>,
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
    canvas: Option<Canvas>,
    notices: Vec<Notice>,
    /// What stands above the key bar until the next key.
    pub remark: Option<String>,
}

impl Context {
    /// The `defaults` are what the terminal calls for, and hold unless the settings file says otherwise.
    pub fn new(controller: Controller, depth: Depth, defaults: &[(Setting, &str)]) -> Context {
        let mut entries = controller.settings();
        let defaults =
            defaults.iter().map(|&(setting, value)| (setting.name().into(), value.into()));
        entries.options.splice(..0, defaults);
        let settings = Settings::new(entries);
        let theme = settings.theme(depth);
        let sprites = Sprites::new(settings.glyphs, theme.has_colour());
        let mut context = Context {
            controller,
            settings,
            unkept: Vec::new(),
            palettes: theme.palettes(),
            theme,
            sprites,
            now: Instant::now(),
            rows: USUAL_ROWS,
            easel: None,
            canvas: None,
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
        self.keep(Edit::Option { name: setting.name().into(), value: value.into() });
    }

    /// With no keys, the command gets its defaults back.
    pub fn bind(&mut self, command: &str, keys: Option<Vec<String>>) {
        self.keep(Edit::Keys { command: command.into(), keys: keys.clone() });
        self.settings.bind(command, keys);
    }

    /// The file's settings, if another window has bound keys that a change made here would write over.
    pub fn newer_keys(&self) -> Option<Settings> {
        let stored = Settings::new(self.controller.settings());
        Some(stored).filter(|it| self.are_settings_kept() && !self.settings.has_keys_of(it))
    }

    fn keep(&mut self, edit: Edit) {
        self.unkept.push(edit);
        match self.keep_settings() {
            Ok(()) => self.withdraw(UNKEPT),
            Err(error) => self.notify(format!("{UNKEPT}: {error}.")),
        }
    }

    /// Also writes the changes that could not be written when they were made.
    pub fn keep_settings(&mut self) -> io::Result<()> {
        if !self.are_settings_kept() {
            self.controller.keep_settings(&settings::template(), &self.unkept)?;
            self.unkept.clear();
        }
        Ok(())
    }

    pub fn are_settings_kept(&self) -> bool {
        self.unkept.is_empty()
    }

    pub fn show_pictures(&mut self, canvas: Option<Canvas>) {
        if std::mem::replace(&mut self.canvas, canvas) != canvas {
            self.set_up_easel();
        }
    }

    /// Changes between pictures and characters, and keeps the choice.
    pub fn switch_pictures(&mut self) {
        let key = self.key(Command::Pictures);
        let (choice, remark) = match self.canvas {
            _ if self.easel.is_some() => (
                Some(Pictures::Off),
                format!("Boards are in characters. {key} brings pictures back."),
            ),
            None => {
                (None, "This terminal offers no pictures, so boards stay in characters.".into())
            }
            _ if !self.suits_pictures() => {
                (None, "Pictures need Unicode glyphs and a theme with colour: see Settings.".into())
            }
            Some(Canvas { is_confirmed, .. }) => (
                Some(if is_confirmed { Pictures::Confirmed } else { Pictures::Always }),
                format!("Boards are pictures. If one is missing or torn, press {key} again."),
            ),
        };
        if let Some(choice) = choice {
            self.change(Setting::Pictures, choice.into());
        }
        self.remark = Some(remark);
    }

    fn suits_pictures(&self) -> bool {
        self.settings.glyphs == Glyphs::Unicode && self.theme.has_colour()
    }

    fn set_up_easel(&mut self) {
        let is_wanted = |canvas: &Canvas| match self.settings.pictures {
            Pictures::Confirmed => canvas.is_confirmed,
            Pictures::Off => false,
            Pictures::Always => true,
        };
        let canvas = self.canvas.filter(is_wanted).filter(|_| self.suits_pictures());
        self.easel = canvas.and_then(|canvas| Easel::new(self.settings.theme, canvas.cell));
    }

    /// Shows a message at the foot of whichever screen is open.
    pub fn notify(&mut self, text: String) {
        self.notices.retain(|shown| shown.text != text);
        self.notices.push(Notice { text, since: self.now, is_seen: false });
    }

    /// Takes away the notices that begin with these words.
    pub fn withdraw(&mut self, opening: &str) {
        self.notices.retain(|notice| !notice.text.starts_with(opening));
    }

    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.iter().map(|notice| notice.text.as_str())
    }

    /// After a key or a click. A notice that is still new goes once there has been time to read it.
    pub fn dismiss_notices(&mut self) {
        self.notices.iter_mut().for_each(|notice| notice.is_seen = true);
        self.drop_read_notices();
    }

    /// Says whether there were any.
    pub fn drop_read_notices(&mut self) -> bool {
        let is_read = |it: &mut Notice| it.is_seen && self.now >= it.since + READING_TIME;
        self.notices.extract_if(.., is_read).count() > 0
    }
}
