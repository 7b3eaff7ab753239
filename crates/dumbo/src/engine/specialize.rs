//! Run-time dispatch to code that is compiled for one CPU level and one kind of neighbors.

/// Evaluates an expression with `$simd` as the token of a level, and with `$diagonal` as a constant
/// that says whether the rule has eight neighbors.
///
/// Only code that is inlined into the expression gets the level's instructions, hence the
/// `#[inline(always)]` throughout the engines.
macro_rules! specialized {
    ($level:expr, $rule:expr, $simd:ident, $diagonal:ident => $body:expr) => {
        match $rule.neighbors {
            $crate::rule::Neighbors::Eight => {
                const $diagonal: bool = true;
                fearless_simd::dispatch!($level, $simd => $body)
            }
            $crate::rule::Neighbors::Four => {
                const $diagonal: bool = false;
                fearless_simd::dispatch!($level, $simd => $body)
            }
        }
    };
}

pub(super) use specialized;
