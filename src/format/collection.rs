//! Reads a Sokoban collection: grids in XSB, with any text between them.

use std::iter::Peekable;

use super::{
    field::Field,
    key::{Key, Name},
    kind::Kind,
    line::{Line, Lines},
    pack::{Entry, Form, Pack},
    problem::Report,
    row::{Row, is_separator, unfenced},
    text::clean,
    xsb::{self, XsbRows},
    xsb_block::XsbBlock,
};
use crate::{grid::Tile, rules::Draft};

const EXTENSIONS: [&str; 2] = [".xsb", ".sok"];

const CUT: &str = "these rows are cut off from those above: a grid has no blank line or text in it";
const EMPTY_ROOM: &str = "these rows are taken as text, since they have no player, box or goal";
const NO_WALLS: &str = "these rows are taken as text, since they have no wall";

pub fn is_named_as_sokoban(file: &str) -> bool {
    EXTENSIONS.iter().any(|extension| file.to_ascii_lowercase().ends_with(extension))
}

pub fn has_mode_key(mut lines: Lines) -> bool {
    lines.any(|line| {
        Key::read(line.whole).is_some_and(|key| key.name == Some(Name::Field(Field::Mode)))
    })
}

/// A grid that tells of Sokoban.
pub struct Telling {
    pub line: usize,
    /// Whether every such grid of the file is also a fire level, walled in.
    pub may_be_fire: bool,
}

pub fn telling_grid(lines: Lines) -> Option<Telling> {
    // Large contest files pass this way, and have no `$`.
    memchr::memchr(b'$', lines.rest().as_bytes())?;
    let is_ours = |part: Option<&Part>| matches!(part, Some(Part::Text(line)) if Row::read(&line.text()).is_ok_and(|row| row.has_terrain()));
    let rows = XsbRows::default();
    let (mut parts, mut above) = (Parts(lines.peekable(), &rows).peekable(), None);
    let mut found = None;
    while let Some(part) = parts.next() {
        // Rows beside a grid that have our other symbols are part of it.
        if let Part::Grid(block) = &part
            && !is_ours(above.as_ref())
            && !is_ours(parts.peek())
            && let Some((first, _)) = block.lines.as_ref().filter(|_| block.is_telling())
        {
            let telling = Telling { line: first.number, may_be_fire: block.could_be_fire() };
            if !telling.may_be_fire {
                return Some(telling);
            }
            found.get_or_insert(telling);
        }
        above = Some(part);
    }
    found
}

enum Part<'a> {
    Gap,
    Text(Line<'a>),
    Grid(XsbBlock<'a>),
    /// Rows that are no level, such as a banner.
    Scrap(XsbBlock<'a>),
}

struct Parts<'a, 'r>(Peekable<Lines<'a>>, &'r XsbRows);

impl<'a> Iterator for Parts<'a, '_> {
    type Item = Part<'a>;

    fn next(&mut self) -> Option<Part<'a>> {
        let line = without_remark(self.0.next()?);
        let Some(rows) = self.1.of(&line) else {
            let is_gap = matches!(Kind::of(&line), Kind::Blank | Kind::Divider);
            return Some(if is_gap { Part::Gap } else { Part::Text(line) });
        };
        let mut block = XsbBlock::default();
        block.push(line, rows);
        while let Some(line) = self.0.peek().cloned().map(without_remark) {
            let rows = self.1.of(&line);
            let is_slip = rows.is_none();
            let Some(rows) = rows.or_else(|| self.slip_inside_grid(&line)) else { break };
            if is_slip {
                block.slip.get_or_insert(line.clone());
            }
            block.push(line, rows);
            self.0.next();
        }
        Some(if block.is_level() { Part::Grid(block) } else { Part::Scrap(block) })
    }
}

impl Parts<'_, '_> {
    /// Taken as text, a faulty row with more rows under it would cut its level in two.
    fn slip_inside_grid(&self, next: &Line) -> Option<Vec<Vec<Tile>>> {
        // Past their limit, sound run lengths do not read as rows either.
        let row = xsb::mended(next).filter(|_| !self.1.is_spent())?;
        xsb::mended(&without_remark(self.0.clone().nth(1)?)).map(|_| vec![row])
    }
}

/// A `;` after two walls or more begins a remark on that row.
fn without_remark(line: Line) -> Line {
    match line.whole.split_once(';') {
        Some((whole, _)) if whole.matches('#').count() > 1 => Line { whole, ..line },
        _ => line,
    }
}

