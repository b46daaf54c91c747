//! The campaign, embedded so that the binary runs from anywhere.

pub struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
}

pub const BUNDLED: [Bundled; 5] = [
    Bundled { name: "portal", text: include_str!("../../levels/portal.txt") },
    Bundled { name: "chasm", text: include_str!("../../levels/chasm.txt") },
    Bundled { name: "inferno", text: include_str!("../../levels/inferno.txt") },
    Bundled { name: "fire", text: include_str!("../../levels/fire.txt") },
    Bundled { name: "marbles", text: include_str!("../../levels/marbles.txt") },
];
