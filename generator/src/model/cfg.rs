//! `cfg` predicates, kept short so that generated code can be read.

/// What [`all`] and [`any`] give for a predicate that always holds.
pub const ALWAYS: &str = "all()";

/// What must all hold for `predicate` to. Empty for always.
fn conjuncts(predicate: &str) -> Vec<&str> {
    let predicate = predicate.trim();
    let inside = predicate
        .strip_prefix("all(")
        .and_then(|rest| rest.strip_suffix(')'));
    // Escapes, raw strings and comments would mislead the search for commas.
    let Some(inside) = inside.filter(|inside| !inside.contains(['\\', '#', '/'])) else {
        return Vec::from_iter((!predicate.is_empty()).then_some(predicate));
    };
    let (mut depth, mut is_quoted) = (0, false);
    let parts = inside.split(|c| {
        is_quoted ^= c == '"';
        depth += i32::from(!is_quoted && c == '(') - i32::from(!is_quoted && c == ')');
        c == ',' && depth == 0 && !is_quoted
    });
    parts.flat_map(conjuncts).collect()
}

fn join(operator: &str, parts: &[impl AsRef<str>]) -> String {
    match parts {
        [one] => one.as_ref().to_owned(),
        _ => format!(
            "{operator}({})",
            parts
                .iter()
                .map(AsRef::as_ref)
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

/// Whether `wide` holds wherever `narrow` does, as far as their spelling shows.
pub fn implies(narrow: &str, wide: &str) -> bool {
    let known = conjuncts(narrow);
    conjuncts(wide).iter().all(|part| known.contains(part))
}

/// Whether one of `predicates` is spelt as the negation of another, so that one always holds.
pub fn has_opposites(predicates: &[&str]) -> bool {
    let mut negations = predicates.iter().map(|it| format!("not({it})"));
    negations.any(|negation| predicates.contains(&negation.as_str()))
}

/// The predicate that all of these hold.
pub fn all<'a>(predicates: impl IntoIterator<Item = &'a str>) -> String {
    join(
        "all",
        &Vec::from_iter(predicates.into_iter().flat_map(conjuncts)),
    )
}

/// The predicate that one of these holds.
pub fn any<'a>(predicates: impl IntoIterator<Item = &'a str>) -> String {
    let mut widest: Vec<&str> = Vec::new();
    for predicate in predicates {
        if !widest.iter().any(|wide| implies(predicate, wide)) {
            widest.retain(|narrow| !implies(narrow, predicate));
            widest.push(predicate);
        }
    }
    join(
        "any",
        &Vec::from_iter(widest.into_iter().map(|it| all([it]))),
    )
}

/// The predicate that `condition` holds and none of `exceptions` does.
pub fn unless(condition: &str, exceptions: &[String]) -> String {
    let known = conjuncts(condition);
    let rest = |exception| {
        all(conjuncts(exception)
            .into_iter()
            .filter(|part| !known.contains(part)))
    };
    let exceptions: Vec<_> = exceptions.iter().map(String::as_str).map(rest).collect();
    let excepted = (!exceptions.is_empty())
        .then(|| format!("not({})", any(exceptions.iter().map(String::as_str))));
    all(known.iter().copied().chain(excepted.as_deref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_parts_are_stated_once() {
        let narrow = r#"all(any(a, b), feature = "x,(y")"#;
        assert_eq!(any([narrow, "any(a, b)", "c"]), "any(any(a, b), c)");
        assert_eq!(
            unless("any(a, b)", &[narrow.to_owned()]),
            r#"all(any(a, b), not(feature = "x,(y"))"#
        );
        assert_eq!(
            unless("", &["a".to_owned(), "b".to_owned()]),
            "not(any(a, b))"
        );
        assert_eq!(any(["a", ""]), "all()");
    }
}
