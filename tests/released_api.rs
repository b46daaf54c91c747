//! A program written against the released library. It must compile and run unchanged for ever.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
    process::ExitCode,
};

use cakewalk::{
    Action, Colour, Dir, Game, Level, Loss, Mode, NotationError, ReadError, Refusal, Status,
    read_levels,
};

fn shared<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn plain<T: Copy + Eq + Debug + Send + Sync + 'static>() {}
fn key<T: Hash>() {}
fn shown<T: Display>() {}
fn error<T: Error>() {}

#[test]
fn the_types_keep_their_traits_and_the_functions_their_signatures() {
    let _ = [shared::<Game>, shared::<Level>, shared::<ReadError>];
    let _ = [plain::<Action>, plain::<Colour>, plain::<Dir>, plain::<Loss>, plain::<Mode>];
    let _ = [plain::<NotationError>, plain::<Refusal>, plain::<Status>];
    let _ = [key::<Action>, key::<Colour>, key::<Dir>, key::<Loss>, key::<Mode>, key::<Status>];
    let _ = [shown::<Action>, shown::<Loss>, shown::<Mode>];
    let _ = [error::<NotationError>, error::<ReadError>, error::<Refusal>];
    let _: fn() -> ExitCode = cakewalk::run;
    let _: fn(&[u8]) -> Result<Vec<Level>, ReadError> = read_levels;
    let _: fn(&str) -> Result<Vec<Action>, NotationError> = Action::parse_all;
    let _: fn(&Level) -> &str = Level::title;
    let _: fn(&Level) -> Mode = Level::mode;
    let _: fn(&Level) -> Game = Game::new;
    let _: fn(&mut Game, Action) -> Result<(), Refusal> = Game::play;
    let _: fn(&Game) -> u32 = Game::moves;
    let _: fn(&Game) -> Status = Game::status;
    let _: fn(&Game) -> Option<Vec<Action>> = Game::solve;
    let _: fn(&Game) -> Result<Option<Vec<Action>>, cakewalk::Undecided> = Game::try_solve;
    assert_eq!(Colour::default(), Colour::Blue);
}

/// These three are exhaustive, so they can gain no variant.
fn describe(status: Status, colour: Colour, dir: Dir) -> [u8; 3] {
    let status = match status {
        Status::Playing => 0,
        Status::Won => 1,
        Status::Lost(_) => 2,
    };
    let colour = match colour {
        Colour::Blue => 0,
        Colour::Yellow => 1,
    };
    let dir = match dir {
        Dir::Up => 0,
        Dir::Down => 1,
        Dir::Left => 2,
        Dir::Right => 3,
    };
    [status, colour, dir]
}

#[test]
fn the_variants_keep_their_names_and_numbers() {
    use {Loss::*, Refusal::*};
    assert_eq!(
        describe(Status::Won, Colour::Yellow, Dir::Left),
        [1, Colour::Yellow as u8, Dir::Left as u8]
    );
    assert_eq!([Mode::Portal, Mode::Fire, Mode::Marbles].map(|mode| mode as u8), [0, 1, 2]);
    assert!(
        [Caught, Stuck, CakeBurnt, BlueFell, OutOfTilts]
            .map(|loss| loss as u8)
            .into_iter()
            .eq(0..5)
    );
    let refusals = [
        Wall,
        Pit,
        Burning,
        Catching,
        LonePortal,
        SideTaken,
        DullWall,
        PitInFront,
        NoGun,
        NothingRolls,
        GameOver,
    ];
    assert!(refusals.map(|refusal| refusal as u8).into_iter().eq(0..11));
}

#[test]
fn a_level_is_read_played_and_solved() -> Result<(), Box<dyn Error>> {
    let levels = read_levels(b"title: Switchback\nO.......\n#######.\nX.......")?;
    assert_eq!((levels[0].title(), levels[0].mode()), ("Switchback", Mode::Portal));
    let mut game = Game::new(&levels[0]);
    assert_eq!(game.play(Action::Move(Dir::Down)), Err(Refusal::Wall));
    game.play(Action::Shoot(Colour::Blue, Dir::Right))?;
    for action in game.solve().ok_or("no route")? {
        game.play(action)?;
    }
    assert_eq!((game.status(), game.moves()), (Status::Won, 3));
    Ok(())
}
