//! What the entries of the settings file mean.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    keys::{Binding, COMMANDS, Keymap, Preset},
    look::{Depth, Glyphs, Theme, ThemeName},
};
use crate::{format::text::clean, store::settings::Entries};

pub struct Settings {
    pub theme: ThemeName,
    pub glyphs: Glyphs,
    pub pictures: Pictures,
    /// Off, the terminal's own background shows.
    pub background: bool,
    pub animation: bool,
    /// Whether to say at once that a position cannot be won.
    pub warnings: bool,
    /// Whether to show the cursor, and to say in words what each move did.
    pub narration: bool,
    pub preset: Preset,
    /// The `[keys]` table.
    keys: Vec<(String, Vec<String>)>,
    pub keymap: Keymap,
    /// The wrong entries, each by name.
    pub problems: Vec<String>,
}

/// Where boards are pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
pub enum Pictures {
    /// Where they are known to work.
    #[strum(serialize = "true")]
    Confirmed,
    #[strum(serialize = "false")]
    Off,
    /// Wherever the terminal claims to have them.
    #[strum(serialize = "always")]
    Always,
}

/// A setting that can be changed in the game.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Setting {
    Theme,
    Glyphs,
    Pictures,
    Background,
    Animation,
    Warnings,
    Narration,
    Keyboard,
}

impl Setting {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn named(name: &str) -> Option<Setting> {
        Setting::VARIANTS.iter().copied().find(|setting| setting.name() == name)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Setting::Theme => "",
            Setting::Glyphs => "ascii, if symbols are two cells wide",
            Setting::Pictures => "always: even where not known to work",
            Setting::Background => "off: the terminal's; pick a theme to suit",
            Setting::Animation => "",
            Setting::Keyboard => "numpad: the digits move you too",
            Setting::Narration => "show the cursor, and tell each move",
            Setting::Warnings => "tell me as soon as nothing wins",
        }
    }

    pub fn values(self) -> Vec<&'static str> {
        match self {
            Setting::Theme => ThemeName::VARIANTS.iter().map(Into::into).collect(),
            Setting::Keyboard => Preset::VARIANTS.iter().map(Into::into).collect(),
            Setting::Glyphs => Glyphs::VARIANTS.iter().map(Into::into).collect(),
            Setting::Pictures => Pictures::VARIANTS.iter().map(Into::into).collect(),
            Setting::Background | Setting::Animation | Setting::Warnings | Setting::Narration => {
                vec!["true", "false"]
            }
        }
    }
}

impl Settings {
    pub fn new(Entries { options, mut keys, mut problems }: Entries) -> Settings {
        // A line that is added at the end of the file lands in its last table.
        let is_stray = |(name, words): &mut (String, Vec<String>)| {
            let is_its_value =
                |it: Setting| words.iter().any(|word| it.values().contains(&&**word));
            Setting::named(name).is_some_and(|it| !is_command(name) || is_its_value(it))
        };
        for (name, _) in keys.extract_if(.., is_stray) {
            problems.push(format!("`{name}` is a setting: move its line above `[keys]`"));
        }
        let preset = options.iter().find(|(name, _)| name == Setting::Keyboard.name());
        let preset = preset.and_then(|(_, value)| value.parse().ok()).unwrap_or_default();
        let keymap = Keymap::new(preset, &keys, &mut problems);
        let mut settings = Settings {
            theme: ThemeName::default(),
            glyphs: Glyphs::default(),
            pictures: Pictures::Confirmed,
            background: true,
            animation: true,
            warnings: false,
            narration: false,
            preset,
            keys,
            keymap,
            problems,
        };
        for (name, value) in options {
            let problem = match Setting::named(&name) {
                Some(setting) if settings.set(setting, &value).is_some() => continue,
                Some(setting) => format!(
                    "`{name}` is one of {}, not `{}`",
                    setting.values().join(", "),
                    clean(&value)
                ),
                None if is_command(&name) => {
                    format!("`{name}` is a command: move its line under `[keys]`")
                }
                None => format!("`{}` is no setting", clean(&name)),
            };
            settings.problems.push(problem);
        }
        settings
    }

    pub fn theme(&self, depth: Depth) -> Theme {
        let theme = Theme::new(self.theme, depth);
        if self.background { theme } else { theme.without_background() }
    }

