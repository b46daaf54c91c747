//! Which dailies are solved or begun.

use std::collections::BTreeSet;

use jiff::{Timestamp, civil::Date, tz::Offset};

use super::Controller;

/// In UTC, so that it is the same for everyone. The dailies begin in 1970, whatever the clock says.
pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now().max(Timestamp::UNIX_EPOCH)).date()
}

#[derive(Default)]
pub struct Dailies {
    solved: BTreeSet<Date>,
    begun: BTreeSet<Date>,
}

impl Controller {
    pub fn dailies(&self) -> Dailies {
        let index = self.saver.index();
        let dates =
            |texts: BTreeSet<String>| texts.iter().filter_map(|it| it.parse().ok()).collect();
        Dailies { solved: dates(index.dailies), begun: dates(index.begun_dailies) }
    }
}

impl Dailies {
    pub fn has(&self, date: Date) -> bool {
        self.solved.contains(&date)
    }

    pub fn is_begun(&self, date: Date) -> bool {
        self.begun.contains(&date)
    }

    pub fn count(&self) -> usize {
        self.solved.len()
    }

    /// The solved days in a row up to today. A today that is still to be solved breaks nothing.
    pub fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |date| date.yesterday().ok());
        days.skip(usize::from(!self.has(today))).take_while(|&date| self.has(date)).count()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_lasts_through_today_and_ends_at_a_gap() {
        let solved = [date(2026, 2, 26), date(2026, 2, 28), date(2026, 3, 1)].into();
        let dailies = Dailies { solved, ..Dailies::default() };
        assert_eq!([1, 2, 3].map(|day| dailies.streak(date(2026, 3, day))), [2, 2, 0]);
    }
}
