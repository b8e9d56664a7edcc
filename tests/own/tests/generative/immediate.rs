//! Random kinds of immediate, and random values of them.

use intrinsics_harness::Random;

#[derive(Clone)]
pub enum Immediate {
    Range {
        /// As a definition writes it.
        class: String,
        min: i64,
        max: i64,
        step: i64,
    },
    /// Each choice's value and text.
    Enumeration(Vec<(i64, &'static str)>),
    Flag {
        on: &'static str,
        off: &'static str,
    },
}

impl Immediate {
    pub fn unsigned(width: i64, shift: i64) -> Self {
        Self::Range {
            class: format!("UImm<{width}, {shift}>"),
            min: 0,
            max: ((1 << width) - 1) << shift,
            step: 1 << shift,
        }
    }

    pub fn signed(width: i64, shift: i64) -> Self {
        Self::Range {
            class: format!("SImm<{width}, {shift}>"),
            min: -1 << (width + shift - 1),
            max: ((1 << (width - 1)) - 1) << shift,
            step: 1 << shift,
        }
    }

    pub fn range(min: i64, step: i64, count: i64) -> Self {
        let max = min + step * (count - 1);
        let class = format!("Range<{min}, {max}, {step}>");
        Self::Range {
            class,
            min,
            max,
            step,
        }
    }

    /// One whose values fit twelve signed bits.
    pub fn small(random: &mut Random) -> Self {
        let shift = *random.pick(&[0, 0, 1, 3]);
        match random.below(6) {
            0 => Self::unsigned(random.range(1..=11 - shift), shift),
            1 => Self::signed(random.range(2..=12 - shift), shift),
            2 => Self::signed(12 - shift, shift),
            3 => Self::range(
                random.range(-900..=900),
                random.range(1..=7),
                random.range(1..=99),
            ),
            4 => Self::Enumeration(choice_values(random).map(|value| (value, "")).collect()),
            _ => Self::Flag { on: "", off: "" },
        }
    }

    /// One of up to 32 bits.
    pub fn large(random: &mut Random) -> Self {
        let width = *random.pick(&[14, 16, 20, 31, 32, 32]);
        let shift = random.range(0..=32 - width) * random.range(0..=1);
        random.pick(&[Self::unsigned, Self::signed])(width, shift)
    }

    /// A legal value, and often an extreme one.
    pub fn draw(&self, random: &mut Random) -> i64 {
        match *self {
            Self::Range { min, max, step, .. } => match random.below(4) {
                0 => min,
                1 => max,
                _ => min + step * random.range(0..=(max - min) / step),
            },
            Self::Enumeration(ref choices) => random.pick(choices).0,
            Self::Flag { .. } => random.range(0..=1),
        }
    }

    /// `value` in Rust or C.
    pub fn literal(&self, value: i64) -> String {
        match self {
            Self::Flag { .. } => (value == 1).to_string(),
            _ => value.to_string(),
        }
    }
}

/// Two or three different values, in no order.
pub fn choice_values(random: &mut Random) -> impl Iterator<Item = i64> + use<> {
    let mut values = [-2048, -7, -1, 0, 1, 2, 3, 64, 2047];
    random.shuffle(&mut values);
    values.into_iter().take(2 + random.below(2))
}
