//! Frontends. They translate to and from `message`, and hold no game logic.

pub mod console;
