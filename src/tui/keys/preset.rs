//! The default keys for keyboards on which `wasd` do not lie together, and for the number pad.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Binding, Command, Scope};
use crate::{edit::Reshape as Shape, grid::Dir::*};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Preset {
    #[default]
    Qwerty,
    Azerty,
    Dvorak,
    /// In play, digits are taken to come from the pad.
    Numpad,
}

impl Preset {
    pub fn keys(self, binding: &Binding) -> impl Iterator<Item = &'static str> {
        let has_digits = self != Preset::Numpad || binding.scope == Scope::Editor;
        self.row(binding).split(' ').filter(move |word| has_digits || word.parse::<u8>().is_err())
    }

    /// Parted by spaces.
    fn row(self, binding: &Binding) -> &'static str {
        use {Command::*, Preset::*};
        match (self, binding.command) {
            (Azerty, Go(Up)) => "Up z k",
            (Azerty, Go(Left)) => "Left q h",
            (Azerty, Fire(Up) | Draw(Up)) => "Shift+Up Z K",
            (Azerty, Fire(Left) | Draw(Left)) => "Shift+Left Q H",
            (Azerty, NextCircuit) => "w F3",
            (Azerty, Wire) => "W F4",
            (Azerty, Quit) => "Ctrl+Q Ctrl+C",
            (Dvorak, Go(Up)) => "Up , k",
            (Dvorak, Go(Down)) => "Down o j",
            (Dvorak, Go(Right)) => "Right e l",
            (Dvorak, Fire(Up) | Draw(Up)) => "Shift+Up < K",
            (Dvorak, Fire(Down) | Draw(Down)) => "Shift+Down O J",
            (Dvorak, Fire(Right) | Draw(Right)) => "Shift+Right E L",
            (Dvorak, Watch) => "w 4",
            (Dvorak, ShowRoute) => "w",
            (Dvorak, EditCopy) => "d 8",
            (Dvorak, Earlier | Resize(Left)) => "(",
            (Dvorak, Later | Resize(Right)) => ")",
            (Dvorak, Reshape(Shape::AddColumn)) => "d",
            (Dvorak, Reshape(Shape::RemoveColumn)) => "D",
            _ => binding.default_keys,
        }
    }
}
