//! One flag for each host, made from the list of hosts.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::hosts::setup::{Places, Setup};
use crate::hosts::setups;

pub(crate) struct Choice {
    ids: Vec<&'static str>,
}

impl Choice {
    pub(crate) fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The hosts that were named, or all of them.
    pub(crate) fn setups(&self, places: &Places) -> Vec<Setup> {
        setups(places).into_iter().filter(|setup| self.is_empty() || self.ids.contains(&setup.id)).collect()
    }
}

impl Args for Choice {
    fn augment_args(command: Command) -> Command {
        let flag = |setup: Setup| {
            Arg::new(setup.id).long(setup.id).action(ArgAction::SetTrue).help(setup.name).help_heading("Hosts")
        };
        command.args(setups(&Places::default()).into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Choice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let ids = setups(&Places::default()).into_iter().map(|setup| setup.id);
        Ok(Self { ids: ids.filter(|id| matches.get_flag(id)).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
