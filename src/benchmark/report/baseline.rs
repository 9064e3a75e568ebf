//! Compares a report with an older one.

use super::figures::{FORMAT, Report};
use super::table::LABEL_WIDTH;
use crate::text_file::{self, json_number};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;

/// A median that is slower than the older one by more than this share fails the comparison.
const TOLERANCE: f64 = 0.05;
/// The fields that say how a run was made, and not what it found.
const SETTINGS: [&str; 12] = [
    "format",
    "name",
    "adapter",
    "size",
    "render_size",
    "quality",
    "threads",
    "seed",
    "land",
    "frames",
    "fixed_dt",
    "workload_hash",
];

/// An older report. It is kept as JSON, since it may lack any field but the median.
pub struct Baseline {
    fields: Value,
    pub median_ms: f64,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let not_a_report = || format!("{} is not a benchmark report", path.display());
        let fields = text_file::parse_json(&text_file::read(path)?).with_context(not_a_report)?;
        ensure!(
            json_number(&fields["format"]).is_none_or(|format| format <= FORMAT.into()),
            "{} is from a newer Wildseed: this version reads reports of format {FORMAT}",
            path.display()
        );
        let median_ms = json_number(&fields["p50_frame_ms"])
            .filter(|&median| median > 0.0)
            .context("it needs p50_frame_ms, as a number above 0")
            .with_context(not_a_report)?;
        Ok(Self { fields, median_ms })
    }

    /// A line for each figure that both reports have.
    pub fn changes(&self, report: &Report) -> Result<String> {
        let mut table = format!(
            "{:<LABEL_WIDTH$}{:>14}{:>14}{:>10}",
            "", "before", "now", "change"
        );
        let fields = serde_json::to_value(report)?;
        for (name, now) in fields.as_object().into_iter().flatten() {
            let before = &self.fields[name];
            if SETTINGS.contains(&name.as_str()) {
                warn_if_changed(name, before, now);
            } else if let (Some(before), Some(now)) = (json_number(before), now.as_f64()) {
                add_change(&mut table, name, before, now);
            }
        }
        self.add_segments(&mut table, report);
        Ok(table)
    }

    /// Segments are paired by their place, unless their names differ.
    fn add_segments(&self, table: &mut String, report: &Report) {
        let older = self.fields["segments"].as_array().into_iter().flatten();
        for (before, now) in older.zip(&report.segments) {
            if before["name"].as_str().is_some_and(|name| name != now.name) {
                warn_if_changed(
                    "a segment's name",
                    &before["name"],
                    &now.name.as_str().into(),
                );
                continue;
            }
            *table += &format!("\n{}", now.label().trim_start());
            for (figure, now) in [
                ("p50_frame_ms", now.p50_frame_ms),
                ("p99_frame_ms", now.p99_frame_ms),
            ] {
                if let Some(before) = json_number(&before[figure]) {
                    add_change(table, &format!("  {figure}"), before, now);
                }
            }
        }
    }

    /// Fails if the median frame has become slower by more than the tolerance.
    pub fn judge(&self, report: &Report) -> Result<()> {
        let slower = report.p50_frame_ms / self.median_ms - 1.0;
        ensure!(
            slower <= TOLERANCE,
            "the median frame is {:.1}% slower than before",
            slower * 100.0
        );
        Ok(())
    }
}

fn add_change(table: &mut String, name: &str, before: f64, now: f64) {
    let change = percent_change(before, now);
    *table += &format!("\n{name:<LABEL_WIDTH$}{before:>14.2}{now:>14.2}{change:>10}");
}

/// However its numbers are written.
fn is_same(before: &Value, now: &Value) -> bool {
    match (before, now) {
        (Value::Array(before), Value::Array(now)) => {
            before.len() == now.len()
                && before
                    .iter()
                    .zip(now)
                    .all(|(one, other)| is_same(one, other))
        }
        (_, Value::Number(now)) => json_number(before) == now.as_f64(),
        _ => before == now,
    }
}

fn warn_if_changed(name: &str, before: &Value, now: &Value) {
    if !is_same(before, now) && !before.is_null() {
        tracing::warn!("the runs differ in {name}: {before} before, and {now} now");
    }
}

fn percent_change(before: f64, now: f64) -> String {
    if before == 0.0 {
        String::new()
    } else {
        format!("{:+.1}%", (now / before - 1.0) * 100.0)
    }
}
