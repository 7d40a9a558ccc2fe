//! Exit statuses and closed pipes. Having a test here is also what makes `cargo test` build the
//! executable that the end-to-end tests run.

use std::process::Command;

fn werkbank(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_werkbank"));
    command.args(arguments.split_whitespace());
    command
}

#[test]
fn wrong_usage_has_status_2_and_names_the_argument() {
    for (arguments, named) in [
        ("export a.frd", "--output"),
        ("export a.frd -o a.png --size 0x4", "--size"),
        ("export a.frd -o a.png --depth 12", "--depth"),
        ("export a.frd -o a.png --time nan", "--time"),
        ("export a.frd -o a.png --set seed", "--set"),
        ("ops --threads 0", "--threads"),
        ("ops --jsno", "--json"),
        ("new", "DIR"),
        ("calc", "EXPR"),
        ("jit a.asm --set x", "NAME=VALUE"),
    ] {
        let output = werkbank(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(named), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_changes_no_status() {
    for (arguments, status) in [("ops", 0), ("ops --json", 0), ("export absent.frd -o a.png", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = werkbank(arguments);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments}");
    }
}
