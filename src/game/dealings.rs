//! What a game knows of its requests and scars without saving it, and the workers that find it out.

use super::journal::Rumour;
use super::requests::{Request, Standing};
use crate::fauna::AnimalKind;
use crate::task::Task;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The number of a village, and the serial of one of its requests.
pub type Notice = (usize, u32);

#[derive(Default)]
pub struct Dealings {
    /// The last in which the player was awake.
    pub year: Option<i32>,
    pub posting: Task<(usize, Vec<Request>)>,
    /// The villages that have posted all they can think of, this year and since a request last came
    /// down.
    pub filled: BTreeSet<usize>,
    pub standings: BTreeMap<Notice, Standing>,
    pub surveying: Task<Vec<(Notice, Standing)>>,
    pub needs_survey: bool,
    /// Those that have been surveyed this year.
    pub surveyed: BTreeSet<Notice>,
    /// The sport that a village is to tell of, in thanks for a request, if any is found.
    pub seeking: Task<(Notice, Option<Rumour>)>,
    /// For each scar.
    pub recoveries: Vec<Standing>,
    /// The animals that live on a scar for its healing, each with the scar's number.
    pub returning: Task<Vec<(Arc<AnimalKind>, usize)>>,
    /// The year in which those were last looked for.
    pub returning_year: Option<i32>,
}
