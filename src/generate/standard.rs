//! The weaker player that each kind must defeat. Tests hold the generator and the campaign to it.

use super::Style;
use crate::{
    grid::Tile,
    rules::Level,
    solve::{self, to_the_end, weaker::Weaker},
};

impl Style {
    /// Whether the level is of this kind, can be won, and defeats the kind's weaker player.
    pub fn is_met_by(self, level: &Level) -> bool {
        if Style::of(level) != self {
            return false;
        }
        let Some(par) = to_the_end(|cancel| solve::par(level, cancel)).found() else {
            return false;
        };
        let par_of = |player: Weaker| to_the_end(|cancel| player.par(level, cancel)).found();
        match self {
            Style::Portal => par_of(Weaker::OnFoot).is_none_or(|walk| par < walk),
            Style::Chasm => par_of(Weaker::OnFoot).is_none(),
            Style::Inferno | Style::Fire => par_of(Weaker::NoFire).is_some_and(|cold| cold < par),
            Style::Marbles => par_of(Weaker::NoBlue) != Some(par),
        }
    }

    /// Going by mode and tiles alone.
    fn of(level: &Level) -> Style {
        let tiles = level.grid().census();
        let terrain = if tiles.has(Tile::Fire) {
            Style::Inferno
        } else if tiles.has(Tile::Pit) || tiles.has(Tile::Dull) {
            Style::Chasm
        } else {
            Style::Portal
        };
        match (level.mode().has_gun(), level.mode().tilts()) {
            (true, _) => terrain,
            (_, true) => Style::Marbles,
            _ => Style::Fire,
        }
    }
}