pub fn read(lines: Lines, report: &mut Report) -> Pack {
    let mut pack = Pack { form: Form::Sokoban, ..Pack::default() };
    // The title for the next grid, and whether the text in hand touches the last one or has named it.
    let (mut title, mut is_under_grid, mut has_named_it) = (String::new(), false, false);
    // That of the next grid.
    let mut author = None;
    let rows = XsbRows::default();
    let mut parts = Parts(lines.peekable(), &rows).peekable();
    let mut above = XsbBlock::default();
    while let Some(part) = parts.next().filter(|_| !report.errors.is_closed) {
        if let Part::Grid(block) | Part::Scrap(block) = &part
            && let Some((first, _)) = block.lines.as_ref().filter(|_| block.is_cut_from(&above))
        {
            report.errors.add(first, 1, CUT);
        }
        match part {
            Part::Gap => (is_under_grid, has_named_it) = (false, false),
            Part::Scrap(block) => {
                if let Some((first, last)) = &block.lines {
                    pack.scraps.push(first.span.start..last.span.end);
                    if block.is_room() {
                        report.warnings.add(first, 1, EMPTY_ROOM);
                    } else if block.has_all_but_walls() {
                        report.warnings.add(first, 1, NO_WALLS);
                    }
                }
                (above, is_under_grid, has_named_it) = (block, false, false);
            }
            Part::Grid(block) => {
                if let Some(line) = &block.slip {
                    let (column, cause) = xsb::fault(line);
                    report.errors.add(line, column, cause);
                }
                let Some(draft) = block.draft(&rows, &mut report.errors) else { break };
                let draft = Draft { title: std::mem::take(&mut title), ..draft };
                let entry = block.entry(draft, pack.entries.len(), &mut report.errors);
                pack.entries.extend(entry.map(|entry| Entry { author: author.take(), ..entry }));
                (above, is_under_grid, has_named_it) = (block, true, false);
            }
            Part::Text(line) => {
                rows.check_limit(&line, &mut report.errors);
                let text = line.text();
                let text = unmarked(&text);
                let touches_grid = is_under_grid || matches!(parts.peek(), Some(Part::Grid(_)));
                let mended = xsb::mended(&line);
                let has_box = mended.iter().flatten().any(|tile| tile.has_box());
                // With run lengths, one line may be a whole level, which must not go missing.
                if has_box && text.matches("#|").count() > 1 {
                    let (column, cause) = xsb::fault(&line);
                    report.errors.add(&line, column, cause);
                    continue;
                }
                let is_row_like = match mended {
                    Some(_) => touches_grid || has_box,
                    None if xsb::is_framed_number(text) => false,
                    None => touches_grid && text.starts_with('#') && text.ends_with('#'),
                };
                if is_row_like {
                    let (column, cause) = xsb::fault(&line);
                    report.warnings.add(
                        &line,
                        column,
                        format!("this line is taken as text, since {cause}"),
                    );
                    continue;
                }
                let (name, value) = key_and_value(text);
                match (name.as_str(), pack.entries.last_mut()) {
                    ("title" | "collection", None) if pack.title.is_empty() => {
                        pack.title = clean(value)
                    }
                    ("author", None) if pack.author.is_empty() => pack.author = clean(value),
                    ("author", entry) => {
                        let above = entry.filter(|_| is_under_grid);
                        let whose = above.map_or(&mut author, |entry| &mut entry.author);
                        *whose = Some(clean(value)).filter(|name| !name.is_empty())
                    }
                    ("title", Some(entry)) if is_under_grid && !has_named_it => {
                        entry.change(|draft| draft.title = clean(value));
                        (title, has_named_it) = (String::new(), true);
                    }
                    ("title", _) => title = clean(value),
                    ("", _) if !has_named_it && !text.is_empty() && !text.starts_with("::") => {
                        title = bare_title(text)
                    }
                    _ => {}
                }
            }
        }
    }
    pack
}

/// The title or author that a line of text would give, if it is the one to name them.
pub fn name_in(line: &Line) -> Option<String> {
    let text = line.text();
    let name = match key_and_value(unmarked(&text)) {
        (key, text) if key.is_empty() => bare_title(text),
        (key, value) if ["title", "collection", "author"].contains(&key.as_str()) => clean(value),
        _ => return None,
    };
    Some(name).filter(|name| !name.is_empty())
}

fn unmarked(text: &str) -> &str {
    unfenced(text).1.trim_matches(|c| is_separator(c) || c == ';')
}

/// Text with no key is all value.
fn key_and_value(text: &str) -> (String, &str) {
    // A key of several words counts only before a number, since `Part One: Cellars` is a title.
    let is_figure = |&(words, value): &(&str, &str)| {
        words.chars().all(|c| c.is_alphabetic() || c == ' ')
            && value.trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    match Key::read(text).filter(|key| key.mark == Some(':')) {
        Some(key) => (key.word(), key.value),
        None => {
            let (key, value) = text.split_once(':').filter(is_figure).unwrap_or(("", text));
            (key.into(), value)
        }
    }
}

/// A line such as `12 'The Cellar'`, less its number, quotes and frame.
fn bare_title(text: &str) -> String {
    let text = ['#', '|', '*', '=', '-'].into_iter().fold(text, |text, frame| {
        let is_framed = text.starts_with(frame) && text.ends_with(frame);
        if is_framed { text.trim_matches(frame).trim() } else { text }
    });
    let unnumbered =
        text.trim_start_matches('#').trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    // The digits of `3rd Floor` are no number.
    let is_numbered = !unnumbered.starts_with(char::is_alphanumeric);
    let text = if is_numbered {
        unnumbered.trim_start_matches(['.', ':', ')', '-', ' ', '\t'])
    } else {
        text
    };
    let unquoted = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let quotes = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    clean(quotes.into_iter().find_map(unquoted).unwrap_or(text))
}
