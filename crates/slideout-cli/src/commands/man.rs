//! `slideout man`.

use std::io::Write;

use clap::CommandFactory;
use clap_mangen::Man;

use crate::output::Output;
use crate::status::{Failure, Status};

/// Print the manual page, with a section for each command
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  slideout man > ~/.local/share/man/man1/slideout.1")]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    let mut program = crate::Cli::command().disable_help_subcommand(true);
    program.build();
    let mut output = Output::stdout();
    let front = Man::new(program.clone());
    front.render_title(&mut output)?;
    front.render_name_section(&mut output)?;
    output.write_all(body(&program, ".SH")?.as_bytes())?;
    for command in program.get_subcommands() {
        writeln!(output, ".SH \"SLIDEOUT {}\"", command.get_name().to_uppercase())?;
        output.write_all(body(command, ".SS")?.as_bytes())?;
    }
    output.finish()?;
    Ok(Status::Yes)
}

/// A command's synopsis, description, options and examples, under headings of the given kind.
fn body(command: &clap::Command, heading: &str) -> Result<String, Failure> {
    let (page, mut roff) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut roff)?;
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    // Examples are aligned by hand, so filling is off for them.
    roff.extend(b".nf\n");
    page.render_extra_section(&mut roff)?;
    roff.extend(b".fi\n");
    let roff = String::from_utf8_lossy(&roff).replace(".SH EXTRA", ".PP");
    Ok(roff.replace("\n.SH", &format!("\n{heading}")))
}
