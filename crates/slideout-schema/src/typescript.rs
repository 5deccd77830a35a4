//! Schemas as TypeScript types.

use serde_json::Value;

use crate::{Definitions, NOTICE, alternatives, each, literals, properties, reference, summary};

pub(crate) fn module(all: &Definitions) -> String {
    let mut text = format!("// {NOTICE}\n");
    for (name, schema) in all {
        text +=
            &format!("\n{}export type {name} = {};\n", comment(schema, ""), type_of(schema, ""));
    }
    text
}

fn comment(schema: &Value, indent: &str) -> String {
    summary(schema).map(|text| format!("{indent}/** {text} */\n")).unwrap_or_default()
}

/// The intersection of all that the schema asks for.
fn type_of(schema: &Value, indent: &str) -> String {
    let mut parts: Vec<String> = reference(schema).map(Into::into).into_iter().collect();
    parts.extend(each(&schema["allOf"]).iter().map(|part| type_of(part, indent)));
    let mut choices: Vec<String> = literals(schema).map(Value::to_string).collect();
    if schema["properties"].is_object() {
        parts.push(object(schema, indent));
    } else if choices.is_empty() {
        choices.extend(each(&schema["type"]).iter().map(|name| plain(name, schema, indent)));
    }
    choices.extend(alternatives(schema).map(|choice| type_of(choice, indent)));
    match (parts.join(" & "), choices.join(" | ")) {
        (all, any) if all.is_empty() && any.is_empty() => "unknown".into(),
        (all, any) if all.is_empty() || any.is_empty() => all + &any,
        (all, any) => format!("{all} & ({any})"),
    }
}

fn object(schema: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let mut text = String::from("{\n");
    for (key, value, is_required) in properties(schema) {
        let mark = if is_required { "" } else { "?" };
        text += &comment(value, &inner);
        text += &format!("{inner}{key}{mark}: {};\n", type_of(value, &inner));
    }
    text + indent + "}"
}

fn plain(name: &Value, schema: &Value, indent: &str) -> String {
    match name.as_str().expect("a type has a name") {
        "integer" if schema["format"] == "bigint" => "number | bigint".into(),
        "integer" => "number".into(),
        "object" => format!("Record<string, {}>", type_of(&schema["additionalProperties"], indent)),
        "array" => {
            let item = type_of(&schema["items"], indent);
            match schema["maxItems"].as_u64().filter(|&most| schema["minItems"] == most) {
                Some(length) => format!("[{}]", vec![item; length as usize].join(", ")),
                None if item.contains(['|', '&']) => format!("({item})[]"),
                None => format!("{item}[]"),
            }
        }
        same => same.into(),
    }
}
