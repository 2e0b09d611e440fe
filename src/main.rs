// No console opens beside the game. `platform::use_terminal` lets commands print all the same.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    wobbot::cli::main()
}
