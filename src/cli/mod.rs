//! The command line: one module a command.

mod args;
mod check;
mod generate;
mod manual;
mod parallel;
mod play;
mod render;
mod select;
mod share;
mod sheet;
mod show;
mod solve;
mod verify;

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;
use color_eyre::Report;

use crate::{
    report::{self, tell},
    source::LoadError,
    tui::Start,
};
use args::{Cli, Command};

/// Runs the `cakewalk` program with this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    report::install();
    let cli = match Cli::try_parse().map_err(args::clarified) {
        Ok(cli) => cli,
        Err(error) => {
            report::usage(&error);
            return if error.use_stderr() { Verdict::BadInput } else { Verdict::Yes }.into();
        }
    };
    let verdict = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(selection) => play::levels(&selection),
        Command::Daily { date } => play::open(Start::Daily(date)),
        Command::Edit { file } => play::edit(file),
        Command::Solve(args) => printing(|out| solve::run(&args, out)),
        Command::Verify(args) => printing(|out| verify::run(&args, out)),
        Command::Check(args) => printing(|out| check::run(&args, out)),
        Command::Generate(args) => printing(|out| generate::run(&args, out)),
        Command::Share(selection) => printing(|out| share::run(&selection, out)),
        Command::Render(args) => render::run(&args),
        Command::Completions { shell } => printing(|out| manual::completions(shell, out)),
        Command::Man => printing(manual::man_page),
    };
    match verdict {
        Ok(verdict) => verdict.into(),
        Err(Failure::Ended(status)) => ExitCode::from(status),
        Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::System(report)) => {
            tell(format_args!("error: {report:#}"));
            Verdict::BadInput.into()
        }
        Err(Failure::Message(message)) => {
            tell(message);
            Verdict::BadInput.into()
        }
    }
}

/// The game is not run through this, since a flush would wait for a terminal that has stopped reading.
fn printing(
    run: impl FnOnce(&mut BufWriter<io::Stdout>) -> Result<Verdict, Failure>,
) -> Result<Verdict, Failure> {
    let mut out = BufWriter::new(io::stdout());
    let (verdict, flushed) = (run(&mut out), out.flush());
    verdict.and_then(|verdict| Ok(flushed.map(|()| verdict)?))
}

/// How a command that ran to its end has gone. Of several, the later counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Yes,
    No,
    Undecided,
    BadInput,
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> ExitCode {
        ExitCode::from(match verdict {
            Verdict::Yes => 0,
            Verdict::No => 1,
            Verdict::BadInput => 2,
            Verdict::Undecided => 3,
        })
    }
}

enum Failure {
    ClosedPipe,
    /// The game was ended from outside, with this exit status.
    Ended(u8),
    /// Bad usage or a bad file, worded for the player.
    Message(String),
    /// I/O or the terminal has failed. The report says what was being done.
    System(Report),
}

type Outcome = Result<Verdict, Failure>;

impl Failure {
    fn new(cause: impl Display) -> Failure {
        Failure::Message(format!("error: {cause}"))
    }
}

/// The only I/O that commands do themselves is to print.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::ClosedPipe
        } else {
            Failure::System(Report::new(error).wrap_err("cannot write to standard output"))
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        Failure::Message(error.to_string())
    }
}
