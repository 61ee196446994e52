//! Draws series of points as an SVG that fits a paper's column or a phone. Its title and its notes are for a
//! caption, and are not drawn.

mod axis;
mod look;

use askama::filters::{Html, escape};

use crate::text::harmless;
pub(crate) use axis::Axis;
use axis::Span;
pub(crate) use look::Look;

/// The width of the whole, and the height of the part with the axes. The legend is below that. At a column's
/// width of 3.3 inches, the text is 8 points.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 280.0;
const FONT: f64 = 14.0;
/// The height of a line of text, and a character's usual width at most.
const LINE: f64 = 17.0;
const CHARACTER: f64 = 7.6;
/// The room for the line and the marker of a legend's entry.
const SAMPLE: f64 = 32.0;
/// The most markers on a line, apart from the hollow ones.
const MARKERS: usize = 10;
/// Swaps the paper, the ink and the grid where the reader's theme is dark.
const DARK: &str = "<style>@media screen and (prefers-color-scheme: dark) {
svg.chart { color: #e6e8eb } svg .paper { fill: #16181d } svg .grid { stroke: #3a404a } }</style>";

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// It rests on a run that was cut short, and is drawn hollow.
    pub(crate) is_partial: bool,
}

pub(crate) struct Series {
    /// What a reader of the report picks it out by.
    pub(crate) name: String,
    pub(crate) look: Look,
    pub(crate) points: Vec<Point>,
}

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) kind: Kind,
    pub(crate) axes: [Axis; 2],
    pub(crate) series: Vec<Series>,
    pub(crate) legend: Vec<(String, Look)>,
    /// Sentences that a reader needs.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Lines,
    /// Each value holds until the next.
    Steps,
    Points,
    /// Points on two equal axes, with the diagonal drawn.
    Versus,
}

fn escaped(text: &str) -> String {
    let Ok(text) = escape(harmless(text), Html);
    text.to_string()
}

fn width_of(text: &str) -> f64 {
    CHARACTER * text.chars().count() as f64
}

/// A line of text whose middle is at the height `y`. `anchor` says which part of it is at `x`.
fn text(words: &str, (x, y): (f64, f64), anchor: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{}</text>"#,
        y + 0.35 * FONT,
        escaped(words)
    )
}

/// The rectangle within the axes, and what they cover.
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    spans: [Span; 2],
}

impl Frame {
    fn new(spans: [Span; 2]) -> Self {
        let widest: f64 = spans[1].ticks.iter().map(|it| width_of(&it.1)).fold(0.0, f64::max);
        Self {
            left: widest + LINE + 12.0,
            right: WIDTH - 10.0,
            top: 8.0,
            bottom: HEIGHT - 2.0 * LINE - 10.0,
            spans,
        }
    }

    fn at(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let [across, up] = [self.spans[0].share(x), self.spans[1].share(y)];
        (self.left + across * (self.right - self.left), self.bottom - up * (self.bottom - self.top))
    }

