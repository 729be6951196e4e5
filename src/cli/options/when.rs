//! Times, as options give them: a length from now, a date in UTC, or RFC 3339.

use clap::Args;
use jiff::{SignedDuration, Timestamp};

use crate::config::time;
use crate::store::days_before;

#[derive(Args, Clone, Copy, Default)]
#[group(skip)]
pub(crate) struct TimeRange {
    /// Only from this time on: 12h, 30d, a date or an RFC 3339 time
    #[arg(long, value_name = "TIME", value_parser = since)]
    since: Option<Timestamp>,
    /// Only up to this time
    #[arg(long, value_name = "TIME", value_parser = until)]
    until: Option<Timestamp>,
    /// The same as --since with so many days
    #[arg(short, long, value_name = "N", value_parser = days_ago, conflicts_with = "since")]
    days: Option<Timestamp>,
}

impl TimeRange {
    pub(crate) fn since(&self) -> Option<Timestamp> {
        self.since.or(self.days)
    }

    pub(crate) fn until(&self) -> Option<Timestamp> {
        self.until
    }
}

/// A date alone means its first moment.
pub(crate) fn since(text: &str) -> Result<Timestamp, String> {
    time::start(text).or_else(|_| ago(text))
}

/// A date alone means its last moment.
pub(crate) fn until(text: &str) -> Result<Timestamp, String> {
    time::end(text).or_else(|_| ago(text))
}

/// A time to come, as a settings file holds it. A date stays a date.
pub(crate) fn expiry(text: &str) -> Result<String, String> {
    match time::end(text) {
        Ok(_) => Ok(text.trim().to_owned()),
        Err(_) => Ok(time::written(time::after(Timestamp::now(), length(text)?))),
    }
}

pub(crate) fn days_ago(text: &str) -> Result<Timestamp, String> {
    let days = text.trim().parse().map_err(|_| "expected a number of days")?;
    Ok(days_before(Timestamp::now(), days))
}

fn ago(text: &str) -> Result<Timestamp, String> {
    Ok(Timestamp::now().checked_sub(length(text)?).unwrap_or(Timestamp::UNIX_EPOCH).max(Timestamp::UNIX_EPOCH))
}

fn length(text: &str) -> Result<SignedDuration, &'static str> {
    time::lifetime(text)
        .map_err(|_| "expected a length such as 45m, 12h or 30d, a date such as 2031-03-01, or an RFC 3339 time")
}
