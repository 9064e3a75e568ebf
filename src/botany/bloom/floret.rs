//! One whole floret, in bud, open or spent.

use super::corolla::Corolla;
use super::heart::{Calyx, Stamens, add_centre, add_disc_florets, ovoid, spiral_way};
use super::petal::Petal;
use super::tube::Tube;
use crate::botany::piece::{Grain, Piece, Swatch, Tissue, bezier_path};
use crate::botany::ramp::Ramp;
use crate::botany::species::{FloretForm, Flower};
use crate::dice::Dice;
use glam::{Vec2, Vec3};

/// The smallest receptacle.
const MIN_CALYX_RADIUS: f32 = 0.055;

/// How far a floret has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Bud,
    Open,
    Spent,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Bud, Self::Open, Self::Spent];

    /// `youth` runs from 0 for the first floret to open to 1 for the last.
    pub fn of(flower: &Flower, youth: f32) -> Self {
        if matches!(flower.form, FloretForm::Spikelet | FloretForm::Tuft) {
            Self::Open
        } else if youth >= 1.0 - flower.buds {
            Self::Bud
        } else if youth < flower.spent {
            Self::Spent
        } else {
            Self::Open
        }
    }
}

/// `rows` may be fewer than the species has, to keep a cluster within its budget.
pub(super) fn floret(flower: &Flower, phase: Phase, rows: u32, grain: Grain, dice: Dice) -> Piece {
    let mut piece = Piece::default();
    match phase {
        Phase::Bud => add_bud(&mut piece, flower, grain),
        Phase::Open => add_open(&mut piece, flower, rows, grain, dice),
        Phase::Spent => add_spent(&mut piece, flower, grain, dice),
    }
    if !matches!(
        flower.form,
        FloretForm::Spikelet | FloretForm::Tuft | FloretForm::Spathe
    ) {
        calyx(flower, phase).add(&mut piece, grain, dice);
    }
    piece
}

fn add_open(piece: &mut Piece, flower: &Flower, rows: u32, grain: Grain, dice: Dice) {
    let mut corolla = Corolla {
        piece,
        flower,
        grain,
        dice,
    };
    match flower.built_as() {
        FloretForm::Plain | FloretForm::Daisy => corolla.add_rows(rows),
        FloretForm::Bell => Tube::bell(flower).add(piece, grain),
        FloretForm::Trumpet => Tube::trumpet(flower).add(piece, grain),
        FloretForm::Pea => corolla.add_pea(),
        FloretForm::Lipped => corolla.add_lipped(),
        FloretForm::Spurred => corolla.add_spurred(),
        FloretForm::Iris => corolla.add_iris(),
        FloretForm::Crowned => corolla.add_crowned(),
        FloretForm::Spathe => corolla.add_spathe(),
        FloretForm::Spikelet => add_spikelet(piece, flower, grain, dice),
        FloretForm::Tuft => add_tuft(piece, flower, grain, dice),
    }
    if matches!(flower.built_as(), FloretForm::Plain | FloretForm::Daisy) {
        add_centre(piece, flower, grain);
    }
    if flower.form == FloretForm::Daisy && grain == Grain::Fine && flower.centre > 0.0 {
        add_disc_florets(piece, flower);
    }
    if let Some(stamens) = stamens(flower) {
        stamens.add(piece, grain, dice.key(2));
    }
}

/// None for the forms that hide theirs.
fn stamens(flower: &Flower) -> Option<Stamens> {
    const SPREADING_RAD: Ramp = Ramp::new(0.3, 1.15);
    const IN_A_TUBE_RAD: Ramp = Ramp::new(0.03, 0.16);
    const RING_IN_A_TUBE: f32 = 0.02;
    /// Those of a flower with a lip sweep upward.
    const UPTURN: f32 = 0.15;

    let in_a_tube = Stamens {
        count: flower.stamens,
        length: flower.stamen_length,
        radius: RING_IN_A_TUBE,
        lean: IN_A_TUBE_RAD,
        upturn: 0.0,
        filament: Swatch::Filament,
    };
    match flower.built_as() {
        FloretForm::Plain => Some(Stamens {
            radius: flower.centre * 0.45,
            lean: SPREADING_RAD,
            ..in_a_tube
        }),
        FloretForm::Tuft | FloretForm::Spikelet => Some(Stamens {
            lean: SPREADING_RAD,
            ..in_a_tube
        }),
        FloretForm::Bell | FloretForm::Trumpet if flower.lip > 0.0 => Some(Stamens {
            upturn: UPTURN,
            ..in_a_tube
        }),
        FloretForm::Lipped => Some(Stamens {
            upturn: UPTURN,
            ..in_a_tube
        }),
        FloretForm::Bell | FloretForm::Trumpet | FloretForm::Spurred | FloretForm::Crowned => {
            Some(in_a_tube)
        }
        FloretForm::Daisy | FloretForm::Pea | FloretForm::Iris | FloretForm::Spathe => None,
    }
}

