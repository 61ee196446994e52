//! The colour, marker and dashes by which a series is told from the others.

/// First Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow.
/// All show on a light page and on a dark one, where the ink turns white.
const COLOURS: [&str; 14] = [
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", INK, "#9050e6", "#96961e",
    "#e11e64", "#a06446", "#5ac828", "#878c96", "#00c3be",
];
const INK: &str = "currentColor";
/// Markers, for print without colour, as the corners of a polygon.
const SHAPES: [&str; 7] = [
    "-3.5,-3.5 3.5,-3.5 3.5,3.5 -3.5,3.5",
    "0,-5 4.5,3.5 -4.5,3.5",
    "0,-5 5,0 0,5 -5,0",
    "0,5 4.5,-3.5 -4.5,-3.5",
    "4,0 2.8,2.8 0,4 -2.8,2.8 -4,0 -2.8,-2.8 0,-4 2.8,-2.8",
    "5,0 -3.5,4.5 -3.5,-4.5",
    "-5,0 3.5,4.5 3.5,-4.5",
];
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];

/// The numbers of a colour, a marker and dashes. With no colour it has the ink's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    pub(crate) colour: Option<usize>,
    pub(crate) shape: Option<usize>,
    pub(crate) dashes: usize,
}

impl Look {
    /// The look of the series with that number.
    pub(crate) fn nth(number: usize) -> Self {
        let round: usize = number / SHAPES.len();
        Self { colour: Some(number), shape: Some(number + round), dashes: round }
    }

    fn colour(self) -> &'static str {
        self.colour.map_or(INK, |it| COLOURS[it % COLOURS.len()])
    }

    pub(super) fn marker(self, (x, y): (f64, f64), is_hollow: bool) -> String {
        let Some(shape) = self.shape else { return String::new() };
        let (corners, colour) = (SHAPES[shape % SHAPES.len()], self.colour());
        let fill: String = if is_hollow {
            r##"class="paper" fill="#fff""##.to_owned()
        } else {
            format!(r#"fill="{colour}""#)
        };
        format!(
            r#"<polygon transform="translate({x:.1} {y:.1})" points="{corners}" {fill} stroke="{colour}"/>"#
        )
    }

    pub(super) fn line(self, points: &[(f64, f64)]) -> String {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        format!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="1.7" stroke-dasharray="{}"/>"#,
            points.join(" "),
            self.colour(),
            DASHES[self.dashes % DASHES.len()]
        )
    }
}
