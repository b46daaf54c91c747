//! A list of cells that can be added to with no branch, since in a maze no branch can be predicted.

#[derive(Default)]
pub struct Front {
    slots: Vec<u32>,
    len: usize,
}

impl Front {
    pub fn cells(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    /// Empties it, and makes room for so many calls of [`Front::push_if`].
    #[inline(always)]
    pub fn reset(&mut self, room: usize) {
        self.len = 0;
        if self.slots.len() < room {
            self.slots.resize(2 * room, 0);
        }
    }

    #[inline(always)]
    pub fn push_if(&mut self, cell: usize, wanted: bool) {
        self.slots[self.len] = cell as u32;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn push(&mut self, cell: usize) {
        if self.len == self.slots.len() {
            self.slots.push(0);
        }
        self.push_if(cell, true);
    }
}
