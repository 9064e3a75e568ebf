//! A variety's family tree: the wild species, and the sowings that led to it and came of it.

use crate::game::journal::Journal;
use crate::panels::varieties::genes_in_words;
use crate::ui::theme;
use egui::{Label, RichText, pos2};

const INDENT: f32 = 20.0;
/// Deeper rows keep this indent.
const DEEPEST: usize = 10;

/// Whether each lineage is the variety's own, an ancestor of that, or a descendant. Parents come before their children.
fn relatives(journal: &Journal, own: usize) -> Vec<bool> {
    let (lineages, mut ancestors) = (&journal.lineages, vec![false; journal.lineages.len()]);
    let mut descendants = ancestors.clone();
    for (number, lineage) in lineages.iter().enumerate() {
        descendants[number] =
            number == own || lineage.parents.iter().any(|&parent| descendants[parent]);
    }
    for number in (0..lineages.len()).rev() {
        ancestors[number] = number == own
            || (number + 1..lineages.len())
                .any(|child| ancestors[child] && lineages[child].parents.contains(&number));
    }
    ancestors
        .into_iter()
        .zip(descendants)
        .map(|(ancestor, descendant)| ancestor || descendant)
        .collect()
}

pub fn show(ui: &mut egui::Ui, journal: &Journal, variety: usize, wild: &str) {
    let is_related = relatives(journal, journal.varieties[variety].lineage);
    let parent_of = |number: usize| {
        journal.lineages[number]
            .parents
            .iter()
            .copied()
            .find(|&parent| is_related[parent])
    };
    let children = |of: Option<usize>| {
        (0..is_related.len())
            .rev()
            .filter(|&number| is_related[number] && parent_of(number) == of)
            .collect::<Vec<_>>()
    };
    let row = |ui: &mut egui::Ui, depth: usize, above: Option<egui::Rect>, words: RichText| {
        let indent = INDENT * depth.min(DEEPEST) as f32;
        let rect = ui
            .horizontal(|ui| {
                (ui.add_space(indent), ui.add(Label::new(words).wrap()))
                    .1
                    .rect
            })
            .inner;
        if let Some(above) = above {
            let (x, y) = (
                (above.left() + 6.0).min(rect.left() - 12.0),
                rect.top() + 11.0,
            );
            ui.painter().line(
                vec![
                    pos2(x, above.bottom()),
                    pos2(x, y),
                    pos2(rect.left() - 4.0, y),
                ],
                (1.2, theme::FAINT_INK),
            );
        }
        rect
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    let root = row(ui, 0, None, RichText::new(format!("{wild}, wild")));
    let mut waiting: Vec<_> = children(None)
        .into_iter()
        .map(|number| (number, 1, root))
        .collect();
    while let Some((number, depth, above)) = waiting.pop() {
        let (lineage, count) = (&journal.lineages[number], journal.lineages[number].count);
        let fate = match count.living {
            0 => "died out".to_owned(),
            living => format!("{living} living, to generation {}", count.generations),
        };
        let how = if lineage.is_crossed {
            "A cross, sown"
        } else {
            "Sown"
        };
        let rect = row(
            ui,
            depth,
            Some(above),
            theme::aside(format!("{how} in year {}: {fate}", lineage.founded)),
        );
        for (index, arisen) in journal
            .varieties
            .iter()
            .enumerate()
            .filter(|(_, arisen)| arisen.lineage == number)
        {
            let words = format!(
                "‘{}’, year {}: {}",
                arisen.name,
                arisen.year,
                genes_in_words(arisen.genes)
            );
            row(
                ui,
                depth + 1,
                Some(rect),
                RichText::new(words).color(if index == variety {
                    theme::ACCENT
                } else {
                    theme::INK
                }),
            );
        }
        waiting.extend(
            children(Some(number))
                .into_iter()
                .map(|child| (child, depth + 1, rect)),
        );
    }
    ui.spacing_mut().item_spacing.y = 8.0;
}
