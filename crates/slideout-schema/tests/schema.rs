//! The published schema, held against the reader by an independent validator.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use slideout::format::{json_schema, read_level, read_levels, to_json};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn validator() -> impl Fn(&Value) -> bool {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler
        .add_resource("urn:slideout:level", serde_json::from_str(&json_schema()).unwrap())
        .unwrap();
    let index = compiler.compile("urn:slideout:level", &mut schemas).unwrap();
    move |level| schemas.validate(level, index).is_ok()
}

#[test]
fn the_published_schema_is_current() {
    let published = fs::read_to_string(root().join("schema/level.schema.json")).unwrap();
    let is_current = published.lines().eq(json_schema().lines());
    assert!(is_current, "run: cargo run -p slideout-schema > schema/level.schema.json");
}

#[test]
fn the_schema_accepts_the_examples_as_written_and_as_rewritten() {
    let accepts = validator();
    let mut count = 0;
    for entry in fs::read_dir(root().join("examples")).unwrap() {
        let path = entry.unwrap().path();
        // Not every example is a level.
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let Ok(levels) = read_levels(&text) else { continue };
        let rewritten: String = levels.iter().map(to_json).collect();
        for json in [&rewritten, &text].into_iter().filter(|json| json.starts_with('{')) {
            for level in serde_json::Deserializer::from_str(json).into_iter() {
                assert!(accepts(&level.unwrap()), "{}", path.display());
                count += 1;
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn the_schema_and_the_reader_agree() {
    let accepts = validator();
    let with_piece =
        |piece: &str| format!(r#"{{"width":2,"height":1,"rule":"slide","pieces":[{{{piece}}}]}}"#);
    for (json, is_valid) in [
        (r#"{"grid":["0."],"version":1,"meta":[null],"$schema":"level.schema.json"}"#.into(), true),
        (r#"{"grid":["0."],"deflectors":[{"cell":[1,0],"direction":"up"}]}"#.into(), true),
        (with_piece(r#""id":7,"cells":[[0,0]],"directions":"left, Up","target":"out""#), true),
        (with_piece(r#""id":"a","cells":[[0,0]],"directions":["l","UP"],"target":[1,0]"#), true),
        (r#"{"grid":["0."],"rule":"glide","edge":"closed","move_limit":3}"#.into(), true),
        (with_piece(r#""id":"a","cells":[[0,0]],"color":["red",2],"gives":"key""#), true),
        (r#"{"grid":["0."],"rule":"glide","edge":"round"}"#.into(), false),
        (r#"{"grid":["0."],"move_limit":-1}"#.into(), false),
        (with_piece(r#""id":"a","cells":[[0,0]],"needs":{"exits":null}"#), false),
        (with_piece(r#""id":"a","cells":[[0,0]],"color":[null]"#), false),
        (r#"{"grid":["0."],"version":2}"#.into(), false),
        (r#"{"grid":["0."],"rule":"hop"}"#.into(), false),
        (r#"{"grid":["0."],"wals":[]}"#.into(), false),
        (r#"{"grid":["0."],"pieces":[]}"#.into(), false),
        (r#"{"width":2,"pieces":[]}"#.into(), false),
        (r#"{"width":4097,"height":1,"pieces":[]}"#.into(), false),
        (with_piece(r#""id":"a""#), false),
        (with_piece(r#""id":"a","cells":[]"#), false),
        (with_piece(r#""id":"a","cells":[[0,0]],"path":[[0,0]]"#), false),
        (with_piece(r#""id":"a","cells":[[0,-1]]"#), false),
        (with_piece(r#""id":"a","cells":[[0,0]],"directions":"north""#), false),
        (with_piece(r#""id":"a","cells":[[0,0]],"target":"home""#), false),
    ] {
        let verdicts = (accepts(&serde_json::from_str(&json).unwrap()), read_level(&json).is_ok());
        assert_eq!(verdicts, (is_valid, is_valid), "{json}");
    }
}

/// Copies of `level` in which one key of the object at `pointer` is `null`, or is missing.
fn without_each_key(level: &Value, pointer: &str, keys: &Value) -> Vec<Value> {
    let mut changed = Vec::new();
    for key in keys["properties"].as_object().unwrap().keys() {
        let (mut null, mut missing) = (level.clone(), level.clone());
        null.pointer_mut(pointer).unwrap()[key] = Value::Null;
        missing.pointer_mut(pointer).unwrap().as_object_mut().unwrap().remove(key);
        changed.extend([null, missing]);
    }
    changed
}

#[test]
fn the_schema_and_the_reader_agree_on_null() {
    let (accepts, schema) = (validator(), serde_json::from_str::<Value>(&json_schema()).unwrap());
    let listed = json!({
        "width": 3, "height": 2, "walls": [[2, 1]],
        "pieces": [{"id": "a", "cells": [[0, 0]]}, {"id": "b", "path": [[1, 1], [0, 1]]}],
        "deflectors": [{"cell": [2, 0], "direction": "U", "once": true}],
    });
    let sliding = json!({
        "width": 3, "height": 2, "rule": "slide", "edge": "open", "move_limit": 9,
        "pieces": [{"id": "a", "cells": [[0, 0]], "color": "red", "needs": {"exits": 0}, "gives": ["key"]}],
        "fences": [{"cell": [1, 0], "side": "D"}],
        "doors": [{"cells": [[2, 0]], "side": "R", "colors": ["red"], "needs": {"exits": 0}}],
        "floors": [{"cells": [[2, 1]], "colors": ["red"]}],
        "goals": [{"cells": [[0, 1]], "color": "red"}],
    });
    let levels = [
        without_each_key(&sliding, "/pieces/0", &schema["$defs"]["Piece"]),
        without_each_key(&sliding, "/fences/0", &schema["$defs"]["Fence"]),
        without_each_key(&sliding, "/doors/0", &schema["$defs"]["Door"]),
        without_each_key(&sliding, "/floors/0", &schema["$defs"]["Floor"]),
        without_each_key(&sliding, "/goals/0", &schema["$defs"]["Goal"]),
        without_each_key(&json!({"grid": ["a."]}), "", &schema),
        without_each_key(&listed, "", &schema),
        without_each_key(&listed, "/pieces/0", &schema["$defs"]["Piece"]),
        without_each_key(&listed, "/pieces/1", &schema["$defs"]["Piece"]),
        without_each_key(&listed, "/deflectors/0", &schema["$defs"]["Deflector"]),
    ];
    let mut refused = 0;
    for level in levels.concat() {
        assert_eq!(accepts(&level), read_level(&level.to_string()).is_ok(), "{level}");
        refused += usize::from(!accepts(&level));
    }
    // 19 of these keys are required, and each was both `null` and missing.
    assert_eq!(refused, 38);
}
