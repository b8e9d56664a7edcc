//! A header of typed functions, some of which share a name.

#[derive(Debug)]
pub struct CFunctions {
    /// The `#if` condition under which names also stand without their prefix.
    pub short_names_if: String,
    /// The C types that tell overloads apart. Kind `n` is the type at `n - 1`, and kind 0 any other.
    pub kinds: Vec<String>,
    pub overloads: Vec<Overload>,
}

/// A name whose arguments choose a function.
#[derive(Debug)]
pub struct Overload {
    /// Without the prefix.
    pub name: String,
    /// The operands whose kinds choose.
    pub deciding: Vec<usize>,
    /// Each intrinsic's name, with the kinds of those operands. All have equally many operands.
    pub members: Vec<(String, Vec<usize>)>,
}
