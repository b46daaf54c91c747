//! Which lines of a file go along when a level moves or is deleted.

use std::ops::Range;

use super::{
    credit::first_credit,
    field::Field,
    heading::{has_several_authors, opening_comments_end},
    key::Name,
    kind::Kind,
    layout::Layout,
    line::{Line, Lines},
};

/// A level with the remarks that touch it.
pub struct Span {
    /// The remarks directly above its `chapter:`, which are about that and outlast the level. They
    /// end at a credit, since that is the level's.
    pub preface: Range<usize>,
    pub lines: Range<usize>,
    /// The same less the remarks that touch another level too. Those may be about that one, and so
    /// are never deleted.
    pub own: Range<usize>,
}

/// Remarks that touch two levels move with the lower, as keys do, unless the last level shows that
/// this author writes under the grid. None begins before `first`.
pub fn spans(body: &str, layouts: &[&Layout], first: usize) -> Vec<Span> {
    let Some(last) = layouts.last() else { return Vec::new() };
    // A key under the last grid has no level to go to, so it is a remark too.
    let last_end = end(body, last, |kind| kind.is_remark() || kind.is_field());
    let writes_under = last_end > last.rows.end;
    let has_several_authors = has_several_authors(body);
    let (mut spans, mut is_joined) = (Vec::new(), false);
    let mut done = opening_comments_end(body).max(first);
    for (index, layout) in layouts.iter().enumerate() {
        let next = layouts.get(index + 1);
        // One of several authors moves with the level below, but is never deleted.
        let [moved, deleted] = [has_several_authors, false].map(|it| start(body, layout, done, it));
        let chapter = layout.fields[Field::Chapter as usize].as_ref();
        let start = match chapter.filter(|it| it.start == layout.start) {
            Some(key) => first_credit(&body[moved..key.start]).map_or(key.start, |at| moved + at),
            None => moved,
        };
        let end = next.map_or(last_end, |_| end(body, layout, |kind| kind.is_remark()));
        let own_start = if is_joined { layout.start } else { deleted.max(start) };
        is_joined = next.is_some_and(|next| next.start == end);
        let own_end = if is_joined { layout.rows.end } else { end };
        done = if writes_under { end } else { own_end };
        spans.push(Span { preface: moved..start, lines: start..done, own: own_start..own_end });
    }
    spans
}

/// Where the remarks directly above a level begin. The body up to `done` is spoken for.
fn start(body: &str, layout: &Layout, done: usize, takes_author: bool) -> usize {
    let (mut start, mut is_in_heading) = (done, false);
    for line in Lines::of(&body[done..layout.start]) {
        let kind = Kind::of(&line);
        if takes_author && !is_in_heading && kind.is_author_key() {
            continue;
        }
        // An unknown key directly under `pack:` or `author:` is mostly the file's, as `license:` is.
        is_in_heading = matches!(&kind, Kind::Key(key) if is_in_heading || key.name.is_some());
        if is_in_heading || !kind.is_remark() {
            start = done + line.span.end;
        }
    }
    start
}

/// Where the lines directly under a level end that belong to it.
fn end(body: &str, layout: &Layout, belongs: impl Fn(&Kind) -> bool) -> usize {
    let (below, belongs) =
        (Lines::of(&body[layout.rows.end..]), |it: &Line| belongs(&Kind::of(it)));
    // Where files were joined, the comments above `pack:` open the next one.
    let is_pack = |it: Line| Kind::of(&it).name() == Some(Name::Pack);
    let opens_pack = below.clone().find(|line| !belongs(line)).is_some_and(is_pack);
    let last = below.take_while(|line| !opens_pack && belongs(line)).last();
    layout.rows.end + last.map_or(0, |line| line.span.end)
}
