//! Shell text to a typed tree.
