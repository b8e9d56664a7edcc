//! Stacks for work-items that wait. Mapping one costs as much as thousands of switches, so they
//! outlive their launch.

use std::sync::{Mutex, PoisonError};

use corosensei::stack::DefaultStack;

use super::{Error, ErrorKind};

/// The size of a stack, unless a launch asks for another.
pub(super) const USUAL_SIZE: usize = 256 << 10;
/// Room for the panic hook, which runs on the work-item's stack.
const LEAST_SIZE: usize = 64 << 10;
/// How many stacks of the usual size stay mapped between launches.
const MOST_SPARE: usize = 4096;

static SPARE: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());

/// One thread's unused stacks.
pub(super) struct Stacks {
    size: usize,
    free: Vec<DefaultStack>,
}

impl Stacks {
    pub fn new(size: usize) -> Self {
        Self {
            size: size.clamp(LEAST_SIZE, isize::MAX as usize),
            free: Vec::new(),
        }
    }

    pub fn take(&mut self) -> Result<DefaultStack, Error> {
        let spare = || {
            let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
            spare.pop_if(|_| self.size == USUAL_SIZE)
        };
        if let Some(stack) = self.free.pop().or_else(spare) {
            return Ok(stack);
        }
        DefaultStack::new(self.size).map_err(|cause| {
            let message = format!(
                "cannot map a stack of {} bytes, which each waiting work-item needs: {cause}",
                self.size
            );
            Error::new(ErrorKind::OutOfResources, message, Vec::new())
        })
    }

    pub fn give_back(&mut self, stack: DefaultStack) {
        self.free.push(stack);
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        if self.size == USUAL_SIZE {
            let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
            self.free.truncate(MOST_SPARE - spare.len());
            spare.append(&mut self.free);
        }
    }
}
