//! What a file says of itself, and how that is written into it.

use std::ops::Range;

use super::{
    field::Field,
    key::Name,
    kind::Kind,
    layout::Layout,
    line::{Line, Lines, newline},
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

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let Heading { title, author } = self.cleaned();
        let keys = [("pack", title), ("author", author)].into_iter();
        keys.filter(|(_, value)| !value.is_empty()).map(|(key, value)| format!("{key}: {value}"))
    }
}

/// The changes that give the text of a file, its body, a new heading at its top.
#[derive(Default)]
pub(super) struct NewHeading {
    pub place: usize,
    /// With a blank line, if they need one after them.
    pub lines: Vec<String>,
    /// In order, the parts of the body that are replaced, and what replaces each.
    pub splices: Vec<(Range<usize>, String)>,
}

impl NewHeading {
    /// `old` is the title that the body has, and `first` its first level.
    pub fn new(heading: &Heading, body: &str, old: &str, first: Option<&Layout>) -> NewHeading {
        let rows = first.map_or(0, |layout| layout.rows.start);
        let title = first.and_then(|layout| layout.fields[Field::Title as usize].as_ref());
        let replacement = |line: &Line| match Kind::of(line) {
            // Further down, the key may be all that parts two grids, so a blank line stays.
            Kind::Key(key) if matches!(key.name, Some(Name::Pack | Name::Author)) => {
                Some(if line.span.start > rows { newline(body).into() } else { String::new() })
            }
            Kind::Blank | Kind::Divider | Kind::Comment | Kind::Key(_) => None,
            _ if line.span.start >= rows || Some(&line.span) == title => None,
            _ if clean(line.text().trim_start().trim_start_matches('#')) == old => {
                Some(String::new())
            }
            // Other plain text above the first level could become a title.
            _ => Some(["; ", &body[line.span.clone()]].concat()),
        };
        let splices: Vec<_> = Lines::of(body)
            .filter_map(|line| Some((line.span.clone(), replacement(&line)?)))
            .collect();
        let opening = Lines::of(body).find(|line| Kind::of(line).is_content());
        let mut lines: Vec<String> = heading.lines().collect();
        if let Some(line) = opening.filter(|line| replacement(line).is_some()) {
            return NewHeading { place: line.span.start, lines, splices };
        }
        let place = opening_comments_end(body);
        if !lines.is_empty() && !matches!(body.as_bytes().get(place), Some(b'\r' | b'\n')) {
            lines.push(String::new());
        }
        NewHeading { place, lines, splices }
    }
}

/// Where the comments that open a body end. They are about the file, and not about a level.
pub(super) fn opening_comments_end(body: &str) -> usize {
    let lines = Lines::of(body).skip_while(|line| line.whole.trim_ascii().is_empty());
    let comments = lines.take_while(|line| matches!(Kind::of(line), Kind::Comment));
    comments.last().map_or(0, |line| line.span.end)
}
