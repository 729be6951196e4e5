fn main() -> std::process::ExitCode {
    dcg::cli::main()
}
