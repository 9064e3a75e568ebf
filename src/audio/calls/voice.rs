//! The one kind of sound that all calls and cues are made of.

/// One tone, or one band of noise, that glides between two pitches.
#[derive(Clone, Copy)]
pub struct Voice {
    /// Until it starts; negative once it has.
    pub wait_s: f32,
    pub length_s: f32,
    /// At its start and at its end.
    pub hertz: [f32; 2],
    pub gain: f32,
    /// The share of its length over which it swells.
    pub attack: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    pub is_noise: bool,
    /// How rich in overtones a tone is: the depth, in radians, to which it modulates its own phase.
    pub overtones: f32,
    /// It pulses at this rate, or with vibrato wavers in pitch instead.
    pub trill_hz: f32,
    /// How far it wavers, as a share of its pitch.
    pub vibrato: f32,
}

impl Voice {
    /// A pure tone, to be given a length, a pitch and a gain.
    pub const TONE: Self = Self {
        wait_s: 0.0,
        length_s: 0.0,
        hertz: [0.0; 2],
        gain: 0.0,
        attack: 0.03,
        pan: 0.0,
        is_noise: false,
        overtones: 0.0,
        trill_hz: 0.0,
        vibrato: 0.0,
    };

    /// The same for a band of noise.
    pub const HISS: Self = Self {
        is_noise: true,
        attack: 0.12,
        ..Self::TONE
    };
}

/// Takes each voice of a sound, to play it.
pub type Play<'a> = &'a mut dyn FnMut(Voice);
