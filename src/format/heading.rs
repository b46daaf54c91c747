//! What a file says of itself, and how that is written into it.

use std::ops::Range;

use super::{
    Entry, Field,
    document::{Document, Line},
    line::Kind,
    text::clean,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    pub title: String,
    pub author: String,
}

impl Heading {
    /// As it would read back.
    pub(super) fn cleaned(&self) -> Heading {
        Heading { title: clean(&self.title), author: clean(&self.author) }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let Heading { title, author } = self.cleaned();
        let keys = [("pack", title), ("author", author)].into_iter();
        keys.filter(|(_, value)| !value.is_empty()).map(|(key, value)| format!("{key}: {value}"))
    }
}

/// How a body gets a new heading, at its top.
#[derive(Default)]
pub(super) struct NewHeading {
    pub place: usize,
    /// With a blank line, if they need one after them.
    pub lines: Vec<String>,
    /// In order, the parts of the body that give way, and what to.
    pub splices: Vec<(Range<usize>, Vec<u8>)>,
}

impl NewHeading {
    /// `old` is the title that the body has, and `first` its first level.
    pub fn new(heading: &Heading, body: &[u8], old: &str, first: Option<&Entry>) -> NewHeading {
        let document = Document::part(body);
        let rows = first.map_or(0, |entry| entry.layout.rows.start);
        let title = first.and_then(|entry| entry.layout.fields[Field::Title as usize].as_ref());
        let replacement = |line: &Line| match Kind::of(line) {
            // It may be all that parts two grids.
            Kind::Key(key) if matches!(key.name.as_str(), "pack" | "author") => {
                Some(if line.span.start > rows { document.newline().into() } else { Vec::new() })
            }
            Kind::Blank | Kind::Comment | Kind::Key(_) => None,
            _ if line.span.start >= rows || Some(&line.span) == title => None,
            _ if clean(line.text().trim_start().trim_start_matches('#')) == old => Some(Vec::new()),
            // Other plain text above the first level could become a title.
            _ => Some([b"; ", &body[line.span.clone()]].concat()),
        };
        let splices: Vec<_> = document
            .lines()
            .filter_map(|line| Some((line.span.clone(), replacement(&line)?)))
            .collect();
        let opening = document.lines().find(|line| Kind::of(line).is_content());
        let mut lines: Vec<String> = heading.lines().collect();
        if let Some(line) = opening.filter(|line| replacement(line).is_some()) {
            return NewHeading { place: line.span.start, lines, splices };
        }
        let place = opening_comments_end(&document);
        if !lines.is_empty() && !matches!(body.get(place), Some(b'\r' | b'\n')) {
            lines.push(String::new());
        }
        NewHeading { place, lines, splices }
    }
}

/// Where the comments that open a body end. They are about the file, and not about a level.
pub(super) fn opening_comments_end(document: &Document) -> usize {
    let mut lines = document.lines();
    lines.skip_blank();
    let comments = lines.take_while(|line| matches!(Kind::of(line), Kind::Comment));
    comments.last().map_or(0, |line| line.span.end)
}
