//! How much a search may do.

/// When a search gives up. It counts work and not time, so every machine gives the same answer.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How many moves may be tried. Other work counts as the moves that take as long.
    pub work: u64,
    pub bytes: u64,
}

impl Budget {
    pub const FULL: Budget = Budget { work: 150_000_000, bytes: 800 << 20 };

    /// For the searches that only choose between clues, while the player waits.
    pub const MOMENT: Budget = Budget { work: Budget::FULL.work / 50, bytes: Budget::BRIEF.bytes };

    /// For each of a long list of levels, most of which may be too much for any budget.
    pub const GLANCE: Budget = Budget { work: Budget::MOMENT.work / 4, ..Budget::MOMENT };

    /// For the many searches behind a remark, which can be done without.
    pub const BRIEF: Budget = Budget { work: Budget::FULL.work / 8, bytes: Budget::FULL.bytes / 4 };

    pub fn times(self, effort: u32) -> Budget {
        let times = |amount: u64| amount.saturating_mul(effort.into());
        // Nodes are numbered in 32 bits.
        Budget { work: times(self.work), bytes: times(self.bytes).min(128 << 30) }
    }
}
