//! Points in time, as options give them.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo, Timestamp};

/// A date alone means its first moment.
pub fn since(text: &str) -> Result<Timestamp, String> {
    parse(text.trim(), Time::MIN)
}

/// A date alone means its last moment.
pub fn until(text: &str) -> Result<Timestamp, String> {
    parse(text.trim(), Time::MAX)
}

fn parse(text: &str, time_of_a_date: Time) -> Result<Timestamp, String> {
    let in_utc = || {
        let date = text.parse::<Date>().ok().filter(|_| !text.contains(['T', 't', ' ']));
        let civil = date.map(|date| date.to_datetime(time_of_a_date)).or_else(|| text.parse::<DateTime>().ok())?;
        TimeZone::UTC.to_timestamp(civil).ok()
    };
    let ago = || {
        let length = text.to_lowercase().parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
        Timestamp::now().checked_sub(length.abs()).ok()
    };
    let time = text.parse().ok().or_else(in_utc).or_else(ago);
    time.ok_or_else(|| {
        "expected a length such as 45m, 12h or 30d, a date such as 2031-03-01, or an RFC 3339 time".into()
    })
}
