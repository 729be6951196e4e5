use serde::{Deserialize, Serialize};

use super::{List, Select};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HttpMatcher {
    pub method: List<String>,
    pub host: List<String>,
    pub path: List<String>,
    pub body: List<String>,
}

/// Where a client's arguments hold the parts of a request.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HttpReading {
    pub url: List<Select>,
    pub method: List<Select>,
    pub body: List<Select>,
}
