//! Every commission, and how its steps are counted.

use super::commission::{Commission, step};
use super::needs::Needs;
use crate::game::Game;
use crate::game::journal::organs_of;
use crate::genetics::Hue;
use crate::land::LandKind;

/// The gene for flower colour at which a poppy looks white.
const WHITE_PERCENT: u32 = 80;

const FIRST_REST_YEARS: u32 = 10;
/// A sum of many small steps may fall just short of a whole year.
const ROUNDING_YEARS: f32 = 0.01;

fn rested_years(game: &Game) -> u32 {
    (game.journal.deeds.rested_years + ROUNDING_YEARS) as u32
}

fn pressed_species(game: &Game) -> u32 {
    game.journal.found.len() as u32
}

/// Only species that have every organ count.
fn complete_pages(game: &Game) -> u32 {
    let species = game.world().wilds().species.iter();
    species
        .filter(|kind| organs_of(kind) == [true; 3] && game.journal.has_completed(kind))
        .count() as u32
}

fn established_after_first_rest(game: &Game) -> u32 {
    if rested_years(game) >= FIRST_REST_YEARS {
        game.census.established
    } else {
        0
    }
}

fn named_varieties(game: &Game) -> u32 {
    let varieties = game.journal.varieties.iter();
    varieties.filter(|variety| variety.is_named).count() as u32
}

fn rarest_colours(game: &Game) -> u32 {
    let finds = game.journal.finds.values();
    finds
        .filter(|finds| finds.hues.contains(&Hue::Rarest))
        .count() as u32
}

fn potted_sports(game: &Game) -> u32 {
    game.journal
        .potted()
        .filter(|pot| !pot.look().is_plain())
        .count() as u32
}

