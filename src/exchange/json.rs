//! Reads the values of another tool's JSON, by paths such as `branch.length.0`.

use anyhow::{Result, anyhow};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a Value);

impl<'a> Json<'a> {
    pub fn at(self, path: &str) -> &'a Value {
        path.split('.').fold(self.0, |value, key| match key.parse::<usize>() {
            Ok(index) if value.is_array() => &value[index],
            _ => &value[key],
        })
    }

    /// A value that is missing or `null` is `otherwise`.
    pub fn number(self, path: &str, otherwise: f32) -> Result<f32> {
        let value = self.at(path);
        let number = if value.is_null() {
            Some(otherwise.into())
        } else {
            value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
        };
        let number = number.filter(|number| number.abs() < 1e9).map(|number| number as f32);
        number.ok_or_else(|| anyhow!("{path}: expected a number, found {:.40}", value.to_string()))
    }

    /// The two ends of a range, which may be given as one number.
    pub fn range(self, path: &str, otherwise: [f32; 2]) -> Result<[f32; 2]> {
        if self.at(path).is_number() {
            return Ok([self.number(path, 0.0)?; 2]);
        }
        Ok([self.number(&format!("{path}.0"), otherwise[0])?, self.number(&format!("{path}.1"), otherwise[1])?])
    }

    /// In lower case; empty if it is missing.
    pub fn word(self, path: &str) -> String {
        self.at(path).as_str().unwrap_or_default().trim().to_lowercase()
    }
}
