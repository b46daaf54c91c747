//! A level's own author. Our format has no key for that, so the editor writes it as a comment.

use super::{
    heading::{Heading, opening_comments_end},
    key::{Key, Name},
    kind::Kind,
    line::{Line, Lines},
    pack::Pack,
    row::{is_separator, narrow},
    text::clean,
};

/// Gives each level of the `pack` that `text` was read as the `; author:` that is directly above it.
/// The comments that open the file are about all of it.
pub fn name_authors(text: &str, pack: &mut Pack) {
    let mut done = opening_comments_end(text);
    for (entry, layout) in pack.entries.iter_mut().zip(&pack.layouts) {
        entry.author = author_above(&text[done..layout.rows.start]);
        done = layout.rows.end;
    }
}

/// The authors that a level would have under these lines, as one list.
pub fn author_above(lines: &str) -> Option<String> {
    let mut named = Heading::default();
    for line in Lines::of(lines) {
        match Kind::of(&line) {
            Kind::Blank | Kind::Divider => named.author.clear(),
            Kind::Comment => author_in(&line).iter().for_each(|author| named.credit(author)),
            _ => {}
        }
    }
    Some(named.author).filter(|list| !list.is_empty())
}

/// Where the first `; author:` in these lines begins.
pub fn first_credit(lines: &str) -> Option<usize> {
    let is_credit = |line: &Line| Kind::of(line).is_comment() && author_in(line).is_some();
    Lines::of(lines).find(is_credit).map(|line| line.span.start)
}

fn author_in(comment: &Line) -> Option<String> {
    let key = Key::read(comment.whole.trim_start_matches(|c| is_separator(c) || narrow(c) == ';'))?;
    (key.name == Some(Name::Author)).then(|| clean(key.value)).filter(|name| !name.is_empty())
}
