//! The files that are generated from the schemas of levels, options and answers.
//!
//! The first two are derived from the types that read them. `schema/answers.schema.json` is written
//! by hand, and the tests hold real answers against it.

mod python;
mod typescript;

use serde_json::{Map, Value, json};

/// JSON Schemas by name. A `$ref` in one names another.
pub type Definitions = Map<String, Value>;

const NOTICE: &str = "Generated from the schemas by `cargo run -p slideout-schema`. Do not edit.";

/// Each file's path from the repository's root, and its text.
pub fn generated_files() -> [(&'static str, String); 3] {
    let all = definitions();
    [
        ("schema/level.schema.json", slideout::format::json_schema()),
        ("crates/slideout-wasm/js/schema.ts", typescript::module(&all)),
        ("crates/slideout-python/python/slideout/_schema.py", python::module(&all)),
    ]
}

/// The options, the answers, and a level as slideout writes it. That is narrower than what it
/// reads: there is no `null` and no `grid`, and each value has one spelling.
pub fn definitions() -> Definitions {
    let parse = |json: &str| json.parse::<Value>().expect("a schema is JSON");
    let mut level = parse(&slideout::format::json_schema());
    drop_null(&mut level);
    let mut all = level["$defs"].take();
    let mut answers = parse(include_str!("../../../schema/answers.schema.json"));
    members(&mut all).append(members(&mut answers["$defs"]));

    members(&mut level["properties"]).retain(|key, _| key != "grid" && key != "$schema");
    all["Level"] = json!({
        "description": level["description"],
        "properties": level["properties"],
        "required": ["width", "height", "pieces"],
    });
    members(&mut all["Piece"]).remove("oneOf");
    let color = &mut all["Piece"]["properties"]["color"];
    *color = json!({
        "description": color["description"],
        "anyOf": [{"$ref": "#/$defs/Label"}, {"$ref": "#/$defs/Labels"}],
    });
    all["Label"] = json!({"type": "string"});
    all["Labels"] = json!({"type": "array", "items": {"type": "string"}});
    all["Directions"] = json!({"type": "string", "description": "Letters, such as \"LU\"."});

    let mut options = slideout_api::option_schemas().into();
    drop_null(&mut options);
    members(&mut all).append(members(&mut options));
    members(&mut all).clone()
}

fn members(object: &mut Value) -> &mut Definitions {
    object.as_object_mut().expect("it is an object")
}

/// Takes `null` out of every choice of types.
fn drop_null(schema: &mut Value) {
    let Some(keys) = schema.as_object_mut() else { return };
    for key in ["type", "anyOf"] {
        if let Some(Value::Array(choices)) = keys.get_mut(key) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
    keys.values_mut().for_each(drop_null);
}

/// A list's items, a single value alone, or nothing for an absent key.
fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn alternatives(schema: &Value) -> impl Iterator<Item = &Value> {
    each(&schema["oneOf"]).iter().chain(each(&schema["anyOf"]))
}

fn literals(schema: &Value) -> impl Iterator<Item = &Value> {
    each(&schema["enum"]).iter().chain(each(&schema["const"]))
}

/// Each of an object's own keys, its schema, and whether it is required.
fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value, bool)> {
    let is_required = |key: &str| each(&schema["required"]).iter().any(|own| own == key);
    let all = schema["properties"].as_object().into_iter().flatten();
    all.map(move |(key, value)| (key.as_str(), value, is_required(key)))
}

/// The first paragraph of the description, on one line.
fn summary(schema: &Value) -> Option<String> {
    Some(schema["description"].as_str()?.split("\n\n").next()?.replace('\n', " "))
}
