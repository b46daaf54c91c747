//! Small parts that several screens use.

pub mod board;
mod choices;
mod field;
mod keep;
mod legend;
mod list;
mod plan_key;
pub mod plan_list;
mod stage;
mod strip;

pub use choices::{Choice, Choices, open_pasted};
pub use field::Field;
pub use keep::kept;
pub use legend::{legend, swatch};
pub use list::List;
pub use plan_key::{plan_key, portal_key};
pub use plan_list::PlanList;
pub use stage::{Panel, Shape, Stage, Yields};
pub use strip::Strip;

pub use super::text::{padded, shortened, wrapped};
