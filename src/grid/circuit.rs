//! Which buttons work which doors.

/// A door is open while every button of its circuit is held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Circuit {
    #[default]
    A,
    B,
    C,
    D,
}

impl Circuit {
    pub const COUNT: usize = 4;
    pub const ALL: [Circuit; Circuit::COUNT] = [Circuit::A, Circuit::B, Circuit::C, Circuit::D];

    pub fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circuits(u8);

impl Circuits {
    #[inline]
    pub fn with(self, circuit: Circuit) -> Circuits {
        Circuits(self.0 | 1 << circuit as u8)
    }

    #[inline]
    pub fn has(self, circuit: Circuit) -> bool {
        self.0 >> circuit as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Only then are they known by their letters.
    pub fn are_several(self) -> bool {
        self.0.count_ones() > 1
    }

    pub fn iter(self) -> impl Iterator<Item = Circuit> {
        Circuit::ALL.into_iter().filter(move |&circuit| self.has(circuit))
    }
}

impl FromIterator<Circuit> for Circuits {
    fn from_iter<T: IntoIterator<Item = Circuit>>(circuits: T) -> Circuits {
        circuits.into_iter().fold(Circuits::default(), Circuits::with)
    }
}
