//! What every request passes before it reaches a page.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use cookie::{Cookie, SameSite};

use super::Studio;
use super::failure::{Failure, Result};
use super::render::values;
use super::sessions::Session;
use crate::limits;

/// A file at the limit takes three times its size in a form.
const FORM_BYTES: usize = 4 * limits::FILE_BYTES as usize;

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Somebody whose session and role have been checked.
#[derive(Clone)]
pub struct Visitor {
    pub session: Session,
    pub cookie: String,
}

impl Studio {
    /// A browser sends a host's cookies to all of its ports.
    fn cookie_name(&self) -> String {
        format!("boonbane_studio_{}", self.address.port())
    }

    /// It is lax so that it survives the redirect after a link from a chat.
    pub(super) fn cookie(&self, value: &str) -> Cookie<'static> {
        let cookie =
            Cookie::build((self.cookie_name(), value.to_owned())).path("/").http_only(true);
        cookie.same_site(SameSite::Lax).secure(self.origin.scheme() == "https").build()
    }

    /// A page elsewhere can point its own name at this address, but not one of these.
    fn answers_to(&self, host: &str) -> bool {
        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        ip.is_ok_and(|ip| ip.is_loopback() || ip == self.address.ip())
            || ["localhost"]
                .into_iter()
                .chain(self.origin.host_str())
                .any(|own| own.eq_ignore_ascii_case(host))
    }

    /// A moderator's role is looked up each time, so it ends here when it ends in the game.
    pub(super) async fn visitor(&self, cookie: &str) -> Result<Visitor> {
        let session = self.sessions.find(cookie).ok_or_else(not_signed_in)?;
        let sender = &session.sender;
        if !sender.is_admin && !self.hub.host().await?.accounts.of(&sender.user).may_moderate() {
            return Err(Failure::forbidden("You are no longer a moderator."));
        }
        Ok(Visitor { session, cookie: cookie.into() })
    }
}

pub(super) fn not_signed_in() -> Failure {
    Failure::unauthorized("You are not signed in.")
}

/// Checks the Host header, gives a failure its page, and sets the headers that every answer has.
pub async fn outermost(
    State(studio): State<Arc<Studio>>,
    request: Request,
    next: Next,
) -> Response {
    let host = request.headers().get(header::HOST).map(|host| Authority::try_from(host.as_bytes()));
    let mut response = match host {
        Some(Ok(host)) if studio.answers_to(host.host()) => next.run(request).await,
        _ => Failure::forbidden(
            "The studio does not answer to this name. Give it as url under [studio].",
        )
        .into_response(),
    };
    if let Some(Failure { status, cause }) = response.extensions_mut().remove() {
        let title = status.canonical_reason();
        let values = values! { title, cause, status => status.as_u16() };
        let page =
            studio.templates.render("failure.html", values).unwrap_or_else(|_| status.to_string());
        response = (status, Html(page)).into_response();
    }
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

/// Checks the session, and for anything but a read the CSRF token too.
pub async fn signed_in(State(studio): State<Arc<Studio>>, request: Request, next: Next) -> Result {
    let (mut parts, mut body) = request.into_parts();
    let lines = parts.headers.get_all(header::COOKIE).iter();
    let mut cookies = lines
        .flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten());
    let cookie = cookies
        .find(|it| it.name() == studio.cookie_name())
        .ok_or_else(not_signed_in)?
        .into_owned();
    drop(cookies);
    let visitor = studio.visitor(cookie.value()).await?;
    if !parts.method.is_safe() {
        let too_large = |_| {
            let cause = format!("A form has at most {} MiB.", FORM_BYTES >> 20);
            Failure::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
        };
        let form = axum::body::to_bytes(body, FORM_BYTES).await.map_err(too_large)?;
        let mut fields = url::form_urlencoded::parse(&form);
        if !fields.any(|(name, value)| name == "csrf" && visitor.session.csrf.is(&value)) {
            return Err(Failure::forbidden(
                "That form is not of this session. Load its page again.",
            ));
        }
        body = Body::from(form);
    }
    parts.extensions.insert(visitor);
    Ok(next.run(Request::from_parts(parts, body)).await)
}

pub async fn admins_only(
    Extension(visitor): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result {
    match visitor.session.sender.is_admin {
        true => Ok(next.run(request).await),
        false => Err(Failure::forbidden("Only an admin can open this.")),
    }
}
