//! The executable `werkbank`.
//!
//! Errors go to stderr with file, line and cause. The exit status is 0, 1 for a failure, and 2
//! for wrong usage.

#![forbid(unsafe_code)]

mod cli;
mod counting;
mod export;
mod headless;
mod settings;
mod shell;
mod start;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

/// Pages of pixels come and go all the time. It keeps their memory, and asks the system for it in
/// large pieces.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A workshop for procedural textures, materials and meshes.
#[derive(Parser)]
#[command(name = "werkbank", version)]
struct Arguments {
    /// How many threads compute [default: one per processor]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The project, document or packed project to open [default: what was open last]
    #[arg(value_name = "PROJECT or DOC")]
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a project
    New(cli::New),
    /// List the documents of a project
    List(cli::List),
    /// Report every broken file, link, cycle and parameter of a project
    Check(cli::Check),
    /// Make documents of files, and print their paths
    Import(cli::Import),
    /// Write a document's result, a material's textures, or all that a project makes
    Export(cli::Export),
    /// Write a picture of a document, as a still or as numbered frames
    Render(cli::Render),
    /// Print the bytes and the quality of a texture in each compression
    Compare(cli::Compare),
    /// Write a project as one zip file
    Pack(cli::Pack),
    /// Make a new folder the project in a zip file
    Unpack(cli::Unpack),
    /// List the operators
    Ops(cli::Ops),
    /// Print the value of an expression
    Calc(cli::Calc),
    /// Run an assembler program or a Code document, and print its results
    Jit(cli::Jit),
    /// Run the desktop without a window, by a file of steps
    Drive(start::Drive),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let (Some(path), Some(_)) = (&arguments.path, &arguments.command) {
        let message = format!("'{}' belongs after the command", path.display());
        Arguments::command().error(ErrorKind::ArgumentConflict, message).exit();
    }
    if matches!(arguments.command, None | Some(Command::Render(_) | Command::Drive(_))) {
        headless::silence_drivers();
    }
    cli::finish(run(arguments))
}

fn run(Arguments { threads, path, command }: Arguments) -> Result<(), cli::Error> {
    let Some(command) = command else {
        werkbank_app::start_workers(threads.map(usize::from))?;
        return Ok(start::in_window(path.as_deref())?);
    };
    if let Some(threads) = threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let registry = werkbank_catalog::registry();
    match command {
        Command::New(new) => new.run(),
        Command::List(list) => list.run(),
        Command::Check(check) => check.run(&registry),
        Command::Import(import) => import.run(&registry),
        Command::Export(export) => export.run(&registry),
        Command::Render(render) => render.run(&registry),
        Command::Compare(compare) => compare.run(&registry),
        Command::Pack(pack) => pack.run(),
        Command::Unpack(unpack) => unpack.run(),
        Command::Ops(ops) => ops.run(&registry),
        Command::Calc(calc) => calc.run(),
        Command::Jit(jit) => jit.run(),
        Command::Drive(drive) => Ok(drive.run()?),
    }
}
