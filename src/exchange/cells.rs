//! The cells that more than one of our CSV tables has.

/// No text may begin as a formula does.
pub fn text_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// A plant's id begins with a letter, so that a spreadsheet does not round it.
pub fn id_cell(id: u64) -> String {
    format!("p{id:013x}")
}
