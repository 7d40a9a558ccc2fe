//! Keeps graphics drivers quiet on a machine without a desktop.

/// Starts this program afresh with Mesa's choice of devices switched off, if there is no session
/// that it could ask. It would look for one all the same, and write an error to the terminal.
///
/// Changing the environment of a running program is not safe, so this comes before all else.
#[cfg(target_os = "linux")]
pub fn silence_drivers() {
    use std::env;
    use std::os::unix::process::CommandExt;

    const SWITCH: &str = "NODEVICE_SELECT";
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("XDG_RUNTIME_DIR") || is_set(SWITCH) {
        return;
    }
    let mut arguments = env::args_os();
    if let (Ok(program), Some(name)) = (env::current_exe(), arguments.next()) {
        // If that fails, the run goes on and is only less quiet.
        _ = std::process::Command::new(program).arg0(name).args(arguments).env(SWITCH, "1").exec();
    }
}

/// Only Mesa needs this.
#[cfg(not(target_os = "linux"))]
pub fn silence_drivers() {}
