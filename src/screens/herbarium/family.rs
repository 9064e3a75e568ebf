//! The wild species, and the sowings that led to a named one and came of it.

use crate::game::journal::Journal;
use crate::panels::varieties::genes_in_words;
use crate::ui::theme;
use egui::{Label, Rect, RichText, pos2};

const INDENT: f32 = 20.0;
/// Deeper rows keep this indent.
const MAX_DEPTH: usize = 10;
const ROW_GAP: f32 = 3.0;
/// The theme's, for what follows the tree.
const USUAL_ROW_GAP: f32 = 8.0;

/// A connector drops from this far inside its parent's row, and turns towards its own.
const CONNECTOR_INSET: f32 = 6.0;
/// It keeps at least this far left of its own row until it turns, and ends this far from it.
const CONNECTOR_CLEARANCE: f32 = 12.0;
const CONNECTOR_GAP: f32 = 4.0;
const HALF_LINE_HEIGHT: f32 = 11.0;
const CONNECTOR_WIDTH: f32 = 1.2;

pub fn show(ui: &mut egui::Ui, journal: &Journal, variety: usize, sowing: usize, wild: &str) {
    let is_related = relatives(journal, sowing);
    let parent_of = |number: usize| {
        journal.lineages[number]
            .parents
            .iter()
            .copied()
            .find(|&parent| parent < number && is_related[parent])
    };
    // The last comes first, so that they leave the stack in order.
    let children = |parent: Option<usize>| {
        (0..is_related.len())
            .rev()
            .filter(|&number| is_related[number] && parent_of(number) == parent)
            .collect::<Vec<_>>()
    };
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    let root = row(ui, 0, RichText::new(format!("{wild}, wild")));
    let mut stack: Vec<_> = children(None)
        .into_iter()
        .map(|number| (number, 1, root))
        .collect();
    while let Some((number, depth, parent_row)) = stack.pop() {
        let sowing_row = row(ui, depth, describe_sowing(journal, number));
        connect(ui.painter(), parent_row, sowing_row);
        for text in describe_varieties(journal, number, variety) {
            let variety_row = row(ui, depth + 1, text);
            connect(ui.painter(), sowing_row, variety_row);
        }
        for child in children(Some(number)) {
            stack.push((child, depth + 1, sowing_row));
        }
    }
    ui.spacing_mut().item_spacing.y = USUAL_ROW_GAP;
}

/// Whether each lineage is the variety's own, an ancestor of that, or a descendant. In the journal,
/// parents come before their children.
fn relatives(journal: &Journal, own: usize) -> Vec<bool> {
    let lineages = &journal.lineages;
    let mut descendants = vec![false; lineages.len()];
    for (number, lineage) in lineages.iter().enumerate() {
        descendants[number] =
            number == own || lineage.parents.iter().any(|&parent| descendants[parent]);
    }
    let mut ancestors = vec![false; lineages.len()];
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

fn describe_sowing(journal: &Journal, number: usize) -> RichText {
    let lineage = &journal.lineages[number];
    let count = lineage.count;
    let fate = match count.living {
        0 => "died out".to_owned(),
        living => format!("{living} living, to generation {}", count.generations),
    };
    let how = if lineage.is_crossed {
        "A cross, sown"
    } else {
        "Sown"
    };
    theme::aside(format!("{how} in year {}: {fate}", lineage.founded))
}

/// Those that arose in a lineage.
fn describe_varieties(journal: &Journal, lineage: usize, highlighted: usize) -> Vec<RichText> {
    journal
        .varieties
        .iter()
        .enumerate()
        .filter(|(_, variety)| variety.lineage == Some(lineage))
        .map(|(number, variety)| {
            let genes = genes_in_words(variety.genes);
            let text = format!("‘{}’, year {}: {genes}", variety.name, variety.year);
            let colour = if number == highlighted {
                theme::ACCENT
            } else {
                theme::INK
            };
            RichText::new(text).color(colour)
        })
        .collect()
}

/// Returns where the text lies.
fn row(ui: &mut egui::Ui, depth: usize, text: RichText) -> Rect {
    ui.horizontal(|ui| {
        ui.add_space(INDENT * depth.min(MAX_DEPTH) as f32);
        ui.add(Label::new(text).wrap()).rect
    })
    .inner
}

fn connect(painter: &egui::Painter, parent: Rect, child: Rect) {
    let x = (parent.left() + CONNECTOR_INSET).min(child.left() - CONNECTOR_CLEARANCE);
    let y = child.top() + HALF_LINE_HEIGHT;
    let points = vec![
        pos2(x, parent.bottom()),
        pos2(x, y),
        pos2(child.left() - CONNECTOR_GAP, y),
    ];
    painter.line(points, (CONNECTOR_WIDTH, theme::FAINT_INK));
}
