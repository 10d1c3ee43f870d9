/// A server on loopback, which stops when this is dropped.
pub struct Loopback {
    pub url: String,
    _runtime: tokio::runtime::Runtime,
}

impl Loopback {
    pub fn serve(router: axum::Router) -> Self {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, router).into_future());
        Loopback { url, _runtime: runtime }
    }
}

/// The name and the content of each part of a multipart form. None for any other body.
pub fn form_parts(body: &str) -> Option<Vec<(&str, &str)>> {
    let boundary = body.lines().next().filter(|line| line.starts_with("--"))?;
    let parts = body.split(boundary).filter_map(|part| {
        let (head, content) = part.split_once("\r\n\r\n")?;
        Some((head.split('"').nth(1)?, content.strip_suffix("\r\n")?))
    });
    Some(parts.collect())
}
