//! Templates with their values, as they are worded and stored.

use boonbane::internals::Phrase;

fn with(template: &str, values: impl IntoIterator<Item = (&'static str, Phrase)>) -> Phrase {
    Phrase::template(template, values.into_iter().map(|(name, it)| (name.into(), it)).collect())
}

#[test]
fn values_take_the_style_around_them_and_add_none() {
    let text = with("**{name}** falls", [("name", "__{name}__".into())]).word();
    let spans: Vec<_> = text.spans().iter().map(|s| (s.text.as_str(), s.style.bold)).collect();
    assert_eq!(spans, [("__{name}__", true), (" falls", false)]);
}

#[test]
fn marks_that_close_nothing_stay() {
    let template = "max_hp ** 2 {other} { ` {";
    assert_eq!(with(template, []).to_string(), template);
}

#[test]
fn it_is_stored_as_its_template_and_values_however_deep_it_was_nested() {
    let fall = with("{name} takes {hp}.", [("name", "Zoë".into()), ("hp", 2.5.into())]);
    let json = r#"{"template":"{name} takes {hp}.","values":[["hp",2.5],["name","Zoë"]]}"#;
    assert_eq!(serde_json::to_string(&fall).unwrap(), json);
    let deep = (0..500).fold(fall, |inner, _| with("({inner})", [("inner", inner)]).bounded());
    let stored = serde_json::to_string(&deep).unwrap();
    assert_eq!(serde_json::from_str::<Phrase>(&stored).unwrap(), deep);
    assert_eq!(deep.to_string().trim_matches(['(', ')']), "Zoë takes 2.5.");
}
