//! One year in the life of a plant. Four plants are worked out at once, since a world's replay is mostly this.

use super::member::{DIAMETER_STEP_M, HEIGHT_STEP_M, Member, Traits};
use glam::Vec4;

/// Up to four plants; spare lanes repeat the last.
pub(super) struct Four<'a> {
    members: [&'a Member; 4],
    traits: [&'a Traits; 4],
    /// Their diameters against the full-grown ones.
    girth: Vec4,
}

pub(super) struct Outcome {
    /// In the steps that [`Member`] counts.
    pub height: Vec4,
    pub diameter: Vec4,
    /// The chance of dying instead.
    pub hazard: Vec4,
}

/// Written so that it compiles to one instruction.
#[inline(always)]
fn root(lanes: Vec4) -> Vec4 {
    Vec4::new(
        lanes.x.sqrt(),
        lanes.y.sqrt(),
        lanes.z.sqrt(),
        lanes.w.sqrt(),
    )
}

impl<'a> Four<'a> {
    #[inline]
    pub fn of(members: &'a [Member], traits: &'a [Traits]) -> Self {
        let lane = |index: usize| &members[index.min(members.len() - 1)];
        let members = [lane(0), lane(1), lane(2), lane(3)];
        let of = |index: usize| &traits[usize::from(members[index].species)];
        let mut four = Self {
            members,
            traits: [of(0), of(1), of(2), of(3)],
            girth: Vec4::ZERO,
        };
        four.girth = four.own(|member| member.diameter.into()) * DIAMETER_STEP_M
            / four.species(|traits| traits.diameter_m);
        four
    }

    #[inline(always)]
    fn own(&self, value: impl Fn(&Member) -> i32) -> Vec4 {
        let [a, b, c, d] = self.members;
        glam::IVec4::new(value(a), value(b), value(c), value(d)).as_vec4()
    }

    #[inline(always)]
    fn species(&self, value: impl Fn(&Traits) -> f32) -> Vec4 {
        let [a, b, c, d] = self.traits;
        Vec4::new(value(a), value(b), value(c), value(d))
    }

    #[inline]
    pub fn heights_m(&self) -> Vec4 {
        self.own(|member| member.height.into()) * HEIGHT_STEP_M
    }

    /// The share of the light that gets past each. A crown's area goes as the diameter to the power 1.625.
    #[inline]
    pub fn passes(&self) -> Vec4 {
        let half_power = root(self.girth);
        let full_grown = self.species(|traits| traits.shade)
            * self.own(|member| member.build.crown.into())
            * (1.5 / 255.0);
        let depth = full_grown * self.girth * half_power * root(root(half_power));
        1.0 / (1.0 + depth * (1.0 + 0.5 * depth))
    }

    /// Their growth in `light`. `cover` is the share of the patch under crowns, which shelter a plant and
    /// also press on it from the better sites around. `rounding` varies from 0 to 1 over the years, so that growth
    /// of less than a step still adds up.
    #[inline]
    pub fn live(&self, year: i32, light: Vec4, cover: f32, rounding: f32) -> Outcome {
        let (least, rank) = (
            self.own(|member| member.build.least_light.into()) * (1.0 / 255.0),
            self.own(|member| member.build.rank.into()),
        );
        let light = light * (1.0 - 0.045 * cover * rank);
        let (spare, half) = ((light - 0.6 * least).max(Vec4::ZERO), 0.2 + 1.6 * least);
        let pace =
            self.own(|member| member.build.pace.into()) * (1.5 / 255.0) * (1.0 - 0.025 * rank);
        let vigour = spare * (1.0 + half) * pace
            / ((spare + half) * self.species(|traits| traits.mature_years));

        // The Chapman-Richards curve that the plant generator uses, as a rate.
        let tallest = self.species(|traits| traits.height_m)
            * self.own(|member| member.build.stature.into())
            * (1.5 / 255.0);
        let (grown, girth) = (self.heights_m() / tallest, self.girth);
        let taller = (vigour * 3.1 * (1.04 * root(root(grown)) - grown))
            .min(1.05 - grown)
            .max(Vec4::ZERO);
        let thicker = vigour * root(light) * (1.7 + 2.0 * grown.min(Vec4::splat(0.5)))
            / (1.0 + 2.6 * girth * girth);

        // Even an annual sees one summer out.
        let lifespan = self.species(|traits| traits.lifespan).max(Vec4::ONE);
        let old = self.own(|member| year - member.born) / lifespan;
        let old_cubed = old * old * old;
        let of_age = (0.35 + 9.0 * old_cubed * old_cubed) / lifespan.max(Vec4::splat(12.0));
        let shaded = (1.25 - light / least).max(Vec4::ZERO);
        let fit = self.own(|member| member.build.fit.into());
        let unfit = (1.0 - fit * (1.0 / 255.0) - 0.15 * cover * fit.min(Vec4::ONE)).max(Vec4::ZERO);
        let hopeless = ((unfit - 0.7) * (1.0 / 0.3)).max(Vec4::ZERO);
        let hazard =
            of_age + 0.3 * shaded * shaded + unfit * unfit * (0.02 + 0.5 * hopeless * hopeless);
        Outcome {
            height: (grown + taller) * tallest * (1.0 / HEIGHT_STEP_M) + rounding,
            diameter: (girth + thicker)
                * self.species(|traits| traits.diameter_m)
                * (1.0 / DIAMETER_STEP_M)
                + rounding,
            hazard: Vec4::select(old.cmpgt(Vec4::ONE), Vec4::ONE, hazard),
        }
    }
}
