//! Two censuses become one: a saved one goes on, or two parts add up.

use super::{Census, Error, Settings, Shard};

impl Census {
    /// Goes on from a saved census, which must be the same one. If neither is a shard, that may also
    /// have had a smaller count, since a grid does not depend on the count.
    pub fn resume(self, saved: Self) -> Result<Self, Error> {
        let may_grow = self.shard == Shard::WHOLE && saved.settings.count < self.settings.count;
        let count = if may_grow { self.settings.count } else { saved.settings.count };
        let settings = Settings { count, ..saved.settings.clone() };
        if (&settings, saved.shard) != (&self.settings, self.shard) {
            return Err(Error::NotResumable(saved.into()));
        }
        Ok(Self { settings, ..saved })
    }

    /// Adds another part of the same census. The sum is no longer a shard.
    pub fn merge(&mut self, part: Self) -> Result<(), Error> {
        if part.settings != self.settings {
            return Err(Error::Mixed(part.settings));
        }
        if let Some(twice) = self.done.add(&part.done) {
            return Err(Error::Overlap(twice));
        }
        self.tally.add(part.tally);
        self.shard = Shard::WHOLE;
        Ok(())
    }
}
