//! Sets of times that repeat, read 64 times at once.

/// The times 0, 1, 2 and so on at which something holds, if that repeats without end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Times {
    /// The shortest, so that equal sets are equal values.
    period: usize,
    /// A bit for each time, running on for at least 64 times past the period.
    words: Box<[u64]>,
    /// The first of those, which is all that most readers need.
    first: u64,
}

impl Times {
    pub fn never() -> Self {
        Self::repeating(&[0], 1)
    }

    /// The set that repeats the first `span` bits of `words`.
    pub fn repeating(words: &[u64], span: usize) -> Self {
        let all = Self::tiled(words, span);
        let mut period = span;
        for prime in prime_factors(span) {
            let lag = period / prime;
            if (0..period).step_by(64).all(|time| all.from(time) == all.from(time + lag)) {
                period = lag;
            }
        }
        if period == span { all } else { Self::tiled(words, period) }
    }

    fn tiled(first: &[u64], period: usize) -> Self {
        let mut words = vec![0; period / 64 + 2];
        words[..period.div_ceil(64)].copy_from_slice(&first[..period.div_ceil(64)]);
        words[period / 64] &= (1 << (period % 64)) - 1;
        let mut filled = period;
        while filled < 64 * words.len() {
            // Whole periods are copied, so a short one doubles each time.
            let lag = filled - filled % period;
            let bits = u128::from(bits_from(&words, filled - lag)) << (filled % 64);
            for (word, bits) in words[filled / 64..].iter_mut().zip([bits, bits >> 64]) {
                *word |= bits as u64;
            }
            filled += lag.min(64);
        }
        Self { period, first: words[0], words: words.into() }
    }

    pub fn period(&self) -> usize {
        self.period
    }

    /// The 64 times from `time` on, the earliest in the lowest bit.
    #[inline(always)]
    pub fn from(&self, time: usize) -> u64 {
        if time == 0 { self.first } else { bits_from(&self.words, time % self.period) }
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(&*self.words)
    }
}

/// The 64 bits of `words` from bit `at` on, with zeros past the end.
#[inline(always)]
pub(super) fn bits_from(words: &[u64], at: usize) -> u64 {
    let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
    ((word(at / 64) | word(at / 64 + 1) << 64) >> (at % 64)) as u64
}

/// Each prime as often as it divides `number`.
fn prime_factors(mut number: usize) -> impl Iterator<Item = usize> {
    let mut prime = 2;
    std::iter::from_fn(move || {
        while number > 1 && !number.is_multiple_of(prime) {
            prime = if prime * prime > number { number } else { prime + 1 };
        }
        (number > 1).then(|| {
            number /= prime;
            prime
        })
    })
}

/// The lcm of `unit` and some periods, if it is at most `limit`, which is below 2^32.
#[inline(always)]
pub(super) fn lcm<const N: usize>(unit: usize, periods: [usize; N], limit: usize) -> Option<usize> {
    // Mostly each is 1 or the unit, in no order that a branch could be predicted by.
    if periods.iter().fold(0, |other, &period| other | (period ^ unit).min(period ^ 1)) == 0 {
        return Some(unit);
    }
    periods.into_iter().try_fold(unit, |span, period| {
        let span = if span.is_multiple_of(period) {
            span as u64
        } else {
            num_integer::lcm(span as u64, period as u64)
        };
        (span <= limit as u64).then_some(span as usize)
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn a_set_repeats_its_bits_with_their_shortest_period(unit in vec(any::<bool>(), 1..150), turns in 1..7usize) {
            let holds = |time: usize| unit[time % unit.len()];
            let span = turns * unit.len();
            let word = |from: usize| (0..64).map(|bit| u64::from(holds(from + bit)) << bit).sum();
            let times = Times::repeating(&Vec::from_iter((0..span).step_by(64).map(word)), span);
            let shortest = (1..).find(|lag| (0..span).all(|time| holds(time) == holds(time + lag)));
            prop_assert_eq!(Some(times.period()), shortest);
            prop_assert!((0..2 * span).all(|time| times.from(time) == word(time)));
        }
    }
}
