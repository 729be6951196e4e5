//! Conditions on an HTTP request.

use crate::model::HttpRequest;
use crate::packs::schema::HttpMatcher;

pub fn holds(_matcher: &HttpMatcher, _request: &HttpRequest) -> bool {
    false
}
