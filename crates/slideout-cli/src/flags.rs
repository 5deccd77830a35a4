//! The flags that say how to read levels.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use slideout::format::{Format, ReadOptions};
use slideout::{Directions, Rule};

/// Parses a library keyword, and lists its spellings for help and completions.
pub fn keyword<T>(spellings: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = slideout::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(spellings).try_map(|word| word.parse::<T>())
}

/// How to read levels.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadFlags {
    /// The format of the levels, where their content leaves a doubt
    #[arg(long, value_parser = keyword::<Format>(&["grid", "json", "rush-hour", "rush-hour-csv"]))]
    format: Option<Format>,
    /// The rule, in place of the level's own: pieces leave in one go, or may stop anywhere
    #[arg(long, value_parser = keyword::<Rule>(&["exit", "slide"]))]
    rule: Option<Rule>,
    /// The directions of rigid pieces that state none [default: R under exit, UDLR under slide]
    #[arg(long, value_name = "UDLR")]
    directions: Option<Directions>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions::default().format(self.format).rule(self.rule).directions(self.directions)
    }
}
