//! Recognises files in forms that are not read, so that they get one message and not one for each line.

use super::{
    line::{Line, Lines},
    problem::Problem,
    row::is_separator,
};

/// What stands before each line of a program's comment or a quoted message.
const MARKS: [&str; 3] = ["//", "--", ">"];

/// A form shows within so many lines.
const OPENING: usize = 12;

const THIN_WALLS: &str =
    "walls that are drawn between cells are not read; here a wall is a cell of its own, `#`";
const NO_START: &str = "this is a pathfinding map, which has no start and no goal; a level needs `O` and `X`, with `#` for walls";
const DIGITS: &str = "a grid of 0 and 1 has no start and no goal; a level needs `O` and `X`, with `#` for walls and `.` for floor";
const SLC: &str = "this is a Sokoban collection in XML (SLC), which is not read; export it from a Sokoban program as `.sok` or `.xsb`";
const CONFLICT: &str = "a merge conflict begins here; keep one version, and remove the lines of `<`, `=` and `>` that mark it";

/// Where version control has left two versions of some lines. The levels around them can still be read.
pub fn conflict(mut lines: Lines) -> Option<Problem> {
    let first = lines.find(|line| line.whole.starts_with("<<<<<<<"))?;
    lines.any(|line| line.whole.starts_with(">>>>>>>")).then(|| Problem::at(&first, 1, CONFLICT))
}

/// The one cause of all that is wrong with such a file.
pub fn problem(lines: Lines) -> Option<Problem> {
    let lines = lines.filter(|line| !line.whole.trim_ascii().is_empty());
    let opening: Vec<Line> = lines.clone().take(OPENING).collect();
    let of_form = |(first, cause): (&Line, _)| Problem::at(first, 1, cause);
    quoted(lines).or_else(|| {
        [slc, thin_walls, pathfinding_map, digits]
            .into_iter()
            .find_map(|form| form(&opening))
            .map(of_form)
    })
}

fn quoted<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<Problem> {
    let mut lines = lines.peekable();
    // A reply begins with a line such as "Ann wrote:".
    let is_reply = lines.next_if(|line| line.text().ends_with(':')).is_some();
    let first = lines.next()?;
    let has = |line: &str, mark: &str| line.trim_ascii_start().starts_with(mark);
    let mark = MARKS.into_iter().find(|mark| has(first.whole, mark))?;
    let column = first.whole.len() - first.whole.trim_ascii_start().len() + 1;
    let from = if is_reply { " from here on" } else { "" };
    let cause = format!("every line{from} starts with `{mark}`; remove that from each");
    lines.all(|line| has(line.whole, mark)).then(|| Problem::at(&first, column, cause))
}

fn slc<'a, 'b>(lines: &'a [Line<'b>]) -> Option<(&'a Line<'b>, &'static str)> {
    lines.iter().find(|line| line.whole.contains("<SokobanLevels")).map(|root| (root, SLC))
}

/// Three lines or more have nothing but strokes, which is more than a frame round a grid has.
fn thin_walls<'a, 'b>(lines: &'a [Line<'b>]) -> Option<(&'a Line<'b>, &'static str)> {
    let is_strokes = |line: &&Line| {
        let (text, is_drawn) = (line.text(), |c| ('─'..='╿').contains(&c));
        text.contains(|c| "-_".contains(c) || is_drawn(c))
            && text.contains(|c| "+o|".contains(c) || is_drawn(c))
            && text.chars().all(|c| "+o.|-_".contains(c) || is_drawn(c) || is_separator(c))
    };
    let mut strokes = lines.iter().filter(is_strokes);
    strokes.next().filter(|_| strokes.count() >= 2).map(|first| (first, THIN_WALLS))
}

/// The header of the Moving AI benchmarks' maps.
fn pathfinding_map<'a, 'b>(lines: &'a [Line<'b>]) -> Option<(&'a Line<'b>, &'static str)> {
    let words = lines.iter().take(4).filter_map(|line| line.whole.split_whitespace().next());
    words.eq(["type", "height", "width", "map"]).then(|| (&lines[0], NO_START))
}

fn digits<'a, 'b>(lines: &'a [Line<'b>]) -> Option<(&'a Line<'b>, &'static str)> {
    let is_bits = |line: &Line| {
        let text = line.text();
        text.matches(['0', '1']).count() > 2
            && text.chars().all(|c| "01[]".contains(c) || is_separator(c))
    };
    lines.first().filter(|_| lines.iter().all(is_bits)).map(|first| (first, DIGITS))
}