    /// The grid, the axes with their labels, and their titles.
    fn draw(&self, [across, up]: &[Axis; 2]) -> Vec<String> {
        let Self { left, right, top, bottom, .. } = *self;
        let (mut grid, mut parts, mut free_from): (String, Vec<String>, f64) = Default::default();
        for (place, label) in &self.spans[0].ticks {
            let (x, half): (f64, f64) = (self.at((*place, 0.0)).0, width_of(label) / 2.0);
            grid += &format!("M{x:.1} {top}V{bottom}");
            // A label that would run into the one before it is left out.
            if x - half >= free_from {
                parts.push(text(label, (x.min(WIDTH - half), bottom + 12.0), "middle"));
                free_from = x + half + 2.0;
            }
        }
        for (place, label) in &self.spans[1].ticks {
            let y: f64 = self.at((0.0, *place)).1;
            grid += &format!("M{left:.1} {y:.1}H{right}");
            parts.push(text(label, (left - 5.0, y), "end"));
        }
        let sideways: String = text(&up.title, (-top.midpoint(bottom), 10.0), "middle");
        parts.extend([
            format!(r##"<path class="grid" d="{grid}" stroke="#e1e1e1"/>"##),
            format!(
                r#"<path d="M{left:.1} {top}V{bottom}H{right}" fill="none" stroke="currentColor"/>"#
            ),
            text(&across.title, (left.midpoint(right), bottom + 14.0 + LINE), "middle"),
            format!(r#"<g transform="rotate(-90)">{sideways}</g>"#),
        ]);
        parts
    }
}

impl Chart {
    /// The drawing, unless it would have no point.
    pub(crate) fn svg(&self) -> Option<String> {
        let placed: Vec<Vec<Point>> = self.series.iter().map(|it| self.placed(it)).collect();
        placed.iter().flatten().next()?;
        let (mut across, mut up): (Vec<f64>, Vec<f64>) =
            placed.iter().flatten().map(|it| (it.x, it.y)).unzip();
        if self.kind == Kind::Versus {
            across.append(&mut up);
            up = across.clone();
        }
        let frame = Frame::new([self.axes[0].span(&across), self.axes[1].span(&up)]);
        let mut parts: Vec<String> = frame.draw(&self.axes);
        if self.kind == Kind::Versus {
            let Frame { left, right, top, bottom, .. } = frame;
            parts.push(format!(r##"<path d="M{left:.1} {bottom}L{right} {top}" stroke="#888"/>"##));
        }
        parts.extend(
            self.series
                .iter()
                .zip(&placed)
                .map(|(series, points)| self.draw(series, points, &frame)),
        );
        let height: f64 =
            self.draw_legend(placed.iter().flatten().any(|it| it.is_partial), &mut parts);
        let [title, notes] = [&self.title, &self.notes.join(" ")].map(|it| escaped(it));
        Some(format!(
            r##"<svg width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" xmlns="http://www.w3.org/2000/svg" class="chart" role="img" color="#000" fill="currentColor" font-family="Helvetica, Arial, sans-serif" font-size="{FONT}">
<title>{title}</title>
<desc>{notes}</desc>
{DARK}
<rect class="paper" width="{WIDTH}" height="{height}" fill="#fff"/>
{}
</svg>
"##,
            parts.join("\n")
        ))
    }

    /// Where a series' points lie on the axes. A logarithmic one has no place for 0.
    fn placed(&self, series: &Series) -> Vec<Point> {
        let [x, y] = &self.axes;
        let placed =
            |point: &Point| Some(Point { x: x.place(point.x)?, y: y.place(point.y)?, ..*point });
        series.points.iter().filter_map(placed).collect()
    }

    fn draw(&self, Series { name, look, .. }: &Series, points: &[Point], frame: &Frame) -> String {
        let spots: Vec<(f64, f64)> = points.iter().map(|it| frame.at((it.x, it.y))).collect();
        let corners = spots.windows(2).flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
        let (line, step): (String, usize) = match self.kind {
            Kind::Lines => (look.line(&spots), spots.len().div_ceil(2 * MARKERS)),
            Kind::Steps => {
                let line: Vec<(f64, f64)> =
                    spots.first().copied().into_iter().chain(corners).collect();
                (look.line(&line), spots.len().div_ceil(MARKERS / 2))
            }
            Kind::Points | Kind::Versus => (String::new(), 1),
        };
        let marked = points
            .iter()
            .zip(&spots)
            .rev()
            .enumerate()
            .filter(|(index, it)| index % step == 0 || it.0.is_partial);
        let markers: String =
            marked.map(|(_, (point, &spot))| look.marker(spot, point.is_partial)).collect();
        format!(r#"<g data-series="{}">{line}{markers}</g>"#, escaped(name))
    }

    /// Adds the legend, with as many entries to a line as fit, and gives the height of the whole.
    fn draw_legend(&self, has_partial: bool, parts: &mut Vec<String>) -> f64 {
        let (mut next, mut y): (f64, f64) = (4.0, HEIGHT + LINE / 2.0);
        let mut place = |label: &str| {
            let width: f64 = SAMPLE + width_of(label);
            if next > 4.0 && next + width > WIDTH {
                (next, y) = (4.0, y + LINE);
            }
            let x: f64 = next;
            next += width + 10.0;
            (x, y)
        };
        let hollow = ("cut short".to_owned(), Look { shape: Some(0), ..Look::default() });
        let entries = self.legend.iter().map(|it| (it, false));
        for ((label, look), is_hollow) in entries.chain(has_partial.then_some((&hollow, true))) {
            let (x, y) = place(label);
            let has_line: bool =
                matches!(self.kind, Kind::Lines | Kind::Steps) || look.shape.is_none();
            parts.extend(
                (has_line && !is_hollow).then(|| look.line(&[(x, y), (x + SAMPLE - 4.0, y)])),
            );
            parts.extend([
                look.marker((x + SAMPLE / 2.0 - 2.0, y), is_hollow),
                text(label, (x + SAMPLE, y), "start"),
            ]);
        }
        y + LINE / 2.0 + 4.0
    }
}
