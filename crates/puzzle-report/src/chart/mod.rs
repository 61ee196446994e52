//! Draws series of points as an SVG that is fit for print.

mod axis;

use plotters::coord::Shift;
use plotters::prelude::*;

pub(crate) use axis::Axis;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
/// Markers, for print without colour. With the colours, they make 35 different looks.
const SHAPES: [&[(i32, i32)]; 5] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
    &[(-5, -5), (5, -5), (-5, 5), (5, 5)],
];
const FONT: (&str, u32) = ("sans-serif", 17);
const SIZE: (u32, u32) = (520, 400);
/// The most that the size of an axis's title times its length may be.
const TITLE_ROOM: u32 = 800;
const LEGEND_LINE: u32 = 20;
/// The most markers on a line.
const MARKERS: usize = 12;

pub(crate) type Point = (f64, f64);
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(crate) struct Series<'a> {
    pub(crate) name: &'a str,
    /// Which colour and marker it has.
    pub(crate) look: usize,
    pub(crate) points: Vec<Point>,
}

pub(crate) struct Chart<'a> {
    axes: [Axis; 2],
    series: Vec<Series<'a>>,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Lines,
    Points,
    Versus,
}

impl<'a> Chart<'a> {
    pub(crate) fn lines(axes: [Axis; 2], series: Vec<Series<'a>>) -> Self {
        Self { axes, series, kind: Kind::Lines }
    }

    pub(crate) fn points(axes: [Axis; 2], series: Vec<Series<'a>>) -> Self {
        Self { axes, series, kind: Kind::Points }
    }

    /// Points on two equal axes, with the diagonal drawn.
    pub(crate) fn versus(axes: [Axis; 2], series: Series<'a>) -> Self {
        Self { axes, series: vec![series], kind: Kind::Versus }
    }

    pub(crate) fn svg(&self) -> String {
        let longest: usize =
            self.series.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
        let legend: u32 = if self.kind == Kind::Versus { 0 } else { 40 + 8 * longest as u32 };
        let height: u32 = SIZE.1.max(LEGEND_LINE * (self.series.len() as u32 + 2));
        let mut svg = String::new();
        let draw = |whole: Area<'_>| -> Drawn {
            whole.fill(&WHITE)?;
            let (left, right) = whole.split_horizontally(SIZE.0);
            self.draw(&left)?;
            if legend > 0 { self.draw_legend(&right) } else { Ok(()) }
        };
        draw(SVGBackend::with_string(&mut svg, (SIZE.0 + legend, height)).into_drawing_area())
            .expect("drawing in memory");
        svg
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let [x, y] = &self.axes;
        let placed = |series: &Series<'_>| -> Vec<Point> {
            series
                .points
                .iter()
                .filter_map(|point| x.place(point.0).zip(y.place(point.1)))
                .collect()
        };
        let (mut across, mut up): (Vec<f64>, Vec<f64>) =
            self.series.iter().flat_map(placed).unzip();
        if self.kind == Kind::Versus {
            across.append(&mut up);
            up = across.clone();
        }
        let (across, up) = (x.span(&across), y.span(&up));
        let diagonal: [Point; 2] = [(across.0.start, up.0.start), (across.0.end, up.0.end)];
        let mut builder = ChartBuilder::on(area);
        builder.margin(14).x_label_area_size(44).y_label_area_size(72);
        let mut chart = builder.build_cartesian_2d(across, up)?;
        (chart.configure_mesh().max_light_lines(0).bold_line_style(RGBColor(225, 225, 225)))
            .x_desc(&x.title)
            .y_desc(&y.title)
            .x_label_formatter(&|&place| x.label(place))
            .y_label_formatter(&|&place| y.label(place))
            .label_style(FONT)
            .axis_desc_style((
                FONT.0,
                FONT.1.min(TITLE_ROOM / x.title.len().max(y.title.len()) as u32),
            ))
            .draw()?;
        if self.kind == Kind::Versus {
            chart.draw_series([PathElement::new(diagonal, RGBColor(120, 120, 120))])?;
        }
        for series in &self.series {
            let (points, mut step): (Vec<Point>, usize) = (placed(series), 1);
            if self.kind == Kind::Lines {
                step = points.len().div_ceil(MARKERS).max(1);
                chart.draw_series([PathElement::new(
                    &points[..],
                    series.colour().stroke_width(2),
                )])?;
            }
            let marked = points.iter().rev().step_by(step);
            chart.draw_series(marked.map(|&point| EmptyElement::at(point) + series.marker()))?;
        }
        Ok(())
    }

    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        for (line, series) in (1..).zip(&self.series) {
            let at = || EmptyElement::at((12, line * LEGEND_LINE as i32));
            area.draw(&(at() + series.marker()))?;
            area.draw(&(at() + Text::new(series.name.to_owned(), (14, -6), FONT)))?;
        }
        Ok(())
    }
}

impl Series<'_> {
    fn colour(&self) -> RGBColor {
        COLOURS[self.look % COLOURS.len()]
    }

    fn marker(&self) -> Polygon<(i32, i32)> {
        Polygon::new(SHAPES[self.look % SHAPES.len()], self.colour().mix(0.85))
    }
}
