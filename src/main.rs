fn main() -> std::process::ExitCode {
    boonbane::run()
}
