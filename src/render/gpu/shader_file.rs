//! Shader files, joined to what they import and to the constants that they share with Rust.
//!
//! WGSL has no imports, so a module is its files end to end. Where each of them starts is kept, so
//! that an error can name its own file and line.

use glam::{Vec2, Vec3};
use std::fmt::Write;
use wgpu::naga::{self, Span};

/// A file in `shaders/`. [`shader_file!`] makes one.
pub struct ShaderFile {
    pub path: &'static str,
    pub text: &'static str,
    pub imports: &'static [&'static ShaderFile],
    /// Names, and values in WGSL.
    pub constants: fn() -> Vec<(&'static str, String)>,
}

/// Embeds a file of `shaders/`. It sees all that its `imports` see, and its `constants`.
macro_rules! shader_file {
    ($path:literal
        $(, imports: [$($import:path),+ $(,)?])?
        $(, constants: { $($name:ident: $value:expr),+ $(,)? })? $(,)?
    ) => {
        $crate::render::gpu::ShaderFile {
            path: concat!("shaders/", $path),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $path)),
            imports: &[$($(&$import),+)?],
            constants: || {
                vec![$($((stringify!($name), $crate::render::gpu::WgslValue::wgsl(&$value))),+)?]
            },
        }
    };
}
pub(crate) use shader_file;

/// A value that a shader can have as a constant. Unsigned numbers become `u32`. Others are left
/// abstract, like a literal in the shader.
pub trait WgslValue {
    fn wgsl(&self) -> String;
}

macro_rules! wgsl_values {
    ($format:literal for $($number:ty),+) => {$(
        impl WgslValue for $number {
            fn wgsl(&self) -> String {
                format!($format, self)
            }
        }
    )+};
}
wgsl_values!("{}u" for u8, u16, u32, usize);
wgsl_values!("{:?}" for i32, f32, f64);

impl WgslValue for Vec2 {
    fn wgsl(&self) -> String {
        format!("vec2({:?}, {:?})", self.x, self.y)
    }
}

impl WgslValue for Vec3 {
    fn wgsl(&self) -> String {
        format!("vec3({:?}, {:?}, {:?})", self.x, self.y, self.z)
    }
}

impl ShaderFile {
    /// All that it imports, each once, and then itself.
    pub fn with_imports(&self) -> Vec<&ShaderFile> {
        let mut files: Vec<&ShaderFile> = Vec::new();
        for file in self.imports.iter().flat_map(|import| import.with_imports()) {
            if files.iter().all(|known| known.path != file.path) {
                files.push(file);
            }
        }
        files.push(self);
        files
    }

    /// Joins, parses and validates, with no GPU.
    pub fn compile(&self) -> Result<CompiledShader, String> {
        let source = JoinedSource::of(self);
        let module = naga::front::wgsl::parse_str(&source.text)
            .map_err(|error| source.describe(error.message(), error.labels()))?;
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::default()
                | naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32,
        );
        let info = validator.validate(&module).map_err(|error| {
            let causes = anyhow::Chain::new(error.as_inner()).map(ToString::to_string);
            // The narrowest place comes last.
            let places = error.spans().map(|(span, label)| (*span, label.as_str()));
            let places: Vec<_> = places.collect();
            source.describe(
                &causes.collect::<Vec<_>>().join(": "),
                places.into_iter().rev(),
            )
        })?;
        Ok(CompiledShader {
            source,
            module,
            info,
        })
    }
}

pub struct CompiledShader {
    pub source: JoinedSource,
    pub module: naga::Module,
    pub info: naga::valid::ModuleInfo,
}

pub struct JoinedSource {
    pub text: String,
    /// The name of each part, and the byte at which it starts.
    parts: Vec<(String, usize)>,
}

impl JoinedSource {
    fn of(root: &ShaderFile) -> Self {
        let mut text = String::new();
        let mut parts = Vec::new();
        for file in root.with_imports() {
            parts.push((format!("Rust's constants for {}", file.path), text.len()));
            for (name, value) in (file.constants)() {
                writeln!(text, "const {name} = {value};").expect("a string can grow");
            }
            parts.push((file.path.to_owned(), text.len()));
            text += file.text;
        }
        Self { text, parts }
    }

    /// A message, and under it each place that it is about, with the line that is there.
    pub fn describe<'a>(
        &self,
        message: &str,
        places: impl IntoIterator<Item = (Span, &'a str)>,
    ) -> String {
        let mut lines = vec![message.to_owned()];
        for (span, label) in places {
            let Some(bytes) = span.to_range() else {
                continue;
            };
            let later = self.parts.partition_point(|part| part.1 <= bytes.start);
            let (name, start) = &self.parts[later - 1];
            let index = self.text[*start..bytes.start].matches('\n').count();
            let line = self.text[*start..].lines().nth(index).unwrap_or_default();
            lines.push(format!(
                "{name}:{}: {label}\n    {}",
                index + 1,
                line.trim()
            ));
        }
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static LIBRARY: ShaderFile = ShaderFile {
        path: "library.wgsl",
        text: "// Helpers.\nfn scaled(x: f32) -> f32 {\n    return x * GAIN;\n}\n",
        imports: &[],
        constants: || vec![("GAIN", 0.25f32.wgsl())],
    };

    static TWICE: [&ShaderFile; 2] = [&LIBRARY, &LIBRARY];

    fn error_in(text: &'static str) -> Option<String> {
        let file = ShaderFile {
            path: "user.wgsl",
            text,
            imports: &TWICE,
            constants: || vec![("COUNT", 3u32.wgsl())],
        };
        file.compile().err()
    }

    #[test]
    fn a_file_sees_its_imports_once_and_the_constants_of_both() {
        let text = "const_assert GAIN == 0.25 && COUNT == 3u;\nfn f() { _ = scaled(1.0); }";
        assert_eq!(error_in(text), None);
    }

    #[test]
    fn an_error_names_its_own_file_and_line() {
        let unknown_name = error_in("fn f() {\n    let a = 1.0;\n    let b = nothing;\n}").unwrap();
        assert!(unknown_name.contains("user.wgsl:3:"), "{unknown_name}");
        assert!(unknown_name.contains("let b = nothing;"), "{unknown_name}");

        let wrong_type = error_in("fn f(a: vec2f, b: vec3f) {\n    let c = a + b;\n}").unwrap();
        assert!(wrong_type.contains("user.wgsl:2:"), "{wrong_type}");

        let defined_twice = error_in("\nfn scaled() {}").unwrap();
        assert!(defined_twice.contains("user.wgsl:2:"), "{defined_twice}");
        assert!(defined_twice.contains("library.wgsl:2:"), "{defined_twice}");
    }
}
