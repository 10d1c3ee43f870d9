//! What one load has worked out of a file, kept for the next while its inputs stay the same.

use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// One value for each path, in the whole process: worlds and their VMs share packs.
pub struct Memo<T>(Mutex<FxHashMap<String, (i64, Arc<T>)>>);

impl<T> Memo<T> {
    pub const fn new() -> Self {
        Memo(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    /// `inputs` gives the fingerprint of all that the value follows from.
    pub fn recall(&self, path: &str, inputs: impl FnOnce() -> i64) -> Option<Arc<T>> {
        let (known, value) = self.0.lock().ok()?.get(path)?.clone();
        (known == inputs()).then_some(value)
    }

    pub fn keep(&self, path: &str, inputs: i64, value: T) -> Arc<T> {
        let value = Arc::new(value);
        if let Ok(mut values) = self.0.lock() {
            values.insert(path.to_owned(), (inputs, value.clone()));
        }
        value
    }
}
