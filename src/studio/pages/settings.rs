//! The editor for settings. It changes their defaults in `pack.toml`, since the config lies outside
//! `scripts`.

use axum::Form;
use serde::Deserialize;
use toml_edit::{DocumentMut, Item};

use super::edit;
use crate::rules::Setting;
use crate::studio::failure::{Failure, Result};
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::visit::Visit;
use crate::world::Value;

#[derive(Deserialize)]
pub struct Changed {
    id: String,
    value: String,
}

/// The manifest's path, its text as a document, and the base for an edit.
fn manifest(visit: &Visit, setting: &Setting) -> Result<(String, DocumentMut, i64)> {
    let path = format!("{}/pack.toml", setting.id.pack());
    let (text, base) = visit.open(&path)?;
    let document = text.unwrap_or_default().parse();
    Ok((
        path.clone(),
        document.map_err(|error| Failure::bad_request(format!("{path}: {error}")))?,
        base,
    ))
}

fn default_in<'a>(
    manifest: &'a mut DocumentMut,
    setting: &Setting,
) -> Option<&'a mut toml_edit::Value> {
    let declared = manifest.get_mut("settings")?.as_table_like_mut()?.get_mut(setting.id.bare())?;
    if declared.is_table_like() { declared.get_mut("default") } else { Some(declared) }
        .and_then(Item::as_value_mut)
}

fn shown(value: &toml_edit::Value) -> String {
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), String::from)
}

fn written(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) if *number as i64 as f64 == *number => (*number as i64).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => (&**text).into(),
        _ => "".into(),
    }
}

pub async fn show(visit: Visit) -> Result {
    let (rules, mut rows) = (visit.rulebook().await?, Vec::new());
    let spec = &rules.ruleset().sources.spec;
    let all = rules.ruleset().packs.settings.values();
    for setting in all.filter(|setting| setting.world.is_none_or(|kind| kind == spec.kind)) {
        let Some(default) =
            default_in(&mut manifest(&visit, setting)?.1, setting).map(|it| shown(it))
        else {
            continue;
        };
        let is_flag = matches!(setting.value, Value::Bool(_));
        rows.push(values! {
            id => setting.id,
            pack => setting.id.pack(),
            name => setting.id.bare(),
            description => setting.description,
            default,
            loaded => shown(&written(&setting.value)),
            is_configured => spec.settings.get(setting.id.as_str()).is_some(),
            choices => if is_flag { vec!["true".into(), "false".into()] } else { setting.choices.clone() },
        });
    }
    visit.page("settings.html", values! { rows })
}

pub async fn change(visit: Visit, Form(Changed { id, value }): Form<Changed>) -> Result {
    let (rules, gone) =
        (visit.rulebook().await?, || Failure::not_found("There is no such setting."));
    let setting = rules.ruleset().packs.settings.get(id.as_str()).ok_or_else(gone)?;
    let mut new = match setting.accept_change(&Value::text(value.trim())) {
        Ok(value) => written(&value),
        Err(cause) => {
            return visit
                .go_to("/edit/settings", Some(Flash::bad(format!("{id} is unchanged: {cause}"))));
        }
    };
    let (path, mut document, base) = manifest(&visit, setting)?;
    let default = default_in(&mut document, setting).ok_or_else(gone)?;
    if shown(default) != shown(&new) {
        new.decor_mut().clone_from(default.decor());
        *default = new;
        visit.put(&path, base, Some(&document.to_string()))?;
    }
    visit.go_to("/edit/settings", Some(edit::verdict(&visit).await?))
}
