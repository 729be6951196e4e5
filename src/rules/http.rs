//! Conditions on an HTTP request.

use std::cell::LazyCell;

use crate::model::HttpRequest;
use crate::packs::pattern::{self, matches_any, permits};
use crate::packs::schema::HttpMatcher;

pub(crate) fn holds(matcher: &HttpMatcher, request: &HttpRequest) -> bool {
    if !permits(&matcher.method, &request.method) {
        return false;
    }
    let port = request.port.map(|port| port.to_string());
    let host_fits = |patterns: &[String]| {
        matches_any(patterns, &request.host)
            || port.as_ref().is_some_and(|port| matches_any(patterns, &format!("{}:{port}", request.host)))
    };
    let parts = LazyCell::new(|| request.path.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
    let path_fits = |patterns: &[String]| patterns.iter().any(|wanted| pattern::all_words(wanted.split('/'), &parts));
    let query_fits = |patterns: &[String]| request.query.split('&').any(|parameter| matches_any(patterns, parameter));
    matcher.uploads.is_none_or(|uploads| uploads == request.uploads)
        && (matcher.host.is_empty() || host_fits(&matcher.host))
        && !host_fits(&matcher.without_host)
        && permits(&matcher.port, port.as_deref().unwrap_or_default())
        && (matcher.path.is_empty() || path_fits(&matcher.path))
        && !path_fits(&matcher.without_path)
        && (matcher.query.is_empty() || query_fits(&matcher.query))
        && !query_fits(&matcher.without_query)
        && permits(&matcher.body, &request.body)
        && (matcher.mutation.is_empty()
            || mutations(&request.body).iter().any(|field| matches_any(&matcher.mutation, field)))
}

/// The top-level fields of each GraphQL mutation in a body. The document may stand in a JSON string or
/// a form field and be partly unknown, so it is scanned rather than parsed.
fn mutations(body: &str) -> Vec<&str> {
    let is_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut fields = Vec::new();
    let (mut in_mutation, mut braces, mut parentheses, mut escaped) = (false, 0_usize, 0_usize, false);
    for piece in body.split_inclusive(|character| !is_name(character)) {
        let name = piece.trim_end_matches(|character| !is_name(character));
        let mark = &piece[name.len()..];
        // In JSON, the letter of a `\n` runs into the name after it.
        let name = if escaped { name.get(1..).unwrap_or_default() } else { name };
        escaped = mark == "\\";
        if !in_mutation && name == "mutation" {
            (in_mutation, braces, parentheses) = (true, 0, 0);
        } else if in_mutation && braces == 1 && parentheses == 0 && !name.is_empty() {
            fields.push(name);
        }
        match mark {
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            "{" if parentheses == 0 => braces += 1,
            "}" if parentheses == 0 => {
                braces = braces.saturating_sub(1);
                in_mutation &= braces > 0;
            }
            _ => {}
        }
    }
    fields
}
