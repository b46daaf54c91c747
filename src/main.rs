//! The cakewalk program.

fn main() -> std::process::ExitCode {
    cakewalk::run()
}
