fn main() {
    // These folders are compiled in, and a new file in one changes no Rust source. A debug build
    // reads the shipped packs from the checkout, so that editing one builds nothing.
    let packs = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none().then_some("scripts");
    for folder in ["migrations", "src/tools/templates"].into_iter().chain(packs) {
        println!("cargo:rerun-if-changed={folder}");
    }
}
