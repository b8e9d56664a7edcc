//! Numbers at equal distances.

/// From `min` to `max`, which is one of them. A single number has a step of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progression {
    pub min: u64,
    pub max: u64,
    pub step: u64,
}

impl Progression {
    pub fn count(self) -> u64 {
        (self.max - self.min) / self.step.max(1) + 1
    }

    pub fn has_any_within(self, low: u64, high: u64) -> bool {
        let step = self.step.max(1);
        self.min + low.saturating_sub(self.min).next_multiple_of(step) <= high.min(self.max)
    }

    /// Whether some number is in both.
    pub fn meets(self, other: Self) -> bool {
        let (low, high) = (self.min.max(other.min), self.max.min(other.max));
        if low > high {
            return false;
        }
        if self.step == 0 || other.step == 0 {
            return self.has_any_within(low, high) && other.has_any_within(low, high);
        }
        // The Chinese remainder theorem gives one common number, and the distance to the next.
        let [min, step, other_min, other_step, low, high] =
            [self.min, self.step, other.min, other.step, low, high].map(i128::from);
        let (divisor, inverse) = gcd_and_inverse(self.step as i64, other.step as i64);
        let (divisor, inverse) = (i128::from(divisor), i128::from(inverse));
        let common = min + (other_min - min) / divisor * inverse * step;
        let period = step / divisor * other_step;
        (other_min - min) % divisor == 0 && low + (common - low).rem_euclid(period) <= high
    }
}

pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The greatest common divisor, and the factor that turns `a` into it modulo `b`.
fn gcd_and_inverse(mut a: i64, mut b: i64) -> (i64, i64) {
    let (mut factor, mut next) = (1, 0);
    while b != 0 {
        (factor, next) = (next, factor - a / b * next);
        (a, b) = (b, a % b);
    }
    (a, factor)
}
