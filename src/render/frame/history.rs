//! What a viewport remembers of its last frames, and what follows from that for the next: its
//! jitter, how it is blended, and whether it need be drawn at all.

use super::targets::Targets;
use crate::land::calendar::Calendar;
use crate::scene::{Camera, Scene, Setting};
use glam::{Mat4, UVec2, Vec2};

/// How much of each new frame goes into the history while things move.
const MOVING_BLEND: f32 = 0.11;
/// How many frames are averaged into a still picture.
pub const STILL_FRAMES: u32 = 26;
/// The first frames find the exposure, so a still picture leaves them out.
const METERING_FRAMES: u32 = 2;
/// The jitter repeats after so many frames, or so many in a picture that is upscaled.
const JITTER_FRAMES: u32 = 16;
const UPSCALING_JITTER_FRAMES: u32 = 64;
const NEAR_PLANE_M: f32 = 0.1;
/// As a share of the specimen's size.
const STUDIO_NEAR_PLANE: f32 = 0.01;
/// As a share of the distance to a close-up. What is nearer would only be in the way.
const FOCUS_NEAR_PLANE: f32 = 0.45;
/// The most that the reach of single trees is multiplied by in one frame, each way.
const FASTEST_RETREAT: f32 = 0.97;
const FASTEST_ADVANCE: f32 = 1.04;

#[derive(Default)]
pub struct History {
    /// Frames since the last cut.
    frames: u32,
    /// How many frames in a row have shown the same moment.
    still_frames: u32,
    trees_m: f32,
    wake: Vec2,
    last: Option<LastFrame>,
}

#[derive(Clone, Copy)]
struct LastFrame {
    camera: Camera,
    calendar: Calendar,
    /// Without jitter.
    clip_from_world: Mat4,
}

/// A frame's place among those before it.
pub struct Moment {
    /// Frames since the last cut.
    pub index: u32,
    /// With jitter.
    pub clip_from_world: Mat4,
    /// The last frame's view of this frame's world space, without jitter.
    pub previous_clip_from_world: Mat4,
    pub jitter: Vec2,
    /// How much of this frame goes into the history; negative when nothing moves.
    pub blend: f32,
    /// How far single trees are drawn, which follows the scene's own reach smoothly.
    pub trees_m: f32,
    pub years_passed: f32,
    pub elapsed_s: f32,
    /// The camera's velocity over the ground, which follows the real one smoothly.
    pub wake: Vec2,
    pub shadow_work: ShadowWork,
}

/// Which shadow maps a frame draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShadowWork {
    /// After a cut, and as a scene comes to rest.
    All,
    InTurn,
    None,
}

