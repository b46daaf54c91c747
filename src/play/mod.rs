//! One attempt at a level: history, undo, hint, review and stars.

mod attempt;

pub use attempt::{Attempt, Journal, Turn};
