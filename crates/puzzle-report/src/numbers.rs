//! Numbers as people like to read them.

/// `1,234,567`.
pub fn count(number: u64) -> String {
    let digits: String = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number to so many significant digits, or to its whole part if that has more: `0.0123`, `1,235`, `4.50e-9`.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    if value != 0.0 && !(1e-5..1e15).contains(&value) {
        return format!("{value:.*e}", digits - 1);
    }
    let whole_digits: f64 = if value == 0.0 { 1.0 } else { value.log10().floor() + 1.0 };
    match (digits as f64 - whole_digits).max(0.0) as usize {
        0 => count(value.round() as u64),
        decimals => format!("{value:.decimals$}"),
    }
}

/// A number in a few characters, to so many significant digits at most: `45`, `12.3k`, `2M`, `0.004`, `3e-7`.
pub(crate) fn brief(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if rounded != 0.0 && !(1e-4..1e15).contains(&rounded) {
        return format!("{rounded:e}");
    }
    let thousands: usize = (1..5).take_while(|&it| rounded >= 1000_f64.powi(it)).count();
    let mantissa: f64 = rounded / 1000_f64.powi(thousands as i32);
    let mantissa: f64 = format!("{mantissa:.*e}", digits - 1).parse().unwrap_or(mantissa);
    format!("{mantissa}{}", ["", "k", "M", "G", "T"][thousands])
}

/// `1 move`, `2 moves`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `35 µs`, `4.2 ms`, `1.25 s`, `3 min 20 s`, `12 days`, `4.1e9 years`.
pub fn duration(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    const YEAR: f64 = 365.25 * DAY;
    let whole = seconds as u64;
    match seconds {
        ..0.000_999_5 => format!("{:.0} µs", seconds * 1e6),
        ..0.999_95 => format!("{:.1} ms", seconds * 1e3),
        ..120.0 => format!("{seconds:.2} s"),
        ..7200.0 => format!("{} min {} s", whole / 60, whole % 60),
        _ if seconds < 4.0 * DAY => format!("{} h {} min", whole / 3600, whole / 60 % 60),
        _ if seconds < 2.0 * YEAR => format!("{:.0} days", seconds / DAY),
        _ if seconds < 1e4 * YEAR => format!("{:.0} years", seconds / YEAR),
        _ => format!("{:.1e} years", seconds / YEAR),
    }
}
