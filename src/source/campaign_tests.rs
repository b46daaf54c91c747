//! Holds the bundled packs to the conditions in `docs/levels.md`.

use std::collections::HashSet;

use super::Source;
use crate::{
    format::{row_lines, share},
    generate::Style,
    rules::Level,
    solve::{self, to_the_end, weaker::Weaker},
};

fn pack(kind: Style) -> Vec<Level> {
    let collection = Source::bundled(kind.name()).unwrap().load(None).unwrap();
    assert!(collection.warnings.is_empty());
    collection.items.iter().map(|item| item.level().unwrap().clone()).collect()
}

fn par(level: &Level) -> u32 {
    to_the_end(|cancel| solve::par(level, cancel))
        .found()
        .unwrap_or_else(|| panic!("{} cannot be won", level.title()))
}

#[test]
fn each_pack_teaches_and_then_defeats_its_weaker_player() {
    for kind in Style::ALL {
        let levels = pack(kind);
        assert_eq!(levels.len(), 24);
        let teaching = if kind == Style::Portal { 8 } else { 4 };
        assert!(levels[..teaching].iter().all(|level| !level.draft().note.is_empty()), "{kind:?}");
        levels[4..].iter().for_each(|level| assert!(kind.is_met_by(level), "{}", level.title()));
    }
}

#[test]
fn par_climbs_through_each_pack() {
    for (kind, top) in Style::ALL.into_iter().zip([15, 25, 20, 25, 40]) {
        let pars: Vec<u32> = pack(kind).iter().map(par).collect();
        let eights: Vec<u32> = pars.chunks(8).map(|eight| eight.iter().sum()).collect();
        assert!(
            eights.is_sorted() && eights[2] > 2 * eights[0] && pars.iter().any(|&par| par >= top),
            "{kind:?}: {pars:?}"
        );
    }
}

#[test]
fn half_of_portal_and_chasm_need_a_carried_shot() {
    for kind in [Style::Portal, Style::Chasm] {
        let needs_one = |level: &&Level| {
            to_the_end(|cancel| Weaker::NoCarriedShots.par(level, cancel)).found()
                != Some(par(level))
        };
        assert!(pack(kind).iter().filter(needs_one).count() >= 12, "{kind:?}");
    }
}

#[test]
fn sixteen_marble_boards_keep_the_limit() {
    let limits: Vec<_> = pack(Style::Marbles).iter().map(Level::move_limit).collect();
    assert_eq!(limits, [[Some(10); 8], [Some(10); 8], [None; 8]].concat());
}

#[test]
fn every_level_is_small_titled_and_short_to_share() {
    let mut titles = HashSet::new();
    for level in Style::ALL.into_iter().flat_map(pack) {
        let (draft, title) = (level.draft(), level.title().to_owned());
        assert!(
            draft.grid.rows() <= 17 && draft.grid.cols() <= 24 && draft.note.len() <= 78,
            "{title}"
        );
        let code = share::encode(draft);
        assert!(
            code.len() < 300
                && code.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:".contains(c)),
            "{title}"
        );
        assert!(!title.is_empty() && titles.insert(title), "{}", level.title());
    }
}

#[test]
fn no_level_is_a_rotation_or_mirror_of_another() {
    let mut seen = HashSet::new();
    for level in Style::ALL.into_iter().flat_map(pack) {
        let mut rows: Vec<Vec<char>> =
            row_lines(level.draft()).map(|row| row.chars().collect()).collect();
        assert!(!seen.contains(&rows), "{}", level.title());
        // Flipping and transposing in turn goes through all eight symmetries.
        for _ in 0..4 {
            rows.reverse();
            seen.insert(rows.clone());
            rows =
                (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
            seen.insert(rows.clone());
        }
    }
}
