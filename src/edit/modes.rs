//! Takes levels from mode to mode, so that one that is only passed through costs no tiles.

use super::drawing::converted;
use crate::rules::Draft;

/// The levels as they were last drawn, before their modes were changed.
#[derive(Default)]
pub struct Modes(Vec<Draft>);

impl Modes {
    /// The level in the next mode. A board that a change of mode has made goes by what it was made from.
    pub fn next(&mut self, draft: &Draft) -> Draft {
        let is_source = |drawn: &Draft| {
            drawn.mode != draft.mode && converted(drawn, draft.mode).grid == draft.grid
        };
        let drawn =
            self.0.iter().rposition(is_source).map_or(draft.clone(), |at| self.0.remove(at));
        let mode = draft.mode.next();
        let Draft { grid, limit, .. } =
            if mode == drawn.mode { drawn.clone() } else { converted(&drawn, mode) };
        self.0.extend((mode != drawn.mode).then_some(drawn));
        Draft { mode, grid, limit, ..draft.clone() }
    }
}
