//! Runs a world of tables. Each is loaded when it is asked for and leaves memory when it is idle,
//! and none waits long for another.

mod idle;
mod lanes;
mod queues;
mod scheduler;
mod sweep;
mod task;

pub use scheduler::TableScheduler;
