//! A field, its value, and the macros that declare both.

use super::colour::Colour;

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
pub fn path_of(table: &str, field: &str) -> String {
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

/// One table of a file.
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

/// Declares an enum together with the words that name its variants in a file.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $crate::fields::Choice for $name {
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

        impl $crate::fields::Value for $name {
            fn slot(&mut self) -> $crate::fields::Slot<'_> {
                $crate::fields::Slot::Choice(self)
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
            ) -> Vec<($crate::fields::Field, $crate::fields::Slot<'_>)> {
                vec![$({
                    // One range, or none.
                    let ranges: &[(f32, f32, &str)] = &[$(($min as f32, $max as f32, $unit))?];
                    let (min, max, unit) = ranges.first().copied().unwrap_or_default();
                    let description = $crate::fields::Field {
                        name: stringify!($field),
                        help: concat!($($help),+).trim(),
                        unit,
                        min,
                        max,
                    };
                    (description, $crate::fields::Value::slot(&mut self.$field))
                }),*]
            }
        }
    };
}

pub(crate) use {choice, fields};
