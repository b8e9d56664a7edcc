//! Every way to take one item from each of some lists.

/// The last list varies fastest. No lists give one empty combination.
pub(crate) fn product<T: Clone>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.into_iter().fold(vec![Vec::new()], |starts, list| {
        let extend = |start: &Vec<T>, item: &T| start.iter().chain([item]).cloned().collect();
        starts
            .iter()
            .flat_map(|start| list.iter().map(|item| extend(start, item)))
            .collect()
    })
}
