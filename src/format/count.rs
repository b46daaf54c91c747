//! Holds a contest file's cases to their counts, and tells a count from a pasted answer.

use super::{
    line::Line,
    pack::{MAX_LEVELS, TOO_MANY},
    problem::Problems,
};

#[derive(Default)]
pub struct Counts<'a> {
    /// The last lone number since the last header.
    number: Option<(Line<'a>, u64)>,
    group: Option<Group<'a>>,
    has_begun: bool,
}

struct Group<'a> {
    line: Line<'a>,
    count: u64,
    cases: u64,
}

impl<'a> Counts<'a> {
    pub fn number(&mut self, line: Line<'a>, value: u64) {
        self.number = Some((line, value));
    }

    /// Whether a lone number stands just above this line.
    pub fn number_above(&self, line: &Line) -> Option<&Line<'a>> {
        self.number.as_ref().map(|(above, _)| above).filter(|above| above.number + 1 == line.number)
    }

    /// A number before the first header is a count. So is one just above a header when the group
    /// before is full. Any other may be an answer, and binds nothing.
    pub fn header(&mut self, header: &Line, errors: &mut Problems) {
        let is_full = self.group.as_ref().is_some_and(|group| group.cases >= group.count);
        let is_count = !self.has_begun || is_full && self.number_above(header).is_some();
        self.has_begun = true;
        match self.number.take() {
            Some((line, count)) if is_count && count > MAX_LEVELS as u64 => {
                errors.stop(&line, 1, TOO_MANY)
            }
            Some((line, count)) if is_count => self.group = Some(Group { line, count, cases: 0 }),
            Some(_) if is_full => self.group = None,
            _ => {}
        }
        if let Some(Group { count, cases, .. }) = &mut self.group {
            if cases == count {
                errors.add(header, 1, format!("more cases than the count, which is {count}"));
            }
            *cases += 1;
        }
    }

    /// A case whose header is missing or mistyped, which is reported as that.
    pub fn lost_case(&mut self) {
        if let Some(group) = &mut self.group {
            group.cases += 1;
        }
    }

    pub fn end(self, errors: &mut Problems) {
        if let Some(Group { line, count, cases }) = self.group
            && cases < count
        {
            let cause = format!(
                "fewer cases than the count: it is {count}, and its cases end after {cases}; if this is no count, write `;` before it"
            );
            errors.add(&line, 1, cause);
        }
    }
}
