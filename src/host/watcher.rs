//! Reloads the rules when their files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use notify::event::{AccessKind, AccessMode};
use notify::{Config, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use super::job::Inbox;
use super::loader::Loader;
use crate::rules;

/// A save or a checkout is over when the files have been still for this long.
const QUIET: Duration = Duration::from_millis(150);
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// How often to compare the files when the system will not watch them.
const POLL: Duration = Duration::from_secs(1);
/// On a network's or another system's drive, watching seems to work and reports nothing.
const LOOK_EVERY: Duration = Duration::from_secs(5);

pub(super) async fn watch(loader: Arc<Loader>, inbox: Inbox) {
    let config = loader.plan.spec_file.as_deref();
    let mut has_warned = false;
    loop {
        // Watching afresh follows folders that were replaced. Reading only after
        // that leaves no moment in which a save could go unseen.
        let saves = Saves::start(&loader.plan.roots, config, rules::EXTENSIONS.into());
        loader.reload(&inbox, None).await;
        match &saves {
            Ok(saves) => saves.next().await,
            Err(error) => {
                if !std::mem::replace(&mut has_warned, true) {
                    tracing::warn!(
                        "cannot watch the scripts, so they are checked every second: {error}"
                    );
                }
                tokio::time::sleep(POLL).await;
            }
        }
    }
}

/// Hears of changes to the files below some folders, and to a config.
pub struct Saves {
    changed: Arc<Notify>,
    _watchers: (RecommendedWatcher, PollWatcher),
}

impl Saves {
    pub fn start(
        roots: &[PathBuf],
        config: Option<&Path>,
        extensions: Vec<&'static str>,
    ) -> notify::Result<Self> {
        let roots: Vec<_> = roots.iter().flat_map(|root| real_names(root)).collect();
        let named: Vec<_> = config.into_iter().flat_map(real_names).chain(roots.clone()).collect();
        let changed = Arc::new(Notify::new());
        let (watched_roots, watched_names, bell) = (roots.clone(), named.clone(), changed.clone());
        let hear = move |event: notify::Result<notify::Event>| {
            let matters = |path: &PathBuf| {
                watched_names.contains(path)
                    || watched_roots.iter().any(|root| is_source(root, path, &extensions))
            };
            let is_relevant = event.map_or(true, |event| match event.kind {
                EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write) => false,
                _ => event.need_rescan() || event.paths.iter().any(matters),
            });
            if is_relevant {
                bell.notify_one();
            }
        };
        let mut told = notify::recommended_watcher(hear.clone())?;
        // A broken link would be an error at every look.
        let hear = move |event: notify::Result<_>| event.into_iter().map(Ok).for_each(&hear);
        let mut looking = PollWatcher::new(hear, Config::default().with_poll_interval(LOOK_EVERY))?;
        // Editors and checkouts replace things by renaming, which only the folder above sees.
        for folder in named.iter().filter_map(|path| path.parent()) {
            told.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for root in roots.iter().filter(|root| root.is_dir()) {
            told.watch(root, RecursiveMode::Recursive)?;
        }
        for path in named.iter().filter(|path| path.exists()) {
            looking.watch(path, RecursiveMode::Recursive)?;
        }
        Ok(Saves { changed, _watchers: (told, looking) })
    }

    /// Waits for a change, and then for the files to be still.
    pub async fn next(&self) {
        self.changed.notified().await;
        let first = Instant::now();
        while timeout(QUIET, self.changed.notified()).await.is_ok()
            && first.elapsed() < LONGEST_WAIT
        {}
    }
}

/// A folder or a file of a wanted type, and not an editor's swap file or a database.
fn is_source(root: &Path, path: &Path, extensions: &[&str]) -> bool {
    let is_visible =
        |below: &Path| below.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."));
    path.strip_prefix(root).is_ok_and(is_visible)
        && (path
            .extension()
            .is_none_or(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
            || path.is_dir())
}

/// Some systems report a path with its links resolved. If it is a link itself, it has two such names.
fn real_names(path: &Path) -> Vec<PathBuf> {
    let in_real_folder = || {
        let whole = std::path::absolute(path).ok()?;
        Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
    };
    in_real_folder().into_iter().chain(path.canonicalize()).dedup().collect()
}
