//! No text makes the command crash: it is refused at a place, or it becomes code.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

use super::{first_line, problems};

/// A class, shared items and a text, with a space between any two tokens. `@` makes a name a line's own.
const VALID: &[(&str, &str, &str)] = &[
    (
        "Gives<u32>",
        "",
        "if a > b && ! c { a - b } else { ( b - a ) as u32 }",
    ),
    (
        "Gives<u32>",
        "",
        "lanes ::< u8 > ( | i | ( lane ::< u8 > ( a , i ) + lane ::< u8 > ( b , i ) + 1 ) >> 1 )",
    ),
    (
        "Gives<i32>",
        "",
        "sum ( 0 .. 16 , | i | lane ::< i8 > ( v , i ) * s ) / ( n - 3 ) % 1000",
    ),
    (
        "Gives<u64>",
        "",
        "fold ::< u64 > ( 0 .. 64 , 0 , | t , i | if lane ::< bool > ( w , i ) { t ^ ( w << i ) as u64 } else { t } )",
    ),
    (
        "Gives<u64>",
        "",
        "let p = w * w ; sat ::< u64 > ( p >> n ) . rotate_left ::< u64 > ( s ) & u64 :: MAX",
    ),
    (
        "Gives<i8>",
        "",
        "match s { - 128 ..= - 1 | 7 => clamp ( a , 0 , 9 ) , 0 => z . count_ones ( ) , _ => min ( s , usize :: BITS ) }",
    ),
    (
        "Gives<Bytes>",
        "",
        "let d : [ u16 ; 8 ] = lanes ::< u4 > ( | i | i & 15 ) ; lanes ::< f32 > ( | i | lane ::< f16 > ( d , i ) as f32 * x )",
    ),
    (
        "Gives<f64>",
        "",
        "if is_nan ( x ) { from_bits ::< f64 > ( w ) } else { fma ( y , - 0.5 , sqrt ( a as f64 ) ) }",
    ),
    (
        "Gives<Pair>",
        "",
        "( to_bits ( x . floor ( ) ) | y as u32 , a + b > u32 :: MAX || x <= 1.0 )",
    ),
    (
        "Writes<u32>",
        "",
        "let old = * p ; * q = old as u8 ; load ::< u16 > ( p + a - 2 ) + ( address ( q ) & 3 )",
    ),
    (
        "Writes<void>",
        "",
        "for i in 0 .. 4 { if a >> i != 0 { store ::< [ u8 ; 2 ] > ( q + i , lanes ::< u8 , 2 > ( | k | k ) ) ; } }",
    ),
    (
        "Gives<i16>",
        "const K@ : int = 1 << 14 ; fn g@ < T > ( k : int , by : u8 ) -> T { sat ::< T > ( k + K@ >> by ) }",
        "g@ ::< i16 > ( a * s , n )",
    ),
    (
        "Gives<u8>",
        "fn g@ ( k : vector , i : int ) -> ( u8 , bool ) { ( lane ::< u8 > ( k , i ) , i == 0 ) }",
        "let ( d , e ) = g@ ( v , n ) ; if e { 0 } else { d }",
    ),
];

/// A token is most often replaced by another of its group, which keeps the grammar and tests the checker.
const GROUPS: [&str; 6] = [
    "a b s w z c x y v n p q i d k t true K@ _",
    "0 1 2 3 7 8 31 32 63 64 127 128 129 4096 4097 4294967296 0xffffffffffffffff 1u8 0.5 1e999 1e-320 \
     170141183460469231731687303715884105728 340282366920938463463374607431768211455 \
     340282366920938463463374607431768211456",
    "+ - * / % << >> & | ^ == != <= >= && ||",
    "u8 i8 u16 i16 u32 i32 u64 i64 u1 i1 u4 i33 u127 u128 i128 usize isize bool f16 bf16 f32 f64 int vector pointer T",
    "lane lanes sum fold sat min max abs clamp count_ones leading_zeros swap_bytes rotate_left sqrt fma floor \
     is_nan to_bits from_bits load store address g@",
    "( ) { } [ ] < > ::< :: , ; : . .. ..= = => -> ! ? # $ ' \" \\ // /* */ /// #[a] 'a 'a' b\"\" r#a é 🦀 () \
     as let if else match for in fn const mut loop unsafe self MAX BITS",
];

fn pick<'a, T>(rng: &mut TestRng, choices: &'a [T]) -> &'a T {
    &choices[rng.random_range(0..choices.len())]
}

fn token_of(group: &'static str, rng: &mut TestRng) -> &'static str {
    pick::<&str>(rng, &Vec::from_iter(group.split(' ')))
}

fn any_token(rng: &mut TestRng) -> &'static str {
    token_of(pick::<&str>(rng, &GROUPS), rng)
}

