//! Why a file cannot be used, worded for the player.

use std::fmt;

use crate::format::{Pack, Problem};

/// `check` is there for the rest.
const SHOWN: usize = 3;

#[derive(Clone, Debug)]
pub struct LoadError {
    pub file: String,
    pub reports: Vec<String>,
    /// How many more reports there were.
    unlisted: usize,
    /// The first report of what keeps it from being used. An incomplete level spoils only itself.
    pub obstacle: String,
}

impl LoadError {
    pub fn new(file: &str, cause: impl fmt::Display) -> LoadError {
        LoadError::of_reports(file, vec![format!("{file}: error: {cause}")], 0)
    }

    fn of_reports(file: &str, reports: Vec<String>, unlisted: usize) -> LoadError {
        let obstacle = reports.first().cloned().unwrap_or_default();
        LoadError { file: file.into(), reports, unlisted, obstacle }
    }

    pub fn of_problems(file: &str, problems: &[Problem]) -> LoadError {
        let reports = problems.iter().take(SHOWN).map(|problem| problem.report(file, "error"));
        LoadError::of_reports(file, reports.collect(), problems.len().saturating_sub(SHOWN))
    }

    /// A file's `errors`, with the flaws of the levels that could be read.
    pub(super) fn of_file(file: &str, salvaged: &Pack, errors: Vec<Problem>) -> LoadError {
        let obstacle = errors.first().map(|it| it.report(file, "error")).unwrap_or_default();
        LoadError { obstacle, ..LoadError::of_problems(file, &salvaged.with_flaws(errors)) }
    }

    /// The errors of each of a source's files.
    pub(super) fn of_all(source: &str, errors: Vec<LoadError>) -> LoadError {
        LoadError {
            file: source.into(),
            obstacle: errors.first().map(|it| it.obstacle.clone()).unwrap_or_default(),
            unlisted: errors.iter().map(|error| error.unlisted).sum(),
            reports: errors.into_iter().flat_map(|error| error.reports).collect(),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, rest) = self.reports.split_at(self.reports.len().min(SHOWN));
        f.write_str(&first.join("\n"))?;
        match rest.len() + self.unlisted {
            0 => Ok(()),
            more => write!(f, "\nand {more} more, which `cakewalk check` lists"),
        }
    }
}
