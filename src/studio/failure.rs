//! Why a request gets no page. The guard turns it into one that says so.

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::store::StoreError;

#[derive(Clone)]
pub struct Failure {
    pub status: StatusCode,
    pub cause: String,
}

pub type Result<T = Response> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Failure { status, cause: cause.to_string() }
    }

    pub fn bad_request(cause: impl ToString) -> Self {
        Failure::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn unauthorized(cause: impl ToString) -> Self {
        Failure::new(StatusCode::UNAUTHORIZED, cause)
    }

    pub fn forbidden(cause: impl ToString) -> Self {
        Failure::new(StatusCode::FORBIDDEN, cause)
    }

    pub fn not_found(cause: impl ToString) -> Self {
        Failure::new(StatusCode::NOT_FOUND, cause)
    }

    pub fn unavailable(cause: impl ToString) -> Self {
        Failure::new(StatusCode::SERVICE_UNAVAILABLE, cause)
    }

    /// For a reply that is not of its query's kind.
    pub fn unexpected() -> Self {
        let cause = "The world gave an answer that the studio does not know. Please report it.";
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Failure::unavailable(format!("The database cannot be read: {error}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}
