//! Holds a LuaCATS type to the Rust types that the host really takes and gives.

use boonbane::internals::Signature;

/// The Lua types that each Rust type can be documented as.
const TYPES: [(&[&str], &[&str]); 17] = [
    (&["Word"], &["string", "Id", "Reason"]),
    (&["String", "&str", "LuaString"], &["string"]),
    (&["DurationText"], &["string", "Length"]),
    (&["RealmId"], &["World"]),
    (&["f64", "Number", "Amount"], &["number", "integer"]),
    (&["i64", "usize", "Count"], &["integer"]),
    (&["bool"], &["boolean"]),
    (&["CharacterId"], &["Character"]),
    (&["ItemId"], &["ItemInstance"]),
    (&["EffectId", "EffectRef"], &["EffectInstance"]),
    (&["PlaceId"], &["PlaceInstance"]),
    (&["PlayerId"], &["Player"]),
    (&["EncounterId"], &["Encounter"]),
    (&["Bearer"], &["Bearer", "any"]),
    (&["Holder"], &["Holder"]),
    (&["Statement"], &["Text"]),
    (&["PackData"], &["Values"]),
];

pub fn agree(real: &Signature, stub: &str, about: &str) -> bool {
    // A result that is nil only in the case that its description names is spared the `?`.
    let gives = |stub: &str| {
        let optional = stub.strip_suffix('?');
        let is_optional = |real: &str| {
            optional.is_some() || (about.contains("Nil") && real.starts_with("core::option"))
        };
        (optional.unwrap_or(stub).to_owned(), is_optional(real.gives))
    };
    let (Some(takes), Some(function)) = (real.takes, stub.strip_prefix("fun(")) else {
        return real.takes.is_none()
            && real.is_assignable == about.starts_with("Can be assigned")
            && all_agree(real.gives, [gives(stub)]);
    };
    let end = top_level(function, ')').next().unwrap();
    let parameters = split(&function[..end]).into_iter().filter(|it| !it.starts_with("self:"));
    let parameters = parameters.map(|parameter| {
        let (name, kind) = parameter.split_once(": ").unwrap();
        (kind.to_owned(), name.ends_with('?'))
    });
    let results = split(function[end + 1..].trim_start_matches(": "));
    all_agree(takes, parameters) && all_agree(real.gives, results.into_iter().map(gives))
}

fn all_agree(real: &str, stubs: impl IntoIterator<Item = (String, bool)>) -> bool {
    let real = real.strip_prefix('(').map_or(vec![real], |tuple| split(&tuple[..tuple.len() - 1]));
    let stubs: Vec<_> = stubs.into_iter().collect();
    real.len() == stubs.len()
        && real.iter().zip(stubs).all(|(real, (stub, is_optional))| is_a(real, &stub, is_optional))
}

fn is_a(real: &str, stub: &str, is_optional: bool) -> bool {
    let (path, inner) =
        real.strip_suffix('>').and_then(|real| real.split_once('<')).unwrap_or((real, ""));
    let stub = if stub.starts_with('"') { "string" } else { stub };
    match path.rsplit("::").next().unwrap() {
        "Value" | "Variadic" => true,
        "Option" => is_optional && is_a(inner, stub, false),
        _ if is_optional => false,
        "Vec" => stub.strip_suffix("[]").is_some_and(|element| is_a(inner, element, false)),
        "Table" => stub == "Values" || !TYPES.iter().any(|(_, lua)| lua.contains(&stub)),
        name => TYPES.iter().any(|(rust, lua)| rust.contains(&name) && lua.contains(&stub)),
    }
}

/// Where a character stands outside all brackets.
fn top_level(text: &str, wanted: char) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, c)| {
        let is_wanted = c == wanted && depth == 0;
        depth += i32::from("({<".contains(c)) - i32::from(")}>".contains(c));
        is_wanted.then_some(at)
    })
}

fn split(list: &str) -> Vec<&str> {
    let ends: Vec<usize> = top_level(list, ',').chain([list.len()]).collect();
    let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
    let parts = starts.zip(&ends).map(|(start, &end)| list[start..end].trim());
    parts.filter(|part| !part.is_empty()).collect()
}
