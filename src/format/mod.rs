//! Bytes to levels and back: our format, the contest formats, Sokoban collections and share codes.
//!
//! `encoding` turns bytes into text, `line` splits the text, and `kind` says what each line is.
//! `read` hands those lines to the module for the file's form: `native`, `cases`, `collection` or
//! `code_file`.

mod alphabet;
mod binary;
mod block;
mod cases;
mod circuits;
mod code_file;
mod collection;
mod contest;
mod count;
mod credit;
mod encoding;
mod field;
mod foreign;
mod head;
mod heading;
mod import;
mod key;
mod kind;
mod layout;
mod line;
mod mixed;
mod native;
mod original;
mod pack;
mod problem;
mod read;
mod rewrite;
mod row;
pub mod share;
mod sheet;
mod solution_line;
mod spans;
#[cfg(test)]
mod tests;
pub mod text;
mod title;
mod write;
mod xsb;
mod xsb_block;

pub use alphabet::symbol;
pub use binary::{GLANCE, NOT_TEXT};
pub use circuits::wiring;
pub use code_file::code_in_paste;
pub use collection::is_named_as_sokoban;
pub use contest::Contest;
pub use encoding::{decode, is_guessed, locale};
pub use heading::Heading;
pub use import::Import;
pub use line::with_line_feeds;
pub use original::{Garbled, Original, is_only_begun};
pub use pack::{Entry, Form, MAX_BYTES, MAX_LEVELS, Pack, TOO_LARGE, TOO_MANY};
pub use problem::Problem;
pub use read::is_binary;
pub use sheet::Sheet;
pub use write::{level_text, pack_text, row_lines};

#[cfg(test)]
pub fn level(text: &str) -> crate::rules::Level {
    Pack::read(text.as_bytes()).unwrap().entries.remove(0).level.unwrap()
}
