//! Numbers in runs of 64, so that a bit or a slot can stand for each of a run.

pub const LENGTH: usize = u64::BITS as usize;

/// A number's run, and its position there.
#[inline]
pub fn locate(number: i64) -> (i64, usize) {
    (number >> LENGTH.ilog2(), number as usize % LENGTH)
}

/// A number's run, and its bit.
#[inline]
pub fn split(number: i64) -> (i64, u64) {
    let (run, position) = locate(number);
    (run, 1 << position)
}

/// The number of the lowest of these bits.
#[inline]
pub fn lowest(run: i64, bits: u64) -> i64 {
    run * LENGTH as i64 + i64::from(bits.trailing_zeros())
}
