//! What dcg keeps between calls: history, grants and snapshots.
