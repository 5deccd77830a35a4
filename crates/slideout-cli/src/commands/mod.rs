//! One file for each command.

mod completions;
mod generate;
mod man;
mod route;

use crate::status::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    Generate(generate::Args),
    Route(route::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Generate(args) => generate::run(args),
            Self::Route(args) => route::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
        }
    }
}
