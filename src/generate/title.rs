//! Names for levels. No word claims a shape, since none is chosen by looking at the board.

use super::{Kind, Style, dice::Dice};

pub fn choose(kind: Kind, dice: &mut Dice) -> String {
    let (moods, places) = match kind {
        Kind::Lattice(Style::Portal) => (
            "Quiet Folded Crooked Hidden Pale Velvet Echoing Forgotten Winding Silver Sly Restless \
             Secret Polished Curious Sleeping",
            "Gallery Annex Cloister Archive Atrium Library Arcade Museum Chambers Parlour Pantry \
             Vestibule Academy Manor Studio Lobby",
        ),
        Kind::Lattice(Style::Chasm) => (
            "Sunken Broken Hollow Yawning Deep Misty Shattered Lonely Dizzy Crumbling Windy Drowned \
             Silent Lost Sheer Dark",
            "Ledges Quarry Cistern Gorge Crossing Vaults Terraces Ravine Gulf Mine Wharf Canyon \
             Grotto Ruins Locks Landing",
        ),
        Kind::Lattice(Style::Inferno) => (
            "Molten Blazing Searing Glowing Scorched Roaring Crimson Ashen Raging Seething Sooty \
             Kindled Fierce Charred Sizzling Brazen",
            "Forge Bakery Furnace Kiln Foundry Crucible Kitchen Smithy Ovens Hearth Boilers Galley \
             Smelter Caldera Glassworks Refinery",
        ),
        Kind::Lattice(Style::Fire) => (
            "Smoky Burning Smouldering Flickering Crackling Stifling Hazy Midnight Old Dusty Timber \
             Paper Thatched Abandoned Grand Creaking",
            "Hotel Warehouse Theatre Mill Attic Offices Barracks Inn Depot Station School Cellars \
             Market Mansion Workshop Stables",
        ),
        Kind::Lattice(Style::Marbles) => (
            "Tilted Rolling Wobbly Glass Clockwork Tumbling Rattling Tipsy Ivory Walnut Brass \
             Stubborn Nimble Pocket Lacquered Giddy",
            "Tray Box Waltz Duet Table Tango Cabinet Shuffle Casket Chase Toy Riddle Jig Drawer \
             Gambit Rally",
        ),
        Kind::Machinery => (
            "Heavy Patient Idle Weighty Geared Humming Orderly Awkward Riveted Spare Double Narrow \
             Tidy Rusty Obliging Square",
            "Depot Loft Works Storeroom Bay Sidings Dock Freight Stockroom Lockup Yard Hoist \
             Sluice Cargo Annexe Shed",
        ),
        Kind::Rolling => (
            "Smooth Runaway Glancing Wayward Rumbling Gentle Scarlet Stray Headlong Waxed Roving \
             Lively Deft Errant Glossy Brisk",
            "Alley Green Court Rink Lawn Carom Ricochet Skittles Billiards Bowls Rebound Pitch \
             Pavilion Croquet Bagatelle Putt",
        ),
    };
    let mut any_word = |words: &'static str| dice.pick(&Vec::from_iter(words.split_whitespace()));
    format!("{} {}", any_word(moods), any_word(places))
}
