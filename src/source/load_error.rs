//! Why a file cannot be used, worded for the player.

use std::fmt;

use crate::format::Problem;

/// `check` is there for the rest.
const SHOWN: usize = 3;

#[derive(Clone, Debug)]
pub struct LoadError {
    pub file: String,
    pub reports: Vec<String>,
    /// How many more reports there were.
    pub(super) unlisted: usize,
}

impl LoadError {
    pub fn new(file: &str, cause: impl fmt::Display) -> LoadError {
        LoadError {
            file: file.into(),
            reports: vec![format!("{file}: error: {cause}")],
            unlisted: 0,
        }
    }

    pub fn of_problems(file: &str, problems: &[Problem]) -> LoadError {
        let reports = problems.iter().take(SHOWN).map(|problem| problem.report(file, "error"));
        let unlisted = problems.len().saturating_sub(SHOWN);
        LoadError { file: file.into(), reports: reports.collect(), unlisted }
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
