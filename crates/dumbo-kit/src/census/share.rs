//! What a sample says about all grids.

/// A fraction of the grids of a sample, and the ends of its 95% Wilson score interval.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub seen: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    /// There must be at least one grid.
    pub fn of(hits: u64, grids: u64) -> Self {
        const Z: f64 = 1.959_964;
        let sample = grids as f64;
        let seen = hits as f64 / sample;
        let center = seen + Z * Z / sample / 2.0;
        let spread = Z * (seen * (1.0 - seen) / sample + (Z / sample / 2.0).powi(2)).sqrt();
        let scale = 1.0 + Z * Z / sample;
        // Rounding would leave these ends just off 0 and 1.
        let low = if hits == 0 { 0.0 } else { (center - spread) / scale };
        let high = if hits == grids { 1.0 } else { (center + spread) / scale };
        Self { seen, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::Share;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |hits, grids| {
            let Share { seen, low, high } = Share::of(hits, grids);
            [seen, low, high].map(|share| (share * 1e4).round())
        };
        assert_eq!(rounded(48, 100), [4800.0, 3846.0, 5768.0]);
        assert_eq!(rounded(0, 10), [0.0, 0.0, 2775.0]);
    }

    #[test]
    fn the_interval_holds_none_and_all() {
        for grids in 1..1000 {
            assert_eq!(Share::of(0, grids).low, 0.0);
            assert_eq!(Share::of(grids, grids).high, 1.0);
        }
    }
}
