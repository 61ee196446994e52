//! An axis: its scale, its range and its ticks.

use crate::numbers::brief;

/// About the most ticks on an axis.
const TICKS: usize = 6;

pub(crate) struct Axis {
    pub(super) title: String,
    scale: Scale,
}

enum Scale {
    /// Its ticks are whole numbers if all its values are.
    Linear,
    FromZero,
    /// A value's place is its logarithm.
    Log,
    /// A logarithmic axis of times, with ticks such as `10 ms`.
    Seconds,
    /// It has a tick with a label at each of some values, on a scale that may be logarithmic.
    Marked(Vec<(f64, String)>, bool),
}

/// The places that an axis covers, and its ticks.
pub(super) struct Span {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Span {
    /// How far along it a place lies, from 0 to 1.
    pub(super) fn share(&self, place: f64) -> f64 {
        (place - self.low) / (self.high - self.low)
    }
}

impl Axis {
    pub(crate) fn linear(title: impl Into<String>) -> Self {
        Self { title: title.into(), scale: Scale::Linear }
    }

    pub(crate) fn from_zero(title: impl Into<String>) -> Self {
        Self { title: title.into(), scale: Scale::FromZero }
    }

    pub(crate) fn log(title: impl Into<String>) -> Self {
        Self { title: title.into(), scale: Scale::Log }
    }

    pub(crate) fn seconds(title: impl Into<String>) -> Self {
        Self { title: title.into(), scale: Scale::Seconds }
    }

    /// An axis with a tick at each of some rising values. It is logarithmic if they span a wide range.
    pub(crate) fn marked(title: impl Into<String>, marks: Vec<(f64, String)>) -> Self {
        let is_log = matches!(&marks[..], [(least, _), _, .., (most, _)] if *least > 0.0 && most / least >= 8.0);
        Self { title: title.into(), scale: Scale::Marked(marks, is_log) }
    }

    pub(super) fn place(&self, value: f64) -> Option<f64> {
        let is_log: bool =
            matches!(self.scale, Scale::Log | Scale::Seconds | Scale::Marked(_, true));
        Some(if is_log { value.log10() } else { value }).filter(|it| it.is_finite())
    }

    /// The span for some places, of which there is at least one.
    pub(super) fn span(&self, places: &[f64]) -> Span {
        let extremes = |places: &[f64]| {
            [f64::min, f64::max].map(|pick| places.iter().copied().reduce(pick).unwrap_or(0.0))
        };
        let [low, high]: [f64; 2] = extremes(places);
        let are_whole: bool = places.iter().all(|it| it.fract() == 0.0);
        match &self.scale {
            Scale::Linear => linear(low, high, are_whole),
            Scale::FromZero => Span { low: 0.0, ..linear(0.0, high, are_whole) },
            Scale::Log => logarithmic(low, high, |value| brief(value, 1)),
            Scale::Seconds => logarithmic(low, high, seconds),
            Scale::Marked(marks, _) => {
                let tick =
                    |(value, label): &(f64, String)| Some((self.place(*value)?, label.clone()));
                let ticks: Vec<(f64, String)> = marks.iter().filter_map(tick).collect();
                let [low, high] = extremes(&ticks.iter().map(|it| it.0).collect::<Vec<f64>>());
                let margin: f64 = if high > low { (high - low) / 20.0 } else { 1.0 };
                Span { low: low - margin, high: high + margin, ticks }
            }
        }
    }
}

fn linear(low: f64, high: f64, are_whole: bool) -> Span {
    let margin: f64 = match (high - low) / 20.0 {
        // Values that differ only by the error of a sum are one value.
        margin if margin > 1e-12 * high => margin,
        _ if high > 0.0 => high / 10.0,
        _ => 1.0,
    };
    let (low, high) = ((low - margin).max(0.0), high + margin);
    let least: f64 = ((high - low) / TICKS as f64).max(if are_whole { 1.0 } else { 0.0 });
    let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * 10_f64.powf(least.log10().floor()));
    let step: f64 = steps.into_iter().find(|&it| it >= least).unwrap_or(least);
    // Enough digits to tell neighbours apart.
    let digits = (high.log10().floor() - step.log10().floor()).max(0.0) as usize + 1;
    let indices = (low / step).ceil() as u64..=(high / step).floor() as u64;
    Span {
        low,
        high,
        ticks: indices.map(|it| (it as f64 * step, brief(it as f64 * step, digits))).collect(),
    }
}

/// It has a tick at some powers of ten, and over a short range at twice and five times those.
fn logarithmic(low: f64, high: f64, label: impl Fn(f64) -> String) -> Span {
    let margin: f64 = ((high - low) / 20.0).max((0.8 - (high - low)) / 2.0);
    let (low, high) = (low - margin, high + margin);
    let digits: &[f64] = if high - low < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = ((high - low) / TICKS as f64).ceil() as i32;
    let powers = (low.floor() as i32..=high.floor() as i32).filter(|power| power % stride == 0);
    let values =
        powers.flat_map(|power| digits.iter().map(move |digit| digit * 10_f64.powi(power)));
    let ticks =
        values.map(|value| (value.log10(), label(value))).filter(|it| (low..=high).contains(&it.0));
    Span { low, high, ticks: ticks.collect() }
}

fn seconds(value: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| value > 0.99 * size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", brief(value / size, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_tell_values_of_any_size_apart() {
        let labels = |axis: Axis, values: &[f64]| -> String {
            let places: Vec<f64> = values.iter().filter_map(|&it| axis.place(it)).collect();
            axis.span(&places).ticks.into_iter().map(|it| it.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(Axis::linear(""), &[2e-7, 6e-7]), "2e-7 3e-7 4e-7 5e-7 6e-7");
        assert_eq!(labels(Axis::linear(""), &[0.001, 0.0031]), "0.001 0.0015 0.002 0.0025 0.003");
        assert_eq!(labels(Axis::linear(""), &[3e12, 3.4e12]), "3T 3.1T 3.2T 3.3T 3.4T");
        assert_eq!(labels(Axis::linear(""), &[19.0, 21.0]), "19 20 21");
        assert_eq!(labels(Axis::from_zero(""), &[3.0]), "0 1 2 3");
        assert_eq!(labels(Axis::log(""), &[900.0]), "500 1k 2k");
        assert_eq!(labels(Axis::seconds(""), &[2e-5, 0.3]), "100 µs 1 ms 10 ms 100 ms");
    }
}
