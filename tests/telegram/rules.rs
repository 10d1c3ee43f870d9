//! What the Bot API accepts: its documented limits, and the schema that
//! `TELEGRAM_API_SPEC` names, if any.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::Value;

use super::stand_in::Call;

static SPEC: LazyLock<Option<Value>> = LazyLock::new(|| {
    let path = std::env::var_os("TELEGRAM_API_SPEC")?;
    Some(serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
});

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

pub fn check(method: &str, body: &Value, earlier: &[Call]) -> Result<(), String> {
    if let Some(spec) = &*SPEC {
        let mut methods = spec["methods"].as_object().unwrap().iter();
        let (_, declared) =
            methods.find(|(name, _)| name.to_lowercase() == method).ok_or("no such method")?;
        check_fields(spec, declared, body)?;
    }
    if let Some(text) = body["text"].as_str() {
        let (text, most) = if method == "answercallbackquery" {
            (text.to_owned(), 200)
        } else {
            (visible(text)?, 4_096)
        };
        require(
            !text.trim().is_empty() && text.encode_utf16().count() <= most,
            "empty or too long",
        )?;
    }
    let keys = keys(body);
    require(
        keys.len() <= 25 && keys.iter().all(|(_, data)| (1..=64).contains(&data.len())),
        "bad keyboard",
    )?;
    require(
        body["commands"].as_array().is_none_or(|commands| commands.len() <= 100),
        "too many commands",
    )?;
    let Some(chat) = body["chat_id"].as_i64() else { return Ok(()) };
    let recent = |seconds| {
        let in_chat = earlier.iter().filter(|call| call.body["chat_id"] == chat);
        in_chat.filter(|call| call.at.elapsed() < Duration::from_secs(seconds)).count()
    };
    require(recent(1) < 6 && (chat > 0 || recent(60) < 20), "flood")
}

/// The label and data of each button.
pub fn keys(body: &Value) -> Vec<(String, String)> {
    let rows = body["reply_markup"]["inline_keyboard"].as_array().into_iter().flatten();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    rows.flat_map(|row| row.as_array().unwrap())
        .map(|key| (text(&key["text"]), text(&key["callback_data"])))
        .collect()
}

/// The text that HTML shows, if it is valid.
pub fn visible(html: &str) -> Result<String, String> {
    let mut pieces = html.split('<');
    let (mut text, mut open) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let (tag, after) = piece.split_once('>').ok_or("a bare <")?;
        match tag.strip_prefix('/') {
            Some(name) => require(open.pop() == Some(name), "a stray end tag")?,
            None => open.extend(tag.split(' ').next()),
        }
        require(open.iter().all(|name| ["b", "i", "code", "a"].contains(name)), "an unknown tag")?;
        text += after;
    }
    let entities = ["&lt;", "&gt;", "&amp;"].map(|entity| text.matches(entity).count());
    require(
        open.is_empty() && text.matches('&').count() == entities.iter().sum::<usize>(),
        "bad markup",
    )?;
    Ok(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
}

fn check_fields(spec: &Value, declared: &Value, given: &Value) -> Result<(), String> {
    let given = given.as_object().ok_or("not an object")?;
    let fields = declared["fields"].as_array().cloned().unwrap_or_default();
    for field in fields.iter().filter(|field| field["required"] == true) {
        require(
            given.contains_key(field["name"].as_str().unwrap()),
            &format!("{} is missing", field["name"]),
        )?;
    }
    for (name, value) in given {
        let field = fields
            .iter()
            .find(|field| field["name"] == **name)
            .ok_or(format!("unknown field {name}"))?;
        require(is_one_of(spec, &field["types"], value), &format!("{name} has the wrong type"))?;
    }
    Ok(())
}

fn is_one_of(spec: &Value, types: &Value, value: &Value) -> bool {
    types.as_array().unwrap().iter().any(|name| has_type(spec, name.as_str().unwrap(), value))
}

fn has_type(spec: &Value, name: &str, value: &Value) -> bool {
    match (name, name.strip_prefix("Array of ")) {
        (_, Some(inner)) => {
            value.as_array().is_some_and(|all| all.iter().all(|one| has_type(spec, inner, one)))
        }
        ("String", _) => value.is_string(),
        ("Integer", _) => value.is_i64(),
        ("Boolean", _) => value.is_boolean(),
        _ if spec["types"][name]["subtypes"].is_array() => {
            is_one_of(spec, &spec["types"][name]["subtypes"], value)
        }
        _ => check_fields(spec, &spec["types"][name], value).is_ok(),
    }
}
