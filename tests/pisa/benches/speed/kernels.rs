//! Whole launches. Both sides may use every core, and their results must agree.

#[path = "../../../../intrinsics-pisa/examples/matrix_product/kernel.rs"]
mod matrix_product;
#[expect(dead_code, reason = "Oclgrind has no sub-groups")]
#[path = "../../../../intrinsics-pisa/examples/reduction/kernel.rs"]
mod reduction;

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::bench::{Goal, Table, best_time};
use intrinsics_harness::{Random, Result, ensure, scratch, tools, workspace, write};
use intrinsics_pisa::host::{Error, Launch};
use intrinsics_pisa::{Element, Global, RE, fadd, global_id_x};

/// A kernel of `programs/kernels.cl`, with its range.
struct Job {
    title: &'static str,
    kernel: &'static str,
    global: [usize; 2],
    local: [usize; 2],
}

struct Bench {
    driver: PathBuf,
    unchecked: Table,
    checked: Table,
}

trait Word: Element + Default {
    fn bytes(self) -> [u8; 4];
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            fn bytes(self) -> [u8; 4] {
                self.to_ne_bytes()
            }
        }
    )*};
}

words!(u32, i32, f32);

fn bytes<T: Word>(words: &[T]) -> Vec<u8> {
    words.iter().flat_map(|word| word.bytes()).collect()
}

fn program(name: &str) -> PathBuf {
    workspace().join("tests/pisa/programs").join(name)
}

impl Bench {
    fn measure<T: Word, R: Word, const N: usize>(
        &mut self,
        job: &Job,
        mut inputs: [Vec<T>; N],
        outputs: usize,
        ours: impl Fn(Launch<2>, [Global<T>; N], Global<R>) -> Result<(), Error>,
    ) -> Result<()> {
        let file = |index: usize| self.driver.with_file_name(format!("buffer{index}"));
        let files: Vec<_> = (0..=N).map(file).collect();
        for (file, input) in files.iter().zip(&inputs) {
            write(file, bytes(input))?;
        }
        for checks in [false, true] {
            let mut results = vec![R::default(); outputs];
            write(&files[N], bytes(&results))?;
            let peer = oclgrind(&self.driver, job, &files, checks)?;

            let inputs = inputs.each_mut().map(|input| Global::new(input));
            let output = Global::new(&mut results);
            let launch = || {
                ours(
                    Launch::new(job.global, job.local).checks(checks),
                    inputs,
                    output,
                )
            };
            launch()?;
            let time = best_time(10, launch).as_secs_f64();
            ensure!(
                bytes(&results) == fs::read(&files[N])?,
                "the results of {} differ",
                job.kernel
            );

            let (table, goal) = if checks {
                (&mut self.checked, 10.0)
            } else {
                (&mut self.unchecked, 50.0)
            };
            table.row(job.title, "ms", time * 1e3, peer * 1e3, Goal::Faster(goal));
        }
        Ok(())
    }
}

/// The seconds that the kernel takes, at best.
fn oclgrind(driver: &Path, job: &Job, buffers: &[PathBuf], checks: bool) -> Result<f64> {
    let command = tools::program("oclgrind", "oclgrind")?
        .args(checks.then_some("--data-races"))
        .args([driver, &program("kernels.cl")])
        .arg(job.kernel)
        .args(job.global.iter().chain(&job.local).map(usize::to_string))
        .args(buffers);
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let output = command.run()?;
        ensure!(
            output.stderr.is_empty(),
            "Oclgrind reports:\n{}",
            output.stderr
        );
        best = best.min(output.text().trim().parse()?);
    }
    Ok(best)
}

pub fn run() -> Result<()> {
    tools::debian(&["oclgrind", "ocl-icd-opencl-dev"])?;
    let driver = scratch("pisa-opencl")?.join("opencl");
    tools::gcc()?
        .flags("-O1 -o")
        .arg(&driver)
        .arg(program("opencl.c"))
        .arg("-lOpenCL")
        .run()?;
    let mut bench = Bench {
        driver,
        unchecked: Table::new("PISA: kernels, with checks off", "Oclgrind"),
        checked: Table::new("PISA: kernels, with checks on", "Oclgrind --data-races"),
    };
    let mut random = Random::named("buffers");
    let mut words = |count: usize| (0..count).map(|_| random.u32()).collect::<Vec<_>>();

    let job = Job {
        title: "reduction of 65,536",
        kernel: "tree_sum",
        global: [65_536, 1],
        local: [256, 1],
    };
    bench.measure(&job, [words(65_536)], 256, |mut launch, [input], sums| {
        let tile = launch.shared(256);
        launch.run(|| reduction::tree_sum(input, sums, tile))
    })?;

    let job = Job {
        title: "matrix product, 128 by 128",
        kernel: "matrix_product",
        global: [128; 2],
        local: [16; 2],
    };
    bench.measure(
        &job,
        [words(128 * 32), words(128 * 32)],
        128 * 128,
        |mut launch, [a, b], product| {
            let tiles = [launch.shared(256), launch.shared(256)];
            launch.run(|| matrix_product::matrix_product(a, b, product, 32, tiles))
        },
    )?;

    const LENGTH: usize = 1 << 20;
    let job = Job {
        title: "vector add of 1,048,576",
        kernel: "vector_add",
        global: [LENGTH, 1],
        local: [256, 1],
    };
    let floats = [(); 2].map(|()| words(LENGTH).into_iter().map(|word| word as f32).collect());
    bench.measure(&job, floats, LENGTH, |launch, [a, b], sum| {
        launch.run(|| {
            let place = global_id_x() as usize;
            sum.store(place, fadd::<RE, false, f32>(a.load(place), b.load(place)));
        })
    })?;

    println!("{}\n{}", bench.unchecked, bench.checked);
    Ok(())
}