fn calyx(flower: &Flower, phase: Phase) -> Calyx {
    const SEPALS: u32 = 5;
    /// The bracts under a daisy.
    const BRACTS: u32 = 16;
    /// Around a bud or a tube, they point nearly forward.
    const CLASPING_RAD: f32 = 1.15;
    const AROUND_A_BELL_RAD: f32 = 0.6;
    const REFLEXED_RAD: f32 = -0.15;
    /// How far they hang below open petals, against the petals' own rise.
    const UNDER_PETALS: f32 = 0.1;
    const BUD_RADIUS: f32 = 0.6;
    const MAX_LENGTH_IN_BUD: f32 = 0.35;

    let form = flower.built_as();
    let has_disc = matches!(form, FloretForm::Plain | FloretForm::Daisy);
    let radius = (flower.centre / 2.0 * f32::from(has_disc)).max(MIN_CALYX_RADIUS);
    let rise = match form {
        FloretForm::Trumpet | FloretForm::Pea | FloretForm::Lipped => CLASPING_RAD,
        FloretForm::Bell => AROUND_A_BELL_RAD,
        _ => REFLEXED_RAD + libm::atanf(flower.cup * 2.0) * UNDER_PETALS,
    };
    let open = Calyx {
        count: if form == FloretForm::Daisy {
            BRACTS
        } else {
            SEPALS
        },
        length: flower.sepals,
        radius,
        rise,
    };
    if phase != Phase::Bud {
        return open;
    }
    Calyx {
        length: flower.sepals.min(MAX_LENGTH_IN_BUD),
        radius: (radius * BUD_RADIUS).max(MIN_CALYX_RADIUS),
        rise: CLASPING_RAD,
        ..open
    }
}

/// Green, with the petals' colour showing at its tip. That of a tube is coloured nearly all over.
fn add_bud(piece: &mut Piece, flower: &Flower, grain: Grain) {
    const RADIUS: f32 = 0.12;
    const TUBE_RADIUS: f32 = 0.2;
    /// Against the open floret's depth, and the least.
    const LENGTH: f32 = 0.65;
    const MIN_LENGTH: f32 = 0.36;
    const PEA_LENGTH: f32 = 0.8;
    const DAISY_LENGTH: f32 = 0.2;
    /// Where in the bud's swatch a tube's colour starts.
    const TUBE_COLOUR_FROM: f32 = 0.55;

    let form = flower.built_as();
    let is_coloured = matches!(
        form,
        FloretForm::Bell | FloretForm::Pea | FloretForm::Lipped
    );
    let radius = if is_coloured {
        TUBE_RADIUS
    } else {
        RADIUS.max(flower.centre * 0.33)
    };
    let length = match form {
        FloretForm::Daisy => DAISY_LENGTH,
        FloretForm::Pea => PEA_LENGTH,
        _ => (flower.cup * LENGTH).max(MIN_LENGTH),
    };
    let outline = ovoid(radius, grain.pick([2, 4, 8]));
    let sides = grain.pick([4, 6, 12]);
    let bud = piece.add_lathe(
        Vec3::NEG_Y * 0.02,
        Vec3::Y * length,
        &outline,
        sides,
        Tissue::Plain(Swatch::Bud),
    );
    for point in bud.iter_mut().filter(|_| is_coloured) {
        point.uv.y = crate::curve::mix(TUBE_COLOUR_FROM, 1.0, point.uv.y);
    }
}

