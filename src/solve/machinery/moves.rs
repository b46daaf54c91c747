//! Plays the kernel with the portals left undecided: a board, and the sides that are open.

use super::{
    fires::{FireId, Fires, NO_FIRE},
    map::{Map, SideId},
};
use crate::{
    grid::Dir,
    rules::{
        self, Bits, Refusal, Side, State, Trick,
        kernel::{Cell, Cells, World},
    },
};

/// What the searching player does without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handicap {
    None,
    NoGun,
    No(Trick),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Plain(Dir),
    /// The player or a cube goes into the side that it meets, and comes out of this one.
    Through(Dir, SideId),
}

impl<const WORDS: usize> Position<WORDS> {
    /// Whether all that differs is where the player stands.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        (self.open, self.board.world.cubes, self.board.fire)
            == (other.open, other.board.world.cubes, other.board.fire)
    }
}

impl Move {
    pub fn dir(self) -> Dir {
        let (Move::Plain(dir) | Move::Through(dir, _)) = self;
        dir
    }
}

/// Everything but the portals.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub world: World,
    fire: FireId,
}

#[derive(Clone, Copy)]
pub struct Position<const WORDS: usize> {
    pub board: Board,
    /// Any two of these could be the standing pair.
    pub open: Bits<WORDS>,
}

pub struct Moves {
    handicap: Handicap,
    fires: Fires,
    /// How many moves have been tried. One that is dearer counts as several.
    pub work: u64,
}

impl Moves {
    pub fn new(handicap: Handicap) -> Moves {
        Moves { handicap, fires: Fires::default(), work: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.fires.bytes()
    }

    pub fn position<const WORDS: usize>(&mut self, map: &Map, state: &State) -> Position<WORDS> {
        let played = rules::Board::new(&map.level, state);
        let board = Board {
            world: played.world,
            fire: self.fires.number(played.fire.copied().unwrap_or(Cells::NONE)),
        };
        let id = |side: Side| map.id(side.map(|front| map.terrain().cell(front)));
        self.look_around(
            map,
            Position { board, open: state.portals().sides().filter_map(id).collect() },
        )
    }

    /// Gives `visit` each move, and the position after it but for the sides that come into sight.
    /// Those towards `heading` come last, and the step back only if it `may_return`. `tried` says which exits to leave out for an entry.
    #[inline]
    pub fn expand<const WORDS: usize>(
        &mut self,
        map: &Map,
        from: &Position<WORDS>,
        (heading, may_return): (Dir, bool),
        tried: impl Fn(SideId) -> Bits<WORDS>,
        mut visit: impl FnMut(Move, &Position<WORDS>),
    ) {
        let mut plain = [None; 4];
        for (turn, plain) in plain.iter_mut().enumerate() {
            let (dir, mut met) = (Dir::ALL[(heading as usize + 1 + turn) % 4], None);
            if !may_return && dir == heading.opposite() {
                continue;
            }
            let board = self.play(map, &from.board, dir, |side| {
                met = Some(side);
                Ok(None)
            });
            *plain = board.map(|board| (dir, board));
            let Some(entry) = met.and_then(|side| map.id(side)).filter(|&id| from.open.has(id))
            else {
                continue;
            };
            for exit in (from.open - tried(entry).with(entry)).iter() {
                let mv = Move::Through(dir, exit as SideId);
                if let Some(after) = self.make(map, from, mv) {
                    visit(mv, &after);
                }
            }
        }
        for (dir, board) in plain.into_iter().flatten() {
            visit(Move::Plain(dir), &Position { board, open: from.open });
        }
    }

    /// The position after a move, unless that is refused, loses, or takes a forbidden trick.
    #[inline]
    pub fn follow<const WORDS: usize>(
        &mut self,
        map: &Map,
        from: &Position<WORDS>,
        mv: Move,
    ) -> Option<Position<WORDS>> {
        self.make(map, from, mv).map(|after| self.look_around(map, after))
    }

    pub fn wins<const WORDS: usize>(
        &mut self,
        map: &Map,
        from: &Position<WORDS>,
        route: &[Move],
    ) -> bool {
        let is_won = |position: &Position<WORDS>| map.terrain().is_won(&position.board.world);
        let follow = |at: Position<WORDS>, &mv| self.follow(map, &at, mv).filter(|_| !is_won(&at));
        route.iter().try_fold(*from, follow).is_some_and(|end| is_won(&end))
    }

    #[inline(always)]
    fn make<const WORDS: usize>(
        &mut self,
        map: &Map,
        from: &Position<WORDS>,
        mv: Move,
    ) -> Option<Position<WORDS>> {
        let Move::Through(dir, exit) = mv else {
            let board = self.play(map, &from.board, mv.dir(), |_| Ok(None))?;
            return Some(Position { board, open: from.open });
        };
        let mut entry = None;
        let board = self.play(map, &from.board, dir, |side| {
            // A cube that is shoved into a second wall finds no portal there.
            let is_first = entry.is_none();
            entry = entry.or(map.id(side));
            Ok(is_first.then(|| map.sides[usize::from(exit)]))
        })?;
        let pair = Bits::NONE.with(entry.filter(|&entry| entry != exit)?).with(exit);
        from.open.has_all(&pair).then_some(Position { board, open: pair })
    }

    #[inline(always)]
    fn play(
        &mut self,
        map: &Map,
        board: &Board,
        dir: Dir,
        exits: impl FnMut(Side<Cell>) -> Result<Option<Side<Cell>>, Refusal>,
    ) -> Option<Board> {
        self.work += 1;
        let step = map.terrain().walk(&board.world, dir, exits).ok()?;
        if let Handicap::No(trick) = self.handicap {
            let fire = self.fires.get(board.fire);
            if map.terrain().tricks_of_step(&board.world, fire, &step).has(trick) {
                return None;
            }
        }
        let fire = match board.fire {
            NO_FIRE => NO_FIRE,
            fire => self.fires.burn(map.terrain(), &step.after, fire, &mut self.work)?,
        };
        Some(Board { world: step.after, fire })
    }

    /// Adds the sides in sight to those that are open.
    #[inline(always)]
    fn look_around<const WORDS: usize>(&self, map: &Map, at: Position<WORDS>) -> Position<WORDS> {
        let (terrain, Position { board, mut open }) = (map.terrain(), at);
        if terrain.closes_portals(board.world.player) || self.handicap == Handicap::NoGun {
            return Position { board, open: Bits::NONE };
        }
        for (dir, sight) in Dir::ALL.into_iter().zip(&map.sights[board.world.player as usize]) {
            if let Some(sight) = sight
                && !open.has(sight.side)
                && let Ok(ray) = terrain.ray(&board.world, dir)
                && !matches!(self.handicap, Handicap::No(trick) if terrain.tricks_of_shot(&board.world, ray).has(trick))
            {
                open.insert(sight.side);
            }
        }
        Position { board, open }
    }
}
