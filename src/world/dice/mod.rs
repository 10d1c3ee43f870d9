//! Seeded dice, and the expressions that roll them.

mod advantage;
mod comment;
mod cursor;
mod parse;
mod picking;
mod roll;
mod shares;
mod suffix;
mod syntax;

use std::sync::Arc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
pub use roll::Roll;
pub use syntax::Expression;

const STREAM: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dice {
    pub state: u64,
    /// The faces that the next dice show. They are not stored.
    pub forced: Arc<[u32]>,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self::resumed(Pcg32::seed_from_u64(seed).next_u64())
    }

    pub fn resumed(state: u64) -> Self {
        Self { state, forced: Arc::default() }
    }

    /// One die. A forced face that the die does not have shows its highest.
    pub fn face(&mut self, sides: u32) -> u32 {
        let Some(&face) = self.forced.first() else { return self.below(sides.into()) as u32 + 1 };
        self.forced = self.forced[1..].into();
        face.clamp(1, sides)
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        let mut generator = Pcg32::from_state(self.state, STREAM);
        let bits = generator.next_u64();
        self.state = generator.state();
        ((u128::from(bits) * u128::from(bound)) >> 64) as u64
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
        self.below(STEPS) as f64 / STEPS as f64
    }
}
