//! One level being played: its attempt, par, hint and stars, and how they reach the save.

use super::{
    Aid, BestRoute, ClueLevel, Controller, HelpMark, Origin, Reach, Request, Score, Task,
    opening::left_in_endless, score,
};
use crate::{
    generate,
    lock::locked,
    play::{self, Attempt, Journal, Slip, Turn},
    rules::{Action, Event, Level, Refusal, Solution, State, Status},
    solve::Solver,
    store::{Bookmark, Change, LevelKey, SharedAttempt, Stamp, Win, Wins},
};

const TAKEN_UP: &str = "Another window has played on. The board now shows its attempt.";
const JOINED: &str = "Another window has played this level too. Undo goes back to its moves.";

/// What has changed elsewhere than on the game's own screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Changed {
    Nothing,
    /// Such as the best win, or whether there has been help.
    Record,
    Board,
}

pub struct Game {
    controller: Controller,
    origin: Origin,
    key: LevelKey,
    attempt: Attempt,
    /// The saver's view of the attempt.
    saved: SharedAttempt,
    score: Score,
    /// The win on the board, with the help that it had at the time.
    win: Option<Wins>,
    /// The stars with which that win brings a bonus room onto the map.
    stars_for_room: Option<usize>,
    solver: Solver,
    /// It finds par, and then gets ready for hints.
    searching: Task<()>,
    aid: Aid,
    /// How often other screens had shown the level's route when the game last looked.
    times_shown: u64,
    /// The save's stamp when this game last took the bookmark. A win or another window moves that
    /// to another level, and playing again moves it back.
    bookmarked_at: Option<Stamp>,
    /// Whether it has been put among the unfinished levels.
    is_listed: bool,
}

