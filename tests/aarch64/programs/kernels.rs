//! One kernel in each shape that dispatches in its own way.

use intrinsics_aarch64::{cpu_supports, target_clones};

macro_rules! dot {
    ($a:expr, $b:expr) => {
        $a.iter()
            .zip($b)
            .map(|(&a, &b)| i32::from(a) * i32::from(b))
            .sum()
    };
}

#[target_clones("sve2", "dotprod", "default")]
fn plain(a: &[i8], b: &[i8]) -> i32 {
    dot!(a, b)
}

#[target_clones("sve2", "dotprod", "default")]
fn generic<T: Copy>(a: &[T], b: &[T]) -> i32
where
    i32: From<T>,
{
    dot!(a, b)
}

#[target_clones("sve2", "dotprod", "default")]
fn summed(a: &[i8], b: &[i8]) -> impl Into<i32> {
    let sum: i32 = dot!(a, b);
    sum
}

#[target_clones("sve2", "dotprod", "default")]
async fn awaited(a: &[i8], b: &[i8]) -> i32 {
    dot!(a, b)
}

pub struct Weights<'a>(&'a [i8]);

impl Weights<'_> {
    #[target_clones("sve2", "dotprod", "default")]
    fn method(&self, b: &[i8]) -> i32 {
        dot!(self.0, b)
    }

    #[target_clones("sve2", "dotprod", "default")]
    async fn awaited_method(&self, b: &[i8]) -> i32 {
        dot!(self.0, b)
    }
}

#[unsafe(no_mangle)]
pub fn call_plain(a: &[i8], b: &[i8]) -> i32 {
    plain(a, b)
}

#[unsafe(no_mangle)]
pub fn call_generic(a: &[i8], b: &[i8]) -> i32 {
    generic(a, b) + 1
}

#[unsafe(no_mangle)]
pub fn call_method(a: &Weights, b: &[i8]) -> i32 {
    a.method(b)
}

#[unsafe(no_mangle)]
pub fn call_the_rest<'a>(a: &'a Weights, b: &'a [i8]) -> Box<dyn Future<Output = i32> + 'a> {
    Box::new(async { summed(a.0, b).into() + awaited(a.0, b).await + a.awaited_method(b).await })
}

#[unsafe(no_mangle)]
pub fn ask() -> bool {
    cpu_supports!("sve2+bf16")
}
