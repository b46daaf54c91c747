//! Themes name colours by their role, once for each depth of colour that a terminal may have.

use std::{borrow::Cow, env};

use ratatui::{
    style::{Color, Modifier, Style},
    text::Span,
};
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};
use toml_edit::{Array, Document, Item, Table};

use crate::grid::Circuit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Ink {
    Back,
    Bar,
    Text,
    Dim,
    Accent,
    Good,
    Warn,
    Bad,
    Select,
    /// The name of a chapter, in its own hue.
    Chapter,
    /// Text on a portal, a marble or any other bright fill.
    OnColour,
    Floor,
    FloorAlt,
    /// Stone in the light of a fire.
    Lit,
    Wall,
    WallEdge,
    Dull,
    DullMark,
    Pit,
    PitMark,
    Ember,
    Flame,
    FlameCore,
    Player,
    Skin,
    Eye,
    Icing,
    Cream,
    Sponge,
    Blue,
    BlueText,
    BlueGlow,
    Yellow,
    YellowText,
    YellowGlow,
    Red,
    Shine,
    Hole,
    Exit,
    Route,
    RouteFar,
    /// Behind the number of a later stretch.
    Number,
    /// The cells that the wave reaches in an even number of moves, and in an odd one.
    Wave,
    WaveAlt,
    Cube,
    CubeMark,
    Bridge,
    /// Also of buttons and wires.
    Door,
    DoorMark,
    /// A button that is held down, and its wire.
    Live,
    /// The characters of a button or an open door, which have no fill behind them.
    DoorText,
    // The same four for each of the other circuits.
    DoorB,
    DoorMarkB,
    LiveB,
    DoorTextB,
    DoorC,
    DoorMarkC,
    LiveC,
    DoorTextC,
    DoorD,
    DoorMarkD,
    LiveD,
    DoorTextD,
    Grille,
    /// The top of an island on the map.
    Land,
    /// The pattern on it.
    LandMark,
    /// What drips down its side, and a road that is still to be walked.
    LandEdge,
}

