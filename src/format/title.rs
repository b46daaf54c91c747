//! Tells a title or a note from a row.

use super::{
    alphabet::{MAZE, OURS},
    line::Line,
    row::{self, Row, TERRAIN, is_separator, narrow},
    text::clean,
};

pub const USE_TITLE: &str = "write `title:` before a title, or `;` before a comment";

const MAZE_GOALS: &str = "EG";

/// The machinery, but for `&` and `R`.
const RARE_IN_WORDS: &str = "$_+%";

/// What a line above a grid is.
pub enum Reading {
    Title(String),
    /// Possibly with a fault in it.
    Row,
    InDoubt,
}

/// Whether a line that reads as a row begins a grid. `below` is the row under it, if there is one.
pub fn is_top_row(line: &Line, row: &Row, below: Option<&Row>) -> bool {
    let is_word = is_capitalised_word(line.text().trim());
    // A maze's goals are common in words, and its row has only two letters if it has no floor or wall.
    let is_of_maze = |row: &Row| MAZE.has_all(row.symbols);
    let could_top_maze = row.tiles.len() <= 2 && is_of_maze(row) && below.is_some_and(is_of_maze);
    match below {
        _ if row.symbols.any(MAZE_GOALS) && !row.has_terrain() && !could_top_maze => false,
        // So are they in `e.g.`, and no other grid than a maze has them.
        Some(below)
            if row.symbols.any(MAZE_GOALS)
                && !is_of_maze(below)
                && matches!(read_as_title(line), Reading::Title(_)) =>
        {
            false
        }
        // No grid can have a word like `Forge` for a row, since its letters are of several formats.
        Some(_) if is_word && !OURS.has_all(row.symbols) => false,
        Some(below) => below.tiles.len() == row.tiles.len(),
        None => !is_word,
    }
}

/// Whether a title that reads as this row may be the top row of the grid `below`, with cells missing or to spare.
pub fn could_be_top_row(line: &Line, row: &Row, below: &Row) -> bool {
    let is_near = row.tiles.len().abs_diff(below.tiles.len()) == 1;
    OURS.has_all(row.symbols)
        && !is_capitalised_word(line.text().trim())
        && (is_near || row.symbols.any(RARE_IN_WORDS))
}

/// Whether a line would be a grid's top row but for the comment after it.
pub fn is_row_with_remark(line: &Line, below: Option<&Row>) -> bool {
    let row = line.text().split_once(';').and_then(|(before, _)| Row::read(before).ok());
    row.is_some_and(|row| {
        row.has_terrain() && below.is_none_or(|below| below.tiles.len() == row.tiles.len())
    })
}

/// Whether a title's last word is a row as wide as the one `below`, as behind a name in a chat.
pub fn ends_in_a_row(title: &str, below: &Row) -> bool {
    let row = title.rsplit_once(' ').and_then(|(_, last)| Row::read(last).ok());
    row.is_some_and(|row| row.has_terrain() && row.tiles.len() == below.tiles.len())
}

/// Judges a line that is not a row of its grid's width by how much of it is symbols.
pub fn read_as_title(line: &Line) -> Reading {
    let text = line.text();
    let all = count(&text, |_| true);
    if count(&text, is_floor_or_wall) * 2 > all || count(&text, is_terrain) == all {
        return Reading::Row;
    }
    let title = under_heading_marks(&text)
        .filter(|_| Row::read(&text).is_err())
        .unwrap_or(text.trim_matches(is_separator));
    // The goals of a maze are too common in words to suggest a row.
    let symbols = count(title, |symbol| row::is_symbol(symbol) && !MAZE_GOALS.contains(symbol));
    let could_be_words = count(title, is_terrain) == 0 && title.contains(char::is_alphanumeric);
    if could_be_words || symbols * 3 < count(title, |_| true) * 2 {
        Reading::Title(clean(title))
    } else {
        Reading::InDoubt
    }
}

/// Whether a line outside a contest's cases is a heading, a remark or an answer.
pub fn is_note(line: &Line) -> bool {
    let text = line.text();
    let is_words = |text: &str| count(text, is_terrain) == 0 && Row::read(text).is_err();
    text.trim_start_matches(is_separator).starts_with("//")
        || under_heading_marks(&text).is_some_and(is_words)
        || match read_as_title(line) {
            Reading::Title(_) => true,
            // `** 2 **` and `____` have none of a case's floor or walls.
            Reading::InDoubt => {
                count(&text, is_floor_or_wall) == 0
                    && !Row::read(&text).is_ok_and(|row| row.has_terrain())
            }
            Reading::Row => false,
        }
}

/// The text of a `# heading`.
fn under_heading_marks(text: &str) -> Option<&str> {
    let rest = text.trim_matches(is_separator).trim_start_matches(|c| narrow(c) == '#');
    rest.starts_with(char::is_whitespace).then_some(rest)
}

/// How many of the cells pass the test.
fn count(text: &str, test: impl Fn(char) -> bool) -> usize {
    row::cells(text).filter(|cell| test(cell.symbol)).count()
}

fn is_floor_or_wall(symbol: char) -> bool {
    ".#".contains(symbol)
}

fn is_terrain(symbol: char) -> bool {
    TERRAIN.contains(symbol)
}

fn is_capitalised_word(text: &str) -> bool {
    let mut letters = text.chars();
    text.len() > 2
        && letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
}
