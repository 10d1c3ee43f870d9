//! The studio: a client of the host that shows and edits its worlds in a browser.

mod desk;
mod diff;
mod draft;
mod failure;
mod graph;
mod guard;
mod hub;
mod monitor;
mod pages;
mod playground;
mod plot;
mod publishing;
mod render;
mod review;
mod said;
mod scripts;
mod sessions;
mod simulation;
mod stage;
mod streams;
mod tasks;
mod visit;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use desk::Desks;
use hub::Hub;
use render::Templates;
use scripts::Scripts;
pub use sessions::Sessions;
use tokio::sync::Semaphore;
use url::Url;

use crate::chat::studio::StudioDoor;
use crate::config::Config;
use crate::limits;

struct Studio {
    config: Config,
    /// What links begin with.
    origin: Url,
    /// The one that it listens on.
    address: SocketAddr,
    sessions: Sessions,
    templates: Templates,
    hub: Hub,
    scripts: Scripts,
    desks: Desks,
    streams: Arc<Semaphore>,
    tasks: Arc<Semaphore>,
    playgrounds: Arc<Semaphore>,
    /// Held while a draft is loaded, and until it is saved.
    checking: tokio::sync::Mutex<()>,
}

/// Serves for as long as the process runs. It has worlds to show while a host has let it in.
pub async fn listen(config: &Config) -> std::io::Result<StudioDoor> {
    let listener = tokio::net::TcpListener::bind(config.studio.listen).await?;
    let (address, (hub, guest)) = (listener.local_addr()?, Hub::start());
    let ip =
        if address.ip().is_unspecified() { IpAddr::V4(Ipv4Addr::LOCALHOST) } else { address.ip() };
    let own = || Url::parse(&format!("http://{}", SocketAddr::new(ip, address.port())));
    let studio = Arc::new(Studio {
        config: config.clone(),
        origin: config.studio.url.clone().map_or_else(own, Ok).map_err(std::io::Error::other)?,
        address,
        sessions: Sessions::default(),
        templates: Templates::new(),
        hub,
        scripts: Scripts::new(config.scripts.clone()),
        desks: Desks::default(),
        streams: Semaphore::new(limits::STUDIO_STREAMS).into(),
        tasks: Semaphore::new(limits::STUDIO_TASKS).into(),
        playgrounds: Semaphore::new(limits::PLAYGROUNDS).into(),
        checking: Default::default(),
    });
    tokio::spawn(axum::serve(listener, pages::router(studio.clone())).into_future());
    let invite = Arc::new(move |sender: &_, medium| {
        format!("{}sign-in/{}", studio.origin, studio.sessions.invite(sender, medium))
    });
    Ok(StudioDoor { guest, invite })
}

/// A handler that has panicked leaves nothing half done that matters to another.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
