//! The Journey and the packs, embedded so that the binary runs from anywhere.

use super::Source;

pub struct Bundled {
    pub name: &'static str,
    pub blurb: &'static str,
    pub text: &'static str,
}

pub const JOURNEY: Source = Source::Bundled(0);

pub const BUNDLED: [Bundled; 7] = [
    Bundled {
        name: "journey",
        blurb: "the campaign",
        text: include_str!("../../levels/journey.txt"),
    },
    Bundled {
        name: "portal",
        blurb: "two portals and a cake",
        text: include_str!("../../levels/portal.txt"),
    },
    Bundled {
        name: "chasm",
        blurb: "pits and dull walls",
        text: include_str!("../../levels/chasm.txt"),
    },
    Bundled {
        name: "inferno",
        blurb: "portals against the fire",
        text: include_str!("../../levels/inferno.txt"),
    },
    Bundled { name: "fire", blurb: "get out in time", text: include_str!("../../levels/fire.txt") },
    Bundled {
        name: "marbles",
        blurb: "tilt red into the hole",
        text: include_str!("../../levels/marbles.txt"),
    },
    Bundled {
        name: "machinery",
        blurb: "cubes, doors and grilles",
        text: include_str!("../../levels/machinery.txt"),
    },
];
