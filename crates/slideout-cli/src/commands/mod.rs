//! One file for each command.

mod bot;
mod check;
mod completions;
mod explore;
mod generate;
mod man;
mod next;
mod render;
mod route;
mod solve;
mod verify;

use crate::status::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Next(next::Args),
    Bot(bot::Args),
    Verify(verify::Args),
    Check(check::Args),
    Explore(explore::Args),
    Generate(Box<generate::Args>),
    Render(render::Args),
    Route(route::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Next(args) => next::run(args),
            Self::Bot(args) => bot::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Check(args) => check::run(args),
            Self::Explore(args) => explore::run(args),
            Self::Generate(args) => generate::run(*args),
            Self::Render(args) => render::run(args),
            Self::Route(args) => route::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
        }
    }
}
