fn main() {
    // The migrations are compiled in, and a new file among them changes no Rust source.
    println!("cargo:rerun-if-changed=migrations");
}
