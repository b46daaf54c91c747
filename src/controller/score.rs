//! A level's best win and stars. Stars are worked out here, whenever there is a par to go by.

use super::{Controller, Task};
use crate::{
    play,
    rules::{Event, Level, Solution, State},
    solve::note_win,
    source::Item,
    store::{Change, LevelKey, Saver, Win, Wins},
};

/// The most stars that any of the wins earns, and never fewer than they have had.
pub(super) fn stars(wins: &Wins, yardstick: u32) -> u8 {
    let earned = |win: &Win| play::stars(win.moves(), yardstick, win.helped);
    wins.list.iter().map(earned).fold(wins.stars, u8::max)
}

/// What the screens show of one level's record.
#[derive(Clone)]
pub struct Score {
    key: LevelKey,
    /// An incomplete level has none.
    level: Option<Level>,
    wins: Wins,
    /// The yardstick that the stars were last counted against.
    counted: Option<u32>,
    pub best_moves: Option<u32>,
    pub is_begun: bool,
}

impl Score {
    pub(super) fn new(key: LevelKey, level: Option<Level>, wins: &Wins) -> Score {
        let mut score = Score {
            key,
            level,
            wins: Wins::default(),
            counted: None,
            best_moves: None,
            is_begun: false,
        };
        score.add(wins);
        score
    }

    /// The score as the save has it, with any stars that are due.
    pub(super) fn read(saver: &Saver, key: LevelKey, level: Option<Level>) -> Score {
        let record = saver.level(key);
        let mut score =
            Score { is_begun: record.is_begun(), ..Score::new(key, level, &record.wins) };
        score.count_stars(saver);
        score
    }

    pub fn stars(&self) -> u8 {
        self.wins.stars
    }

    /// Par once its search has ended, with what the player's own best adds to it. Stars are
    /// counted against the shortest route in it.
    pub fn par(&self) -> Option<Solution<u32>> {
        Some(self.level.as_ref()?.known_par()?.with_win(self.best_moves))
    }

    pub fn is_solved(&self) -> bool {
        self.wins.is_solved()
    }

    pub fn best(&self) -> Option<&Win> {
        self.wins.list.first()
    }

    /// What happened in the best win.
    pub(super) fn best_events(&self) -> Vec<Event> {
        let Some((level, win)) = self.level.as_ref().zip(self.best()) else { return Vec::new() };
        State::start(level).trace(level, &win.route).map(|(_, event, _)| event).collect()
    }

    /// Whether finding the level's par could raise its stars.
    pub fn may_rise(&self) -> bool {
        self.best().is_some() && self.stars() < play::MOST_STARS
    }

    pub(super) fn add(&mut self, wins: &Wins) {
        self.wins.add(wins);
        if let Some(level) = &self.level {
            self.wins.keep_best(level);
        }
        (self.best_moves, self.counted) = (self.best().map(Win::moves), None);
    }

    /// Raises the stars if a new yardstick says so, and saves them.
    pub(super) fn count_stars(&mut self, saver: &Saver) {
        self.tighten_best();
        let Some(yardstick) = self.par().and_then(Solution::best) else { return };
        if self.counted.replace(yardstick) != Some(yardstick)
            && let stars = stars(&self.wins, yardstick)
            && stars > self.wins.stars
        {
            self.wins.stars = stars;
            self.save(saver);
        }
    }

    /// Where par is undecided, a win could be its own yardstick however many moves it wasted.
    fn tighten_best(&self) {
        if self.counted.is_none()
            && self.par().is_some_and(|par| par.is_undecided())
            && let Some((level, win)) = self.level.as_ref().zip(self.best())
        {
            note_win(level, &win.route);
        }
    }

    pub(super) fn save(&self, saver: &Saver) {
        if let Some(level) = &self.level {
            saver.record(Change::Wins(self.key, level.clone(), self.wins.clone()));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Totals {
    pub levels: usize,
    pub solved: usize,
    pub stars: usize,
    /// How many levels have all their stars.
    pub perfect: usize,
    /// Those of bonus rooms, which are not among the levels.
    pub bonus_stars: usize,
}

impl Totals {
    pub fn of(scores: &[Score]) -> Totals {
        Totals {
            levels: scores.len(),
            solved: scores.iter().filter(|score| score.is_solved()).count(),
            stars: scores.iter().map(|score| usize::from(score.stars())).sum(),
            perfect: scores.iter().filter(|score| score.stars() == play::MOST_STARS).count(),
            bonus_stars: 0,
        }
    }

    /// The scores after the first `path_length` are those of bonus rooms.
    pub(super) fn of_path(scores: &[Score], path_length: usize) -> Totals {
        let (path, rooms) = scores.split_at(path_length.min(scores.len()));
        Totals { bonus_stars: Totals::of(rooms).stars, ..Totals::of(path) }
    }
}

impl Controller {
    pub(super) fn scores(&self, keys: &[LevelKey], items: &[Item]) -> Task<Vec<Score>> {
        let levels = items.iter().map(|item| item.entry.level.as_ref().ok().cloned());
        let levels: Vec<_> = keys.iter().copied().zip(levels).collect();
        let (saver, mut scores) = (self.saver.clone(), Vec::new());
        self.worker.request(move |cancel| {
            for (key, level) in &levels[scores.len()..] {
                cancel.check()?;
                scores.push(Score::read(&saver, *key, level.clone()));
            }
            Ok(std::mem::take(&mut scores))
        })
    }

    /// Raises the stars of those levels whose par has been found since the scores were read.
    pub fn count_stars(&self, scores: &mut [Score]) {
        scores.iter_mut().for_each(|score| score.count_stars(&self.saver));
    }
}
