//! The bench, the satchel and the pages of sports and varieties, through the interface.

use crate::breeding::look;
use crate::heredity::alleles;
use crate::player::{Player, snapshot_at, write_save};
use crate::support::Sandbox;
use egui_kittest::kittest::by;
use wildseed::game::journal::Journal;
use wildseed::game::places::Place;
use wildseed::game::satchel::Packet;
use wildseed::store::library::Library;
use winit::keyboard::KeyCode;

const BEECH: &str = "european-beech";

/// With a weeping and a purple beech, and seed to pay with.
pub fn stock_the_bench(journal: &mut Journal) {
    journal.found.insert(BEECH.to_owned());
    for sport in ["weeping=2", "purple-leaf=2"] {
        let plant = journal
            .enter_stock(BEECH, alleles(BEECH, sport), 0)
            .unwrap();
        journal.pots.push(plant.genet());
    }
    journal.satchel = vec![Packet::new(BEECH, Vec::new()); 4];
    journal.stow(Packet::new("common-poppy", Vec::new()));
}

fn breeder(sandbox: &Sandbox) -> Player {
    let mut snapshot = snapshot_at(Place::Meadow);
    snapshot.journal.has_begun = true;
    stock_the_bench(&mut snapshot.journal);
    write_save(sandbox, "Bench", &snapshot);
    let mut player = Player::at_the_menu(sandbox);
    player.click("Continue");
    player.until_screen("Playing");
    player
}

/// Raises trays until one has a seedling with these sports, and keeps that.
fn raise_and_keep(player: &mut Player, sports: &str) {
    loop {
        player.click("Raise a Tray");
        let tray = &player.game().journal.tray;
        if let Some(place) = tray
            .iter()
            .position(|plant| plant.look() == look(BEECH, sports))
        {
            return player.click(&format!("Keep {}", place + 1));
        }
    }
}

fn name_and_merge_packets(player: &mut Player) {
    player.tap(KeyCode::KeyB);
    player.click("Merge");
    player.click_widget(by().label_contains("Into European beech"));
    assert_eq!(player.game().journal.satchel[0].seeds, 24);
    player.click("Search");
    player.type_text("POPP");
    player.until(|player| !player.sees("European beech"));
    player.click("Name");
    player.type_text("By the gate");
    player.tap(KeyCode::KeyB);
    player.tap(KeyCode::Enter);
    assert_eq!(player.game().journal.satchel[3].name, "By the gate");
    player.click("Close");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_variety_is_bred_named_and_sent_to_a_friend_through_the_interface() {
    let sandbox = Sandbox::new();
    let mut player = breeder(&sandbox);
    name_and_merge_packets(&mut player);

    player.tap(KeyCode::KeyT);
    player.find("50% purple-leaved");
    raise_and_keep(&mut player, "purple-leaf");
    player.find("carries weeping");
    player.find("19% weeping, purple-leaved");
    raise_and_keep(&mut player, "weeping,purple-leaf");
    player.click("Name");
    player.type_text("Fountain");
    player.tap(KeyCode::KeyT);
    player.tap(KeyCode::Enter);
    player.find("European beech ‘Fountain’");
    player.click("Strike Saplings");
    player.tap(KeyCode::KeyT);
    player.tap(KeyCode::KeyG);
    player.find("‘Fountain’, saplings × 12  ·  a row (G)");

    player.tap(KeyCode::KeyH);
    player.click("European beech ‘Fountain’");
    player.find("It does not breed true");
    player.find("‘Fountain’, selfed");
    player.click("Export");
    player.click("For a friend");
    player.click("Write the file");
    player.find("Wrote");
    let friend = Sandbox::new();
    let gift = sandbox.path("exports/european-beech-fountain.toml");
    friend.ok(&format!("plant import {} species", gift.display()));
    let variety = player.game().journal.varieties[0].bred(&crate::support::kind(BEECH));
    let library = Library::open(&friend.data());
    assert_eq!(
        library.get(&variety.id).unwrap().kind.shape_hash,
        variety.shape_hash()
    );

    player.click("Back");
    player.click("European beech");
    player.click("Sports and colours");
    player.find("2 of ");
    player.click("Ask after columnar");
    player.find("Rumour: European beech, columnar");
    player.click("Ask after dwarf");
    player.find("Rumour: European beech, dwarf");
    assert_eq!(player.game().journal.rumours.len(), 2);
}
