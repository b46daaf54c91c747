//! Which lines of a file go along when a level moves or is deleted.

use std::ops::Range;

use super::{
    field::Field,
    heading::opening_comments_end,
    key::{Key, Name},
    kind::Kind,
    layout::Layout,
    line::Lines,
};

/// A comment, or a key that means nothing to the game.
pub fn is_remark(kind: &Kind) -> bool {
    matches!(kind, Kind::Comment | Kind::Key(Key { name: None, .. }))
}

/// Each level with the remarks that touch it. Those that touch two levels are the lower one's, as
/// keys are, unless the last level shows that this author writes under the grid.
pub fn spans<'a>(
    body: &str,
    layouts: impl DoubleEndedIterator<Item = &'a Layout> + Clone,
) -> Vec<Range<usize>> {
    let writes_under =
        layouts.clone().next_back().is_some_and(|last| end(body, last) > last.rows.end);
    let (mut spans, mut done) = (Vec::new(), opening_comments_end(body));
    let mut layouts = layouts.peekable();
    while let Some(layout) = layouts.next() {
        let (start, end) = (start(body, layout, done), end(body, layout));
        let is_of_next = !writes_under && layouts.peek().is_some_and(|next| next.start == end);
        done = if is_of_next { layout.rows.end } else { end };
        spans.push(start..done);
    }
    spans
}

/// Where the remarks directly above a level begin. The body up to `done` is spoken for.
fn start(body: &str, layout: &Layout, done: usize) -> usize {
    if opens_with_lone_chapter(body, layout) {
        return layout.start;
    }
    let above = Lines::of(&body[done..layout.start]);
    let other = above.filter(|line| !is_remark(&Kind::of(line))).last();
    done + other.map_or(0, |line| line.span.end)
}

/// The remarks above a `chapter:` that stands apart are about the chapter, which outlasts the level.
fn opens_with_lone_chapter(body: &str, layout: &Layout) -> bool {
    layout.fields[Field::Chapter as usize].as_ref().is_some_and(|chapter| {
        let below = Lines::of(&body[chapter.end..]).next();
        chapter.start == layout.start
            && below.is_some_and(|line| matches!(Kind::of(&line), Kind::Blank))
    })
}

/// Where the remarks directly under a level end.
fn end(body: &str, layout: &Layout) -> usize {
    let below = Lines::of(&body[layout.rows.end..]);
    let next = below.clone().map(|line| Kind::of(&line)).find(|kind| !is_remark(kind));
    // Where files were joined, the comments above `pack:` open the next one.
    let opens_pack = matches!(next, Some(Kind::Key(Key { name: Some(Name::Pack), .. })));
    let last = below.take_while(|line| !opens_pack && is_remark(&Kind::of(line))).last();
    layout.rows.end + last.map_or(0, |line| line.span.end)
}
