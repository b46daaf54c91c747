//! Keeping a pasted or shared level among one's own.

use crate::tui::effect::Effect;

/// Tells the name of the file that it was kept as, or why it was not.
pub fn kept(outcome: Result<String, String>) -> Effect {
    Effect::Notify(match outcome {
        Ok(name) => format!("Kept as {name}, which is listed under Levels."),
        Err(refusal) => refusal,
    })
}
