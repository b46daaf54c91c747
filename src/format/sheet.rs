//! A level of an edited pack, with the comments that it brought from another text.

use super::credit::author_above;
use crate::rules::Draft;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub draft: Draft,
    /// Which level of the original file it was.
    pub origin: Option<usize>,
    /// The lines that it brought from another text, to be written above it.
    pub comments: String,
    /// Lines from there that are about something else, and outlast the level.
    pub before: String,
    pub after: String,
}

impl Sheet {
    pub fn new(draft: Draft) -> Sheet {
        let (comments, before, after) = Default::default();
        Sheet { draft, origin: None, comments, before, after }
    }

    /// Takes over the lines that outlast the level above it.
    pub fn following(self, gone: &Sheet) -> Sheet {
        Sheet { before: paragraphs(&[&gone.before, &gone.after, &self.before]), ..self }
    }

    /// The same for the level below it.
    pub fn preceding(self, gone: &Sheet) -> Sheet {
        Sheet { after: paragraphs(&[&self.after, &gone.before, &gone.after]), ..self }
    }

    /// Takes the place of another, between the lines that stood around that one.
    pub fn in_place_of(self, other: &Sheet) -> Sheet {
        Sheet { before: other.before.clone(), after: other.after.clone(), ..self }
    }

    /// The one that its comments name.
    pub fn author(&self) -> Option<String> {
        author_above(&self.comments)
    }

    pub fn credit(&mut self, author: &str) {
        if !author.is_empty() && self.author().as_deref() != Some(author) {
            self.comments += &format!("; author: {author}\n");
        }
    }
}

/// Those that are not empty, with a blank line between them.
fn paragraphs(texts: &[&str]) -> String {
    let texts: Vec<&str> = texts.iter().copied().filter(|text| !text.is_empty()).collect();
    texts.join("\n")
}
