//! What Discord accepts: its documented limits, and the OpenAPI file that `DISCORD_API_SPEC`
//! names, if any.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, Mutex};

use serde_json::{Value, json};

static SPEC: LazyLock<Option<Value>> = LazyLock::new(|| {
    let path = std::env::var_os("DISCORD_API_SPEC")?;
    Some(serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
});
static VALIDATORS: LazyLock<Mutex<HashMap<String, jsonschema::Validator>>> =
    LazyLock::new(Mutex::default);

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn has_length(text: &Value, most: usize) -> bool {
    text.as_str().is_some_and(|text| !text.trim().is_empty() && text.chars().count() <= most)
}

pub fn check_against_spec(method: &str, path: &str, body: &Value) -> Result<(), String> {
    let Some(spec) = &*SPEC else { return Ok(()) };
    let fits = |template: &str| {
        template.split('/').count() == path.split('/').count()
            && template.split('/').zip(path.split('/')).all(|(a, b)| a == b || a.starts_with('{'))
    };
    let paths = spec["paths"].as_object().unwrap().iter().filter(|(template, _)| fits(template));
    let (template, operations) =
        paths.min_by_key(|(template, _)| template.matches('{').count()).ok_or("no such route")?;
    let operation = operations.get(method.to_lowercase()).ok_or("no such method")?;
    let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
    if schema.is_null() {
        return require(body.is_null(), "this takes no body");
    }
    let mut validators = VALIDATORS.lock().unwrap();
    let validator = validators.entry(format!("{method} {template}")).or_insert_with(|| {
        jsonschema::validator_for(&json!({"allOf": [schema], "components": spec["components"]}))
            .unwrap()
    });
    validator.validate(&with_integer_bits(body)).map_err(|error| error.to_string())
}

/// The file types permission bits as integers, where the docs use strings.
fn with_integer_bits(value: &Value) -> Value {
    let convert = |(key, value): (&String, &Value)| match (key.as_str(), value.as_str()) {
        ("allow" | "deny" | "default_member_permissions", Some(bits)) => {
            (key.clone(), json!(bits.parse::<u64>().unwrap()))
        }
        _ => (key.clone(), with_integer_bits(value)),
    };
    match value {
        Value::Object(fields) => Value::Object(fields.iter().map(convert).collect()),
        Value::Array(elements) => elements.iter().map(with_integer_bits).collect(),
        other => other.clone(),
    }
}

pub fn check_message(body: &Value) -> Result<(), String> {
    require(body["allowed_mentions"]["parse"] == json!([]), "it may ping anybody")?;
    require(body["content"].as_str().unwrap_or_default().chars().count() <= 2_000, "long content")?;
    let embeds = list(&body["embeds"]);
    require(embeds.len() == 1 && has_length(&embeds[0]["description"], 4_096), "a bad embed")?;
    let (rows, mut ids) = (list(&body["components"]), HashSet::new());
    require(rows.len() <= 5, "over 5 rows")?;
    for row in rows.iter().map(|row| list(&row["components"])) {
        require((1..=5).contains(&row.len()), "a row has 1 to 5 components")?;
        for one in row {
            require(
                has_length(&one["custom_id"], 100) && ids.insert(&one["custom_id"]),
                "a bad id",
            )?;
            let options = list(&one["options"]);
            let is_sound = match one["type"].as_u64() {
                Some(2) => has_length(&one["label"], 80),
                _ => {
                    row.len() == 1
                        && (1..=25).contains(&options.len())
                        && one["max_values"].as_u64() <= Some(options.len() as u64)
                        && options
                            .iter()
                            .all(|o| has_length(&o["label"], 100) && has_length(&o["value"], 100))
                }
            };
            require(is_sound, "a bad component")?;
        }
    }
    Ok(())
}

pub fn check_commands(commands: &[Value]) -> Result<(), String> {
    require(commands.len() <= 100, "over 100 commands")?;
    let options = || commands.iter().map(|one| list(&one["options"]));
    let of_subcommands = options().flatten().map(|one| list(&one["options"]));
    for named in [commands].into_iter().chain(options()).chain(of_subcommands) {
        let mut names = HashSet::new();
        for one in named {
            let name = one["name"].as_str().unwrap();
            let is_plain =
                name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
            require(is_plain && has_length(&one["name"], 32) && names.insert(name), "a bad name")?;
            require(has_length(&one["description"], 100), "a bad description")?;
            require(list(&one["options"]).len() <= 25, "over 25 options")?;
            check_localizations(one, named)?;
        }
        require(
            named.is_sorted_by_key(|one| one["required"] != true),
            "required options go first",
        )?;
    }
    Ok(())
}

fn check_localizations(one: &Value, siblings: &[Value]) -> Result<(), String> {
    let of = |key| one[key].as_object().into_iter().flatten();
    for (locale, name) in of("name_localizations") {
        let is_allowed = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "-_".contains(c);
        let has_it = |it: &&Value| it["name"] == *name || it["name_localizations"][locale] == *name;
        require(
            has_length(name, 32)
                && name.as_str().unwrap().chars().all(is_allowed)
                && siblings.iter().filter(has_it).count() == 1,
            "a bad localized name",
        )?;
    }
    let mut descriptions = of("description_localizations");
    require(descriptions.all(|(_, text)| has_length(text, 100)), "a bad localized description")
}

/// What a reader sees of markdown. A mark that is not escaped shows as no text.
pub fn visible(markdown: &str) -> String {
    let (mut seen, mut chars, mut is_code) = (String::new(), markdown.chars(), false);
    while let Some(c) = chars.next() {
        match c {
            '`' => is_code = !is_code,
            _ if is_code => seen.push(c),
            '\\' => seen.extend(chars.next()),
            '*' | '_' | '~' | '|' | '[' | ']' | '<' | '\u{200b}' => {}
            '#' | '-' | '>' if seen.is_empty() || seen.ends_with('\n') => {}
            _ => seen.push(c),
        }
    }
    seen
}