impl Game {
    /// Carries on from what the save has now.
    pub fn new(controller: &Controller, level: Level, origin: Origin) -> Game {
        let key = LevelKey::of(level.draft());
        let (wins, saved) =
            if origin.is_trial() { Default::default() } else { controller.saver.open_level(key) };
        let attempt = Attempt::resume(level.clone(), &locked(&saved).journal);
        let score = Score::new(key, Some(level.clone()), &wins);
        let solver = match &origin {
            Origin::Trial(trial) => trial.solver.clone(),
            _ => Solver::new(&level),
        };
        score.best().into_iter().for_each(|best| solver.offer(&best.route));
        let searching = controller.worker.request({
            let solver = solver.clone();
            move |cancel| {
                // The first move needs this table, and must not be the one to wait for it.
                if level.flames().is_lit() && !level.has_machinery() {
                    level.flames().ignition();
                }
                solver.par(cancel)?;
                solver.prepare(cancel)
            }
        });
        let mut game = Game {
            controller: controller.clone(),
            origin,
            key,
            attempt,
            saved,
            score,
            win: None,
            stars_for_room: None,
            solver,
            searching,
            aid: Aid::default(),
            times_shown: controller.times_shown(key),
            bookmarked_at: None,
            is_listed: false,
        };
        // Merely opening a level does not take the bookmark from another that is under way.
        let is_begun = |key| controller.saver.level(key).attempt.cursor > 0;
        if game.attempt.run_length() > 0
            || !controller.saver.index().bookmark.is_some_and(|other| is_begun(other.level))
        {
            game.bookmark();
        }
        // An older save has attempts that it never listed. Those of Endless come from the list, and
        // keep their places in it while the player leafs through them.
        if game.attempt.run_length() > 0 && !matches!(game.origin, Origin::Endless(..)) {
            game.list_as_begun();
        }
        // A version 1 save has a daily's win, but not its date.
        game.note_daily();
        game
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    pub fn level(&self) -> &Level {
        self.attempt.level()
    }

    pub fn state(&self) -> &State {
        self.attempt.state()
    }

    pub fn status(&self) -> Status {
        self.state().status
    }

    /// This is `None` while par is being worked out.
    pub fn par(&self) -> Option<Solution<u32>> {
        let win = (self.status() == Status::Won).then_some(self.state().moves);
        self.score.par().map(|par| par.with_win(win))
    }

    /// While par is being worked out: what is known of it, and how much of the budget is spent.
    pub fn par_so_far(&self) -> Option<(Solution<u32>, u8)> {
        let progress =
            self.solver.progress(self.attempt.start()).filter(|_| self.par().is_none())?;
        Some((self.level().findings().narrowed(progress.solution.moves()), progress.percent))
    }

    pub fn is_over_par(&self) -> bool {
        self.par().is_none_or(|par| par.found().is_some_and(|par| par < self.state().moves))
    }

    pub fn score(&self) -> &Score {
        &self.score
    }

    /// The stars of the win on the board, once the search for par has ended.
    pub fn stars(&self) -> Option<u8> {
        Some(score::stars(self.win.as_ref()?, self.par()?.best()?))
    }

    /// Whether the win on the board has brought a bonus room onto the map.
    pub fn brings_room(&self) -> bool {
        self.stars().zip(self.stars_for_room).is_some_and(|(won, due)| usize::from(won) >= due)
    }

    /// Whether the level has a win, as far as is known.
    pub fn may_be_won(&self) -> bool {
        self.par() != Some(Solution::Impossible)
    }

    /// Whether help would cost a star that the player can still gain.
    pub fn is_star_at_stake(&self) -> bool {
        self.may_be_won() && !self.attempt.was_helped() && self.score.stars() < play::MOST_STARS
    }

    /// In Endless, the unfinished level that was begun before this one.
    pub fn earlier_in_endless(&self) -> Option<Request> {
        let Origin::Endless(kind, difficulty) = self.origin else { return None };
        let left = left_in_endless(kind, difficulty, &self.controller.saver);
        let earlier = left.iter().position(|it| it.level == self.key).map_or(0, |own| own + 1);
        Some(Request::Resume(Box::new(left.into_iter().nth(earlier)?)))
    }

    pub fn aid(&self) -> &Aid {
        &self.aid
    }

    pub fn is_searching(&self) -> bool {
        self.searching.get().is_none() || self.aid.is_searching()
    }

    pub fn act(&mut self, action: Action) -> Result<Event, Refusal> {
        let event = self.attempt.act(action)?;
        self.aid.put_away_clue_met_by(&event);
        self.changed(Some(action));
        Ok(event)
    }

    pub fn undo(&mut self) -> Option<Turn> {
        let (turn, in_step) = (self.attempt.undo()?, self.aid.in_step());
        self.changed(None);
        self.aid.keep_in_step(in_step.saturating_sub(1));
        Some(turn)
    }

    pub fn redo(&mut self) -> Option<Turn> {
        let (turn, in_step) = (self.attempt.redo()?, self.aid.in_step());
        self.went_on_to(turn);
        self.aid.keep_in_step(in_step + 1);
        Some(turn)
    }

    pub fn restart(&mut self) -> Option<Turn> {
        self.attempt.restart().then(|| self.went_on_to(Turn::Restart))
    }

    /// Goes back to where a review has shown a better way.
    pub fn rewind(&mut self, undos: usize) {
        for _ in 0..undos {
            self.attempt.undo();
        }
        self.changed(None);
    }

    pub fn switch_colour(&mut self) {
        self.attempt.load(self.attempt.loaded().other());
        self.aid.forget_route();
        self.save_attempt();
    }

    /// Turns the hint on, or the whole route off again.
    pub fn ask(&mut self, reach: Reach) {
        if self.status() != Status::Won {
            let is_repeated = (self.aid.hint, reach) == (Some(Reach::Route), Reach::Route);
            self.aid.hint = (!is_repeated).then_some(reach);
            self.aid.shows_wave = false;
        }
    }

    /// The wave takes the place of the hint, since the numbers of the two could not be told apart.
    pub fn show_wave(&mut self, is_on: bool) {
        self.aid.shows_wave = is_on && self.status() == Status::Playing;
        self.aid.hint = self.aid.hint.filter(|_| !is_on);
    }

    /// A clue takes the place of the hint or nudge. One that their words hid is shown before the next.
    pub fn next_clue(&mut self) {
        let was_hidden = self.aid.hint.take().is_some() && self.aid.clue != ClueLevel::Off;
        if self.status() != Status::Won && !was_hidden {
            self.await_advice();
            self.aid.next_clue();
        }
    }

    /// What the hint would play next, if it has a quick answer.
    pub fn advised_action(&mut self) -> Option<Action> {
        self.await_advice();
        self.note_shown_help();
        self.aid.next_action()
    }

    /// Asks for advice now, since a key may come before the frame that would have asked.
    fn await_advice(&mut self) {
        self.aid.update(&self.attempt, &self.solver, &self.controller.worker);
        if self.aid.is_searching() {
            self.controller.worker.settle();
        }
    }

    /// The best route from the start, to watch. Whoever shows it notes [`Game::help_mark`].
    pub fn best_route(&self) -> BestRoute {
        BestRoute::new(&self.solver, self.attempt.start(), &self.controller.worker)
    }

    /// Hands the win on the board to the editor, if this is its test play. Says whether it did.
    pub fn keep_as_solution(&self) -> bool {
        let (Origin::Trial(trial), Status::Won) = (&self.origin, self.status()) else {
            return false;
        };
        trial.kept.set(Some(self.attempt.run()));
        true
    }

    pub fn help_mark(&self) -> HelpMark {
        let is_saved = match self.origin {
            Origin::Trial(ref trial) => trial.is_unchanged,
            _ => self.status() != Status::Won,
        };
        HelpMark { controller: self.controller.clone(), key: self.key, is_saved }
    }

    pub fn review(&self) -> Task<Option<Vec<Slip>>> {
        let (solver, run) = (self.solver.clone(), self.attempt.run());
        self.controller.worker.request(move |cancel| play::review(&solver, &run, cancel))
    }

    /// Asks for what the next frame needs, and takes in what the worker has found.
    pub fn update(&mut self, warns: bool) {
        self.aid.warns = warns;
        self.aid.update(&self.attempt, &self.solver, &self.controller.worker);
        self.note_shown_help();
        self.score.count_stars(&self.controller.saver);
    }

    /// Takes in what has happened elsewhere: help on other screens, and moves in other windows.
    /// It must be called before each input.
    pub fn catch_up(&mut self) -> Changed {
        self.note_shown_help();
        let times_shown = self.controller.times_shown(self.key);
        if std::mem::replace(&mut self.times_shown, times_shown) != times_shown {
            self.note_help();
        }
        // A win stays on the board. If the player goes on from it, the saver joins the attempts.
        let saver = &self.controller.saver;
        if self.origin.is_trial() || self.win.is_some() || !saver.has_changed(self.key, &self.saved)
        {
            return Changed::Nothing;
        }
        let (wins, saved) = saver.open_level(self.key);
        self.score.add(&wins);
        let (ours, theirs) = (locked(&self.saved).journal.clone(), locked(&saved).journal.clone());
        // When the other window has won, it leaves no attempt to take up.
        if theirs == ours || (theirs.turns.is_empty() && !ours.turns.is_empty()) {
            return Changed::Record;
        }
        let run = self.attempt.run();
        (self.attempt, self.saved) = (Attempt::resume(self.level().clone(), &theirs), saved);
        self.aid.forget_route();
        if theirs.has_moves_of(&ours) {
            return Changed::Record;
        }
        // The other window may have restarted to be rid of help, which a hint here would undo.
        self.aid.put_away();
        let is_joined = !run.is_empty() && self.attempt.run() == run;
        self.controller.tell(if is_joined { JOINED } else { TAKEN_UP }.into());
        if is_joined { Changed::Record } else { Changed::Board }
    }

    pub fn look_for_changes(&self) {
        if let Origin::Pack(pack) = &self.origin {
            pack.borrow_mut().look_for_changes();
        }
    }

    /// Says whether the level's file has been read again, and this is now the level in it.
    pub fn take_changes(&mut self) -> bool {
        let Origin::Pack(pack) = &self.origin else { return false };
        if !pack.borrow_mut().take_changes(true) || pack.borrow().broken.is_some() {
            return false;
        }
        let Ok(level) = pack.borrow().level() else { return false };
        let mut fresh = Game::new(&self.controller, level, self.origin.clone());
        // The save has no attempt for a win that is still on the board.
        if fresh.key == self.key && self.status() == Status::Won {
            let mut journal = Journal::default();
            self.attempt.update_journal(&mut journal);
            fresh.attempt = Attempt::resume(fresh.level().clone(), &journal);
            fresh.win = self.win.take();
        }
        // On a level that only stands in, the hint would cost a star that nobody had put at stake.
        if let Some(reach) = self.aid.hint.filter(|_| !pack.borrow().has_stand_in()) {
            fresh.ask(reach);
        }
        *self = fresh;
        true
    }

    fn went_on_to(&mut self, turn: Turn) -> Turn {
        if turn == Turn::Restart {
            // A hint left on would cost the new run its third star.
            self.aid.put_away();
        }
        self.changed(None);
        turn
    }

    /// Brings the hint and the save up to date. `played` is the change, if it was an action.
    fn changed(&mut self, played: Option<Action>) {
        self.aid.follow(played);
        self.win = None;
        self.save_attempt();
        if self.status() == Status::Won {
            self.aid.put_away();
            if let Origin::Pack(pack) = &self.origin {
                self.stars_for_room = pack.borrow().stars_for_room();
            }
            self.save_win();
            self.save(Change::Finished(self.key));
            self.is_listed = false;
            if let Some(next) = self.origin.next_bookmark() {
                self.save(Change::Bookmark(next));
                self.bookmarked_at = None;
            }
            if self.par().is_none() {
                self.controller.worker.settle();
            }
            self.score.count_stars(&self.controller.saver);
            return;
        }
        if played.is_some() {
            self.bookmark();
        }
        self.list_as_begun();
    }

    fn list_as_begun(&mut self) {
        if std::mem::replace(&mut self.is_listed, true) {
            return;
        }
        if let Origin::Pack(pack) = &self.origin {
            self.controller.forget_earlier_versions(&pack.borrow());
        }
        if let Some(bookmark) = self.own_bookmark() {
            self.save(Change::Begun(bookmark));
        }
        if let Some(date) = self.date() {
            self.save(Change::BegunDaily(date));
        }
    }

    /// A copy keeps the bookmark that it came from, since that one's file may return.
    fn own_bookmark(&self) -> Option<Bookmark> {
        let saved = || self.controller.saver.index().bookmark_of(self.key).cloned();
        let original = matches!(self.origin, Origin::Loose { .. }).then(saved).flatten();
        original.or_else(|| self.origin.bookmark(self.level().draft(), self.key))
    }

    fn bookmark(&mut self) {
        let stamp = self.controller.saver.stamp();
        if self.bookmarked_at.replace(stamp) != Some(stamp)
            && let Some(bookmark) = self.own_bookmark()
        {
            self.save(Change::Bookmark(bookmark));
        }
    }

    /// The win is saved at once with one star, and gets the others whenever par is known.
    fn save_win(&mut self) {
        self.solver.offer(&self.attempt.run());
        let list = vec![Win { route: self.attempt.run(), helped: self.attempt.was_helped() }];
        let win = self.win.insert(Wins { list, stars: 1 });
        if !self.origin.is_trial() {
            self.score.add(win);
            self.score.save(&self.controller.saver);
            self.note_daily();
        }
    }

    fn note_daily(&self) {
        if let Some(date) = self.date().filter(|_| self.score.is_solved()) {
            self.save(Change::Daily(date));
        }
    }

    /// Only a daily has one.
    fn date(&self) -> Option<String> {
        let date = generate::date_of_daily(self.level())?;
        matches!(self.origin, Origin::Daily).then(|| date.to_string())
    }

    /// A hint or clue that has nothing to show, or nothing yet, is no help.
    fn note_shown_help(&mut self) {
        if self.aid.is_help() && !self.attempt.was_helped() {
            self.note_help();
            if self.origin.is_trial() {
                self.help_mark().note();
            }
        }
    }

    fn note_help(&mut self) {
        self.attempt.note_help();
        if self.status() != Status::Won {
            self.save_attempt();
        }
    }

    fn save_attempt(&mut self) {
        match self.status() {
            Status::Won => locked(&self.saved).journal = Journal::default(),
            _ => self.attempt.update_journal(&mut locked(&self.saved).journal),
        }
        self.save(Change::Attempt(self.key, self.saved.clone()));
    }

    fn save(&self, change: Change) {
        if !self.origin.is_trial() {
            self.controller.saver.record(change);
        }
    }
}
