// A double click opens no console.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    wildseed::cli::main()
}
