//! A file with a Sokoban grid and no `mode:` key, which may hold levels of other modes too.

use super::{
    line::Lines,
    pack::{Entry, Pack},
    problem::Problem,
    xsb_block::is_walled_in,
};

/// The lines of the levels that are plainly no Sokoban grids, in a file that was read as one of ours.
pub fn of_other_modes(ours: &Pack) -> Vec<usize> {
    let could_be_sokoban =
        |Entry { draft, .. }: &Entry| draft.mode.exits_at_edge() && is_walled_in(&draft.grid);
    let others = ours.entries.iter().filter(|it| it.level.is_ok() && !could_be_sokoban(it));
    others.map(|entry| entry.line).collect()
}

/// Whether some line looks like a row with our start, cake or marble. It may have a slip in it.
pub fn has_a_piece_of_ours(mut lines: Lines) -> bool {
    let is_of_words = |c: char| c.is_lowercase() || c.is_whitespace() || c == ';';
    lines.any(|line| {
        let text = line.text();
        text.contains(['O', 'X', 'R'])
            && text.contains(['.', '#', '=', '~'])
            && !text.trim().contains(is_of_words)
    })
}

/// Tells of the `others` that are lost, since the grid at line `sokoban` has made their file a collection.
pub fn note_left_out(pack: &mut Pack, lines: Lines, others: &[usize], sokoban: usize) {
    pack.left_out = warning(lines, others, sokoban);
    pack.warnings.splice(..0, pack.left_out.clone());
}

fn warning(mut lines: Lines, others: &[usize], sokoban: usize) -> Option<Problem> {
    let (&first, rest) = others.split_first()?;
    let lost = match rest.len() {
        0 => "this level is".into(),
        more => format!("this level and {more} more are"),
    };
    let cause = format!(
        "{lost} left out, since the grid at line {sokoban} makes the whole file Sokoban; \
         to mix modes, write `mode: sokoban` above each Sokoban grid"
    );
    Some(Problem::at(&lines.find(|line| line.number == first)?, 1, cause))
}
