//! The cursor, the card of the plant under it, and the labels on new sowings.

use super::hud::{slip, small};
use crate::botany::life::Stage;
use crate::ecology::condition::Prospect;
use crate::ecology::{Plant, Storey};
use crate::game::Game;
use crate::game::tools::{Offer, Tool};
use crate::panels::varieties::genes_in_words;
use crate::store::keys::Keys;
use crate::stream::lens::Lens;
use crate::ui::theme;
use egui::{Align2, Color32, RichText, vec2};

/// A sown plant is labelled until it is this old or this tall.
const LABELLED: [f32; 2] = [3.0, 1.5];

/// Of new wood.
const LABEL: Color32 = Color32::from_rgb(226, 170, 92);

pub fn show(ui: &egui::Ui, game: &Game, keys: &Keys) {
    labels(ui, game);
    let (offer, middle, tool) = (
        game.offer(),
        ui.max_rect().center(),
        game.journal.hands.tool,
    );
    let radius = if offer.is_ok() { 6.0 } else { 1.5 };
    ui.painter()
        .circle_stroke(middle, radius - 1.0, (3.5, Color32::from_black_alpha(110)));
    ui.painter()
        .circle_stroke(middle, radius, (1.5, theme::PAPER));

    let click = |what: &str| {
        (
            format!("{}: {what}", keys.fill("Click or {use}")),
            theme::ACCENT,
        )
    };
    let (words, colour) = match offer {
        Err(why) => (why, theme::FAINT_INK),
        Ok(Offer::Sow {
            prospect: Prospect::Good,
            ..
        }) => ("It suits them here".to_owned(), theme::ACCENT),
        Ok(Offer::Sow {
            prospect: Prospect::Poor(why),
            ..
        }) => (format!("They would struggle: {why}"), theme::INK),
        Ok(Offer::Sow {
            prospect: Prospect::Hopeless(why) | Prospect::NoGround(why),
            ..
        }) => (format!("They would die: {why}"), theme::WARNING),
        Ok(Offer::Press(plant))
            if game
                .journal
                .found
                .contains(&game.world().wilds().species[plant.species].id) =>
        {
            ("In your herbarium".to_owned(), theme::FAINT_INK)
        }
        Ok(Offer::Press(_)) => click("press it. It is new to you"),
        Ok(Offer::Gather(_)) => click("gather its seed"),
        Ok(Offer::TakePollen(_)) => click("take its pollen"),
        Ok(Offer::Pollinate(_)) => click("cross them"),
        Ok(Offer::Fell(plant)) => click(if plant.stage == Stage::Living {
            "fell it"
        } else {
            "clear it away"
        }),
    };
    let words = RichText::new(words).color(colour).size(17.0);
    match game.aim.plant {
        _ if tool == Tool::Sow && game.aim.ground.is_none() && game.journal.hands.is_flying => {}
        _ if tool == Tool::Sow => {
            let area = egui::Area::new(egui::Id::unique("prospect"))
                .anchor(Align2::CENTER_CENTER, [0.0, 42.0]);
            area.interactable(false).show(ui, |ui| {
                theme::slip().show(ui, |ui| ui.add(egui::Label::new(words).extend()))
            });
        }
        Some((plant, _)) => slip(ui, "plant", Align2::CENTER_BOTTOM, 62.0, |ui| {
            ui.set_min_width(300.0);
            card(ui, game, &plant);
            ui.label(words);
        }),
        None => {}
    }
}

fn card(ui: &mut egui::Ui, game: &Game, plant: &Plant) {
    let (wilds, journal) = (game.world().wilds(), &game.journal);
    let species = &wilds.species[plant.species];
    ui.horizontal(|ui| {
        ui.label(theme::title(
            &journal.title(species, game.lineage_of(plant)),
            19.0,
        ));
        ui.label(small(match plant.generation {
            0 => "wild".to_owned(),
            1 => "sown by you".to_owned(),
            generation => format!("yours, generation {generation}"),
        }));
    });
    let height = if plant.height_m < 1.0 {
        format!("{:.0} cm", plant.height_m * 100.0)
    } else {
        format!("{:.1} m", plant.height_m)
    };
    let age = match plant.age.round() {
        0.0 => "this year's".to_owned(),
        1.0 => "1 year".to_owned(),
        years if plant.generation == 0 && Storey::of(species) == Storey::Ground => {
            format!("about {years} years")
        }
        years => format!("{years} years"),
    };
    let health = match plant.health(species) {
        0.75.. => "thriving",
        0.45.. => "fair",
        0.2.. => "struggling",
        _ => "dying",
    };
    let hindrance = game
        .nearby
        .patch_at(plant.at)
        .and_then(|patch| patch.hindrance(wilds, plant));
    let state = match (plant.stage, hindrance) {
        (Stage::Snag, _) => format!("{height}  ·  standing dead"),
        (Stage::Log, _) => format!("{height}  ·  fallen"),
        (_, Some(why)) => format!("{age}  ·  {height}  ·  {health}: {why}"),
        _ => format!("{age}  ·  {height}  ·  {health}"),
    };
    ui.label(RichText::new(state).size(17.0));
    match journal.hands.lens {
        Lens::Gene(gene) => drop(ui.label(small(format!(
            "{}: {:+.0}",
            gene.title(),
            plant.genes.get(gene) * 100.0
        )))),
        _ if matches!(journal.hands.tool, Tool::Gather | Tool::Cross) => {
            drop(ui.label(small(genes_in_words(plant.genes))))
        }
        _ => {}
    }
}

/// A gardener's label stands by each, since a sprout is easily lost in the grass.
fn labels(ui: &egui::Ui, game: &Game) {
    let (screen, is_new) = (ui.max_rect(), |plant: &Plant| {
        plant.generation == 1 && plant.age < LABELLED[0] && plant.height_m < LABELLED[1]
    });
    let clip_from_world = game.camera.clip_from_world(screen.aspect_ratio(), 0.1);
    let mut last = 0;
    for standing in game
        .nearby
        .plants()
        .filter(|standing| is_new(&standing.plant))
    {
        let over = standing.foot + glam::DVec3::Y * f64::from(standing.plant.height_m + 0.3);
        let clip = clip_from_world * (over - game.camera.at).as_vec3().extend(1.0);
        if std::mem::replace(&mut last, standing.plant.id) != standing.plant.id && clip.w > 0.5 {
            let (tip, size) = (
                screen.center() + vec2(clip.x, -clip.y) / clip.w * screen.size() / 2.0,
                (36.0 / clip.w).clamp(3.5, 8.0),
            );
            let corners = [
                (0.0, 0.0),
                (-1.0, -1.2),
                (-1.0, -3.0),
                (1.0, -3.0),
                (1.0, -1.2),
            ]
            .map(|corner| tip + egui::Vec2::from(corner) * size);
            ui.painter().add(egui::Shape::convex_polygon(
                corners.into(),
                LABEL,
                (1.2, theme::INK),
            ));
        }
    }
}
