//! How the periods of islands combine.

/// How many times as long a period becomes with one `more`. After 23, 69 gains only 3.
pub fn gain(period: u128, more: u32) -> u128 {
    let rest = (period % u128::from(more)) as u32;
    (more / num_integer::gcd(rest, more)).into()
}

/// It stops at the largest number.
pub fn lcm(period: u128, more: u32) -> u128 {
    period.saturating_mul(gain(period, more))
}
