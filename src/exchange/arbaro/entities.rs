//! A bound on XML entities. The parser limits how deep they nest, but not how often a long one is
//! used.

use anyhow::{Result, ensure};

const MAX_ENTITIES: usize = 100;
const MAX_EXPANDED_MIB: usize = 16;
/// The most entities that the parser lets one reference bring in.
const MAX_NESTED: usize = 256;

/// The quoted text of the declaration that `rest` begins with.
fn value_of(rest: &str) -> &str {
    let Some(start) = rest.find(['"', '\'']) else {
        return "";
    };
    let (quote, value) = rest[start..].split_at(1);
    value.split(quote).next().unwrap_or_default()
}

/// Refuses a document whose entities could expand past the limit.
pub fn check(text: &str) -> Result<()> {
    let declarations: Vec<_> = text
        .match_indices("<!ENTITY")
        .map(|(start, _)| &text[start..])
        .collect();
    ensure!(
        declarations.len() <= MAX_ENTITIES,
        "it declares more than the limit of {MAX_ENTITIES} entities"
    );
    let values = || declarations.iter().copied().map(value_of);
    let longest = values().map(str::len).max().unwrap_or(0);
    let nested = if values().any(|value| value.contains('&')) {
        MAX_NESTED
    } else {
        1
    };
    let references = text.matches('&').count();
    ensure!(
        longest.saturating_mul(nested * references) <= MAX_EXPANDED_MIB << 20,
        "its entities could expand past the limit of {MAX_EXPANDED_MIB} MiB"
    );
    Ok(())
}