/// A swelling ovary, from which a few withered petals hang.
fn add_spent(piece: &mut Piece, flower: &Flower, grain: Grain, dice: Dice) {
    const WITHERED: Petal = Petal {
        tip: Vec2::new(0.12, -0.2),
        base_bow: -1.3,
        tip_bow: -0.5,
        half_width: 0.05,
        roll: 1.2,
        ruffle: 1.0,
        tissue: Tissue::Plain(Swatch::Spent),
        ..Petal::FLAT
    };
    const OVARY_RADIUS: f32 = 0.1;
    const OVARY_LENGTH: f32 = 0.28;
    const PETALS: u32 = 2;
    const DAISY_PETALS: u32 = 11;

    let is_daisy = flower.form == FloretForm::Daisy;
    let radius = OVARY_RADIUS.max(flower.centre / 2.0 * f32::from(is_daisy));
    let swatch = if is_daisy {
        Swatch::Spent
    } else {
        Swatch::Sepal
    };
    let length = if is_daisy { radius } else { OVARY_LENGTH };
    let outline = ovoid(radius, grain.pick([2, 4, 7]));
    let base = Vec3::NEG_Y * length * 0.2;
    piece.add_lathe(
        base,
        Vec3::Y * length,
        &outline,
        grain.pick([4, 6, 12]),
        Tissue::Plain(swatch),
    );
    let petals = if is_daisy { DAISY_PETALS } else { PETALS };
    for index in 0..grain.pick([0, petals, petals]) {
        let dice = dice.key(index.into());
        let rim = Vec2::X * radius * 0.9;
        let petal = Petal {
            turn: index as f32 * crate::botany::skeleton::GOLDEN_ANGLE,
            base: rim,
            tip: rim + WITHERED.tip * (1.0 + 0.3 * dice.signed(1)),
            ..WITHERED
        };
        petal.add(piece, grain, dice);
    }
}

/// A grass's: a slender spindle between two glumes, with an awn that bends over.
fn add_spikelet(piece: &mut Piece, flower: &Flower, grain: Grain, dice: Dice) {
    const MIN_LENGTH: f32 = 1.0;
    /// Against `cup`.
    const LENGTH: f32 = 2.0;
    const GLUME_SPREAD: f32 = 0.45;
    const AWN_RADII: [f32; 2] = [0.07, 0.04];
    /// A longer awn is feathered, with so many hairs of this length.
    const FEATHERED_FROM: f32 = 12.0;
    const HAIRS: u32 = 70;
    const HAIR_LENGTH: f32 = 1.3;
    const AWN_BEND: f32 = 0.4;

    let corolla = Tissue::Plain(Swatch::Corolla);
    let span = Vec3::Y * (flower.cup * LENGTH).max(MIN_LENGTH);
    piece.add_lathe(
        Vec3::ZERO,
        span,
        &ovoid(0.3, grain.pick([2, 2, 4])),
        grain.pick([3, 3, 5]),
        corolla,
    );
    if grain > Grain::Coarse {
        for side in [Vec3::X, Vec3::NEG_X] {
            piece.add_sliver(
                side * 0.1,
                span * 0.9 + side * GLUME_SPREAD,
                Vec3::Z * 0.25,
                Swatch::Corolla,
            );
        }
    }
    if flower.spur == 0.0 {
        return;
    }
    let awn = Vec3::Y * flower.spur;
    let bend = (Vec3::NEG_Z + dice.offset(3) * 0.6) * flower.spur * AWN_BEND;
    let controls = [
        span * 0.9,
        span + awn * 0.4,
        span + awn * 0.8 + bend * 0.3,
        span + awn * 0.85 + bend,
    ];
    if flower.spur < FEATHERED_FROM {
        piece.add_sliver(
            controls[0],
            controls[3] - controls[0],
            Vec3::X * AWN_RADII[0],
            Swatch::Corolla,
        );
        return;
    }
    piece.add_cord(
        &bezier_path(controls, grain.pick([3, 5, 9])),
        AWN_RADII.map(|radius| radius * 2.0),
        3,
        Swatch::Corolla,
    );
    let path = bezier_path(controls, grain.pick([1, HAIRS / 2, HAIRS * 2]));
    for (index, pair) in (0..).zip(path.windows(2)).skip(path.len() / 5) {
        let step = pair[1] - pair[0];
        let way = spiral_way(index) + step.normalize_or_zero();
        piece.add_sliver(
            pair[0],
            way * HAIR_LENGTH,
            step.clamp_length_max(0.25),
            Swatch::Corolla,
        );
    }
}

/// Coloured threads all round, as in a willow's catkin or an acacia's ball.
fn add_tuft(piece: &mut Piece, flower: &Flower, grain: Grain, dice: Dice) {
    const HALF_WIDTH: f32 = 0.16;

    let count = flower.petals.min(grain.pick([3, 8, 40]));
    let half_width = HALF_WIDTH / (count as f32).sqrt();
    for index in 0..count {
        let out = spiral_way(index);
        let from_axis = ((index as f32 + 0.5) / count as f32).sqrt();
        let span = out * from_axis * 0.5 + Vec3::Y * flower.cup.max(0.3) * (1.0 - 0.5 * from_axis);
        let across = span.cross(dice.offset(index.into())).normalize_or(Vec3::X) * half_width;
        piece.add_sliver(Vec3::ZERO, span, across, Swatch::Corolla);
    }
}
