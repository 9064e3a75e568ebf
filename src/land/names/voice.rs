//! The voices in which regions name things. They echo real tongues, and are none of them.

use crate::dice::Dice;
use crate::land::extent::WORLD_M;
use crate::land::kind::LandKind;
use crate::land::landmarks::LandmarkKind;
use crate::land::noise_field::NoiseField;
use crate::land::terrain::Land;
use crate::land::toponym::Feature;
use glam::DVec2;

/// A word is a beginning and an ending. In each form, `{}` stands for a word, and `<>` for a
/// beginning alone.
pub(super) struct Voice {
    beginnings: &'static str,
    endings: &'static str,
    /// For a village, a river, a peak, a lake, a wood and an island, with their choices.
    forms: [&'static str; 6],
    /// In the order of [`LandmarkKind::ALL`].
    landmarks: [&'static str; LandmarkKind::ALL.len()],
}

const FELL: Voice = Voice {
    beginnings: "Alv Bjarn Brim Eld Fross Grim Hald Hrafn Isa Jor Kald Lund Mork Nord Orm Rann Skar Sol Stav Svart Tor Ulv Var Vind",
    endings: "a e en ar ing und el vol dal nes rud mo",
    forms: [
        "<>by|<>vik|<>heim|<>stad",
        "{}elva|<>elva",
        "{}tind|<>fjell|<>horn",
        "{}vatn|<>vatn",
        "{}skog|<>mark",
        "<>oy|{}holm",
    ],
    landmarks: [
        "<>foss",
        "<>juvet",
        "The <>drangar",
        "<>porten",
        "<>steinen",
        "<>laug",
        "<>kjelda",
        "<>ketil",
        "The <>ring",
        "Old {}",
        "<>gard",
    ],
};
const GLEN: Voice = Voice {
    beginnings: "Aber Ard Bal Bran Cael Carr Dor Dun Eil Fin Gar Glas Inver Kil Lorn Mor Nev Orr Ran Ros Shiel Tarr Tor Ull",
    endings: "ach an och aig more ish ane ie rick lish vane dour",
    forms: [
        "{}",
        "River {}|{} Water|Allt {}",
        "Ben {}|Sgurr {}|Carn {}",
        "Loch {}",
        "{} Forest|Coille {}",
        "<>say|Eilean {}",
    ],
    landmarks: [
        "Falls of {}",
        "Pass of {}",
        "The Stacks of {}",
        "The Bow of {}",
        "Clach {}",
        "Tobar {}",
        "Well of {}",
        "Coire {}",
        "The Stones of {}",
        "The Laird of {}",
        "{} Keep",
    ],
};
const SHIRE: Voice = Voice {
    beginnings: "Alder Amber Barley Briar Candle Cinder Copper Elder Ember Fallow Harrow Hazel Heron Honey Linden Linnet Mallow Marten Otter Pipit Raven Rowan Sallow Sorrel Tansy Teasel Thistle Wren Yarrow",
    endings: "ley combe den ham wick stow field well worth shaw",
    forms: [
        "<>ford|<>bourne|<>wick|<>lea|<>fold",
        "River <>|<> Brook|{} Beck",
        "<> Pike|{} Beacon|<> Fell",
        "<>mere|{} Water",
        "<> Wood|{} Chase|<> Holt",
        "<> Isle|{} Island",
    ],
    landmarks: [
        "<> Force|<> Spout",
        "<> Gorge",
        "The <> Needles",
        "<> Door",
        "<> Tor",
        "<> Wells",
        "<> Pool",
        "The <> Cauldron",
        "The <> Maidens",
        "Old <>|Father <>",
        "{} Folly",
    ],
};
const SIERRA: Voice = Voice {
    beginnings: "Alb Almend Ar Bell Cal Carr Cer Dor Enc Esp Fuens Gran Jar Laur Mir Mont Oliv Pal Rom Sal Ser Tor Val Zar",
    endings: "ada ena illa osa ero ona ejo ana ares anza edo ita",
    forms: [
        "{}|Villa {}",
        "Rio {}",
        "Pico {}|Monte {}",
        "Laguna {}",
        "Bosque {}|Selva {}",
        "Isla {}",
    ],
    landmarks: [
        "Salto {}",
        "Garganta {}",
        "Los Roques de {}",
        "Arco de {}",
        "Pena {}",
        "Caldas de {}",
        "Fuente {}",
        "Caldera {}",
        "Las Piedras de {}",
        "El Abuelo de {}",
        "Quinta {}",
    ],
};
const DUNE: Voice = Voice {
    beginnings: "Ad Am Az Bar Dahr Far Ghar Had Il Jaz Kas Mar Naz Qar Ras Saf Sam Tam Taz Tin Um Yaz Zag Zer",
    endings: "ira oun ane ara eth im ouz ala ir esh ada ount",
    forms: [
        "{}|Ksar {}",
        "Wadi {}",
        "Jebel {}",
        "Bahr {}",
        "Ghabat {}",
        "Jazirat {}",
    ],
    landmarks: [
        "Shallal {}",
        "Siq {}",
        "The Pillars of {}",
        "Bab {}",
        "Gara {}",
        "Hammam {}",
        "Ain {}",
        "Waw {}",
        "The Watchers of {}",
        "The Elder of {}",
        "Bustan {}",
    ],
};
const VELDT: Voice = Voice {
    beginnings: "Ama Baro Chem Doro Ele Kari Kili Lemu Loli Mala Mbe Moro Nai Nyan Olo Ruwe Sabu Sere Tara Tu Usa Wem Yala Zan",
    endings: "ngo ru ndi sha mba ni la ti nga ro zi we",
    forms: [
        "{}",
        "{} River|Mto {}",
        "Mlima {}|Doinyo {}",
        "Ziwa {}",
        "Msitu {}",
        "Kisiwa {}",
    ],
    landmarks: [
        "{} Falls",
        "Korongo {}",
        "The {} Sentinels",
        "Lango {}",
        "{} Kopje",
        "Maji {}",
        "Chemchemi {}",
        "{} Crater",
        "Mawe {}",
        "Mzee {}",
        "Bustani {}",
    ],
};
const LAGOON: Voice = Voice {
    beginnings: "Ahu Ani Hana Hiva Kai Kea Lani Lehu Mahi Manu Moa Nalu Ola Pali Rangi Roa Tahi Tema Ulu Vai Wai Whea Alo Hoku",
    endings: "lea nui iti kai roa loa mea ana hine lani tea pua",
    forms: [
        "{}",
        "Vai {}|Awa {}",
        "Mauna {}|Pu'u {}",
        "Roto {}",
        "Wao {}",
        "{}|Motu {}",
    ],
    landmarks: [
        "Wailele {}",
        "{} Ravine",
        "Toka {}",
        "Puka {}",
        "Pohaku {}",
        "Puia {}",
        "Puna {}",
        "Lua {}",
        "Marae {}",
        "Tupuna {}",
        "Mala {}",
    ],
};

/// From south to north, the voices of the west and of the east.
fn regions(kind: LandKind) -> &'static [[&'static Voice; 2]] {
    match kind {
        LandKind::Continent => &[
            [&LAGOON, &VELDT],
            [&SIERRA, &DUNE],
            [&SHIRE, &SHIRE],
            [&GLEN, &SHIRE],
            [&FELL, &FELL],
        ],
        LandKind::Archipelago => &[
            [&LAGOON, &LAGOON],
            [&SIERRA, &LAGOON],
            [&SHIRE, &SIERRA],
            [&GLEN, &FELL],
        ],
        LandKind::Highlands => &[[&GLEN, &SHIRE], [&GLEN, &GLEN], [&FELL, &FELL]],
        LandKind::Rift => &[[&VELDT, &VELDT], [&DUNE, &VELDT], [&DUNE, &SIERRA]],
        LandKind::Volcano => &[[&DUNE, &SIERRA], [&SIERRA, &SIERRA], [&LAGOON, &VELDT]],
    }
}

