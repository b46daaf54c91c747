//! The arguments. Help, completions and the man page all come from these definitions.

use std::{env, ffi::OsString, path::PathBuf};

use clap::{Args, Parser, Subcommand, ValueHint, error::ContextKind};

use crate::{
    format::MAX_LEVELS,
    generate::{Difficulty, Kind},
    rules::Limit,
    source::Source,
};

const AFTER_HELP: &str = "\
SOURCE is `-` for standard input, a file or folder, a bundled pack (journey, portal, chasm, \
inferno, fire, marbles, machinery), a share code (cw1:...) or the name of a file that you saved in the game.

MOVES are U D L R for steps and tilts, and bU or yL for a blue or yellow shot.

Exit status: 0 done; 1 `verify` or `check` says no; 2 bad usage or unreadable input; \
3 `solve` left a level undecided.";

/// A terminal puzzle game of portals, fire and marbles, with an optimal hint from any position
#[derive(Parser)]
#[command(name = "cakewalk", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Selection,
}

/// Clap takes a mistyped command for a SOURCE, and then blames the next word for being a command.
/// The arguments are parsed again as only one or the other, which gives the real cause.
pub fn clarified(error: clap::Error) -> clap::Error {
    let blamed = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    let first = env::args_os().nth(1).unwrap_or_default();
    if blamed.is_none_or(|word| Command::has_subcommand(&word) || first == "help") {
        return error;
    }
    let bare = clap::Command::new("cakewalk");
    let parser = match first.to_string_lossy().starts_with('-') || Source::resolve(&first).is_ok() {
        true => Selection::augment_args(bare),
        false => Command::augment_subcommands(bare),
    };
    parser.try_get_matches().err().unwrap_or(error)
}

#[derive(Subcommand)]
pub enum Command {
    /// Play (the default command)
    Play(Selection),
    /// Print the fewest moves that win, and a route; reads standard input if there is no SOURCE
    Solve(Solve),
    /// Replay moves and say whether they win
    #[command(mut_arg("source", |source| source.required(true)))]
    Verify(Verify),
    /// Report every error in level files, and every level that cannot be won; note what does not change par
    Check(Check),
    /// Print a pack of new levels
    Generate(Generate),
    /// Play the puzzle of the day, which is the same for everyone
    Daily {
        /// Another day than today in UTC
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<jiff::civil::Date>,
    },
    /// Make or change levels, with live par
    Edit {
        /// A level file, which need not exist yet; one that you saved in the game; or a bundled pack or share code to copy
        #[arg(value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
    },
    /// Print a level, or a whole pack, as one word that can be pasted anywhere
    #[command(mut_arg("source", |source| source.required(true)))]
    Share(Selection),
    /// Draw a level, its plan or a whole pack as a PNG, or play a level as a GIF
    #[command(mut_arg("source", |source| source.required(true)))]
    Render(Render),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct Selection {
    /// A file, folder, bundled pack, share code, or `-`
    #[arg(value_hint = ValueHint::AnyPath)]
    pub source: Option<OsString>,
    /// The level to open or work on, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub level: Option<u32>,
    #[command(flatten)]
    pub limit: LimitOption,
}

#[derive(Args)]
pub struct LimitOption {
    /// Replace the tilt limit of marbles levels
    #[arg(long = "limit", value_name = "N|none")]
    pub tilts: Option<Limit>,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub selection: Selection,
    /// Play these actions first, and solve what remains
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// Give the search of a level with machinery N times its usual work and memory
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub effort: u32,
    /// Draw the route on the grid
    #[arg(long, conflicts_with = "json")]
    pub show: bool,
    /// Print one JSON object for each level
    #[arg(long)]
    pub json: bool,
    /// With --json, also list the tricks without which the level cannot be won
    #[arg(long, requires = "json", conflicts_with = "show")]
    pub needs: bool,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub selection: Selection,
    /// The actions to replay
    #[arg(long, value_name = "MOVES")]
    pub moves: String,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub selection: Selection,
    /// Draw the whole optimal route, which a GIF plays even without this
    #[arg(long, conflicts_with = "moves")]
    pub route: bool,
    /// Draw the plan as a sheet of boards, one for each thing that changes; it follows --moves if given
    #[arg(long, conflicts_with = "route")]
    pub storyboard: bool,
    /// Show the position after these actions; a GIF plays them
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// The image to write
    #[arg(long, value_name = "FILE.png|FILE.gif", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Check {
    /// Files, folders, bundled packs, share codes, or `-`
    #[arg(required = true, value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    pub sources: Vec<OsString>,
    #[command(flatten)]
    pub limit: LimitOption,
}

#[derive(Args)]
pub struct Generate {
    /// The kind of level
    #[arg(long)]
    pub kind: Kind,
    /// Harder levels are larger and have a higher par
    #[arg(long, default_value = "medium")]
    pub difficulty: Difficulty,
    /// The same seed gives the same levels; without it, one is chosen and noted in the pack
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many levels
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_LEVELS as i64))]
    pub count: u32,
}
