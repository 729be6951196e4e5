//! `--limit`

use clap::Args;

#[derive(Args, Clone, Copy, Default)]
#[group(skip)]
pub(crate) struct Limit {
    /// Show at most so many; 0 for all
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<usize>,
}

impl Limit {
    pub(crate) fn is_given(self) -> bool {
        self.limit.is_some()
    }

    /// How many to take, which is `usize::MAX` for all.
    pub(crate) fn or(self, default: usize) -> usize {
        match self.limit.unwrap_or(default) {
            0 => usize::MAX,
            most => most,
        }
    }
}
