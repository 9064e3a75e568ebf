//! A line chart with a legend, as SVG.

use std::path::Path;

const WIDTH: u32 = 700;
const HEIGHT: u32 = 320;
/// The edges of the area in which the lines are drawn.
const LEFT: f32 = 60.0;
const RIGHT: f32 = 500.0;
const TOP: f32 = 30.0;
const BOTTOM: f32 = 270.0;
const LEGEND_LEFT: usize = 512;
const LEGEND_TOP: usize = 44;
const LEGEND_ROW_HEIGHT: usize = 22;
const PAPER_COLOUR: &str = "#f0eadb";
const GRID_COLOUR: &str = "#ddd3bb";
pub const MAX_LINES: usize = 6;
const LINE_COLOURS: [&str; MAX_LINES] = [
    "#3e6836", "#b5651d", "#2f6690", "#8a3b7a", "#8d8a2a", "#5f5a50",
];

pub struct Axis {
    pub title: &'static str,
    /// From least to most. The first and the last are the ends of the axis.
    pub ticks: &'static [f32],
    pub is_logarithmic: bool,
}

impl Axis {
    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f32) -> f32 {
        let scaled = |value: f32| {
            if self.is_logarithmic {
                value.ln()
            } else {
                value
            }
        };
        let low = scaled(self.ticks[0]);
        let high = scaled(self.ticks[self.ticks.len() - 1]);
        ((scaled(value) - low) / (high - low)).clamp(0.0, 1.0)
    }
}

pub struct Line {
    pub label: String,
    pub points: Vec<[f32; 2]>,
}

pub struct Chart {
    pub x_axis: Axis,
    pub y_axis: Axis,
    pub lines: Vec<Line>,
}

impl Chart {
    pub fn save(&self, path: &Path) {
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" \
             font-family=\"serif\" font-size=\"14\">\
             <rect width=\"{WIDTH}\" height=\"{HEIGHT}\" fill=\"{PAPER_COLOUR}\"/>"
        );
        self.add_axes(&mut svg);
        self.add_lines(&mut svg);
        svg += "</svg>\n";
        std::fs::write(path, svg).expect("the folder can be written");
    }

    fn x_of(&self, value: f32) -> f32 {
        LEFT + (RIGHT - LEFT) * self.x_axis.share(value)
    }

    fn y_of(&self, value: f32) -> f32 {
        BOTTOM - (BOTTOM - TOP) * self.y_axis.share(value)
    }

    fn add_axes(&self, svg: &mut String) {
        for &tick in self.x_axis.ticks {
            let x = self.x_of(tick);
            *svg += &format!(
                "<path d=\"M{x:.0} {TOP}V{BOTTOM}\" stroke=\"{GRID_COLOUR}\"/>\
                 <text x=\"{x:.0}\" y=\"288\" text-anchor=\"middle\">{tick}</text>\n"
            );
        }
        for &tick in self.y_axis.ticks {
            let y = self.y_of(tick);
            *svg += &format!(
                "<path d=\"M{LEFT} {y:.0}H{RIGHT}\" stroke=\"{GRID_COLOUR}\"/>\
                 <text x=\"54\" y=\"{y:.0}\" dy=\"4\" text-anchor=\"end\">{tick}</text>\n"
            );
        }
        *svg += &format!(
            "<text x=\"280\" y=\"310\" text-anchor=\"middle\">{}</text>\
             <text x=\"20\" y=\"18\">{}</text>\n",
            self.x_axis.title, self.y_axis.title
        );
    }

    fn add_lines(&self, svg: &mut String) {
        for (row, (line, colour)) in self.lines.iter().zip(LINE_COLOURS).enumerate() {
            let points: Vec<_> = line
                .points
                .iter()
                .map(|&[x, y]| format!("{:.0},{:.0}", self.x_of(x), self.y_of(y)))
                .collect();
            *svg += &format!(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>\n\
                 <text x=\"{LEGEND_LEFT}\" y=\"{}\" fill=\"{colour}\">{}</text>\n",
                points.join(" "),
                LEGEND_TOP + row * LEGEND_ROW_HEIGHT,
                line.label
            );
        }
    }
}
