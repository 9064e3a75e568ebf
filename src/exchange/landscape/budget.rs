//! Shares triangles among models, so that each goes where it shows most.

/// The levels that one model could have, from the coarsest up.
pub struct Ladder {
    /// What each level takes from each budget.
    pub costs: Vec<[usize; 2]>,
    /// What each level but the first adds, for each triangle of its own.
    pub worths: Vec<f32>,
}

/// The level that each ladder reaches. All have their first, whatever that costs.
pub fn climb(ladders: &[Ladder], budgets: [usize; 2]) -> Vec<usize> {
    let mut reached = vec![0; ladders.len()];
    let mut spent = [0, 1].map(|budget| {
        ladders
            .iter()
            .map(|ladder| ladder.costs[0][budget])
            .sum::<usize>()
    });
    loop {
        let after_step = |number: usize| {
            let costs = &ladders[number].costs;
            let (now, next) = (costs[reached[number]], costs.get(reached[number] + 1)?);
            let after = [0, 1].map(|budget| spent[budget] - now[budget] + next[budget]);
            (after[0] <= budgets[0] && after[1] <= budgets[1]).then_some((number, after))
        };
        let worth = |number: usize| ladders[number].worths[reached[number]];
        let steps = (0..ladders.len()).filter_map(after_step);
        let Some((best, after)) = steps.max_by(|(a, _), (b, _)| worth(*a).total_cmp(&worth(*b)))
        else {
            return reached;
        };
        reached[best] += 1;
        spent = after;
    }
}
