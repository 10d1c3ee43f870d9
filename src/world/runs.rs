//! Numbers in runs of 64, so that a bit can stand for each of a run.

const LENGTH: i64 = u64::BITS as i64;

/// A number's run, and its bit.
#[inline]
pub fn split(number: i64) -> (i64, u64) {
    (number.div_euclid(LENGTH), 1 << number.rem_euclid(LENGTH))
}

/// The number of the lowest of these bits.
#[inline]
pub fn lowest(run: i64, bits: u64) -> i64 {
    run * LENGTH + i64::from(bits.trailing_zeros())
}
