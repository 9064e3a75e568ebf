//! Which fields do nothing for a species as it is, and why.

use super::skeleton::LIMB;
use super::species::{
    Arrangement, FloretForm, Form, FruitKind, Habit, Inflorescence, LeafKind, Marking, Shape,
    Species,
};

/// The tables of the orders of stem, from the ground up.
pub const STEM_TABLES: [&str; 4] = ["trunk", "limb", "branch", "twig"];

/// The fields of a table that do nothing while a condition holds, and what to say of that.
type Rule = (bool, &'static str, &'static str);
/// Stands for every field of a table but the one that would wake the others.
const ALL: &str = "*";

impl Species {
    /// Why a field does nothing, if that is so.
    pub fn why_idle(&self, table: &str, field: &str) -> Option<&'static str> {
        let is_a_switch = matches!((table, field), (_, "kind") | ("spines", "density"));
        let names = |fields: &str| {
            (fields == ALL && !is_a_switch) || fields.split(' ').any(|name| name == field)
        };
        let applies = |(holds, fields, _): &Rule| *holds && names(fields);
        self.rules(table)
            .into_iter()
            .find(applies)
            .map(|(.., reason)| reason)
    }

    fn rules(&self, table: &str) -> Vec<Rule> {
        if let Some(order) = STEM_TABLES.iter().position(|name| *name == table) {
            return self.stem_rules(order);
        }
        let has_no_flowers = self.flower.kind == Inflorescence::None;
        match table {
            "crown" => self.crown_rules(),
            "bark" => self.bark_rules(),
            "leaf" => self.leaf_rules(),
            "foliage" => self.foliage_rules(),
            "flower" | "palette" if has_no_flowers => vec![(true, ALL, "It has no flowers.")],
            "flower" => [self.cluster_rules(), self.floret_rules()].concat(),
            "fruit" => self.fruit_rules(),
            "spines" => vec![(self.spines.density == 0.0, ALL, "It has no spines.")],
            "host" => self.host_rules(),
            "shaping" => vec![(
                self.shaping.is_empty(),
                "seed age crowding",
                "Nothing has been pruned or bent.",
            )],
            _ => Vec::new(),
        }
    }

    #[rustfmt::skip]
    fn crown_rules(&self) -> Vec<Rule> {
        let crown = &self.crown;
        let has_no_limbs = crown.levels == 1;
        let has_no_envelope = crown.prune == 0.0 && crown.shape != Shape::Envelope;
        vec![
            (!self.takes_an_outline(), "outline", "It has no crown of its own stems."),
            (has_no_limbs, "shape thinning fork_sides seek_light prune envelope_width envelope_peak \
                envelope_low envelope_high", "It has no limbs."),
            (has_no_envelope, "envelope_peak envelope_low envelope_high", "Nothing is cut to the envelope."),
            (crown.prune == 0.0, "envelope_width", "Nothing is cut to the envelope."),
        ]
    }

    #[rustfmt::skip]
    fn stem_rules(&self, order: usize) -> Vec<Rule> {
        let (bole, stem) = (&self.bole, &self.stems[order]);
        let is_forked = stem.splits > 0.0 || (order < LIMB && bole.boughs + bole.base_splits > 0);
        let mut rules = vec![
            (order >= self.crown.levels as usize, ALL, "It has fewer levels of stem. See Crown."),
            (!is_forked, "split_angle split_angle_variation", "These stems do not fork."),
        ];
        match order.checked_sub(LIMB) {
            Some(parent) => rules.push(
                (self.branching[parent].arrangement != Arrangement::Whorled, "whorl", "They are not whorled."),
            ),
            None => rules.extend([
                (bole.ribs == 0, "rib_depth", "It has no ribs."),
                (bole.clump == 1, "clump_radius dome", "It has one trunk."),
                (bole.stilt_roots == 0, "stilt_height", "It has no stilt roots."),
                (self.crown.levels == 1, "knots", "It has no limbs to shed."),
            ]),
        }
        rules
    }

    #[rustfmt::skip]
    fn bark_rules(&self) -> Vec<Rule> {
        let has_picture = self.pictures.bark.is_some();
        vec![
            (has_picture, "pattern lichen", "Its bark is a picture."),
            (!has_picture, "dye", "Its bark is not a picture."),
        ]
    }

    #[rustfmt::skip]
    fn leaf_rules(&self) -> Vec<Rule> {
        let leaf = &self.leaf;
        let has_picture = self.pictures.leaf.is_some();
        let is_spread_from_a_point = matches!(leaf.kind, LeafKind::Palmate | LeafKind::Fan);
        vec![
            (leaf.kind == LeafKind::None, "width widest point heart lobes lobe_depth teeth tooth_depth \
                veins vein_contrast venation keel curl wave stalk leaflets leaflet_width spread webbing \
                spring_colour variegation variegation_colour underside translucency image dye",
                "It has no leaves."),
            (has_picture, "lobes lobe_depth teeth tooth_depth veins venation", "Its leaf is a picture."),
            (!has_picture, "dye", "Its leaf is not a picture."),
            (leaf.is_narrow() && !has_picture, "widest point heart lobes lobe_depth teeth tooth_depth \
                veins venation keel curl wave stalk leaflet_width", "Needles and scales have no blade."),
            (leaf.kind == LeafKind::Blade, "leaflet_width spread", "Its leaf is not divided."),
            (!is_spread_from_a_point, "webbing", "Its leaf is neither palmate nor a fan."),
            (leaf.lobes == 0, "lobe_depth", "It has no lobes."),
            (leaf.teeth == 0, "tooth_depth", "It has no teeth."),
            (leaf.variegation == 0.0, "variegation_colour", "It is not variegated."),
            (self.foliage.habit == Habit::Evergreen, "autumn_colour", "It is evergreen."),
        ]
    }

    #[rustfmt::skip]
    fn foliage_rules(&self) -> Vec<Rule> {
        let foliage = &self.foliage;
        vec![
            (self.leaf.kind == LeafKind::None, "count start arrangement angle angle_variation face_light \
                roll hang arch fold thickness dwindle spray_leaves spray_shoots spray_angle spray_width \
                spray_depth spray_bare spray_pattern basal_count basal_size basal_angle", "It has no leaves."),
            (foliage.spray == 0.0, "spray_leaves spray_shoots spray_angle spray_width spray_depth \
                spray_bare spray_pattern", "Its leaves are not in sprays."),
            (foliage.spray_shoots == 0, "spray_angle spray_width", "Its sprays have no side shoots."),
            (foliage.basal_count == 0, "basal_size basal_angle", "It has no rosette on the ground."),
            (foliage.habit == Habit::Evergreen, "leaf_fall", "It is evergreen."),
        ]
    }

    #[rustfmt::skip]
    fn cluster_rules(&self) -> Vec<Rule> {
        use Inflorescence::{Catkin, Head, Panicle, Single, Spike};
        let kind = self.flower.kind;
        vec![
            (kind == Single, "cluster_size cluster_width florets group turn one_sided", "Its flowers stand alone."),
            (kind != Single, "bud_nod", "Its flowers are in clusters."),
            (!matches!(kind, Catkin | Panicle), "cluster_width", "It has neither catkins nor panicles."),
            (kind != Spike, "turn", "Its flowers are not in spikes."),
            (matches!(kind, Catkin | Head), "group one_sided", "Its florets are packed all round."),
        ]
    }

    #[rustfmt::skip]
    fn floret_rules(&self) -> Vec<Rule> {
        use FloretForm::*;
        let flower = &self.flower;
        let form = flower.built_as();
        vec![
            (!matches!(form, Bell | Trumpet), "joined lip", "It is neither a bell nor a trumpet."),
            (!matches!(form, Spurred | Crowned | Spathe | Spikelet), "spur", "It has no spur, crown, spadix or awn."),
            (!matches!(flower.form, Plain | Daisy), "rows", "It has no rows of free petals."),
            (matches!(form, Iris | Lipped | Pea | Spathe), "petals", "Its form sets the number of petals."),
            (matches!(form, Iris | Lipped | Pea | Spikelet | Tuft), "petal_curl", "Its form sets the curl."),
            (!matches!(form, Plain | Daisy | Crowned | Spathe), "petal_roll", "It has no free petals."),
            (!matches!(form, Plain | Daisy), "centre_height", "It has no raised centre."),
            (matches!(form, Daisy | Iris | Pea | Spathe), "stamens stamen_length", "Its stamens are hidden."),
            (flower.stamens == 0, "stamen_length", "It has no stamens."),
            (!flower.has_lip(), "lip_colour lip_tint", "All its petals are alike."),
            (flower.lip_tint == 0.0, "lip_colour", "Its lip tint is 0."),
            (flower.marking == Marking::None, "mark_size mark_colour", "It has no marking."),
        ]
    }

    #[rustfmt::skip]
    fn fruit_rules(&self) -> Vec<Rule> {
        let kind = self.fruit.kind;
        vec![
            (kind == FruitKind::None, ALL, "It has no fruit."),
            (kind != FruitKind::Cap, "stalk_width", "It is not a cap."),
            (kind != FruitKind::Nut, "cup", "It is not a nut."),
        ]
    }

    #[rustfmt::skip]
    fn host_rules(&self) -> Vec<Rule> {
        let form = self.about.form;
        vec![
            (!self.is_guest(), ALL, "It stands by itself."),
            (form != Form::Climber, "twining slack cling", "It is not a climber."),
            (form == Form::Climber, "plants lowest", "It is a climber."),
        ]
    }
}
