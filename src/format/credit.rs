//! A level's own author. Our format has no key for that, so the editor writes it as a comment.

use super::{
    heading::opening_comments_end,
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

/// The author that a level would have under these lines.
pub fn author_above(lines: &str) -> Option<String> {
    Lines::of(lines).fold(None, |author, line| match Kind::of(&line) {
        Kind::Blank | Kind::Divider => None,
        Kind::Comment => author_in(&line).or(author),
        _ => author,
    })
}

fn author_in(comment: &Line) -> Option<String> {
    let key = Key::read(comment.whole.trim_start_matches(|c| is_separator(c) || narrow(c) == ';'))?;
    (key.name == Some(Name::Author)).then(|| clean(key.value)).filter(|name| !name.is_empty())
}
