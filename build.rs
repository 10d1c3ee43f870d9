fn main() {
    // These folders are compiled in, and a new file in one changes no Rust source. A debug build
    // reads the shipped packs and the studio's pages from the checkout, so that editing one builds nothing.
    let is_release = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    let edited = is_release.then_some(["scripts", "src/studio/web"]);
    for folder in ["migrations", "src/tools/templates"].iter().chain(edited.iter().flatten()) {
        println!("cargo:rerun-if-changed={folder}");
    }
}
