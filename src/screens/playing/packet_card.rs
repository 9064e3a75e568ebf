//! A packet as the satchel and the bench show it: its picture, its name and what is in it.

use crate::botany::Kind;
use crate::game::Game;
use crate::game::satchel::{Packet, Parent};
use crate::genetics::Genome;
use crate::panels::picture;
use crate::panels::varieties::{genes_in_words, look_in_words};
use crate::services::portraits::{Portraits, View};
use crate::words::counted;
use egui::Sense;
use std::sync::Arc;

pub const PICTURE_SIDE: f32 = 54.0;

pub struct PacketCard {
    /// Into the satchel.
    pub index: usize,
    pub kind: Arc<Kind>,
    pub packet: Packet,
    pub title: String,
    pub note: String,
}

impl PacketCard {
    /// A packet of a species that the world lacks has none.
    pub fn all(game: &Game) -> Vec<Self> {
        let wilds = game.world().wilds();
        let card = |(index, packet): (usize, &Packet)| {
            let kind = wilds.species[wilds.find(&packet.species)?].clone();
            Some(Self {
                index,
                title: game.journal.packet_title(&kind, packet),
                note: contents_in_words(game, packet, &kind),
                packet: packet.clone(),
                kind,
            })
        };
        game.journal
            .satchel
            .iter()
            .enumerate()
            .filter_map(card)
            .collect()
    }

    pub fn show_picture(&self, ui: &mut egui::Ui, portraits: &mut Portraits) {
        let look = self.packet.usual_genome().look();
        let plant = portraits.plant(&self.kind, Genome::with_alleles(look.alleles()));
        picture::show(
            ui,
            portraits,
            &plant,
            View::telling(&self.kind, &plant),
            PICTURE_SIDE,
            Sense::hover(),
        );
    }
}

fn contents_in_words(game: &Game, packet: &Packet, kind: &Kind) -> String {
    let count = match (game.journal.is_creative, packet.are_saplings) {
        (true, true) => "Saplings".to_owned(),
        (true, false) => "Seed".to_owned(),
        (false, true) => counted(packet.seeds, "sapling", "saplings"),
        (false, false) => counted(packet.seeds, "seed", "seeds"),
    };
    let species = if packet.name.is_empty() {
        String::new()
    } else {
        format!(" of {}", kind.about.name)
    };
    let look = |parent: &Parent| look_in_words(parent.genome().look(), kind);
    let is_plain = packet
        .all_parents()
        .all(|parent| parent.genome().look().is_plain());
    let genes = genes_in_words(packet.usual_genome().genes);
    let source = match &packet.parents[..] {
        _ if !packet.merged.is_empty() => format!("mixed from {} lots", packet.merged.len() + 1),
        [] => genes,
        [parent] if packet.are_saplings && !is_plain => look(parent),
        [_] if packet.are_saplings => genes,
        [_] if is_plain => format!("gathered: {genes}"),
        [parent] => format!("gathered: {}", look(parent)),
        _ if is_plain => format!("crossed: {genes}"),
        [mother, .., father] => format!("crossed: {} × {}", look(mother), look(father)),
    };
    format!("{count}{species}, {source}")
}
