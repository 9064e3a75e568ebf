//! Spreads uploads over frames.

/// What one frame may still upload. The first upload is always allowed, however large.
pub struct UploadBudget {
    allowed_bytes: usize,
    spent_bytes: usize,
    /// How many things the scene needs, and how many of those are not on the GPU yet.
    wanted: u32,
    missing: u32,
}

impl UploadBudget {
    pub fn new(allowed_bytes: usize) -> Self {
        Self {
            allowed_bytes,
            spent_bytes: 0,
            wanted: 0,
            missing: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.spent_bytes < self.allowed_bytes
    }

    pub fn has_spent(&self) -> bool {
        self.spent_bytes > 0
    }

    /// Takes `bytes` if any are left.
    pub fn spend(&mut self, bytes: usize) -> bool {
        let is_allowed = self.has_room();
        if is_allowed {
            self.spent_bytes += bytes;
        }
        is_allowed
    }

    /// Counts one thing that the scene needs.
    pub fn count_wanted(&mut self, is_there: bool) {
        self.wanted += 1;
        self.missing += u32::from(!is_there);
    }

    /// The share of what was wanted that is there.
    pub fn progress(&self) -> f32 {
        1.0 - self.missing as f32 / self.wanted.max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_allows_one_large_upload_and_no_more() {
        let mut budget = UploadBudget::new(100);
        let allowed = [60, 500, 1].map(|bytes| budget.spend(bytes));
        assert_eq!(allowed, [true, true, false]);
    }
}
