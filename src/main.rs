fn main() -> std::process::ExitCode {
    wobbot::cli::main()
}
