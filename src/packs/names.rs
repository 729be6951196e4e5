//! The lists of `grammars/names/` and `grammars/redaction/names.yaml`. The build makes an enum of each file, so
//! `paths.yaml`'s `secret-names` is `PathsList::SecretNames`, and a list that does not exist fails to compile.

use std::sync::OnceLock;

use super::builtin;
use super::pattern::Set;

macro_rules! lists {
    ($count:literal, $($file:ident { $($list:ident = $number:literal,)* })*) => {
        static PATTERNS: [OnceLock<Box<Set>>; $count] = [const { OnceLock::new() }; $count];
        $(
            #[derive(Clone, Copy)]
            pub(crate) enum $file { $($list = $number,)* }

            // Most files need only one of the two.
            #[allow(dead_code)]
            impl $file {
                /// Whether the text fits one of the list's patterns.
                pub(crate) fn holds(self, text: &str) -> bool {
                    patterns(self as usize).matches(text)
                }

                pub(crate) fn entries(self) -> Vec<&'static str> {
                    builtin::names(self as usize)
                }
            }
        )*
    };
}

include!(concat!(env!("OUT_DIR"), "/names.rs"));

fn patterns(list: usize) -> &'static Set {
    PATTERNS[list].get_or_init(|| Box::new(Set::new(&builtin::names(list))))
}