impl Voice {
    pub fn at(land: &Land, at: DVec2) -> &'static Self {
        const BORDER_NOISE: [NoiseField; 2] = [
            NoiseField {
                key: 18,
                scale_m: 14_000.0,
            },
            NoiseField {
                key: 19,
                scale_m: 14_000.0,
            },
        ];
        /// In widths of the world: how far borders wander, and the sea on each side of the land.
        const WANDER: f32 = 0.14;
        const MARGIN: f32 = 0.1;

        let wander =
            glam::Vec2::from(BORDER_NOISE.map(|noise| noise.centred(land.dice, at))) * WANDER;
        let share = ((at / WORLD_M).as_vec2() + wander - MARGIN) / (1.0 - 2.0 * MARGIN);
        let rows = regions(land.atlas.kind);
        let row = ((share.x * rows.len() as f32) as usize).min(rows.len() - 1);
        rows[row][usize::from(share.y > 0.5)]
    }

    pub fn name(&self, feature: Feature, dice: Dice) -> String {
        let forms = match feature {
            Feature::Village => self.forms[0],
            Feature::River => self.forms[1],
            Feature::Peak => self.forms[2],
            Feature::Lake => self.forms[3],
            Feature::Wood => self.forms[4],
            Feature::Island => self.forms[5],
            Feature::Landmark(kind) => self.landmarks[kind as usize],
        };
        let pick = |choices: &'static str, parting: char, roll: u64| {
            let index = dice.key(roll).0 as usize % choices.split(parting).count();
            choices.split(parting).nth(index).unwrap_or_default()
        };
        let beginning = pick(self.beginnings, ' ', 0);
        let ending = pick(self.endings, ' ', 1);
        // A letter that ends the one and begins the other is written once.
        let word = format!(
            "{}{ending}",
            beginning.strip_suffix(&ending[..1]).unwrap_or(beginning)
        );
        pick(forms, '|', 2)
            .replace("{}", &word)
            .replace("<>", beginning)
    }
}
