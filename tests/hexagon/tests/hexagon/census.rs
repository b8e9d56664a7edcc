//! The definitions hold all that clang has.

use std::collections::BTreeSet;

use intrinsics_harness::{Result, Suite, scratch, write};
use intrinsics_hexagon_tests::{Case, Header, Intrinsic, Kind, Processor, c_source, catalog};

pub fn add(suite: &mut Suite) {
    suite.test("census::both headers define the same names", names);
    suite.test("census::the counts are those that the manual gives", counts);
    suite.test("census::results have clang's types in C", result_types);
    suite.test(
        "census::hexagon_types.h may follow our header",
        types_header,
    );
}

fn names() -> Result<()> {
    for bytes in [64, 128] {
        let processor = Processor::full(81, bytes);
        let defined = catalog()
            .iter()
            .filter(|intrinsic| processor.has(intrinsic));
        let defined: BTreeSet<_> = defined.map(|intrinsic| intrinsic.name.as_str()).collect();
        for header in [Header::Clang, Header::Ours] {
            let macros = processor
                .clang()?
                .flags("-dM -E -xc -")
                .stdin(header.include())
                .read()?;
            let names = macros
                .lines()
                .filter_map(|line| line.split([' ', '(']).nth(1));
            let names: BTreeSet<_> = names.filter(|name| name.starts_with("Q6_")).collect();
            assert_eq!(
                Vec::from_iter(names.symmetric_difference(&defined)),
                [&""; 0],
                "{header:?}"
            );
        }
    }
    Ok(())
}

fn counts() -> Result<()> {
    let all = || catalog().iter().filter(|intrinsic| intrinsic.bytes != 64);
    assert_eq!(all().count(), 1485);
    assert_eq!(
        all().filter(|intrinsic| intrinsic.runs_in_qemu()).count(),
        1345
    );
    let immediates = || {
        all()
            .filter(|it| !it.name.contains("_update_"))
            .flat_map(Intrinsic::immediates)
    };
    assert_eq!(immediates().count(), 210);
    assert_eq!(
        immediates().filter(|(legal, short)| legal != short).count(),
        46
    );
    Ok(())
}

/// A signed result in place of an unsigned one would change how C widens and compares it.
fn result_types() -> Result<()> {
    let processor = Processor::full(81, 128);
    let is_number = |it: &&Intrinsic| {
        it.result
            .as_ref()
            .is_some_and(|it| matches!(it.kind, Kind::Integer(_) | Kind::Float(_)))
    };
    let numbers = catalog()
        .iter()
        .filter(|it| processor.has(it))
        .filter(is_number);
    let cases: Vec<_> = numbers
        .map(|intrinsic| Case::all(intrinsic).swap_remove(0))
        .collect();
    for header in [Header::Clang, Header::Ours] {
        let source = c_source(&cases, header).replace("f->result = ", "__auto_type result = ").replace(
            " }\n",
            " _Static_assert(__builtin_types_compatible_p(__typeof__(result), __typeof__(f->result)), \"\"); }\n",
        );
        let file = write(scratch("hexagon/result-types")?.join("types.c"), source)?;
        processor.clang()?.arg("-fsyntax-only").arg(file).run()?;
    }
    Ok(())
}

fn types_header() -> Result<()> {
    let source = "#include <intrinsics_hexagon.h>\n#include <hexagon_types.h>\n\
        HVX_Vector sum(HVX_Vector a, HVX_UVector *b) { return Q6_Vw_vadd_VwVw(a, Q6_V_vnot_V(*b)); }\n\
        int lane(HEXAGON_Vect64 pair) { return HEXAGON_V64_GET_H1(pair); }\n";
    for language in ["c", "c++"] {
        let check = Processor::QEMU
            .clang()?
            .flags("-fsyntax-only -Wall -Werror -x")
            .args([language, "-"]);
        check.stdin(source).run()?;
    }
    Ok(())
}
