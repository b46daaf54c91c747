//! Reads the input files of programming contests, and words answers as their judges expect.

use super::{
    Layout, MAX_LEVELS, Pack, TOO_MANY,
    block::Block,
    document::{Line, Lines},
    grammar::Grammar,
    line::{Kind, Reading, read_as_title, skip_idle},
    problem::Problems,
    row::Symbols,
    text::counted,
};
use crate::{grid::Grid, rules::Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    CodeJam,
    Boi,
    Bapc,
    Uva,
    Marbles,
}

struct Traits {
    name: &'static str,
    mode: Mode,
    /// The pieces that give it away, once the contests before it in [`Contest::of`] are ruled out.
    telltales: &'static str,
    symbols: &'static str,
    no_route: &'static str,
}

impl Contest {
    pub fn answer(self, case: usize, moves: Option<u32>) -> String {
        let answer = moves.map_or(self.traits().no_route.to_owned(), |moves| moves.to_string());
        if self == Contest::CodeJam { format!("Case #{case}: {answer}") } else { answer }
    }

    fn of(symbols: Symbols) -> Option<Contest> {
        use Contest::*;
        // A stray letter must not outvote a full set of pieces.
        let known = |contest: Contest| {
            symbols.iter().filter(|&symbol| contest.traits().symbols.contains(symbol)).count()
        };
        let candidates = [Marbles, Boi, Uva, CodeJam, Bapc].into_iter();
        candidates
            .filter(|contest| symbols.any(contest.traits().telltales))
            .rev()
            .max_by_key(|&contest| known(contest))
    }

    fn traits(self) -> Traits {
        let (name, mode, telltales, symbols, no_route) = match self {
            Contest::CodeJam => {
                ("a Code Jam file", Mode::Portal, "OX", ".#OX", "THE CAKE IS A LIE")
            }
            Contest::Boi => ("a BOI file", Mode::Portal, "SC", ".#SC", "-1"),
            Contest::Bapc => ("a BAPC file", Mode::Fire, "@*", ".#@*", "IMPOSSIBLE"),
            Contest::Uva => ("a UVa file", Mode::Fire, "JF", ".#JF", "IMPOSSIBLE"),
            Contest::Marbles => ("a Baekjoon 13460 file", Mode::Marbles, "RB", ".#RBO", "-1"),
        };
        Traits { name, mode, telltales, symbols, no_route }
    }
}

/// A contest file opens with a size, or a count and a size. A few lines of title may come first.
pub fn is_contest(mut lines: Lines) -> bool {
    let lines = std::iter::from_fn(|| {
        skip_idle(&mut lines, true);
        lines.next()
    });
    let content = lines.map(|line| (Kind::of(&line), line)).filter(|(kind, _)| kind.is_content());
    let is_title =
        |line: &Line| matches!(read_as_title(Grammar::Released, line), Reading::Title(_));
    let mut body = content.take(8).skip_while(|(kind, line)| match kind {
        Kind::Key(_) | Kind::Count(_) => true,
        Kind::Size(..) => false,
        _ => is_title(line),
    });
    matches!(body.next(), Some((Kind::Size(..), _)))
}

struct Case<'a> {
    header: Line<'a>,
    size: (u64, u64),
    block: Block<'a>,
}

pub fn read(mut lines: Lines, errors: &mut Problems, warnings: &mut Problems) -> Pack {
    let mut pack = Pack::default();
    let mut count: Option<(Line, u64)> = None;
    let mut open: Option<Case> = None;
    let mut cases = 0;
    while let Some(line) = lines.next() {
        match (Kind::of(&line), &mut open) {
            (Kind::Blank | Kind::Comment, _) => skip_idle(&mut lines, !warnings.final_word),
            (Kind::Key(_), _) if warnings.final_word => skip_idle(&mut lines, false),
            (Kind::Size(first, second), _) => {
                if let Some(case) = open.take() {
                    close(case, &mut pack, errors);
                }
                cases += 1;
                match &count {
                    Some((_, count)) if cases == count + 1 => {
                        errors.add(&line, 1, format!("more cases than the count, which is {count}"))
                    }
                    None if cases == 2 => errors.add(
                        &line,
                        1,
                        "a second case, but the file does not open with a count",
                    ),
                    _ => {}
                }
                if first.max(second) > Grid::MAX_SIDE as u64 {
                    errors.stop(
                        &line,
                        1,
                        format!(
                            "the limit for a level is {0} rows and {0} columns",
                            Grid::MAX_SIDE
                        ),
                    );
                }
                open = Some(Case { header: line, size: (first, second), block: Block::default() });
            }
            (Kind::Count(cases), None) if cases > MAX_LEVELS as u64 => {
                errors.stop(&line, 1, TOO_MANY)
            }
            (Kind::Count(cases), None) if count.is_none() => count = Some((line, cases)),
            (Kind::Count(_), _) => {
                errors.add(&line, 1, "one number stands where a case's size needs two")
            }
            (Kind::Key(key), _) => warnings.add(
                &line,
                1,
                format!("a contest file has no keys, so `{}` is ignored", key.name),
            ),
            (Kind::Row(row), Some(case)) => case.block.push(line, Some(row), errors),
            (Kind::Text, Some(case)) => case.block.push(line, None, errors),
            (Kind::Row(_) | Kind::Text, None) => {
                if let Reading::Title(title) = read_as_title(Grammar::Released, &line) {
                    pack.title = title;
                }
            }
        }
        if errors.final_word {
            return pack;
        }
    }
    if let Some(case) = open {
        close(case, &mut pack, errors);
    }
    if let Some((line, count)) = count.filter(|&(_, count)| cases < count) {
        errors.add(
            &line,
            1,
            format!("fewer cases than the count: it is {count}, and the file has {cases}"),
        );
    }
    pack
}

fn close(Case { header, size, mut block }: Case, pack: &mut Pack, errors: &mut Problems) {
    pack.contest = pack.contest.or(Contest::of(block.symbols));
    let traits = pack.contest.unwrap_or(Contest::CodeJam).traits();
    let width_first = pack.contest == Some(Contest::Bapc);
    let (rows, cols) = if width_first { (size.1, size.0) } else { size };
    let found = (block.lines.len() as u64, block.width().map_or(cols, |width| width as u64));
    if block.lines.is_empty() {
        errors.add(&header, 1, "no grid follows this header");
    } else if found != (rows, cols) && (pack.contest.is_some() || found != (cols, rows)) {
        let shape =
            |(rows, cols)| format!("{} and {}", counted(rows, "row"), counted(cols, "column"));
        let order = if width_first { " (BAPC puts the width first)" } else { "" };
        errors.add(
            &header,
            1,
            format!(
                "the header says {}{order}, but the grid has {}",
                shape((rows, cols)),
                shape(found)
            ),
        );
    }
    let grid = block.take_grid(traits.symbols, traits.name, errors);
    let mut draft = block.draft(traits.mode, grid);
    draft.title = format!("Case {}", pack.entries.len() + 1);
    block.finish(draft, Layout::default(), &mut pack.entries, errors);
}
