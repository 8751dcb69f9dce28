//! Arguments and subcommands.

mod args;
mod autopilot;
mod clip;
mod compare;
mod outputs;
mod pilot_report;
mod play;
mod run;
mod settings;
mod songs;
mod values;
mod verify;

pub use run::{RunOptions, run, run_with};

use crate::files::printable;
use crate::screens::Destination;
use anyhow::{Context, Result};
use args::{Cli, CliCommand};
use clap::Parser;
use play::Start;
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
    match dispatch(parse_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            #[cfg(windows)]
            crate::host::console::show_if_unheard(&printable(&format!("{error:#}")));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

/// clap repeats a wrong argument as it is, terminal codes and all. So its message is taken from
/// the same arguments with those written out.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let harmless = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        let plain_error = Cli::try_parse_from(harmless).err();
        plain_error.unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

fn dispatch(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else {
        return play::play(cli.file.map_or(Start::Screen(Destination::Home), Start::File), cli.play);
    };
    match command {
        CliCommand::Rush(args) => play::play(Start::Screen(Destination::Endless), args),
        CliCommand::Fly(args) => play::play(Start::Screen(Destination::Flight), args),
        CliCommand::Lab(args) => play::play(Start::Lab(args.lesson.unwrap_or_default()), args.play),
        CliCommand::Swarm(args) => play::play(Start::Screen(Destination::Swarm), args),
        CliCommand::Race(args) => play::play(Start::Screen(Destination::Racing), args),
        CliCommand::Edit(args) => play::play(Start::Edit(args.file), args.play),
        CliCommand::Replay(args) if args.verify => verify::verify(&args.file),
        CliCommand::Replay(args) => match &args.gif {
            Some(output) => clip::make_clip(&args, output),
            None => play::play(Start::Replay(args.file), args.play),
        },
        CliCommand::Autopilot(args) => autopilot::autopilot(args),
        CliCommand::Beats { song } => songs::print_beats(&song),
        CliCommand::Chart { song, out } => songs::write_chart(&song, out),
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
