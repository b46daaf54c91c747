//! `cakewalk completions` and `cakewalk man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::{Outcome, Verdict, args::Cli};

fn definitions() -> clap::Command {
    let mut command = Cli::command().bin_name("cakewalk").disable_help_subcommand(true);
    command.build();
    command
}

pub fn completions(shell: Shell, out: &mut impl Write) -> Outcome {
    let mut script = Vec::new();
    shell.try_generate(&definitions(), &mut script)?;
    out.write_all(&script)?;
    Ok(Verdict::Yes)
}

/// Its synopsis is that of `--help`, since the default one lists flags without their values.
fn page_of(command: &clap::Command) -> Man {
    let mut command = command.clone();
    let usage = command.render_usage().to_string();
    Man::new(command.override_usage(usage.trim_start_matches("Usage:").trim().to_owned()))
}

/// One page, with a section for each command where the default would name a page for each.
pub fn man_page(out: &mut impl Write) -> Outcome {
    let command = definitions();
    let page = page_of(&command);
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for subcommand in command.get_subcommands() {
        let (page, mut roff) = (page_of(subcommand), Vec::new());
        page.render_synopsis_section(&mut roff)?;
        page.render_description_section(&mut roff)?;
        page.render_options_section(&mut roff)?;
        writeln!(out, ".SS {}", subcommand.get_name())?;
        write_without_headings(&roff, out)?;
    }
    let mut roff = Vec::new();
    page.render_extra_section(&mut roff)?;
    writeln!(out, ".SH NOTES")?;
    write_without_headings(&roff, out)?;
    out.write_all(include_bytes!("../../assets/man.roff"))?;
    Ok(Verdict::Yes)
}

fn write_without_headings(roff: &[u8], out: &mut impl Write) -> io::Result<()> {
    for line in String::from_utf8_lossy(roff).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}
