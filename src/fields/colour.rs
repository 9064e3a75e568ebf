//! Colours, as files give them.

use crate::curve::byte;
use glam::Vec3;
use std::sync::LazyLock;

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Reads `#rrggbb` or `#rgb`; the `#` is optional.
    pub fn parse(text: &str) -> Option<Self> {
        let digits: Option<Vec<u8>> = text
            .trim()
            .trim_start_matches('#')
            .chars()
            .map(|character| character.to_digit(16).map(|digit| digit as u8))
            .collect();
        let channel = |high: u8, low: u8| high * 16 + low;
        match digits?[..] {
            [r, g, b] => Some(Self([channel(r, r), channel(g, g), channel(b, b)])),
            [r, r_low, g, g_low, b, b_low] => Some(Self([
                channel(r, r_low),
                channel(g, g_low),
                channel(b, b_low),
            ])),
            _ => None,
        }
    }

    /// The channels from 0 to 1, still encoded as sRGB.
    pub fn encoded(self) -> Vec3 {
        Vec3::from(self.0.map(f32::from)) / 255.0
    }

    /// The channels as amounts of light.
    pub fn linear(self) -> Vec3 {
        static LIGHTS: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| srgb_to_linear(byte as f32 / 255.0)));
        self.0.map(|byte| LIGHTS[usize::from(byte)]).into()
    }

    /// The inverse of [`Self::linear`].
    pub fn of_light(light: Vec3) -> Self {
        let channels = light.clamp(Vec3::ZERO, Vec3::ONE).to_array();
        Self(channels.map(|channel| byte(linear_to_srgb(channel))))
    }
}

/// The sRGB transfer function.
fn linear_to_srgb(light: f32) -> f32 {
    if light < 0.003_130_8 {
        light * 12.92
    } else {
        1.055 * libm::powf(light, 1.0 / 2.4) - 0.055
    }
}

/// The inverse of the sRGB transfer function.
fn srgb_to_linear(encoded: f32) -> f32 {
    if encoded < 0.04045 {
        encoded / 12.92
    } else {
        libm::powf((encoded + 0.055) / 1.055, 2.4)
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
