//! Judgement that fits a file which is only reviewed.

use super::Facts;
use super::matching::Subject;
use crate::model::Finding;

pub fn adjust(finding: Finding, _subject: &Subject<'_>, _facts: Facts<'_>) -> Option<Finding> {
    Some(finding)
}
