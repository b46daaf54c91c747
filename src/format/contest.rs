//! The programming contests: how their files are told apart, and how their judges word answers.

use super::{alphabet::Alphabet, row::Symbols};
use crate::rules::Mode;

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

    pub(super) fn mode(self) -> Mode {
        self.traits().mode
    }

    pub(super) fn alphabet(self) -> Alphabet {
        let Traits { name, symbols, .. } = self.traits();
        Alphabet { name, symbols }
    }

    pub(super) fn of(symbols: Symbols) -> Option<Contest> {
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
