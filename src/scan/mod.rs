//! Walks a repository and reports on its scripts and CI files.
