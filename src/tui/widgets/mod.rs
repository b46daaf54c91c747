//! Small parts that several screens use.

pub mod board;
mod choices;
mod field;
mod legend;
mod list;
mod stage;
pub mod step_list;

pub use choices::{Choice, Choices, pasted_code};
pub use field::Field;
pub use legend::legend;
pub use list::List;
pub use stage::Stage;

pub use super::text::{padded, shortened, wrapped};
