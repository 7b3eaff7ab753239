//! Whole numbers of any size.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

/// An exact count of any size. It prints in decimal.
///
/// ```
/// let cycle = "09".parse::<dumbo::Grid>()?.cycle()?;
/// assert_eq!(cycle.flashes_per_cycle().to_string(), "2");
/// assert_eq!(cycle.flashes_per_cycle().to_u128(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number of steps in a cycle, of any size. It prints in decimal.
///
/// ```
/// let cycle = "09".parse::<dumbo::Grid>()?.cycle()?;
/// assert_eq!(cycle.period().to_u128(), Some(9));
/// assert_eq!(cycle.period().factors(), [(3, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Period(pub(crate) BigUint);

impl Period {
    /// The least common multiple of some lengths.
    pub(crate) fn of(lengths: impl IntoIterator<Item = u64>) -> Self {
        let lengths = lengths.into_iter().map(BigUint::from);
        Self(lengths.reduce(|all, length| all.lcm(&length)).unwrap_or_else(|| 1u8.into()))
    }

    /// The period, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The prime factors, smallest first, each with its exponent.
    pub fn factors(&self) -> Vec<(u64, u32)> {
        // Trial division is enough: every prime here divides a number of steps that were simulated.
        let mut rest = self.0.clone();
        let mut factors = Vec::new();
        let mut prime = 2u64;
        while rest > 1u8.into() {
            if let Ok(last) = u64::try_from(&rest)
                && last / prime < prime
            {
                prime = last;
            }
            let mut exponent = 0;
            while &rest % prime == BigUint::ZERO {
                rest /= prime;
                exponent += 1;
            }
            if exponent > 0 {
                factors.push((prime, exponent));
            }
            prime += 1;
        }
        factors
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_past_128_bits_keeps_its_factors() {
        let period = Period::of(1..=100);
        assert_eq!(period.to_u128(), None);
        assert_eq!(period.to_string(), "69720375229712477164533808935312303556800");
        assert_eq!(period.factors()[..5], [(2, 6), (3, 4), (5, 2), (7, 2), (11, 1)]);
        assert_eq!(period.factors().len(), 25);
        assert_eq!(Period::of([1]).factors(), []);
        assert_eq!(Period::of([2 * 999_999_937]).factors(), [(2, 1), (999_999_937, 1)]);
    }
}
