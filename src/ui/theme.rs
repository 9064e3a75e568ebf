//! A field botanist's notebook: paper, ink, a serif, and one accent colour.

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Stroke,
    TextStyle, vec2,
};
use egui_system_font_provider::SystemFontProvider;
use std::sync::Arc;

/// The same as a studio's, so that a portrait has no edge.
pub const PAPER: Color32 = Color32::from_rgb(240, 234, 219);
pub const SHADED_PAPER: Color32 = Color32::from_rgb(229, 221, 201);
const TEXT_FIELD_PAPER: Color32 = Color32::from_rgb(248, 244, 233);
/// Ruled lines and outlines.
pub const RULE: Color32 = Color32::from_rgb(196, 185, 160);
pub const INK: Color32 = Color32::from_rgb(43, 39, 32);
pub const FAINT_INK: Color32 = Color32::from_rgb(104, 95, 78);
pub const ACCENT: Color32 = Color32::from_rgb(62, 104, 54);
pub const WARNING: Color32 = Color32::from_rgb(150, 56, 30);
/// Finds, and the rumours of them.
pub const GOLD: Color32 = Color32::from_rgb(222, 160, 20);

/// The place of the errand in hand.
pub const ERRAND: Color32 = Color32::from_rgb(40, 96, 170);

/// Where a species can live, on maps and charts.
pub const RANGE: Color32 = Color32::from_rgb(122, 48, 122);

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("semibold".into()))
}

pub fn title(text: &str, size: f32) -> RichText {
    RichText::new(text).font(semibold(size)).color(INK)
}

/// Text that accompanies something else.
pub fn aside(text: impl Into<String>) -> RichText {
    RichText::new(text).font(italic(17.0)).color(FAINT_INK)
}

/// A sheet of paper that lies over the scene.
pub fn card() -> egui::Frame {
    let shadow = egui::Shadow {
        offset: [0, 6],
        blur: 28,
        spread: 0,
        color: Color32::from_black_alpha(70),
    };
    egui::Frame::new()
        .fill(PAPER)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(30, 24))
        .shadow(shadow)
}

/// A small note that lies over the scene.
pub fn slip() -> egui::Frame {
    egui::Frame::new()
        .fill(PAPER.gamma_multiply(0.92))
        .corner_radius(3)
        .inner_margin(Margin::symmetric(14, 7))
}

/// Lays text out on one line, and cuts it short if it is too wide.
pub fn one_line(
    painter: &egui::Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// Writes a title and a note under a portrait.
pub fn caption(painter: &egui::Painter, portrait: egui::Rect, title: &str, note: &str) {
    const MOST_ROWS: usize = 5;
    /// From the portrait to the foot of the note.
    const HEIGHT: f32 = 43.0;

    let width = portrait.width() - 8.0;
    // A long name is shown in full. It takes the note's place, and then the foot of the portrait.
    if one_line(painter, title, semibold(19.0), INK, width).elided {
        let mut job = egui::text::LayoutJob::simple(title.to_owned(), semibold(16.0), INK, width);
        job.halign = egui::Align::Center;
        job.wrap.max_rows = MOST_ROWS;
        let lines = painter.layout_job(job);
        let top = (HEIGHT - lines.size().y).min(0.0);
        return painter.galley(portrait.center_bottom() + vec2(0.0, top), lines, INK);
    }
    for (text, font, colour, below) in [
        (title, semibold(19.0), INK, 0.0),
        (note, italic(16.0), FAINT_INK, 23.0),
    ] {
        let line = one_line(painter, text, font, colour, width);
        painter.galley(
            portrait.center_bottom() + vec2(-line.size().x / 2.0, below),
            line,
            colour,
        );
    }
}

/// Paper that fills its panel.
pub fn page(margin: i8) -> egui::Frame {
    egui::Frame::new().fill(PAPER).inner_margin(margin)
}

/// The button for what a player most likely wants.
pub fn main_button(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).color(PAPER))
        .fill(ACCENT)
        .stroke(Stroke::NONE)
}

/// A context dressed in the theme.
pub fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_fonts(fonts());
    // Players name things in any script.
    context.add_font_provider(Arc::new(SystemFontProvider::new()));
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        set_text_styles(style);
        set_spacing(&mut style.spacing);
        set_visuals(&mut style.visuals);
        set_widget_visuals(&mut style.visuals.widgets);
    });
    context
}

/// Libertinus Serif in three faces, with egui's own fonts for the signs that it lacks.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces = [
        ("regular", 0, FontFamily::Proportional),
        ("italic", 2, italic(1.0).family),
        ("semibold", 4, semibold(1.0).family),
    ];
    for (name, index_in_crate, family) in faces {
        let face = typst_assets::fonts()
            .nth(index_in_crate)
            .expect("the pinned font crate begins with Libertinus Serif");
        let data = Arc::new(FontData::from_static(face));
        fonts.font_data.insert(name.to_owned(), data);
        let mut names = vec![name.to_owned()];
        names.extend_from_slice(&fallbacks);
        fonts.families.insert(family, names);
    }
    fonts
}

fn set_text_styles(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(15.0)),
        (TextStyle::Body, FontId::proportional(18.0)),
        (TextStyle::Button, FontId::proportional(18.0)),
        (TextStyle::Heading, semibold(28.0)),
    ]);
    style.interaction.selectable_labels = false;
}

fn set_spacing(spacing: &mut egui::style::Spacing) {
    spacing.item_spacing = vec2(10.0, 8.0);
    spacing.button_padding = vec2(12.0, 4.0);
    spacing.interact_size.y = 24.0;
    spacing.slider_rail_height = 4.0;
    spacing.scroll = egui::style::ScrollStyle::solid();
}

/// The accent colour, thinned with paper.
fn accent_tint(paper_share: f32) -> Color32 {
    ACCENT.lerp_to_gamma(PAPER, paper_share)
}

fn set_visuals(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PAPER;
    visuals.window_fill = PAPER;
    visuals.window_stroke = Stroke::new(1.0, RULE);
    visuals.faint_bg_color = SHADED_PAPER;
    visuals.extreme_bg_color = TEXT_FIELD_PAPER;
    visuals.selection.bg_fill = accent_tint(0.55);
    visuals.selection.stroke = Stroke::new(1.0, INK);
    visuals.text_cursor.stroke = Stroke::new(1.5, INK);
    visuals.weak_text_color = Some(FAINT_INK);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
}

fn set_widget_visuals(widgets: &mut egui::style::Widgets) {
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, PAPER, RULE),
        (&mut widgets.inactive, SHADED_PAPER, RULE),
        (&mut widgets.hovered, accent_tint(0.82), ACCENT),
        (&mut widgets.active, accent_tint(0.65), ACCENT),
        (&mut widgets.open, SHADED_PAPER, ACCENT),
    ] {
        state.bg_fill = fill.lerp_to_gamma(RULE, 0.5);
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, outline);
        state.fg_stroke = Stroke::new(1.0, INK);
        state.corner_radius = CornerRadius::same(3);
        state.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_page_has_the_colour_of_a_portrait_on_it() {
        let [red, green, blue] = crate::scene::Studio::PAPER.to_array();
        assert_eq!(super::PAPER, egui::Rgba::from_rgb(red, green, blue).into());
    }
}
