//! Gathers what is wrong with a file, as lines of `origin:line: field: message`.

use crate::text_file;
use crate::words::counted;
use anyhow::{Result, ensure};
use std::ops::Range;
use toml_edit::{Item, TomlError};

/// More problems than this are counted but not listed.
const MAX_LISTED: usize = 40;
/// The most of a wrong value that a message repeats.
const MAX_QUOTED_CHARS: usize = 40;

/// The bytes of the file that a problem is about, if they are known.
pub type Span = Option<Range<usize>>;

pub struct Problems<'a> {
    text: &'a str,
    origin: &'a str,
    lines: Vec<String>,
    count: usize,
}

impl<'a> Problems<'a> {
    /// None yet, in this `text`.
    pub fn new(text: &'a str, origin: &'a str) -> Self {
        Self {
            text,
            origin,
            lines: Vec::new(),
            count: 0,
        }
    }

    pub fn add(&mut self, span: Span, field: &str, message: &str) {
        self.add_with(span, field, || message.to_owned());
    }

    /// For a message that is slow to make. It is not made unless it is listed.
    pub fn add_with(&mut self, span: Span, field: &str, message: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= MAX_LISTED {
            let line = self.line_number(span);
            self.lines
                .push(format!("{}:{line}: {field}: {}", self.origin, message()));
        }
    }

    pub fn add_syntax_error(&mut self, error: &TomlError) {
        let line = self
            .text
            .lines()
            .nth(self.line_number(error.span()) - 1)
            .unwrap_or_default();
        let (key, fault) = text_file::toml_fault(line, error);
        self.add(error.span(), &key, &fault);
    }

    /// What the file gives for a field, as a message shows it.
    pub fn quote(&self, item: &Item) -> String {
        let given = match item.span().and_then(|span| self.text.get(span)) {
            Some(written) if item.is_value() => written,
            _ => "a table",
        };
        given.chars().take(MAX_QUOTED_CHARS).collect()
    }

    /// An error with a line for each problem, if there is any.
    pub fn into_result(mut self) -> Result<()> {
        if self.count > MAX_LISTED {
            let more = counted(self.count - MAX_LISTED, "more problem", "more problems");
            self.lines.push(format!("{}: and {more}", self.origin));
        }
        ensure!(self.count == 0, "{}", self.lines.join("\n"));
        Ok(())
    }

    /// Counted from 1.
    fn line_number(&self, span: Span) -> usize {
        let start = span.map_or(0, |span| span.start);
        let before = self.text.bytes().take(start);
        before.filter(|&byte| byte == b'\n').count() + 1
    }
}
