//! Plays the kernel with the portals left undecided: a board, and the sides that are open.

use super::{
    fires::{FireId, Fires, NO_FIRE},
    handicap::Handicap,
    map::{Map, SideId},
};
use crate::{
    grid::Dir,
    rules::{
        self, Bits, Refusal, Side, State,
        kernel::{Cell, Cells, World},
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Plain(Dir),
    /// The side that the move meets holds a portal, and this side holds the other.
    Through(Dir, SideId),
    /// A marble stops before a side that holds the only portal.
    BeforeLone(Dir),
}

impl<const WORDS: usize> Position<WORDS> {
    /// Whether all that differs is where the player stands.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        (self.open, self.board.layout()) == (other.open, other.board.layout())
    }
}

impl Move {
    /// The move that meets a portal while the other is on `exit`, which may be *no portal*.
    #[inline]
    pub fn passage(map: &Map, dir: Dir, exit: SideId) -> Move {
        if Some(exit) == map.no_portal { Move::BeforeLone(dir) } else { Move::Through(dir, exit) }
    }

    pub fn dir(self) -> Dir {
        let (Move::Plain(dir) | Move::Through(dir, _) | Move::BeforeLone(dir)) = self;
        dir
    }
}

/// Everything but the portals.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub world: World,
    fire: FireId,
}

impl Board {
    #[inline]
    pub fn with_player(self, player: Cell) -> Board {
        Board { world: World { player, ..self.world }, ..self }
    }

    /// It is the same for all boards that differ only in where the player stands.
    #[inline]
    pub fn layout(self) -> Board {
        self.with_player(0)
    }
}

#[derive(Clone, Copy)]
pub struct Position<const WORDS: usize> {
    pub board: Board,
    /// Any two of these could be the standing pair.
    pub open: Bits<WORDS>,
}

/// Whether the portals can be kept to these sides, since a pair that has stood cannot be taken away.
#[inline]
pub fn can_stand<const WORDS: usize>(map: &Map, sides: &Bits<WORDS>) -> bool {
    sides.len() >= 2 || map.no_portal.is_some_and(|none| sides.has(none))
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
        let unfired = map.no_portal.filter(|_| state.portals().sides().count() < 2);
        let open = state.portals().sides().filter_map(id).chain(unfired).collect();
        self.look_around(map, Position { board, open })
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
            let dir = Dir::ALL[(heading as usize + 1 + turn) % 4];
            if !may_return && dir == heading.opposite() {
                continue;
            }
            let (board, met) = self.plain(map, &from.board, dir);
            *plain = board.map(|board| (dir, board));
            let Some(entry) = met.filter(|&side| from.open.has(side)) else { continue };
            // With no portal there, a marble stops before the side, which narrows the open ones.
            let stop = plain.take().map(|_| Move::Plain(dir));
            let exits = (from.open - tried(entry).with(entry)).iter();
            for mv in exits.map(|exit| Move::passage(map, dir, exit as SideId)).chain(stop) {
                if let Some(after) = self.make(map, from, mv) {
                    visit(mv, &after);
                }
            }
        }
        for (dir, board) in plain.into_iter().flatten() {
            visit(Move::Plain(dir), &Position { board, open: from.open });
        }
    }

    /// The board after a move while no portal stands, and the side that the player or a piece meets.
    #[inline(always)]
    pub fn plain(&mut self, map: &Map, board: &Board, dir: Dir) -> (Option<Board>, Option<SideId>) {
        let mut met = None;
        let board = self.play(map, board, dir, |side| {
            met = Some(side);
            Ok(None)
        });
        (board, met.and_then(|side| map.id(side)))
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

    /// As [`Moves::follow`], but without the sides that come into sight.
    #[inline(always)]
    pub fn make<const WORDS: usize>(
        &mut self,
        map: &Map,
        from: &Position<WORDS>,
        mv: Move,
    ) -> Option<Position<WORDS>> {
        let (mut met, exit) =
            (None, if let Move::Through(_, exit) = mv { Some(exit) } else { None });
        let board = self.play(map, &from.board, mv.dir(), |side| {
            // A second side, which is met on the way from the exit, holds a portal only if it is the first.
            let is_first = *met.get_or_insert(side) == side;
            Ok(exit.filter(|_| is_first).map(|exit| map.sides[usize::from(exit)]))
        })?;
        let met = met.and_then(|side| map.id(side)).filter(|&side| from.open.has(side));
        let other = match (mv, met) {
            (Move::Plain(_), None) => return Some(Position { board, open: from.open }),
            (Move::Plain(_), Some(side)) => {
                let open = from.open - Bits::NONE.with(side);
                return can_stand(map, &open).then_some(Position { board, open });
            }
            (Move::Through(..), _) => exit?,
            (Move::BeforeLone(_), _) => map.no_portal?,
        };
        let open = Bits::NONE.with(met.filter(|&met| met != other)?).with(other);
        from.open.has(other).then_some(Position { board, open })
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
        let tricks =
            || map.terrain().tricks_of_step(&board.world, self.fires.get(board.fire), &step);
        let may_push = step.push.is_none_or(|push| self.handicap.allows_push(push.from));
        if !may_push || !self.handicap.allows(tricks) {
            return None;
        }
        let fire = match board.fire {
            NO_FIRE => NO_FIRE,
            fire => self.fires.burn(map.terrain(), &step.after, fire, &mut self.work)?,
        };
        Some(Board { world: step.after, fire })
    }

    /// Whether no side stays open on this board.
    #[inline(always)]
    pub fn closes_portals(&self, map: &Map, board: &Board) -> bool {
        map.terrain().closes_portals(board.world.player) || self.handicap == Handicap::NoGun
    }

    /// Adds the sides in sight to those that are open.
    #[inline(always)]
    pub fn look_around<const WORDS: usize>(
        &self,
        map: &Map,
        at: Position<WORDS>,
    ) -> Position<WORDS> {
        let (terrain, Position { board, mut open }) = (map.terrain(), at);
        if self.closes_portals(map, &board) {
            return Position { board, open: map.no_portal.into_iter().collect() };
        }
        for (dir, sight) in Dir::ALL.into_iter().zip(&map.sights[board.world.player as usize]) {
            if let Some(sight) = sight
                && !open.has(sight.side)
                && let Ok(ray) = terrain.ray(&board.world, dir)
                && self.handicap.allows(|| terrain.tricks_of_shot(board.world.player, ray.doors))
            {
                open.insert(sight.side);
            }
        }
        Position { board, open }
    }
}
