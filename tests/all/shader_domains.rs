//! WGSL gives a function no value outside its domain, and adapters differ in what they make of
//! that. So each argument must be in range on sight, or be made of what is listed here with its
//! reason.

use std::path::{Path, PathBuf};

/// What is known of a number, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Unknown,
    NotNegative,
    Positive,
}

/// Functions whose results are never negative. The last two are the shaders' own.
const NEVER_NEGATIVE: [&str; 7] = [
    "abs",
    "exp",
    "length",
    "saturate",
    "sqrt",
    "displayed",
    "transmittance",
];

/// Expressions that are in range for a reason that their text does not show, by shader.
const KNOWN: &[(&str, &[&str], Sign)] = &[
    // Read from bytes, as shares from 0 to 1.
    ("sky/background", &["rolls.x"], Sign::NotNegative),
    ("motes/motes", &["mote.colour.rgb"], Sign::NotNegative),
    ("plants/colours", &["plant_roll"], Sign::NotNegative),
    ("props/objects", &["in.finish.rgb"], Sign::NotNegative),
    (
        "lighting/weathering",
        &["plain.albedo.a"],
        Sign::NotNegative,
    ),
    ("lighting/shading", &["sky_share"], Sign::NotNegative),
    // Sizes of things.
    ("plants/cull", &["height"], Sign::NotNegative),
    ("plants/wind", &["height"], Sign::NotNegative),
    ("sky/fog", &["distance"], Sign::NotNegative),
    (
        "motes/motes",
        &["radius", "drawn_radius"],
        Sign::NotNegative,
    ),
    ("water/water", &["water.depth"], Sign::NotNegative),
    // Counters, a dither, and the middles of texels.
    (
        "sky/tables",
        &["step", "1.0 - up * up", "1.0 - sun_up * sun_up"],
        Sign::NotNegative,
    ),
    ("sky/meter", &["uv.y"], Sign::NotNegative),
    ("water/water", &["step", "pixel_noise"], Sign::NotNegative),
    // Heights above the sea and above the planet's middle; and the camera's ceiling is far below
    // space.
    ("sky/transmittance", &["radius"], Sign::NotNegative),
    (
        "sky/tables",
        &["height", "rise * rise", "TOP_RADIUS_M - start.y", "start.y"],
        Sign::NotNegative,
    ),
    // A cosine is at most 1.
    ("sky/tables", &["1.55 - 1.483 * cosine"], Sign::Positive),
    // `light_pixels` stores nothing below zero.
    ("sky/meter", &["seen"], Sign::NotNegative),
    // Only shades of the paper are undisplayed.
    ("frame/tone", &["shown", "1.0 - shown"], Sign::Positive),
    // A sum of powers, and a mix of colours.
    ("props/boulders", &["sum"], Sign::Positive),
    ("ground/soil", &["colour"], Sign::NotNegative),
];

/// The parts of `text` between separators outside all brackets, up to the first bracket that closes
/// what it is in.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    let mut end = text.len();
    for (index, letter) in text.char_indices() {
        match letter {
            ')' if depth == 0 => {
                end = index;
                break;
            }
            ')' => depth -= 1,
            '(' => depth += 1,
            _ if depth == 0 && text[index..].starts_with(separator) => {
                parts.push(text[start..index].trim());
                start = index + separator.len();
            }
            _ => {}
        }
    }
    parts.push(text[start..end].trim());
    parts
}

fn sign_of(shader: &str, text: &str) -> Sign {
    if let Some(&(_, _, sign)) = KNOWN
        .iter()
        .find(|(name, texts, _)| *name == shader && texts.contains(&text))
    {
        return sign;
    }
    let least = |parts: &[&str]| {
        parts
            .iter()
            .map(|part| sign_of(shader, part))
            .min()
            .unwrap()
    };
    let most = |parts: &[&str]| {
        parts
            .iter()
            .map(|part| sign_of(shader, part))
            .max()
            .unwrap()
    };
    for operator in [" + ", " - ", " * ", " / "] {
        let parts = split(text, operator);
        match (operator, parts.as_slice()) {
            (_, [_]) => {}
            (" - ", ["1.0", share])
                if share.starts_with("saturate(") && split(share, " ").len() == 1 =>
            {
                return Sign::NotNegative;
            }
            (" - ", _) => return Sign::Unknown,
            (" + ", _) if least(&parts) > Sign::Unknown => return most(&parts),
            _ => return least(&parts),
        }
    }
    let Some((function, rest)) = text.split_once('(') else {
        return match text.parse::<f64>() {
            Ok(number) if number > 0.0 => Sign::Positive,
            Ok(number) if number >= 0.0 => Sign::NotNegative,
            // Named constants are taken to be positive.
            _ if text
                .chars()
                .all(|letter| letter.is_ascii_uppercase() || letter == '_') =>
            {
                Sign::Positive
            }
            _ => Sign::Unknown,
        };
    };
    let arguments = split(rest, ",");
    match function {
        "max" => most(&arguments),
        "clamp" => least(&arguments[1..]),
        "dot" if arguments[0] == arguments[1] => Sign::NotNegative,
        "" | "min" | "f32" | "vec2" | "vec3" | "vec3f" => least(&arguments),
        _ if NEVER_NEGATIVE.contains(&function) => Sign::NotNegative,
        _ => Sign::Unknown,
    }
}

fn is_in_range(shader: &str, function: &str, arguments: &[&str]) -> bool {
    let number = |index: usize| arguments[index].parse::<f64>().ok();
    match function {
        "sqrt" | "pow" => sign_of(shader, arguments[0]) >= Sign::NotNegative,
        "inverseSqrt" | "log" | "log2" => sign_of(shader, arguments[0]) == Sign::Positive,
        "asin" | "acos" => {
            let is_one_call = split(arguments[0], " ").len() == 1;
            let is_clamped =
                arguments[0].starts_with("clamp(") && arguments[0].ends_with(", -1.0, 1.0)");
            is_one_call && (is_clamped || arguments[0].starts_with("saturate("))
        }
        "atan2" => arguments[1].ends_with(" + TINY"),
        // `ramp` takes any other edges.
        "smoothstep" => number(0)
            .zip(number(1))
            .is_some_and(|(low, high)| low < high),
        _ => true,
    }
}

#[test]
fn no_shader_calls_a_function_outside_its_domain() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let entries = |folder: PathBuf| {
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let mut wrong = Vec::new();
    for path in entries(root.clone()).flat_map(entries) {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let shader = &name.to_str().unwrap().replace('\\', "/");
        let source = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = source
            .lines()
            .map(|line| line.split("//").next().unwrap())
            .collect();
        let code = lines.join(" ");
        for (bracket, _) in code.match_indices('(') {
            let mut words =
                code[..bracket].rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let function = words.next().unwrap();
            let arguments = split(&code[bracket + 1..], ",");
            if !is_in_range(shader, function, &arguments) {
                wrong.push(format!(
                    "{shader}.wgsl: {function}({})",
                    arguments.join(", ")
                ));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "guard these, or give the reason in `KNOWN`: {wrong:#?}"
    );
}
