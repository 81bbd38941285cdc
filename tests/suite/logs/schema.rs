//! `grammar/log.schema.json` allows just the JSON that is read as a log.

use referee::Log;
use serde_json::{Value, json};

use crate::support::{Folder, shipped};

const VALIDATOR: &str = "
import json, jsonschema
schema = json.load(open('schema.json'))
jsonschema.Draft202012Validator.check_schema(schema)
validator = jsonschema.Draft202012Validator(schema)
for line in open('cases.jsonl'):
    print(json.dumps(validator.is_valid(json.loads(line))))
";

/// Between them they have every field in each of its forms.
fn samples() -> [Value; 4] {
    let broken = json!({"rule": "a", "move": 1, "call": 1, "round": 1, "deal": 1, "player": "A"});
    let deal = json!({
        "given": {"a": 1, "b": ["x"], "c": {"A": {"B": true}}},
        "hands": {"A": ["SA"], "B": "S2"}, "piles": {"stock": ["S3"]},
        "calls": ["pass"], "rounds": [["SA"], "S2"], "meta": 1,
        "expect": {"violations": [broken], "winners": ["A"], "scores": {"A": 1}},
    });
    let drops = json!([{"figure": 1, "position": 0, "rotation": 0}, ["I", 0, 0], "1 0 0"]);
    [
        json!({"$schema": "x", "rules": "a", "calls": "pass"}),
        json!({"rules": "a", "deals": [deal], "expect": {}}),
        json!({"moves": drops, "stack": ["#."], "expect": {"score": 1, "lines": 1}}),
        deal,
    ]
}

/// Each way to replace, remove or add one part of a value.
fn changes(value: &Value) -> Vec<Value> {
    let others = json!([null, true, 0, 1, -1, 1.0, 0.5, 5_000_000_000_u64, "", "given", "1, -1 +2", "1 x 0",
        [], {}, [[]], [null], [true], ["a"], [["a"]], [{}], {"a": 1}, {"a": {"a": {"a": 1}}}]);
    let mut all = others.as_array().unwrap().clone();
    let mut changed = |change: &dyn Fn(&mut Value)| {
        all.push(value.clone());
        change(all.last_mut().unwrap());
    };
    for (place, item) in value.as_array().into_iter().flatten().enumerate() {
        changed(&|list| drop(list.as_array_mut().unwrap().remove(place)));
        changed(&|list| list.as_array_mut().unwrap().push(item.clone()));
        changes(item).iter().for_each(|other| changed(&|list| list[place] = other.clone()));
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        changed(&|object| drop(object.as_object_mut().unwrap().remove(name)));
        changes(field).iter().for_each(|other| changed(&|object| object[name] = other.clone()));
    }
    if value.is_object() {
        let fields = json!({"$schema": "x", "rules": "a", "given": {}, "hands": {}, "piles": {}, "calls": [],
            "rounds": [], "stack": [], "moves": [], "deals": [{"rounds": []}], "other": 1});
        for (name, field) in fields.as_object().unwrap() {
            changed(&|object| object[name] = field.clone());
            changed(&|object| object[name] = Value::Null);
        }
    }
    all
}

#[test]
#[ignore = "needs Python with jsonschema"]
fn the_schema_and_the_reader_agree() {
    let cases = Vec::from_iter(samples().iter().flat_map(changes).map(|case| case.to_string()));
    let folder = Folder::with(&[
        ("schema.json", &shipped("grammar/log.schema.json")),
        ("cases.jsonl", &cases.join("\n")),
        ("validate.py", VALIDATOR),
    ]);
    let verdicts = folder.shell("python3 validate.py").exits(0).objects();
    assert_eq!(verdicts.len(), cases.len());
    assert!(verdicts.contains(&json!(true)) && verdicts.contains(&json!(false)));
    let is_read = |case: &str| Log::parse_all("log.json", case).all(|log| log.is_ok());
    let disputed = cases.iter().zip(verdicts).filter(|(case, is_valid)| *is_valid != is_read(case));
    assert_eq!(Vec::from_iter(disputed), []);
}
