//! Reads the values that flags and keywords take. Each error says how to write one.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 1024);
    threads.ok_or("write a whole number from 1 to 1024")
}

/// Reads a number of boards.
pub fn count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|&count: &usize| count as u64 <= 1_000_000_000_000);
    count.ok_or("write a whole number up to the limit of a trillion")
}

/// Reads an amount of memory.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    text.parse().map(|ByteSize(bytes)| bytes).map_err(|_| "write an amount such as 512MiB or 4GB")
}

/// Reads a time.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or("write a time such as 2.5, 500ms or 10min")
}
