//! How far a board is from what its spec asks.

/// A fault rules a board out. A blemish only makes another board better.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    faults: u32,
    blemishes: u32,
    bar: Bar,
}

/// What a board must clear to be of any interest.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    /// How many times over a fault counts.
    pub strictness: u32,
    /// The highest cost.
    pub ceiling: u32,
}

impl Bar {
    pub const NONE: Bar = Bar { strictness: 1, ceiling: u32::MAX };
}

impl Score {
    pub fn against(bar: Bar) -> Score {
        Score { faults: 0, blemishes: 0, bar }
    }

    pub fn holds(self) -> bool {
        self.faults == 0
    }

    pub fn cost(self, strictness: u32) -> u32 {
        strictness * self.faults + self.blemishes
    }

    pub fn fault(&mut self, weight: u32, amount: u32) {
        self.faults += weight * amount;
    }

    pub fn blemish(&mut self, weight: u32, amount: u32) {
        self.blemishes += weight * amount;
    }

    /// Gives nothing above the ceiling, so that `?` skips the tests that are left.
    pub fn so_far(self) -> Option<Score> {
        (self.cost(self.bar.strictness) <= self.bar.ceiling).then_some(self)
    }
}

/// By how much `found` falls short of `wanted`.
pub fn lack(wanted: u32, found: u32) -> u32 {
    wanted.saturating_sub(found)
}