/// The first six teach the controls and the villages, and the next four breeding.
pub static ALL: [Commission; 27] = [
    Commission {
        id: "first-page",
        title: "A first page",
        hint: "Every plant here has a page in your herbarium. Pressing a specimen fills it.",
        steps: &[
            step(
                "Walk about: {forward} {left} {back} {right}, and the mouse to look",
                15,
                |game| game.journal.deeds.walked_m as u32,
            ),
            step(
                "Look at a plant close by, and click to press it",
                1,
                pressed_species,
            ),
            step("Open the herbarium: {herbarium}", 1, |game| {
                game.journal.deeds.has_opened_herbarium.into()
            }),
        ],
        needs: Needs::Nothing,
        gift: "lupine",
    },
    Commission {
        id: "watch",
        title: "Company",
        hint: "Animals live where the plants feed and hide them. The field guide has a clue for each.",
        steps: &[step(
            "Follow the ring to an animal, and keep it in sight. {down} creeps",
            1,
            |game| {
                game.journal
                    .animals
                    .values()
                    .filter(|entry| entry.seen.is_some())
                    .count() as u32
            },
        )],
        needs: Needs::Nothing,
        gift: "oxeye-daisy",
    },
    Commission {
        id: "sow",
        title: "Seed in the ground",
        hint: "Any grown plant gives seed. The cursor says whether a spot suits the packet in your hand.",
        steps: &[
            step(
                "Take Gather ({gather}), and click a grown plant",
                1,
                |game| game.journal.deeds.gathered,
            ),
            step(
                "Take Sow ({sow}), and click ground that suits the seed",
                3,
                |game| game.journal.deeds.sown_well,
            ),
        ],
        needs: Needs::Nothing,
        gift: "english-oak",
    },
    Commission {
        id: "rest",
        title: "Light and time",
        hint: "A gap in the wood lets seedlings up. Nothing here is in a hurry, so rest and let it grow.",
        steps: &[
            step(
                "Take Fell ({fell}), go up to a tree, and click",
                1,
                |game| game.journal.deeds.felled,
            ),
            step("Rest for ten years: {rest}", FIRST_REST_YEARS, rested_years),
            step(
                "Have a plant of yours alive after that",
                1,
                established_after_first_rest,
            ),
        ],
        needs: Needs::Nothing,
        gift: "european-larch",
    },
    Commission {
        id: "village",
        title: "Good neighbours",
        hint: "Each village has a notice board, and writes once it has heard of you. Its thanks bring rare seed and new tools.",
        steps: &[step(
            "Open your errands ({commissions}), go to a village's request, and meet it",
            1,
            |game| game.world().tended().favours.thanks(),
        )],
        needs: Needs::Nothing,
        gift: "red-clover",
    },
    Commission {
        id: "travel",
        title: "The lie of the land",
        hint: "It is colder to the north and on the heights. The map fills in as you go, and your sowings are pinned on it, so you can always come back.",
        steps: &[
            step("Fly ({fly}), and rise 50 m with {jump}", 50, |game| {
                game.journal.deeds.highest_m as u32
            }),
            step("Open the map ({map}), and travel somewhere", 1, |game| {
                game.journal.deeds.journeys
            }),
        ],
        needs: Needs::Nothing,
        gift: "olive",
    },
    Commission {
        id: "sport",
        title: "A sport of nature",
        hint: "One wild plant in thousands weeps, or has purple leaves, and glints when you are near. To hear where one stands, open a pressed species' page ({herbarium}), and its Sports.",
        steps: &[
            step("Find a wild sport, by a glint or a rumour", 1, |game| {
                game.journal.deeds.has_met_a_wild_sport.into()
            }),
            step(
                "Gather from it ({gather}), which also takes a cutting",
                1,
                potted_sports,
            ),
        ],
        needs: Needs::Nothing,
        gift: "garden-tulip",
    },
    Commission {
        id: "recessive",
        title: "What was hidden",
        hint: "A recessive sport, such as weeping, hides in its children when it is crossed with another plant. Keep one of those and cross it with itself: a quarter of the grandchildren show it again.",
        steps: &[
            step(
                "Raise a tray of seedlings at the bench: {bench}",
                1,
                |game| game.journal.deeds.trays,
            ),
            step(
                "Raise a seedling with a sport that neither parent shows",
                1,
                |game| game.journal.deeds.recessives_brought_out,
            ),
        ],
        needs: Needs::Nothing,
        gift: "dog-rose",
    },
    Commission {
        id: "avenue",
        title: "An avenue",
        hint: "Saplings are exact copies of a plant on your bench. Plant them on open ground, and rest while they grow.",
        steps: &[step(
            "Strike saplings at the bench ({bench}), and plant out eight. With Sow in hand, {pattern} changes the pattern",
            8,
            |game| game.journal.deeds.saplings_planted,
        )],
        needs: Needs::Nothing,
        gift: "wisteria",
    },
    Commission {
        id: "hybrid",
        title: "New to the world",
        hint: "Two species of one kin can cross: two birches, oaks, poppies or roses. Each page names its kin. Take a cutting of each ({cutting}), and cross them at the bench ({bench}).",
        steps: &[step("Make a hybrid", 1, |game| {
            game.journal.hybrids.len() as u32
        })],
        needs: Needs::Nothing,
        gift: "bearded-iris",
    },
    Commission {
        id: "landmarks",
        title: "Worth the walk",
        hint: "Footpaths lead from the villages to every landmark, and each holds something. The map ({map}) marks those that you have heard of.",
        steps: &[step("Reach five landmarks", 5, |game| {
            game.journal.visits.len() as u32
        })],
        needs: Needs::Landmarks,
        gift: "date-palm",
    },
    Commission {
        id: "islands",
        title: "Passage by hand",
        hint: "No seed crosses this sea unless you carry it. A silhouette's page says which island it keeps to.",
        steps: &[step(
            "Have plants of yours that seed themselves on three islands",
            3,
            |game| game.census.islands,
        )],
        needs: Needs::OneOf(&[LandKind::Archipelago]),
        gift: "sea-holly",
    },
    Commission {
        id: "moor",
        title: "The old wood returns",
        hint: "Wind and deer keep the high moors bare. Pine and birch will take there, behind a fence.",
        steps: &[step("Have 30 trees over 2 m on a moor", 30, |game| {
            game.census.moor_trees
        })],
        needs: Needs::OneOf(&[LandKind::Highlands]),
        gift: "alpenrose",
    },
    Commission {
        id: "stair",
        title: "Every step of the stair",
        hint: "The air is 6.5 °C colder for each 1,000 m, so each height has plants of its own.",
        steps: &[step(
            "Have plants of yours that seed themselves at heights 1,200 m apart",
            1200,
            |game| game.census.height_span_m(),
        )],
        needs: Needs::OneOf(&[LandKind::Rift, LandKind::Volcano]),
        gift: "edelweiss",
    },
    Commission {
        id: "collector",
        title: "A dozen pages",
        hint: "Each silhouette in the herbarium says where to look for it.",
        steps: &[step("Press twelve species", 12, pressed_species)],
        needs: Needs::Nothing,
        gift: "foxglove",
    },
    Commission {
        id: "pages",
        title: "Leaf, flower and fruit",
        hint: "Its page shows when a plant flowers and fruits. A month passes with each day, so rest until dawn to see the next.",
        steps: &[step(
            "Complete three pages of species that flower and fruit",
            3,
            complete_pages,
        )],
        needs: Needs::Nothing,
        gift: "sugar-maple",
    },
    Commission {
        id: "meadow",
        title: "A meadow of your own",
        hint: "Flowers seed themselves on open ground. They compete for room, so sow them a stone's throw apart.",
        steps: &[step(
            "Have three low-growing species with fifty plants each",
            3,
            |game| game.census.meadow_species,
        )],
        needs: Needs::Nothing,
        gift: "lavender",
    },
    Commission {
        id: "cross",
        title: "A hand in it",
        hint: "Take Cross ({cross}), and click two grown plants of one species. Their seed takes after both.",
        steps: &[step(
            "Sow a cross, and let it seed ten plants itself",
            10,
            |game| game.census.self_sown_from_crosses,
        )],
        needs: Needs::Nothing,
        gift: "rhododendron",
    },
    Commission {
        id: "countries",
        title: "Five countries",
        hint: "The map's Biomes layer shows where they lie.",
        steps: &[step("Press a specimen in five biomes", 5, |game| {
            game.journal.deeds.biomes.len() as u32
        })],
        needs: Needs::Biomes(5),
        gift: "umbrella-acacia",
    },
    Commission {
        id: "wood",
        title: "A wood from a handful",
        hint: "Seed that the wind carries goes far. Birch and its like are quick, on open ground.",
        steps: &[
            step("Have trees of the fourth generation", 4, |game| {
                game.census.tree_generations.into()
            }),
            step("Have 500 trees over 2 m", 500, |game| game.census.trees),
        ],
        needs: Needs::Nothing,
        gift: "coast-redwood",
    },
    Commission {
        id: "white-poppy",
        title: "A white poppy",
        hint: "Sow poppies, rest a season, and gather from the palest. Do it again and again, with the lens ({lens}) on flower colour. Sow the last well away from the rest.",
        steps: &[step(
            "Have a sowing of poppies that seeds itself a dozen, with a mean flower colour of +80",
            WHITE_PERCENT,
            |game| (game.census.palest_poppies * 100.0).round() as u32,
        )],
        needs: Needs::Nothing,
        gift: "trumpet-gentian",
    },
    Commission {
        id: "variety",
        title: "A name of your own",
        hint: "Any plant on your bench ({bench}) can have a name, and so can any sowing on the map ({map}). It then has a page of its own.",
        steps: &[step("Name a variety", 1, named_varieties)],
        needs: Needs::Nothing,
        gift: "baobab",
    },
    Commission {
        id: "rarest-colour",
        title: "The last colour",
        hint: "Each flower has three pigment genes, and each turns up in the wild. The darkest colour takes two copies of the second hue and two of the third. One hidden copy of white turns that into the rarest.",
        steps: &[step(
            "Breed the rarest colour of any flower",
            1,
            rarest_colours,
        )],
        needs: Needs::Nothing,
        gift: "cattleya-orchid",
    },
    Commission {
        id: "giant",
        title: "A giant",
        hint: "Few species grow so tall, and only where nothing holds them back. The map shows where each thrives.",
        steps: &[step("Raise a tree to 50 m", 50, |game| {
            game.census.tallest_m as u32
        })],
        needs: Needs::Nothing,
        gift: "kapok",
    },
    Commission {
        id: "desert",
        title: "Green a desert valley",
        hint: "No ordinary tree lasts there. Gather at the dry edge of a species' range, through the lens, and sow where water collects. A fence keeps camels off.",
        steps: &[step(
            "Have 30 trees over 2 m, with under 250 mm of rain",
            30,
            |game| game.census.desert_trees,
        )],
        needs: Needs::Desert,
        gift: "coconut-palm",
    },
    Commission {
        id: "tree-line",
        title: "A grove above the tree line",
        hint: "The last trees on a mountain are the hardiest. Gather from the best of them, or cross two, and sow higher. Fence them, or they will be browsed.",
        steps: &[step(
            "Have 12 trees over 2 m, where the year's mean is -2 °C or less",
            12,
            |game| game.census.trees_above_the_line,
        )],
        needs: Needs::TreeLine,
        gift: "water-lily",
    },
    Commission {
        id: "flora",
        title: "The flora",
        hint: "Some grow only in water, on one shore, or in deep shade.",
        steps: &[step("Press forty species", 40, pressed_species)],
        needs: Needs::Nothing,
        gift: "tree-fern",
    },
];
