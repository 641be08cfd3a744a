//! The flags that choose cards and group them.

use std::path::PathBuf;

use clap::value_parser;

use crate::base::limits;
use crate::check::Options;
use crate::model::manifest::PoolOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing cards")]
pub struct PoolFlags {
    #[command(flatten)]
    choice: PoolOptions,
    /// Leave out the cards that an earlier bundle has, even reworded. Repeat it, or name a folder of bundles
    #[arg(long, value_name = "BUNDLE")]
    except: Vec<PathBuf>,
    /// Put this many questions on each card, from different categories while they last
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(limits::GROUP)))]
    per_card: Option<u32>,
}

/// Short enough to type again.
pub fn new_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

impl PoolFlags {
    /// Each call may draw another seed.
    pub fn added_to(&self, options: Options) -> Options {
        let seed = self.choice.seed.or_else(|| self.choice.sample.map(|_| new_seed()));
        Options {
            choice: PoolOptions { seed, ..self.choice.clone() },
            except: self.except.clone(),
            per_card: self.per_card,
            ..options
        }
    }
}
