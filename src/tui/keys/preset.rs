//! The default keys for keyboards on which `wasd` do not lie together.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Binding;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Preset {
    #[default]
    Qwerty,
    Azerty,
    Dvorak,
}

/// Each command's name, and then its keys.
const AZERTY: &str = "up Up z k;left Left q h;fire-up Shift+Up Z K;fire-left Shift+Left Q H;\
    draw-up Shift+Up Z K;draw-left Shift+Left Q H;quit Ctrl+Q Ctrl+C";

const DVORAK: &str = "up Up , k;down Down o j;right Right e l;\
    fire-up Shift+Up < K;fire-down Shift+Down O J;fire-right Shift+Right E L;\
    draw-up Shift+Up < K;draw-down Shift+Down O J;draw-right Shift+Right E L;\
    watch w 4;edit-copy d 8;list-up (;list-down );narrower (;wider );route w;add-column d;remove-column D";

impl Preset {
    /// Parted by spaces.
    pub fn keys(self, binding: &Binding) -> &'static str {
        let changes = match self {
            Preset::Qwerty => "",
            Preset::Azerty => AZERTY,
            Preset::Dvorak => DVORAK,
        };
        let mut changes = changes.split(';').filter_map(|change| change.split_once(' '));
        changes
            .find(|(name, _)| *name == binding.name)
            .map_or(binding.default_keys, |(_, keys)| keys)
    }
}
