//! The `deltaship` program.

fn main() -> std::process::ExitCode {
    deltaship::internal::main()
}
