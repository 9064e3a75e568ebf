//! The commands, flags, JSON fields and CSV columns that scripts rely on.

use super::{data_folder, expected};
use crate::support::{Sandbox, assert_mentions};
use serde_json::Value;
use std::mem::discriminant;

/// Fails unless `now` has each field of `released`, with a value of the same type. A list stands
/// for its first item.
#[track_caller]
pub fn assert_has_the_fields_of(now: &Value, released: &Value, path: &str) {
    assert_eq!(
        discriminant(now),
        discriminant(released),
        "{path} is {now}, and was {released}"
    );
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_has_the_fields_of(&now[name], value, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) if !items.is_empty() => {
            assert_has_the_fields_of(&now[0], &items[0], &format!("{path}[0]"))
        }
        _ => {}
    }
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|text| text.as_str().unwrap())
}

/// Arguments are read from left to right, so a `--help` at the end is reached only if all before it
/// was understood.
#[test]
fn every_command_takes_each_of_its_flags_and_values() {
    let sandbox = Sandbox::new();
    for (command, released) in expected("commands.json").as_object().unwrap() {
        for arguments in texts(&released["takes"]) {
            sandbox.ok(&format!("{command} {arguments} --help"));
        }
        let help = sandbox.ok(&format!("{command} -h"));
        for (flag, default) in released["defaults"].as_object().unwrap() {
            let line = help
                .lines()
                .find(|line| line.trim_start().starts_with(&format!("{flag} ")))
                .unwrap();
            assert_mentions(
                line,
                &[&format!("[default: {}]", default.as_str().unwrap())],
            );
        }
    }
    assert_eq!(sandbox.run("world map out.png --layer none --help").code, 2);
    assert_eq!(sandbox.run("world map out.png --none --help").code, 2);
}

#[test]
fn json_has_every_field() {
    let sandbox = data_folder();
    let mut outputs = expected("outputs.json");
    // The schema must go on accepting a released file, so its one format has become a list.
    let format = outputs["plant schema"]["properties"]["format"]
        .as_object_mut()
        .unwrap();
    let released_format = format.remove("const").unwrap();
    let formats = &sandbox.json("plant schema")["properties"]["format"]["enum"];
    assert!(formats.as_array().unwrap().contains(&released_format));
    for (command, released) in outputs.as_object().unwrap() {
        assert_has_the_fields_of(&sandbox.json(command), released, command);
    }
}

#[test]
fn a_census_begins_with_the_same_columns() {
    let census = Sandbox::new().ok("world census --at 34573,5881 --radius 20");
    let released = expected("census-columns.json");
    let columns: Vec<_> = census.lines().next().unwrap().split(',').collect();
    assert!(
        columns.starts_with(&texts(&released).collect::<Vec<_>>()),
        "{columns:?}"
    );
}

#[test]
fn every_built_in_species_keeps_its_id() {
    let list = Sandbox::new().json("plant list --json");
    let ids: Vec<_> = list
        .as_array()
        .unwrap()
        .iter()
        .map(|species| species["id"].as_str().unwrap())
        .collect();
    for id in texts(&expected("species-ids.json")) {
        assert!(ids.contains(&id), "{id} is gone");
    }
}
