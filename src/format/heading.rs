//! What a file says of itself, and how that is written into it.

use std::{collections::BTreeSet, ops::Range};

use super::{
    field::Field,
    key::{Key, Name},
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

    /// Files that were joined have several authors, and all of them are named.
    pub(super) fn credit(&mut self, author: &str) {
        if self.author.is_empty() {
            self.author = author.into();
        } else if !author.is_empty()
            && !format!(", {}, ", self.author).contains(&format!(", {author}, "))
        {
            self.author = clean(&format!("{}, {author}", self.author));
        }
    }

    /// The order of several authors does not count, since that changes as their levels move.
    pub fn is_like(&self, other: &Heading) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.author.split(", ").collect::<BTreeSet<_>>());
        self.title == other.title && ours == theirs
    }

    /// Whether this is a `pack:` or `author:` key that says something else.
    pub(super) fn differs_from(&self, key: &Key) -> bool {
        match key.name {
            Some(Name::Pack) => clean(key.value) != self.title,
            Some(Name::Author) => clean(key.value) != self.author,
            _ => false,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let Heading { title, author } = self.cleaned();
        let keys = [("pack", title), ("author", author)].into_iter();
        keys.filter(|(_, value)| !value.is_empty()).map(|(key, value)| format!("{key}: {value}"))
    }
}

/// What a new heading does with the `author:` keys that the file has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Authors {
    Stay,
    AreReplaced,
}

pub(super) fn has_several_authors(body: &str) -> bool {
    Lines::of(body).filter(|line| Kind::of(line).is_author_key()).nth(1).is_some()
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
    /// `old` is the heading that the body has, and `first` its first level.
    pub fn new(
        heading: &Heading,
        body: &str,
        old: &Heading,
        first: Option<&Layout>,
        authors: Authors,
    ) -> NewHeading {
        let stays = |kind: &Kind| authors == Authors::Stay && kind.is_author_key();
        let rows = first.map_or(0, |layout| layout.rows.start);
        let title = first.and_then(|layout| layout.fields[Field::Title as usize].as_ref());
        let (mut splices, mut is_under_grid) = (Vec::new(), false);
        for line in Lines::of(body) {
            let kind = Kind::of(&line);
            let as_comment = || ["; ", &body[line.span.clone()]].concat();
            // A key may be all that parts two grids, so a blank line takes over.
            let gap = if is_under_grid { newline(body) } else { "" };
            let replacement = match &kind {
                kind if stays(kind) => None,
                Kind::Key(key) if old.differs_from(key) => Some(gap.to_owned() + &as_comment()),
                Kind::Key(Key { name: Some(Name::Pack | Name::Author), .. }) => Some(gap.into()),
                Kind::Blank | Kind::Divider | Kind::Comment | Kind::Key(_) => None,
                _ if line.span.start >= rows || Some(&line.span) == title => None,
                _ if plain_title(&line) == old.title => Some(String::new()),
                // Other plain text above the first level could become a title.
                _ => Some(as_comment()),
            };
            splices.extend(replacement.map(|text| (line.span.clone(), text)));
            is_under_grid = match kind {
                _ if kind.is_remark() => is_under_grid,
                Kind::Blank | Kind::Key(_) => false,
                // Even a divider may be a row, in a Sokoban level.
                _ => line.span.start >= rows,
            };
        }
        let opening = Lines::of(body).find(|line| Kind::of(line).is_content());
        let author = if authors == Authors::Stay { String::new() } else { heading.author.clone() };
        let mut lines: Vec<String> = Heading { author, ..heading.clone() }.lines().collect();
        if let Some(line) =
            opening.filter(|line| splices.first().is_some_and(|it| it.0 == line.span))
        {
            return NewHeading { place: line.span.start, lines, splices };
        }
        let place = opening_comments_end(body);
        if !lines.is_empty() && !matches!(body.as_bytes().get(place), Some(b'\r' | b'\n')) {
            lines.push(String::new());
        }
        NewHeading { place, lines, splices }
    }
}

/// The name that a line with no key would give its file.
pub(super) fn plain_title(line: &Line) -> String {
    clean(line.text().trim_start().trim_start_matches('#'))
}

/// Where the comments that open a body end. They are about the file, and not about a level.
pub(super) fn opening_comments_end(body: &str) -> usize {
    let lines = Lines::of(body).skip_while(|line| line.whole.trim_ascii().is_empty());
    let comments = lines.take_while(|line| Kind::of(line).is_comment());
    comments.last().map_or(0, |line| line.span.end)
}
