//! What the system tells the process. Once it has listened for a signal, that no longer kills it.

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};

/// Resolves on SIGINT or SIGTERM.
pub async fn stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = signal(SignalKind::terminate()) {
        return tokio::select! {
            _ = terminate.recv() => {}
            Ok(()) = tokio::signal::ctrl_c() => {}
        };
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}

/// Makes a write past the limit on a file's size an error that can be reported.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ)));
}

/// SIGHUP, which by custom asks a server to reload.
pub struct Hangups(#[cfg(unix)] Option<Signal>);

impl Hangups {
    pub fn listen() -> Self {
        Hangups(
            #[cfg(unix)]
            signal(SignalKind::hangup()).ok(),
        )
    }

    pub async fn next(&mut self) {
        #[cfg(unix)]
        if let Some(hangups) = &mut self.0
            && hangups.recv().await.is_some()
        {
            return;
        }
        std::future::pending().await
    }
}
