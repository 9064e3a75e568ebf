// A double click opens no console.
#![cfg_attr(windows, windows_subsystem = "windows")]

/// Workers make small things that other threads free, which costs the system's allocator more than
/// the work itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    wildseed::cli::main()
}
