//! Times and lifetimes as people write them in settings.

use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

/// RFC 3339, or a date or time without a zone, which is read as UTC.
pub(crate) fn start(text: &str) -> Result<Timestamp, String> {
    let text = text.trim();
    let zoneless = || Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let invalid = || format!("`{text}` is not a date such as 2031-03-01 or a time such as 2031-03-01T18:00:00Z");
    text.parse().ok().or_else(zoneless).ok_or_else(invalid)
}

/// As [`start`], but a date is good to its end.
pub(crate) fn end(text: &str) -> Result<Timestamp, String> {
    let is_date = !text.trim().contains([':', 'T', 't']);
    match text.trim().parse::<DateTime>() {
        // The last day of 9999, which people write for "never", lies past the last timestamp.
        Ok(day) if is_date => Ok(Offset::UTC.to_timestamp(day.date().to_datetime(Time::MAX)).unwrap_or(Timestamp::MAX)),
        _ => start(text),
    }
}

/// A number and a unit, such as `45m` or `2 days`.
pub(crate) fn lifetime(text: &str) -> Result<SignedDuration, String> {
    let invalid = || format!("`{text}` is not a number followed by s, m, h, d or w, such as 45m");
    let lower = text.trim().to_lowercase();
    let unit = lower.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let count: u32 = lower[..lower.len() - unit.len()].parse().map_err(|_| invalid())?;
    let seconds = match unit.trim_start() {
        "s" | "sec" | "secs" | "second" | "seconds" => 1,
        "m" | "min" | "mins" | "minute" | "minutes" => 60,
        "h" | "hr" | "hrs" | "hour" | "hours" => 60 * 60,
        "d" | "day" | "days" => 24 * 60 * 60,
        "w" | "week" | "weeks" => 7 * 24 * 60 * 60,
        _ => return Err(invalid()),
    };
    Ok(SignedDuration::from_secs(i64::from(count) * seconds))
}

pub(crate) fn after(start: Timestamp, lifetime: SignedDuration) -> Timestamp {
    start.checked_add(lifetime).unwrap_or(Timestamp::MAX)
}

/// RFC 3339, to the second.
pub(crate) fn written(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// For serde, as jiff's own support for it is not built in.
pub(super) mod in_microseconds {
    use jiff::Timestamp;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(time: &Option<Timestamp>, serializer: S) -> Result<S::Ok, S::Error> {
        time.map(Timestamp::as_microsecond).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Timestamp>, D::Error> {
        Option::deserialize(deserializer)?.map(Timestamp::from_microsecond).transpose().map_err(Error::custom)
    }
}