impl LastFrame {
    fn shows(&self, scene: &Scene) -> bool {
        self.camera == scene.camera && self.calendar == scene.calendar
    }
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.frames == 0
    }

    pub fn still_frames(&self) -> u32 {
        self.still_frames
    }

    /// Whether the last frame showed this moment, and more frames would not make it smoother.
    pub fn has_settled_on(&self, scene: &Scene) -> bool {
        self.still_frames >= STILL_FRAMES && self.last.is_some_and(|last| last.shows(scene))
    }

    /// Whether there has been a frame, and it showed another moment.
    pub fn is_moving_on_to(&self, scene: &Scene) -> bool {
        self.last.is_some_and(|last| !last.shows(scene))
    }

    /// Moves on to a frame of `scene`. `has_changed` says that what is on the GPU is not as it was.
    pub fn advance(&mut self, scene: &Scene, targets: &Targets, has_changed: bool) -> Moment {
        let size = UVec2::from(targets.size).as_vec2();
        let near_m = match &scene.setting {
            Setting::Outdoors(_) => NEAR_PLANE_M,
            Setting::Studio(studio) => match studio.focus {
                Some(focus) => focus.middle.distance(scene.camera.at.as_vec3()) * FOCUS_NEAR_PLANE,
                None => studio.bounds.size() * STUDIO_NEAR_PLANE,
            },
        };
        let now = LastFrame {
            camera: scene.camera,
            calendar: scene.calendar,
            clip_from_world: scene.camera.clip_from_world(size.x / size.y, near_m),
        };
        let last = self.last.replace(now).unwrap_or(now);
        let have_trees_moved = self.follow_trees(scene);
        let is_still = self.frames > 0 && !has_changed && !have_trees_moved && last.shows(scene);
        self.still_frames = if is_still { self.still_frames + 1 } else { 0 };

        let period = if targets.is_upscaled() {
            UPSCALING_JITTER_FRAMES
        } else {
            JITTER_FRAMES
        };
        let jitter = subpixel_offset(self.frames % period) * 2.0 / size;
        let camera_step = Mat4::from_translation((now.camera.at - last.camera.at).as_vec3());
        let elapsed_s = (now.calendar.seconds - last.calendar.seconds).max(0.0) as f32;
        self.follow_steps(
            (now.camera.ground() - last.camera.ground()).as_vec2(),
            elapsed_s,
        );
        let moment = Moment {
            index: self.frames,
            clip_from_world: Mat4::from_translation(jitter.extend(0.0)) * now.clip_from_world,
            previous_clip_from_world: last.clip_from_world * camera_step,
            jitter,
            blend: self.blend(scene.outdoors().is_some()),
            trees_m: self.trees_m,
            years_passed: (now.calendar.years - last.calendar.years) as f32,
            elapsed_s,
            wake: self.wake,
            shadow_work: match self.still_frames {
                _ if self.frames == 0 => ShadowWork::All,
                0 => ShadowWork::InTurn,
                1 if self.frames > 1 => ShadowWork::All,
                _ => ShadowWork::None,
            },
        };
        self.frames = self.frames.saturating_add(1);
        moment
    }

    /// While the world stands still, as it does for a photograph, the camera leaves no wake.
    fn follow_steps(&mut self, step: Vec2, elapsed_s: f32) {
        const EASING_S: f32 = 0.3;
        const FASTEST_M_PER_S: f32 = 4.0;

        self.wake = if elapsed_s > 0.0 {
            let velocity = (step / elapsed_s).clamp_length_max(FASTEST_M_PER_S);
            velocity.lerp(self.wake, (-elapsed_s / EASING_S).exp())
        } else {
            Vec2::ZERO
        };
    }

    /// Returns whether their reach has changed.
    fn follow_trees(&mut self, scene: &Scene) -> bool {
        let before = self.trees_m;
        self.trees_m = match scene.outdoors() {
            None => before,
            Some(outdoors) if self.frames == 0 => outdoors.trees_m,
            Some(outdoors) => outdoors
                .trees_m
                .clamp(before * FASTEST_RETREAT, before * FASTEST_ADVANCE),
        };
        self.trees_m != before
    }

    fn blend(&self, is_outdoors: bool) -> f32 {
        let average_of = |frames: u32| -1.0 / frames.min(STILL_FRAMES) as f32;
        // A studio's exposure is fixed.
        let metering_frames = if is_outdoors { METERING_FRAMES } else { 0 };
        if self.frames <= metering_frames {
            average_of(1)
        } else if self.still_frames == 0 {
            MOVING_BLEND.max(1.0 / self.frames as f32)
        } else {
            average_of(self.still_frames.min(self.frames - metering_frames) + 1)
        }
    }
}

/// In pixels, from the Halton sequence in bases 2 and 3.
fn subpixel_offset(frame: u32) -> Vec2 {
    let step = frame + 1;
    Vec2::new(radical_inverse(step, 2), radical_inverse(step, 3)) - 0.5
}

fn radical_inverse(mut index: u32, base: u32) -> f32 {
    let mut sum = 0.0;
    let mut weight = 1.0;
    while index > 0 {
        weight /= base as f32;
        sum += weight * (index % base) as f32;
        index /= base;
    }
    sum
}
