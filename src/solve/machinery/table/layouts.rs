//! Numbers every way in which some cubes can lie.

use crate::{
    rules::kernel::{Cell, Cubes, MAX_CUBES, Piece},
    solve::subsets::{choose, sets_before},
};

/// A place is a cell that a cube stands on, one that a marble does, or a pit that one has filled. A layout is a set of
/// places. Cubes that are on no place are left out of it, so it may have fewer than the level.
pub struct Layouts {
    places: Vec<(Cell, Piece)>,
    /// By cell and piece.
    numbers: Vec<[Option<u16>; Piece::ALL.len()]>,
    /// By place, its part in the number of a layout.
    sets_before: Vec<[u32; MAX_CUBES]>,
    /// By number of cubes, how many layouts have fewer.
    fewer: Vec<u64>,
}

impl Layouts {
    /// `places` must be in the order in which [`Cubes`] keeps them.
    pub fn new(places: Vec<(Cell, Piece)>, cubes: usize, size: usize) -> Layouts {
        let mut numbers = vec![[None; Piece::ALL.len()]; size];
        for (number, &(cell, piece)) in (0..).zip(&places) {
            numbers[cell as usize][piece.index()] = Some(number);
        }
        let mut fewer = vec![0u64];
        for count in 0..=cubes {
            fewer.push(fewer[count].saturating_add(choose(places.len(), count)));
        }
        Layouts { sets_before: sets_before(places.len()), places, numbers, fewer }
    }

    pub fn count(&self) -> u64 {
        self.fewer[self.fewer.len() - 1]
    }

    /// How many pieces a layout has at most.
    pub fn most(&self) -> usize {
        self.fewer.len() - 2
    }

    /// How many layouts have room for another cube. They are numbered first.
    pub fn count_with_room(&self) -> u64 {
        self.fewer[self.fewer.len() - 2]
    }

    #[inline]
    pub fn is_place(&self, cell: Cell, piece: Piece) -> bool {
        self.numbers[cell as usize][piece.index()].is_some()
    }

    #[inline]
    pub fn number(&self, cubes: &Cubes) -> usize {
        let (mut count, mut number) = (0, 0);
        for (cell, piece) in cubes.iter() {
            if let Some(place) = self.numbers[cell as usize][piece.index()] {
                number += self.sets_before[usize::from(place)][count] as usize;
                count += 1;
            }
        }
        self.fewer[count] as usize + number
    }

    /// The number of the layout with one more cube, which stands on a place.
    #[inline]
    pub fn number_with(&self, cubes: &Cubes, cell: Cell, piece: Piece) -> usize {
        let sets_before = |(cell, piece): (Cell, Piece)| {
            let place = self.numbers[cell as usize][piece.index()].unwrap_or(0);
            &self.sets_before[usize::from(place)]
        };
        let (mut count, mut before, mut number) = (0, 0, 0);
        for cube in cubes.iter() {
            let is_after = cube.1 as Cell + cube.0 > piece as Cell + cell;
            number += sets_before(cube)[count + usize::from(is_after)];
            (count, before) = (count + 1, before + usize::from(!is_after));
        }
        self.fewer[count + 1] as usize + (number + sets_before((cell, piece))[before]) as usize
    }

    /// Gives `visit` the number of each layout that has none but these pieces.
    #[inline]
    pub fn each_subset(&self, cubes: &Cubes, mut visit: impl FnMut(usize)) {
        let (mut places, mut count) = ([0; MAX_CUBES], 0);
        for place in cubes.iter().filter_map(|(at, piece)| self.numbers[at as usize][piece.index()])
        {
            (places[count], count) = (place, count + 1);
        }
        visit(0);
        self.each_larger((0, 0), &places[..count], &mut visit);
    }

    /// Adds `places` to a layout, which is given as its count of places and its number among those with as many.
    fn each_larger(
        &self,
        (count, number): (usize, u32),
        places: &[u16],
        visit: &mut impl FnMut(usize),
    ) {
        for (index, &place) in places.iter().enumerate().filter(|_| count < self.most()) {
            let number = number + self.sets_before[usize::from(place)][count];
            visit(self.fewer[count + 1] as usize + number as usize);
            if count + 1 < self.most() {
                self.each_larger((count + 1, number), &places[index + 1..], visit);
            }
        }
    }

    /// Every layout, in the order of their numbers.
    pub fn all(&self) -> Vec<Cubes> {
        let mut all = Vec::with_capacity(self.count() as usize);
        all.push(Cubes::NONE);
        for count in 1..self.fewer.len() - 1 {
            for (before, &(cell, piece)) in self.places.iter().enumerate() {
                let smaller = self.fewer[count - 1] as usize;
                for index in smaller..smaller + choose(before, count - 1) as usize {
                    all.push(all[index].with(cell, piece));
                }
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_has_its_own_number_and_cubes_on_no_place_are_left_out() {
        let places = vec![
            (3, Piece::Cube),
            (5, Piece::Cube),
            (7, Piece::Cube),
            (9, Piece::Cube),
            (7, Piece::Sunk),
        ];
        let layouts = Layouts::new(places, 3, 12);
        assert_eq!((layouts.count(), layouts.count_with_room()), (26, 16));
        assert!(layouts.all().iter().map(|cubes| layouts.number(cubes)).eq(0..26));
        let (one, two) = (
            Cubes::NONE.with(9, Piece::Cube),
            Cubes::NONE.with(3, Piece::Cube).with(7, Piece::Sunk),
        );
        assert_eq!(
            layouts.number_with(&two, 9, Piece::Cube),
            layouts.number(&two.with(9, Piece::Cube))
        );
        assert_eq!(layouts.number(&one.with(4, Piece::Cube)), layouts.number(&one));
    }
}