impl Ink {
    /// What takes the place of an ink of buttons and doors on this circuit. Any other stays as it is.
    pub(super) fn on(self, circuit: Option<Circuit>) -> Ink {
        use Ink::*;
        let by_circuit = match self {
            Door => [Door, DoorB, DoorC, DoorD],
            DoorMark => [DoorMark, DoorMarkB, DoorMarkC, DoorMarkD],
            Live => [Live, LiveB, LiveC, LiveD],
            DoorText => [DoorText, DoorTextB, DoorTextC, DoorTextD],
            _ => return self,
        };
        by_circuit[circuit.unwrap_or_default() as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

/// In the order of a theme file's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Depth {
    TrueColour,
    Indexed,
    Sixteen,
}

impl Depth {
    pub fn of_terminal() -> Depth {
        let variable = |name| env::var(name).unwrap_or_default();
        let is_windows_terminal = env::var_os("WT_SESSION").is_some();
        if is_windows_terminal {
            Depth::TrueColour
        } else {
            Depth::of(&variable("TERM"), &variable("COLORTERM"))
        }
    }

    /// Terminals do not downgrade colours, and some garble what they do not know. SSH drops `COLORTERM`.
    fn of(term: &str, colorterm: &str) -> Depth {
        let has_rgb = ["xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm"];
        if ["truecolor", "24bit"].iter().any(|word| colorterm.contains(word))
            || has_rgb.iter().any(|name| term.starts_with(name))
            || term.ends_with("-direct")
        {
            Depth::TrueColour
        } else if term.starts_with("linux") || term.starts_with("vt") && !term.starts_with("vte") {
            Depth::Sixteen
        } else {
            Depth::Indexed
        }
    }
}

#[derive(Clone)]
pub struct Theme {
    colours: [Color; Ink::COUNT],
    attributes: [Modifier; Ink::COUNT],
}

impl Theme {
    pub fn new(name: ThemeName, depth: Depth) -> Theme {
        let text = match name {
            ThemeName::Dark => include_str!("../../assets/themes/dark.toml"),
            ThemeName::Light => include_str!("../../assets/themes/light.toml"),
            ThemeName::ColourBlind => include_str!("../../assets/themes/colour-blind.toml"),
            ThemeName::Monochrome => include_str!("../../assets/themes/monochrome.toml"),
        };
        Theme::parse(text, depth).expect("the tests load every theme")
    }

    fn parse(text: &str, depth: Depth) -> Option<Theme> {
        let mut theme = Theme {
            colours: [Color::Reset; Ink::COUNT],
            attributes: [Modifier::empty(); Ink::COUNT],
        };
        for (name, item) in Document::parse(text).ok()?.iter() {
            let ink = name.parse::<Ink>().ok()? as usize;
            if let Some(attribute) = item.as_str() {
                theme.attributes[ink] = Modifier::from_name(&attribute.to_uppercase())?;
                continue;
            }
            theme.colours[ink] = colour_at(item, depth)?;
        }
        Some(theme)
    }

    /// One theme for each chapter, of which the first is this one.
    pub fn palettes(&self) -> Vec<Theme> {
        let file = Document::parse(include_str!("../../assets/themes/chapters.toml")).ok();
        let tables = file.as_ref().and_then(|file| file["chapter"].as_array_of_tables());
        let tinted = tables.into_iter().flatten().map(|chapter| self.of_chapter(chapter));
        let tinted = tinted.collect::<Option<Vec<_>>>();
        [vec![self.clone()], tinted.expect("the tests load every palette")].concat()
    }

    fn of_chapter(&self, chapter: &Table) -> Option<Theme> {
        let mut theme = self.tinted(chapter.get("terrain")?.as_array()?)?;
        let depth = match self.colour(Ink::Land) {
            Color::Reset => return Some(theme),
            Color::Rgb(..) => Depth::TrueColour,
            Color::Indexed(_) => Depth::Indexed,
            _ => Depth::Sixteen,
        };
        for (name, item) in chapter.iter().filter(|&(name, _)| name != "terrain") {
            theme.colours[name.parse::<Ink>().ok()? as usize] = colour_at(item, depth)?;
        }
        Some(theme)
    }

    fn tinted(&self, palette: &Array) -> Option<Theme> {
        let (mut theme, hue) = (self.clone(), palette.get(0)?.as_str()?.parse().ok()?);
        let Color::Rgb(red, green, blue) = hue else { return None };
        let hue = [red, green, blue].map(|part| f32::from(part) - lightness([red, green, blue]));
        use Ink::*;
        for (ink, strength) in [
            (Floor, 0.4),
            (FloorAlt, 0.42),
            (Dull, 0.28),
            (DullMark, 0.34),
            (PitMark, 0.2),
            (WallEdge, 0.5),
            (Wall, 0.35),
            (Chapter, 1.3),
        ] {
            if let Color::Rgb(red, green, blue) = self.colour(ink) {
                let [red, green, blue] =
                    hue.map(|part| (lightness([red, green, blue]) + part * strength) as u8);
                theme.colours[ink as usize] = Color::Rgb(red, green, blue);
            }
        }
        for (ink, column) in [(Wall, 1), (WallEdge, 2)] {
            // White walls, as on the light theme's floor, have no lightness to spare.
            if matches!(self.colour(ink), Color::Indexed(index) if index != 231) {
                theme.colours[ink as usize] =
                    Color::Indexed(palette.get(column)?.as_integer()?.try_into().ok()?);
            }
        }
        Some(theme)
    }

    pub fn without_background(mut self) -> Theme {
        self.colours[Ink::Back as usize] = Color::Reset;
        self
    }

    pub fn colour(&self, ink: Ink) -> Color {
        self.colours[ink as usize]
    }

    pub fn has_colour(&self) -> bool {
        self.colour(Ink::Text) != Color::Reset
    }

    /// Text in `ink` on whatever is behind it.
    pub fn fg(&self, ink: Ink) -> Style {
        Style::new()
            .fg(self.colour(ink))
            .add_modifier(self.attributes[ink as usize] - Modifier::REVERSED)
    }

    pub fn on(&self, ink: Ink, back: Ink) -> Style {
        self.fg(ink)
            .bg(self.colour(back))
            .add_modifier(self.attributes[back as usize] & Modifier::REVERSED)
    }

    /// A character cell of one dot over another.
    pub fn two_dots(&self, [top, bottom]: [Ink; 2]) -> (char, Style) {
        // The Linux console shows dark grey only as text, and the terminal's own background is no text colour.
        let [upper, lower] = [top, bottom].map(|ink| self.colour(ink));
        match (upper == lower || !self.has_colour(), upper) {
            (true, Color::DarkGray) => ('█', self.on(top, top)),
            // A space needs no text colour, which makes a scrolling frame a third shorter.
            (true, _) => (' ', self.on(top, top).fg(Color::Reset)),
            (false, _) if upper == Color::DarkGray || lower == Color::Reset => {
                ('▀', self.on(top, bottom))
            }
            (false, _) => ('▄', self.on(bottom, top)),
        }
    }

    pub fn span(&self, ink: Ink, text: impl Into<Cow<'static, str>>) -> Span<'static> {
        Span::styled(text, self.fg(ink))
    }

    pub fn strong(&self, ink: Ink, text: impl Into<Cow<'static, str>>) -> Span<'static> {
        Span::styled(text, self.emphasised(self.fg(ink)))
    }

    pub fn badge(&self, back: Ink, text: impl Into<Cow<'static, str>>) -> Span<'static> {
        Span::styled(text, self.on(Ink::OnColour, back))
    }

    /// Many terminals show the first eight colours lighter when bold, which turns black to grey.
    pub fn emphasised(&self, style: Style) -> Style {
        if style.fg == Some(Color::Black) { style } else { style.add_modifier(Modifier::BOLD) }
    }
}

/// One of the three colours that a file gives an ink.
fn colour_at(item: &Item, depth: Depth) -> Option<Color> {
    let value = item.as_array()?.get(depth as usize)?;
    match value.as_integer() {
        Some(index) => Some(Color::Indexed(index.try_into().ok()?)),
        None => value.as_str()?.parse().ok(),
    }
}

/// From 0 to 255.
fn lightness([red, green, blue]: [u8; 3]) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}

#[cfg(test)]
mod tests {
    use super::{Ink::*, *};

    fn colour_themes() -> impl Iterator<Item = (String, Theme)> {
        let names = [ThemeName::Dark, ThemeName::Light, ThemeName::ColourBlind];
        names.into_iter().flat_map(|name| {
            Depth::VARIANTS
                .iter()
                .map(move |&depth| (format!("{name:?} {depth:?}"), Theme::new(name, depth)))
        })
    }

    #[test]
    fn colour_themes_name_every_ink_at_the_terminals_depth() {
        for (name, theme) in colour_themes() {
            for &ink in Ink::VARIANTS {
                let depth = match theme.colour(ink) {
                    Color::Rgb(..) => "TrueColour",
                    Color::Indexed(_) => "Indexed",
                    Color::Reset => "missing",
                    _ => "Sixteen",
                };
                assert!(name.ends_with(depth), "{name}: {ink:?} is {depth}");
            }
        }
    }

    #[test]
    fn what_must_be_told_apart_differs() {
        let text = [Text, Dim, Chapter, Accent, Good, Warn, Bad, BlueText, YellowText]
            .map(|ink| [(ink, Back), (ink, Bar)]);
        let on_floor = [
            Wall, Dull, Pit, Ember, Flame, Player, Skin, Icing, Red, Blue, Exit, Route, RouteFar,
            Cube, Bridge, Door, Live, Grille, DoorB, DoorC, DoorD, LiveB, LiveC, LiveD,
        ]
        .map(|ink| [(ink, Floor), (ink, FloorAlt)]);
        let others = [
            (Wall, Dull),
            (Dull, Pit),
            (Blue, Wall),
            (Yellow, Wall),
            (Blue, Yellow),
            (Red, Blue),
            (Red, Exit),
            (Blue, Exit),
            (Flame, Ember),
            (Text, Select),
            (Text, Wave),
            (Text, WaveAlt),
            (Wave, WaveAlt),
            (Wave, Floor),
            (WaveAlt, Floor),
            (Route, Ember),
            (Cube, Door),
            (Eye, Skin),
            (Door, DoorB),
            (Door, DoorC),
            (Door, DoorD),
            (DoorB, DoorC),
            (DoorB, DoorD),
            (DoorC, DoorD),
            (Red, LiveB),
            (Red, LiveC),
            (Red, LiveD),
        ];
        for (name, theme) in colour_themes() {
            for &(a, b) in text.iter().chain(&on_floor).flatten().chain(&others) {
                assert_ne!(theme.colour(a), theme.colour(b), "{name}: {a:?} and {b:?}");
            }
        }
    }

    fn as_xterm_shows(colour: Color) -> [u8; 3] {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        match colour {
            Color::Rgb(red, green, blue) => [red, green, blue],
            Color::Indexed(index @ 232..) => [8 + 10 * (index - 232); 3],
            Color::Indexed(index) => {
                [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level)
            }
            Color::Black => [0; 3],
            Color::Blue => [0, 0, 238],
            Color::DarkGray => [127; 3],
            Color::Gray => [229; 3],
            Color::White => [255; 3],
            other => panic!("{other} is no colour for terrain"),
        }
    }

    #[test]
    fn terrain_is_told_apart_by_lightness() {
        for (name, theme) in colour_themes() {
            for (theme, floor) in
                theme.palettes().iter().flat_map(|theme| [(theme, Floor), (theme, FloorAlt)])
            {
                let steps = [Pit, Dull, floor, Wall]
                    .map(|ink| lightness(as_xterm_shows(theme.colour(ink))));
                assert!(
                    steps.windows(2).all(|pair| pair[1] - pair[0] >= 17.0),
                    "{name}: {steps:?}"
                );
            }
        }
    }

    #[test]
    fn the_characters_of_a_button_stand_out_from_the_floor() {
        // The terminal chooses what its 16 colours look like.
        for (name, theme) in colour_themes().filter(|(name, _)| !name.ends_with("Sixteen")) {
            let light = |ink| lightness(as_xterm_shows(theme.colour(ink)));
            for ink in Circuit::ALL.map(|circuit| DoorText.on(Some(circuit))) {
                let contrast = [Floor, FloorAlt].map(|floor| (light(ink) - light(floor)).abs());
                assert!(contrast.iter().all(|&it| it >= 55.0), "{name}: {ink:?} {contrast:?}");
            }
        }
    }

    #[test]
    fn the_depth_is_known_without_colorterm() {
        for (depth, names) in [
            (
                Depth::TrueColour,
                "xterm-kitty xterm-ghostty alacritty foot foot-extra wezterm xterm-direct",
            ),
            (Depth::Indexed, "xterm xterm-256color screen tmux-256color vte-256color"),
            (Depth::Sixteen, "linux vt220"),
        ] {
            assert!(names.split(' ').all(|name| Depth::of(name, "") == depth), "{names}");
        }
        assert_eq!(Depth::of("xterm", "truecolor"), Depth::TrueColour);
    }

    #[test]
    fn no_terrain_needs_a_dark_grey_background() {
        for name in [ThemeName::Dark, ThemeName::Light, ThemeName::ColourBlind] {
            let theme = Theme::new(name, Depth::Sixteen);
            assert_ne!(theme.colour(Dull), Color::DarkGray);
            for dots in [[Floor, Floor], [Floor, Pit], [Pit, Floor]] {
                let (symbol, style) = theme.two_dots(dots);
                assert!(style.bg != Some(Color::DarkGray) || symbol == '█', "{name:?} {dots:?}");
            }
        }
    }

    #[test]
    fn monochrome_uses_no_colour() {
        let theme = Theme::new(ThemeName::Monochrome, Depth::TrueColour);
        assert_eq!(theme.colours, [Color::Reset; Ink::COUNT]);
    }
}
