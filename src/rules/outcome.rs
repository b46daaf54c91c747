//! What comes of an action.

use std::fmt;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It goes on, though perhaps no route wins.
    Playing,
    /// The level is solved.
    Won,
    /// The level is lost. A player on foot may still do what the board allows, and it stays lost.
    Lost(Loss),
}

/// How a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// Fire has left the player no move.
    Caught,
    /// The board has left the player no move.
    Stuck,
    /// Fire has reached the cake.
    CakeBurnt,
    /// The blue marble dropped into the hole.
    BlueFell,
    /// The last allowed tilt did not win.
    OutOfTilts,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Loss::Caught => "caught by the fire",
            Loss::Stuck => "stuck, with no move left",
            Loss::CakeBurnt => "the cake has burnt",
            Loss::BlueFell => "blue fell in",
            Loss::OutOfTilts => "out of tilts",
        })
    }
}

/// Why the rules do not allow an action. A refused action changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A step into a wall.
    Wall,
    /// A step onto a pit.
    Pit,
    /// A move onto a cell that burns.
    Burning,
    /// A move onto a cell that catches fire on this move.
    Catching,
    /// A step into a portal while the other one does not exist.
    LonePortal,
    /// A shot at a side that already holds a portal.
    SideTaken,
    /// A shot at a dull wall.
    DullWall,
    /// A shot at a side with a pit in front of it.
    PitInFront,
    /// A shot in a mode that has no gun.
    NoGun,
    /// A tilt in which nothing rolls.
    NothingRolls,
    /// Any action after a win, or after a marbles level is lost.
    GameOver,
    /// A move onto a door that is shut.
    Door,
    /// A push of a cube into a wall.
    CubeAtWall,
    /// A push of a cube off the grid.
    CubeAtEdge,
    /// A push of a cube into a door that is shut.
    CubeAtDoor,
    /// A push of a cube onto a grille.
    CubeAtGrille,
    /// A push of a cube onto the cake.
    CubeAtCake,
    /// A push of a cube into another.
    CubeAtCube,
    /// A push of a cube into a portal that leads to the cube's own cell.
    CubeOntoItself,
    /// A shot that meets a cube.
    ShotAtCube,
    /// A shot that meets a door that is shut.
    ShotAtDoor,
    /// A shot that meets a grille.
    ShotAtGrille,
    /// A shot by a player who stands on a grille.
    ShotFromGrille,
    /// A push of a marble into a wall, off the grid, or into a portal that leads to its own cell.
    MarbleBlocked,
    /// A push of a marble into a door that is shut.
    MarbleAtDoor,
    /// A push of a marble onto a grille.
    MarbleAtGrille,
    /// A push of a marble onto the cake.
    MarbleAtCake,
    /// A push of a marble into a cube.
    MarbleAtCube,
    /// A push of a marble into another.
    MarbleAtMarble,
    /// A push of a cube into a marble.
    CubeAtMarble,
    /// A shot that meets a marble.
    ShotAtMarble,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Refusal::Wall => "a wall is in the way",
            Refusal::Pit => "nobody walks on a pit",
            Refusal::Burning => "that leads into the fire",
            Refusal::Catching => "that cell catches fire on this move",
            Refusal::LonePortal => "one portal leads nowhere, so fire the other colour too",
            Refusal::SideTaken => "that side of the wall already holds a portal",
            Refusal::DullWall => "a dull wall takes no portal",
            Refusal::PitInFront => "no portal forms over a pit",
            Refusal::NoGun => "there is no gun in this level",
            Refusal::NothingRolls => "nothing rolls that way",
            Refusal::GameOver => "the game is over",
            Refusal::Door => "the door is shut, as a button for it is not held down",
            Refusal::CubeAtWall => "the cube would meet a wall",
            Refusal::CubeAtEdge => "no cube leaves the board",
            Refusal::CubeAtDoor => "the cube would meet a shut door",
            Refusal::CubeAtGrille => "no cube goes onto a grille",
            Refusal::CubeAtCake => "the cube would squash the cake",
            Refusal::CubeAtCube => "the cube would meet another cube",
            Refusal::CubeOntoItself => "the cube would come out where it stands",
            Refusal::ShotAtCube => "a cube is in the way",
            Refusal::ShotAtDoor => "a shut door takes no portal",
            Refusal::ShotAtGrille => "no shot passes a grille",
            Refusal::ShotFromGrille => "the gun does not work on a grille",
            Refusal::MarbleBlocked => "the marble has no room to roll",
            Refusal::MarbleAtDoor => "the marble would meet a shut door",
            Refusal::MarbleAtGrille => "no marble goes onto a grille",
            Refusal::MarbleAtCake => "the marble would squash the cake",
            Refusal::MarbleAtCube => "the marble would meet a cube",
            Refusal::MarbleAtMarble => "the marble would meet another marble",
            Refusal::CubeAtMarble => "the cube would meet a marble",
            Refusal::ShotAtMarble => "a marble is in the way",
        })
    }
}

impl std::error::Error for Refusal {}