    pub fn get(&self, setting: Setting) -> &'static str {
        let switch = |is_on| if is_on { "true" } else { "false" };
        match setting {
            Setting::Theme => self.theme.into(),
            Setting::Glyphs => self.glyphs.into(),
            Setting::Keyboard => self.preset.into(),
            Setting::Pictures => self.pictures.into(),
            Setting::Narration => switch(self.narration),
            Setting::Background => switch(self.background),
            Setting::Animation => switch(self.animation),
            Setting::Warnings => switch(self.warnings),
        }
    }

    pub fn is_rebound(&self, command: &str) -> bool {
        self.keys.iter().any(|(name, _)| name == command)
    }

    pub fn has_a_free_default(&self, binding: &Binding) -> bool {
        let others: Vec<_> =
            self.keys.iter().filter(|(name, _)| name != binding.name).cloned().collect();
        Keymap::new(self.preset, &others, &mut Vec::new()).keys(binding.command).next().is_some()
    }

    /// With no keys, the command gets its defaults back.
    pub fn bind(&mut self, command: &str, keys: Option<Vec<String>>) {
        self.keys.retain(|(name, _)| name != command);
        self.keys.extend(keys.map(|keys| (command.into(), keys)));
        self.keymap = Keymap::new(self.preset, &self.keys, &mut Vec::new());
    }

    pub fn has_keys_of(&self, other: &Settings) -> bool {
        self.keys == other.keys
    }

    pub fn take_keys_of(&mut self, other: Settings) {
        self.keys = other.keys;
        self.keymap = Keymap::new(self.preset, &self.keys, &mut Vec::new());
    }

    /// Gives `None`, and changes nothing, for a value that the setting cannot have.
    pub fn set(&mut self, setting: Setting, value: &str) -> Option<()> {
        match setting {
            Setting::Theme => self.theme = value.parse().ok()?,
            Setting::Keyboard => {
                self.preset = value.parse().ok()?;
                self.keymap = Keymap::new(self.preset, &self.keys, &mut Vec::new());
            }
            Setting::Pictures => self.pictures = value.parse().ok()?,
            Setting::Background => self.background = value.parse().ok()?,
            Setting::Glyphs => self.glyphs = value.parse().ok()?,
            Setting::Animation => self.animation = value.parse().ok()?,
            Setting::Narration => self.narration = value.parse().ok()?,
            Setting::Warnings => self.warnings = value.parse().ok()?,
        }
        Some(())
    }
}

fn is_command(name: &str) -> bool {
    COMMANDS.iter().any(|binding| binding.name == name)
}

/// A new settings file, which lists every command with its default keys.
pub fn template() -> String {
    let mut text =
        String::from("[keys]\n# Remove the `#` before a command to bind other keys to it.\n");
    for binding in COMMANDS {
        let keys: Vec<_> = binding.default_keys.split(' ').collect();
        text += &format!("# {} = {keys:?}\n", binding.name);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        store::settings::parse,
        tui::keys::{Command, Scope},
    };

    #[test]
    fn a_wrong_entry_is_named_and_the_rest_applies() {
        let text = "theme = 'neon'\nglyphs = 'ascii'\nspeed = 3\nanimation = of\n[keys]\nundo = ['z', 'hyper+z']\nfly = 'f'\nhint = ['x'\nnudge = 'r'\nredo = 'z'";
        let settings = Settings::new(parse(text));
        assert_eq!((settings.theme, settings.glyphs), (ThemeName::Dark, Glyphs::Ascii));
        let command = |key: &str| settings.keymap.command(key.parse().unwrap(), Scope::Play);
        assert_eq!(
            ["z", "u", "r", "Home", "Space"].map(command),
            [
                Some(Command::Undo),
                None,
                Some(Command::Nudge),
                Some(Command::Restart),
                Some(Command::Hint)
            ]
        );
        let named = [
            "line 4 (`animation = of`)",
            "line 8",
            "`speed`",
            "`hyper+z`",
            "`keys.fly`",
            "taken by `undo`",
            "`neon`",
        ];
        assert_eq!(settings.problems.len(), named.len(), "{:#?}", settings.problems);
        for (problem, name) in settings.problems.iter().zip(named) {
            assert!(problem.contains(name), "{problem}");
        }
    }

    #[test]
    fn a_line_in_the_wrong_table_is_told_where_it_goes() {
        let text = "undo = 'z'\n[keys]\ntheme = 'light'\n[key]\nhint = 'x'";
        let told = [
            "`[key]` is unknown: the only table is `[keys]`",
            "`theme` is a setting: move its line above `[keys]`",
            "`undo` is a command: move its line under `[keys]`",
        ];
        assert_eq!(Settings::new(parse(text)).problems, told);
        for (line, is_stray) in
            [("warnings = true", true), ("pictures = false", true), ("pictures = 'F6'", false)]
        {
            let told = Settings::new(parse(&format!("[keys]\n{line}"))).problems.concat();
            assert!(
                if is_stray { told.contains("is a setting") } else { told.is_empty() },
                "{told}"
            );
        }
    }

    #[test]
    fn the_template_holds_the_defaults() {
        let entries = parse(&template().replace("\n# ", "\n").replacen("Remove", "#", 1));
        assert_eq!(entries.keys.len(), COMMANDS.len());
        assert_eq!(Settings::new(entries).problems, [""; 0]);
    }
}
