//! Tells a title or a note from a row.

use super::{
    alphabet::MAZE,
    document::{Line, Lines},
    grammar::{Grammar, MAZE_GOALS},
    line::{Kind, skip_comments},
    row::{self, Row, TERRAIN, is_separator, narrow},
    text::clean,
};

/// What a line above a grid is, when it is not a row of that grid's width.
pub enum Reading {
    Title(String),
    FaultyRow,
    InDoubt,
}

pub fn read_as_title(grammar: Grammar, line: &Line) -> Reading {
    let text = line.text();
    let (plain, all) = share(&text, |symbol| ".#".contains(symbol));
    let (terrain, _) = share(&text, |symbol| TERRAIN.contains(symbol));
    if plain * 2 > all || terrain == all {
        return Reading::FaultyRow;
    }
    let title = under_heading_marks(&text)
        .filter(|_| !matches!(Kind::by(grammar, line), Kind::Row(_)))
        .unwrap_or(text.trim_matches(is_separator));
    let (terrain, all) = share(title, |symbol| TERRAIN.contains(symbol));
    let (symbols, _) = share(title, |symbol| grammar.suggests_a_row(symbol));
    if terrain > 0 && symbols * 3 >= all * 2 {
        Reading::InDoubt
    } else {
        Reading::Title(clean(title))
    }
}

/// Whether a line outside a contest's cases is a heading, a remark or an answer.
pub fn is_note(line: &Line) -> bool {
    let text = line.text();
    let is_words = |text: &str| {
        share(text, |symbol| TERRAIN.contains(symbol)).0 == 0 && Row::read(text).is_err()
    };
    text.trim_start_matches(is_separator).starts_with("//")
        || under_heading_marks(&text).is_some_and(is_words)
        || match read_as_title(Grammar::Released, line) {
            Reading::Title(_) => true,
            // `** 2 **` has none of a case's floor or walls.
            Reading::InDoubt => {
                share(&text, |symbol| ".#".contains(symbol)).0 == 0 && Row::read(&text).is_err()
            }
            Reading::FaultyRow => false,
        }
}

/// What has been said about a grid before the line that may open it.
#[derive(Clone, Copy)]
pub struct Said {
    pub title: bool,
    pub anything: bool,
}

/// Whether a line that reads as a row is one, and not a title like `Box`.
pub fn opens_grid(grammar: Grammar, line: &Line, row: &Row, rest: &Lines, said: Said) -> bool {
    let mut rest = rest.clone();
    skip_comments(&mut rest);
    let mut kinds = rest.map(|line| Kind::by(grammar, &line));
    let below = kinds.find(|kind| !matches!(kind, Kind::Comment)).and_then(Kind::into_row);
    let (symbols, has_terrain) = (row.symbols, row.symbols.any(TERRAIN));
    // A word like `Egg` is a row only in a maze.
    let is_in_maze = MAZE.has_all(symbols)
        && below.as_ref().map_or(symbols.any("S"), |row| MAZE.has_all(row.symbols));
    match below {
        _ if symbols.any(MAZE_GOALS) && !is_in_maze => false,
        Some(below) => below.tiles.len() == row.tiles.len() || said.title,
        // `R&B` or `____`, with a gap under it.
        None if !Grammar::Released.has_all(symbols) => {
            has_terrain || symbols.any("O@") || said.title
        }
        None => has_terrain || said.anything || !is_capitalised_word(line.text().trim()),
    }
}

/// The text of a `# heading`.
fn under_heading_marks(text: &str) -> Option<&str> {
    let rest = text.trim_matches(is_separator).trim_start_matches(|c| narrow(c) == '#');
    rest.starts_with(char::is_whitespace).then_some(rest)
}

/// How many of the cells pass the test, and how many there are.
fn share(text: &str, test: impl Fn(char) -> bool) -> (usize, usize) {
    row::cells(text)
        .fold((0, 0), |(some, all), cell| (some + usize::from(test(cell.symbol)), all + 1))
}

fn is_capitalised_word(text: &str) -> bool {
    let mut letters = text.chars();
    text.len() > 2
        && letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
}
