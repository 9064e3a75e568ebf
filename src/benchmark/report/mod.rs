//! What a benchmark found: as JSON, as a table, and against an older report.

mod baseline;
mod figures;
mod statistics;
mod table;

pub use baseline::Baseline;
pub use figures::{FORMAT, FrameTimes, LoadPhase, Pass, Report, SegmentTimes};
pub use statistics::{one_percent_low, percentile};
