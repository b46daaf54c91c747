//! What the save keeps for one level, and the lines of its file.

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    copies::Stored,
    journal::StoredJournal,
    wins::{Win, Wins, read_route},
};
use crate::{
    play::{Journal, MOST_STARS},
    rules::Action,
};

/// A record that is larger than this grows by a line for each change, instead of being rewritten.
const MOST_BYTES_TO_REWRITE: usize = 4 << 10;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Line")]
pub struct Record {
    pub wins: Wins,
    /// This is empty before the first move and after a win.
    pub attempt: Journal,
    pub(super) revision: u64,
}

impl Record {
    /// An attempt counts even if it is all undone, since redo brings it back.
    pub fn is_begun(&self) -> bool {
        !self.attempt.turns.is_empty()
    }
}

/// The first line of a file has the whole record, and each later one a newer attempt.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Line {
    revision: u64,
    stars: u8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wins: Vec<Win>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<StoredJournal>,
    #[serde(skip_serializing)]
    best: Option<OldBest>,
    #[serde(skip_serializing, rename = "imported")]
    _version_2_only: IgnoredAny,
}

/// Versions 1 and 2 kept the shortest win, and the most stars of any win.
#[derive(Deserialize)]
struct OldBest {
    #[serde(deserialize_with = "read_route")]
    route: Vec<Action>,
    stars: u8,
}

impl Line {
    /// The line that follows those of `earlier`, or else a first line.
    fn bytes(record: &Record, earlier: Option<&Record>) -> Vec<u8> {
        let attempt = (record.attempt != Journal::default())
            .then(|| StoredJournal::new(&record.attempt, earlier.map(|it| &it.attempt)));
        let wins = if earlier.is_some() { Vec::new() } else { record.wins.list.clone() };
        let (revision, stars) = (record.revision, record.wins.stars);
        let line = Line { revision, stars, wins, attempt, ..Line::default() };
        let json = serde_json::to_string(&line).expect("a line is strings and numbers");
        (json + "\n").into_bytes()
    }

    fn apply(self, record: &mut Record) -> Option<()> {
        let earlier = std::mem::take(&mut record.attempt);
        if let Some(attempt) = self.attempt {
            record.attempt = attempt.after(earlier)?;
        }
        record.wins.add(&Wins { list: self.wins, stars: self.stars });
        if let Some(OldBest { route, stars }) = self.best {
            // Only a third star proves that the win had no help.
            let list = vec![Win { route, helped: stars < MOST_STARS }];
            record.wins.add(&Wins { list, stars });
        }
        record.revision = self.revision;
        let fewest = u8::from(!record.wins.list.is_empty());
        (fewest..=MOST_STARS).contains(&record.wins.stars).then_some(())
    }
}

impl TryFrom<Line> for Record {
    type Error = &'static str;

    fn try_from(line: Line) -> Result<Record, Self::Error> {
        let mut record = Record::default();
        line.apply(&mut record).map(|()| record).ok_or("the record contradicts itself")
    }
}

impl Stored for Record {
    fn parse(bytes: &[u8]) -> Option<Record> {
        let mut record = Record::default();
        for (number, text) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            match serde_json::from_slice::<Line>(text) {
                Ok(line) => line.apply(&mut record)?,
                // The last line is still being added, or was when the power failed.
                Err(_) if number > 0 && !text.ends_with(b"\n") => {}
                Err(_) => return None,
            }
        }
        (!bytes.is_empty()).then_some(record)
    }

    fn bytes(&self) -> Vec<u8> {
        Line::bytes(self, None)
    }

    fn addition(&self, earlier: &Record) -> Option<Vec<u8>> {
        (self.wins == earlier.wins && self.bytes().len() > MOST_BYTES_TO_REWRITE)
            .then(|| Line::bytes(self, Some(earlier)))
    }

    fn revision(&mut self) -> &mut u64 {
        &mut self.revision
    }

    fn absorb(&mut self, older: &Record) {
        self.wins.add(&older.wins);
        // Nothing says which of two such copies is right, so undo is made to reach both.
        if self.revision == older.revision && !self.attempt.has_moves_of(&older.attempt) {
            self.attempt = older.attempt.clone().followed_by(&self.attempt);
            self.revision = self.revision.saturating_add(1);
        }
    }
}