fn mutate(text: &'static str, rng: &mut TestRng) -> String {
    let mut tokens = Vec::from_iter(text.split(' '));
    for _ in 0..rng.random_range(1..=3) {
        let at = rng.random_range(0..tokens.len());
        let end = (at + rng.random_range(1..6)).min(tokens.len());
        match rng.random_range(0..16) {
            0 => tokens[at..end].fill(""),
            1 => tokens.insert(at, any_token(rng)),
            2 => tokens[at] = any_token(rng),
            3 => tokens[at..end].reverse(),
            _ => {
                let has = |group: &&&str| group.split(' ').any(|it| it == tokens[at]);
                if let Some(group) = GROUPS[..5].iter().find(has) {
                    tokens[at] = token_of(group, rng);
                }
            }
        }
    }
    tokens.join(" ")
}

/// Any tokens, but most brackets match, so that the parser gets to see them.
fn soup(depth: u32, rng: &mut TestRng) -> String {
    let part = |rng: &mut TestRng| match rng.random_range(0..8) {
        0 if depth > 0 => format!("( {} )", soup(depth - 1, rng)),
        1 if depth > 0 => format!("{{ {} }}", soup(depth - 1, rng)),
        _ => any_token(rng).to_owned(),
    };
    Vec::from_iter((0..rng.random_range(0..6)).map(|_| part(rng))).join(" ")
}

/// A well-formed expression over any names, numbers and types.
fn nonsense(depth: u32, rng: &mut TestRng) -> String {
    let [name, number, operator, of, function, _] = GROUPS.map(|group| token_of(group, rng));
    if depth == 0 {
        return (*pick(rng, &[name, number])).to_owned();
    }
    let [x, y] = [depth - 1, rng.random_range(0..depth)].map(|depth| nonsense(depth, rng));
    match rng.random_range(0..12) {
        0 => format!("({x}) as {of}"),
        1 => format!("{}({x})", pick(rng, &["-", "!", "*"])),
        2 => format!("{function}::<{of}>({x})"),
        3 => format!("{function}::<{of}>({x}, {y})"),
        4 => format!("{function}({x}, {y})"),
        5 => format!("sum({y}..{number}, |i| {x})"),
        6 => format!("if ({y}) < {number} {{ {x} }} else {{ {name} }} "),
        7 => format!("{{ let {name} = {y}; {x} }} "),
        _ => format!("({x}) {operator} ({y})"),
    }
}

fn line(number: usize, class: &str, items: &str, text: &str) -> String {
    let shared = match items {
        "" => String::new(),
        _ => format!("def : Functions<[{{ {items} }}]>; "),
    };
    format!("{shared}def f@ : {class}, Semantics<[{{ {text} }}]>;")
        .replace('@', &number.to_string())
}

/// Takes out the lines that are refused until the rest become code, and says how many those are.
fn survivors(mut lines: Vec<String>) -> usize {
    loop {
        let found = problems(&lines.join("\n"));
        if found.is_empty() {
            return lines.len();
        }
        // The last says how many there are.
        let refused: BTreeSet<_> = found
            .iter()
            .filter_map(|it| it.place)
            .map(|it| it.0)
            .collect();
        let before = lines.len();
        let mut numbers = first_line()..;
        lines.retain(|_| numbers.next().is_some_and(|it| !refused.contains(&it)));
        assert!(lines.len() < before, "{found:?}\n{}", lines.join("\n"));
    }
}

#[test]
fn the_texts_to_mutate_are_valid() {
    let lines = VALID
        .iter()
        .enumerate()
        .map(|(number, (class, items, text))| line(number, class, items, text));
    let found = problems(&Vec::from_iter(lines).join("\n"));
    assert!(found.is_empty(), "{found:?}");
}

const LINES: usize = 500;

fn rngs() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mutated_texts(mut rng in rngs()) {
        let mutated = |number| match *pick(&mut rng, VALID) {
            (class, items, text) if !items.is_empty() && number % 2 == 0 => {
                line(number, class, &mutate(items, &mut rng), text)
            }
            (class, items, text) => line(number, class, items, &mutate(text, &mut rng)),
        };
        let accepted = survivors((0..LINES).map(mutated).collect());
        prop_assert!((LINES / 10..LINES * 9 / 10).contains(&accepted), "{accepted} are accepted");
    }

    #[test]
    fn well_formed_nonsense(mut rng in rngs()) {
        let text = |number: usize| format!("({}) as u64", nonsense(1 + number as u32 % 3, &mut rng));
        let lines = (0..LINES).map(text).enumerate().map(|(number, text)| line(number, "Gives<u64>", "", &text));
        let accepted = survivors(lines.collect());
        prop_assert!(accepted > LINES / 50, "{accepted} are accepted");
    }

    #[test]
    fn token_soup(mut rng in rngs()) {
        let soupy = |number| match number % 8 {
            0 => line(number, "Gives<u64>", &soup(2, &mut rng), "a"),
            _ => line(number, "Gives<u64>", "", &soup(3, &mut rng)),
        };
        let accepted = survivors((0..LINES).map(soupy).collect());
        prop_assert!(accepted < LINES / 4, "{accepted} are accepted");
    }
}
