//! How a species field is described, once. Reading, writing, the editor's controls, the JSON
//! Schema and the reference page all walk these descriptions.

use crate::curve::byte;
use glam::Vec3;
use std::sync::LazyLock;

/// What there is to say about a field.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub help: &'static str,
    /// Only numbers and counts have a unit and a range. For the rest they are empty and 0.
    pub unit: &'static str,
    pub min: f32,
    pub max: f32,
}

/// A field's full name, as in `leaf.length`.
pub(super) fn path_of(table: &str, field: &str) -> String {
    if table.is_empty() {
        field.to_owned()
    } else {
        format!("{table}.{field}")
    }
}

/// The longest text that a field holds, in characters.
pub const MAX_TEXT: usize = 2000;

/// A field's value, open for change.
pub enum Slot<'a> {
    Number(&'a mut f32),
    Count(&'a mut u32),
    Choice(&'a mut dyn Choice),
    Colour(&'a mut Colour),
    Text(&'a mut String),
}

impl Slot<'_> {
    /// The value as it stands in a file.
    pub fn value(&self) -> toml_edit::Value {
        match self {
            // Through text, so that 0.1 is not written as 0.10000000149.
            Self::Number(number) => number.to_string().parse::<f64>().unwrap_or_default().into(),
            Self::Count(count) => i64::from(**count).into(),
            Self::Choice(choice) => choice.options()[choice.index()].into(),
            Self::Colour(colour) => colour.to_string().into(),
            Self::Text(text) => text.as_str().into(),
        }
    }

    /// `other` must be of the same field.
    pub fn equals(&self, other: &Slot) -> bool {
        match (self, other) {
            (Self::Number(own), Slot::Number(other)) => own == other,
            _ => self.value().to_string() == other.value().to_string(),
        }
    }

    /// `other` must be of the same field.
    pub fn copy_from(&mut self, other: &Slot) {
        match (self, other) {
            (Self::Number(own), Slot::Number(other)) => **own = **other,
            (Self::Count(own), Slot::Count(other)) => **own = **other,
            (Self::Choice(own), Slot::Choice(other)) => own.choose(other.index()),
            (Self::Colour(own), Slot::Colour(other)) => **own = **other,
            (Self::Text(own), Slot::Text(other)) => (*own).clone_from(other),
            _ => {}
        }
    }

    /// The values that are allowed, in words.
    pub fn allowed(&self, field: &Field) -> String {
        match self {
            Self::Number(_) => format!(
                "a number from {} to {} ({})",
                field.min, field.max, field.unit
            ),
            Self::Count(_) => format!("a whole number from {} to {}", field.min, field.max),
            Self::Choice(choice) => format!("one of \"{}\"", choice.options().join("\", \"")),
            Self::Colour(_) => "a colour from \"#000000\" to \"#ffffff\"".to_owned(),
            Self::Text(_) => format!("text of up to {MAX_TEXT} characters"),
        }
    }
}

/// One table of a species file.
pub struct Table<'a> {
    /// Empty for the fields at the top of the file.
    pub name: &'static str,
    pub help: &'static str,
    pub fields: Vec<(Field, Slot<'a>)>,
}

/// A type that a field can have.
pub trait Value {
    fn slot(&mut self) -> Slot<'_>;
}

/// Implements [`Value`] for types that have a [`Slot`] of their own.
macro_rules! value {
    ($($type:ty => $variant:ident),*) => {
        $(impl Value for $type {
            fn slot(&mut self) -> Slot<'_> {
                Slot::$variant(self)
            }
        })*
    };
}
value!(f32 => Number, u32 => Count, Colour => Colour, String => Text);

/// A value that is one of a few words.
pub trait Choice {
    fn options(&self) -> &'static [&'static str];
    fn index(&self) -> usize;
    fn choose(&mut self, index: usize);
    fn word(&self) -> &'static str {
        self.options()[self.index()]
    }
}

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

/// Declares an enum together with the words that name its variants in a file.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $crate::botany::field::Choice for $name {
            fn options(&self) -> &'static [&'static str] {
                &[$($word),*]
            }
            fn index(&self) -> usize {
                *self as usize
            }
            fn choose(&mut self, index: usize) {
                *self = [$(Self::$variant),*][index];
            }
        }

        impl $crate::botany::field::Value for $name {
            fn slot(&mut self) -> $crate::botany::field::Slot<'_> {
                $crate::botany::field::Slot::Choice(self)
            }
        }
    };
}

/// Declares a struct of fields, each as `name: type = default, min to max "unit";` under its help.
/// The lines of one help are joined by the space that follows each `///`.
macro_rules! fields {
    (
        $(#[$doc:meta])*
        $name:ident {
            $(
                $(#[doc = $help:literal])+
                $field:ident: $type:ty = $default:expr
                    $(, $min:literal to $max:literal $unit:literal)?;
            )*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type),*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $name {
            pub(super) fn fields(
                &mut self,
            ) -> Vec<($crate::botany::field::Field, $crate::botany::field::Slot<'_>)> {
                vec![$({
                    // One range, or none.
                    let ranges: &[(f32, f32, &str)] = &[$(($min as f32, $max as f32, $unit))?];
                    let (min, max, unit) = ranges.first().copied().unwrap_or_default();
                    let description = $crate::botany::field::Field {
                        name: stringify!($field),
                        help: concat!($($help),+).trim(),
                        unit,
                        min,
                        max,
                    };
                    (description, $crate::botany::field::Value::slot(&mut self.$field))
                }),*]
            }
        }
    };
}

pub(super) use {choice, fields};
