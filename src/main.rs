fn main() -> std::process::ExitCode {
    wildseed::cli::main()
}
