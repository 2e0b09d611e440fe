//! Arguments and subcommands.

mod args;
mod bench;
mod levels;
mod play;
mod tools;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::platform;
use args::{Cli, Manual, Subcommand};

pub fn main() -> ExitCode {
    platform::use_terminal();
    platform::keep_freed_memory();
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        platform::show_failure(&panic.to_string());
    }));
    let filter = env_logger::Env::new().filter_or("WOBBOT_LOG", "off,wobbot=info");
    env_logger::Builder::from_env(filter)
        .format(|out, record| writeln!(out, "wobbot: {}", record.args()))
        .init();
    match run(Cli::parse()) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => usage.exit(),
            Err(error) => {
                log::error!("{error:#}");
                platform::show_failure(&format!("{error:#}"));
                ExitCode::FAILURE
            }
        },
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => play::game(cli.play, cli.shell)?,
        Some(Subcommand::Generate(args)) => levels::generate(&args)?,
        Some(Subcommand::Solve(args)) => return levels::solve(&args),
        Some(Subcommand::Edit { file, shell }) => play::edit(file, shell)?,
        Some(Subcommand::Replay { file, verify: true, shell }) => {
            play::verify(&file, shell.events)?
        }
        Some(Subcommand::Replay { file, shell, .. }) => play::replay(&file, shell)?,
        Some(Subcommand::Bench(args)) => bench::run(&args)?,
        Some(Subcommand::Manual(manual)) => {
            let mut text = Vec::new();
            match manual {
                Manual::Man => clap_mangen::Man::new(Cli::command()).render(&mut text)?,
                Manual::Shader { text: shader } => text.extend(shader.as_bytes()),
                Manual::Completions { shell } => {
                    clap_complete::generate(shell, &mut Cli::command(), "wobbot", &mut text)
                }
            }
            io::stdout().write_all(&text)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// An error that ends the program with clap's usage note and status 2.
fn usage_error(message: String) -> anyhow::Error {
    Cli::command().error(clap::error::ErrorKind::InvalidValue, message).into()
}
