//! `cakewalk completions` and `cakewalk man`.

use std::io::Write;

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

/// One page, with a section for each command where the default would name a page for each.
pub fn man_page(out: &mut impl Write) -> Outcome {
    let command = definitions();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for subcommand in command.get_subcommands() {
        let (page, mut roff) = (Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut roff)?;
        page.render_description_section(&mut roff)?;
        page.render_options_section(&mut roff)?;
        writeln!(out, ".SS {}", subcommand.get_name())?;
        for line in String::from_utf8_lossy(&roff).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    page.render_extra_section(out)?;
    Ok(Verdict::Yes)
}
