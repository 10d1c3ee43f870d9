//! Templates, which escape all that they are given unless it is marked as HTML.

use axum::http::StatusCode;
use itertools::Itertools;
use minijinja::{Environment, UndefinedBehavior, Value};
use rust_embed::Embed;

use super::failure::{Failure, Result};
use crate::message::show_number;

/// The templates, and in `assets/` what a browser may fetch.
#[derive(Embed)]
#[folder = "src/studio/web"]
pub struct Web;

/// What a template is given: `name`, or `name => value`, of anything that serde can write.
macro_rules! values {
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
    ($($name:ident $(=> $value:expr)?),* $(,)?) => {
        minijinja::context! { $($name => minijinja::value::Serde(&values!(@ $name $($value)?))),* }
    };
}
pub(super) use values;

pub struct Templates(Environment<'static>);

impl Templates {
    pub fn new() -> Self {
        let mut environment = Environment::new();
        environment.set_loader(|name| {
            Ok(Web::get(name).map(|file| String::from_utf8_lossy(&file.data).into_owned()))
        });
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.add_filter("number", with_separators);
        Templates(environment)
    }

    pub fn render(&self, name: &str, values: Value) -> Result<String> {
        self.0.get_template(name).and_then(|template| template.render(values)).map_err(|error| {
            tracing::error!("the studio cannot show {name}: {error}");
            let cause = format!("The studio failed to show this page. Please report it: {error}");
            Failure::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
        })
    }
}

/// As in 12,345.6.
pub fn with_separators(number: f64) -> String {
    let text = show_number(number.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let groups = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{}{groups}{fraction}", if number < 0.0 { "-" } else { "" })
}
