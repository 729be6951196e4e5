//! Build and CI files to located snippets, for both `flow` and `scan`.
