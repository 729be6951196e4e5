use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{List, Select};

/// Conditions on a request, whichever client makes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HttpMatcher {
    pub method: List<String>,
    /// Patterns for the host, or for `host:port`. A part that a variable hides reads `$name`.
    pub host: List<String>,
    pub without_host: List<String>,
    /// Only a port that the URL spells out.
    pub port: List<String>,
    /// A pattern for each part between slashes; `**` stands for any number of parts.
    pub path: List<String>,
    pub without_path: List<String>,
    /// Patterns for one `name=value` parameter.
    pub query: List<String>,
    pub without_query: List<String>,
    pub body: List<String>,
    /// Patterns for a field that a GraphQL mutation in the body calls.
    pub mutation: List<String>,
    /// Whether the request sends the content of a local file or of standard input.
    pub uploads: Option<bool>,
}

/// Where a client's arguments hold the parts of a request.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HttpReading {
    /// Each word is one request.
    pub url: List<Select>,
    /// Joined, these words stand before a `url` that has no scheme.
    pub base: List<Select>,
    /// The last word counts. Without one, `implied_methods` decides, else POST if something is sent, else GET.
    pub method: List<Select>,
    /// Options that choose a method.
    pub implied_methods: BTreeMap<String, String>,
    /// Text that is sent as it is.
    pub body: List<Select>,
    /// Text, or `@FILE`.
    pub data: List<Select>,
    /// `NAME=text`, `NAME=@FILE`, `NAME=<FILE` or `NAME@FILE`.
    pub fields: List<Select>,
    /// Files whose content is sent. `-` is standard input, here and after `@`.
    pub files: List<Select>,
    /// Text that is added to the query.
    pub query: List<Select>,
    /// HTTPie's `[METHOD] URL [ITEM]...`.
    pub items: List<Select>,
    /// Whatever is piped or redirected into the client is sent.
    pub sends_stdin: bool,
}
