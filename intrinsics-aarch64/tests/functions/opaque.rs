//! Functions that are `async` or return `impl Trait`.

use std::cell::RefCell;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use intrinsics_aarch64::testing::for_each_version;
use intrinsics_aarch64::{multiversion, target_clones};

use crate::runnable;

fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            return value;
        }
    }
}

/// As an executor with threads would take it.
fn spawn<T>(future: impl Future<Output = T> + Send) -> T {
    block_on(future)
}

async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

struct Log(Vec<u8>);

impl Log {
    #[target_clones("sve2", "dotprod", "default")]
    async fn push(&mut self, text: &str, (a, mut b): (u8, u8)) -> Result<&[u8], Box<dyn Error>> {
        pause().await;
        b += a;
        self.0.extend([text.parse()?, b]);
        Ok(&self.0)
    }

    #[target_clones("sve2", "default")]
    async fn boxed(self) -> Box<dyn Debug> {
        if self.0.is_empty() {
            return Box::new("empty");
        }
        Box::new(self.0)
    }

    #[target_clones("sve2", "default")]
    async fn never(&self) -> ! {
        std::panic::resume_unwind(Box::new(()))
    }

    #[target_clones("sve2", "default")]
    async fn later(&self) -> impl Display {
        pause().await;
        self.0.len()
    }

    #[target_clones("sve2", "dotprod", "default")]
    fn doubled(&self) -> impl Iterator<Item = u8> + Clone {
        self.0.iter().map(|byte| byte * 2)
    }

    #[target_clones("sve2", "default")]
    fn adder(&self) -> Result<impl Fn(u8) -> u8, Box<dyn Error>> {
        let Some(first) = self.0.first() else {
            return Err(Box::new(std::fmt::Error));
        };
        Ok(move |byte| byte + first)
    }

    multiversion! {
        #[target_version("dotprod")]
        async fn name(&self) -> impl Display { "dotprod" }
        #[target_version("default")]
        async fn name(&self) -> impl Display { String::from("default") }
    }
}

#[test]
fn async_functions() {
    #[target_clones("sve2", "dotprod", "default")]
    async fn sum<T: Copy + Into<u32>>(items: &[T], _: u8) -> u32 {
        let mut sum = 0;
        for &item in items {
            pause().await;
            sum += item.into();
        }
        sum
    }
    for_each_version(|_| {
        assert_eq!(spawn(sum(&[1_u8, 2, 3], 0)), 6);
        let mut log = Log(Vec::new());
        assert!(spawn(log.push("x", (0, 0))).is_err());
        assert_eq!(spawn(log.push("4", (2, 3))).unwrap(), [4, 5]);
        assert_eq!(spawn(log.later()).to_string(), "2");
        assert!(std::panic::catch_unwind(|| spawn(log.never())).is_err());
        assert_eq!(format!("{:?}", spawn(log.boxed())), "[4, 5]");
    });
}

#[test]
fn async_arguments_are_dropped_as_in_a_plain_function() {
    struct Noisy<'a>(u8, &'a RefCell<Vec<u8>>);
    impl Drop for Noisy<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }
    macro_rules! method {
        ($(#[$versions:meta])? $name:ident) => {
            impl Noisy<'_> {
                $(#[$versions])?
                async fn $name(self, _: Self, (_first, _): (Self, Self), _named: Self) {
                    let _local = Noisy(0, self.1);
                }
            }
        };
    }
    method!(plain);
    method!(
        #[target_clones("sve2", "default")]
        cloned
    );
    for_each_version(|_| {
        let logs = [(); 2].map(|()| RefCell::default());
        let [a, b] = logs.each_ref().map(|log| move |number| Noisy(number, log));
        block_on(a(1).plain(a(2), (a(3), a(4)), a(5)));
        block_on(b(1).cloned(b(2), (b(3), b(4)), b(5)));
        assert_eq!(logs[0], logs[1]);
    });
}

#[test]
fn clones_return_any_impl_trait() {
    #[target_clones("sve2", "dotprod", "default")]
    fn skipper(count: usize) -> impl Fn(&str) -> &str {
        move |text| &text[count..]
    }
    #[target_clones("sve2", "default")]
    fn parsed<T: Display>(prefix: T, text: &str) -> Result<impl Display + use<T>, Box<dyn Error>> {
        if text.is_empty() {
            return Err(Box::new(std::fmt::Error));
        }
        Ok(format!("{prefix}{}", text.parse::<u8>()?))
    }
    for_each_version(|_| {
        assert_eq!(skipper(1)("abc"), "bc");
        assert_eq!(parsed('#', "07").unwrap().to_string(), "#7");
        assert!(parsed(0, "").is_err() && parsed(0, "x").is_err());
        assert_eq!(Log(vec![1]).adder().unwrap()(2), 3);
        assert!(Log(vec![1, 2]).doubled().clone().eq([2, 4]));
    });
}

multiversion! {
    #[target_version("sve")]
    fn letters() -> impl DoubleEndedIterator<Item = char> + Clone + Debug { "sve".chars() }
    #[cfg(any())]
    #[target_version("i8mm")]
    fn letters() -> impl DoubleEndedIterator<Item = char> + Clone + Debug { left_out() }
    #[target_version("dotprod")]
    fn letters() -> impl DoubleEndedIterator<Item = char> + Clone + Debug { b"dotprod".map(char::from).into_iter() }
    #[target_clones("lse", "default")]
    fn letters() -> impl DoubleEndedIterator<Item = char> + Clone + Debug { Vec::from_iter("default".chars()).into_iter() }

    #[target_version("dotprod")]
    fn promised() -> impl Future<Output = &'static str> + Send { Box::pin(async { pause().await; "dotprod" }) }
    #[target_version("default")]
    fn promised() -> impl Future<Output = &'static str> + Send { std::future::ready("default") }

    #[target_version("dotprod")]
    async fn awaited() -> &'static str { pause().await; "dotprod" }
    #[target_version("default")]
    async fn awaited() -> &'static str { "default" }
}

#[test]
fn each_hand_written_version_returns_its_own_type() {
    for_each_version(|_| {
        let best = runnable(&["sve", "dotprod", "default"])[0];
        assert_eq!(String::from_iter(letters()), best);
        assert!(letters().rev().eq(best.chars().rev()));
        assert_eq!(letters().nth(1), best.chars().nth(1));

        let best = runnable(&["dotprod", "default"])[0];
        assert_eq!([spawn(promised()), spawn(awaited())], [best; 2]);
        assert_eq!(spawn(Log(Vec::new()).name()).to_string(), best);
    });
}
