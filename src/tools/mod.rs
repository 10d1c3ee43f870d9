//! Tools for designers and modders, built on the same host as play.

pub mod scenario;
