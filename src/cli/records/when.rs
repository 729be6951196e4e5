//! Points in time, as options give them.

use jiff::Timestamp;

use crate::config::time;

/// A date alone means its first moment.
pub fn since(text: &str) -> Result<Timestamp, String> {
    time::start(text).or_else(|_| ago(text))
}

/// A date alone means its last moment.
pub fn until(text: &str) -> Result<Timestamp, String> {
    time::end(text).or_else(|_| ago(text))
}

fn ago(text: &str) -> Result<Timestamp, String> {
    let expected = "expected a length such as 45m, 12h or 30d, a date such as 2031-03-01, or an RFC 3339 time";
    let length = time::lifetime(text).map_err(|_| expected)?;
    Ok(Timestamp::now().checked_sub(length).unwrap_or(Timestamp::UNIX_EPOCH).max(Timestamp::UNIX_EPOCH))
}
