//! The tricks that a level needs: those without which it cannot be won at all.

use super::{
    Budget, Cancel, Cancelled,
    machinery::Handicap,
    solver::{ANY_ROUTE, Solver},
};
use crate::{
    grid::Pos,
    rules::{Board, Colour, Solution, State, Trick},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub tricks: Vec<Trick>,
    /// Those for which the search ran out.
    pub undecided: Vec<Trick>,
}

impl Solver {
    /// What it takes to win from `state`, with `budget` for each trick. That is nothing where nothing
    /// wins, and wholly undecided where no route is known.
    pub fn needs(
        &self,
        state: &State,
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<Needs, Cancelled> {
        let mut needs = Needs::default();
        if !self.level().has_machinery() {
            return Ok(needs);
        }
        let route = match self.route_until(state, Colour::default(), ANY_ROUTE, cancel)? {
            Solution::Undecided { best: None, .. } => {
                return Ok(Needs { undecided: Trick::ALL.into(), ..needs });
            }
            known => known.best().unwrap_or_default(),
        };
        let used: Vec<_> =
            state.trace(self.level(), &route).map(|(_, event, _)| event.tricks).collect();
        // The route itself shows that the tricks which it does without are not needed.
        for &trick in Trick::ALL.iter().filter(|&&trick| used.iter().any(|used| used.has(trick))) {
            match self.moves_with(Handicap::No(trick), state, (budget, ANY_ROUTE), cancel)? {
                Solution::Impossible => needs.tricks.push(trick),
                Solution::Undecided { best: None, .. } => needs.undecided.push(trick),
                Solution::Found(_) | Solution::Undecided { .. } => {}
            }
        }
        Ok(needs)
    }

    /// Whether a player without this trick is found to win in so many moves as well.
    pub fn can_spare(
        &self,
        trick: Trick,
        within: (&State, u32),
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        self.wins_with(Handicap::No(trick), within, budget, cancel)
    }

    /// The same for a player who moves no piece but those that lie on these cells.
    pub fn can_do_with(
        &self,
        pieces: &[Pos],
        within @ (state, _): (&State, u32),
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        let is_free = |cell| pieces.iter().any(|&pos| self.level().terrain().cell(pos) == cell);
        let all = Board::new(self.level(), state).world.cubes;
        let fixed = all.iter().filter(|&(cell, _)| !is_free(cell)).collect();
        self.wins_with(Handicap::Fixed(fixed), within, budget, cancel)
    }

    fn wins_with(
        &self,
        handicap: Handicap,
        (state, moves): (&State, u32),
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        let is_as_short = |known: Solution<u32>| known.best().is_some_and(|best| best <= moves);
        let is_longer =
            |known| matches!(known, Solution::Undecided { at_least, .. } if at_least > moves);
        let until = |known| is_as_short(known) || is_longer(known);
        self.moves_with(handicap, state, (budget, &until), cancel).map(is_as_short)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format::level, solve::to_the_end};

    #[test]
    fn with_no_route_known_no_trick_is_said_to_be_spare() {
        let level =
            level("........=\n.O..$.._=\n........=\n..$.....=\n_.......=\n======+==\n======X==");
        let (start, budget) = (State::start(&level), Budget { work: 1, ..Budget::FULL });
        let solver = Solver::with_budget(&level, budget);
        let needs = to_the_end(|cancel| solver.needs(&start, budget, cancel));
        assert_eq!(needs, Needs { tricks: Vec::new(), undecided: Trick::ALL.into() });
    }
}
