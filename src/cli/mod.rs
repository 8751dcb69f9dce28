//! Arguments and subcommands.

mod args;
mod compare;
mod outputs;
mod play;
mod replay;
mod settings;
mod stage;
mod values;

pub use play::run;

use crate::files::printable;
use anyhow::{Context, Result};
use args::{Cli, CliCommand};
use clap::Parser;
use stage::Start;
use std::io::Write;
use std::process::ExitCode;

/// A mistake that the command line alone shows. It exits with 2, as clap's own do.
#[derive(Debug)]
struct Usage(String);

impl std::fmt::Display for Usage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The `deltaship` program.
pub fn main() -> ExitCode {
    start_log();
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    match cli.command.unwrap_or(CliCommand::Fly(cli.play)) {
        CliCommand::Fly(args) => play::play(Start::Fly, None, args),
        CliCommand::Lab(args) => play::play(Start::Lab, None, args),
        CliCommand::Swarm(args) => play::play(Start::Swarm, None, args),
        CliCommand::Race(args) => play::play(Start::Race, None, args),
        CliCommand::Replay(args) => replay::replay(args),
        CliCommand::Autopilot(args) => replay::autopilot(args),
        CliCommand::Settings => settings::print_defaults(),
        CliCommand::Compare(args) => compare::compare(args),
    }
}

/// Writes a result. Unlike `print!`, it does not panic on a closed pipe or a full disk.
fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Our warnings are on unless `RUST_LOG` says otherwise. The graphics stack's are not: it warns
/// of every driver that it tries.
fn start_log() {
    let filters = std::env::var("RUST_LOG").unwrap_or_default();
    let mut logger = env_logger::Builder::new();
    if filters.is_empty() || filters.contains('=') {
        logger.filter_module("deltaship", log::LevelFilter::Warn);
    }
    logger.parse_filters(&filters).format(|out, record| {
        let level = match record.level() {
            log::Level::Warn => "warning".into(),
            level => level.as_str().to_lowercase(),
        };
        writeln!(out, "{level}: {}", printable(&record.args().to_string()))
    });
    // A program that set up its own logger keeps it.
    logger.try_init().ok();
}
