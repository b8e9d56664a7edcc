//! The legal values of LLVM's immediates. Its records only name the C++ that knows them, so those names are read.

use intrinsics_tablegen::{Dag, Record};

use crate::import::riscv::instruction::{BRANCH, Operand, Role, immediate};
use crate::model::low_bits;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Plain {
    is_signed: bool,
    width: u32,
    is_nonzero: bool,
}

/// `held` are the bits that the encoding has. `None` if there is nothing for a caller to choose.
pub(super) fn read(name: &str, kind: Record, held: u64) -> Result<Option<Operand>, String> {
    let text = |field| kind.get::<&str>(field).unwrap_or("");
    let ty = text("OperandType").trim_start_matches("OPERAND_");
    let operand = |legal: &str| Operand::new(name, Role::Immediate, legal);
    match text("EncoderMethod") {
        _ if ty == "PCREL" => return Err(BRANCH.to_owned()),
        _ if held == 0
            && kind
                .get::<Dag>("MIOperandInfo")
                .is_ok_and(|it| it.args().len() > 0) =>
        {
            return Err(format!("`{name}` is made of several operands"));
        }
        _ if held == 0 || ty == "ZERO" => return Ok(None),
        "" | "getImmOpValue" => {}
        other => return Err(format!("`{name}` is encoded by the C++ function `{other}`")),
    }
    if let Some(rest) = ty
        .strip_prefix("UIMMLOG2XLEN")
        .filter(|it| ["", "_NONZERO"].contains(it))
    {
        // An instruction of RV32 alone has no room for the sixth bit.
        let legal = if held >> 5 == 0 {
            "UImm<5>"
        } else {
            "BitIndex"
        };
        return Ok(Some(Operand {
            is_nonzero: !rest.is_empty(),
            ..operand(legal)
        }));
    }
    match (ty, text("DecoderMethod"), parser_name(kind)) {
        ("RVKRNUM", ..) => return Ok(Some(operand("Range<0, 10>"))),
        ("UIMM8_GE32", ..) => return Ok(Some(operand("Range<32, 255>"))),
        (_, _, "FRMArg" | "FRMArgLegacy") => return Ok(Some(operand("RoundingMode<>"))),
        (_, _, "RTZArg") => return Ok(Some(operand("Range<1, 1>"))),
        _ => {}
    }
    let decoded = by_decoder(text("DecoderMethod"));
    let stated = match by_type(ty) {
        // The decoder of a field that holds no zero need not check for one.
        Some((own, shift))
            if decoded.is_none_or(|it| (it.is_signed, it.width) == (own.is_signed, own.width)) =>
        {
            Some((own, shift)).filter(|_| decoded.is_some() || text("DecoderMethod").is_empty())
        }
        None if ["UNKNOWN", "IMMEDIATE"].contains(&ty) => decoded.map(|it| (it, 0)),
        _ => None,
    };
    let stated = stated.map(|(it, shift)| (it, shift.max(held.trailing_zeros())));
    Ok(Some(
        match stated.filter(|&(it, shift)| {
            low_bits(it.width) >> shift << shift & !held == 0 && shift < it.width
        }) {
            Some((it, shift)) => Operand {
                is_nonzero: it.is_nonzero,
                ..operand(&immediate(it.is_signed, it.width, shift))
            },
            None => Operand {
                kind: Err(format!(
                    "only C++ knows the values of `{name}`, a `{}`",
                    kind.name()
                )),
                ..operand("")
            },
        },
    ))
}

fn parser_name(kind: Record<'_>) -> &str {
    kind.get::<Record>("ParserMatchClass")
        .and_then(|it| it.get("Name"))
        .unwrap_or("")
}

fn width(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|it| (1..=32).contains(it))
}

fn sign(text: &str) -> Option<(bool, &str)> {
    Some((text.starts_with('S'), text.strip_prefix(['S', 'U'])?))
}

/// Such as `SIMM10_LSB0000_NONZERO`, with the number of low bits that are zero.
fn by_type(ty: &str) -> Option<(Plain, u32)> {
    let (is_signed, rest) = sign(ty)?;
    let mut words = rest.strip_prefix("IMM")?.split('_');
    let mut plain = Plain {
        is_signed,
        width: width(words.next()?)?,
        is_nonzero: false,
    };
    let mut shift = 0;
    for word in words {
        match word.strip_prefix("LSB") {
            Some(zeros) if zeros.bytes().all(|it| it == b'0') && zeros.len() < 32 => {
                shift = zeros.len() as u32
            }
            None if word == "NONZERO" => plain.is_nonzero = true,
            _ => return None,
        }
    }
    Some((plain, shift))
}

/// Such as `decodeUImmNonZeroOperand<6>`.
fn by_decoder(decoder: &str) -> Option<Plain> {
    let (is_signed, rest) = sign(decoder.strip_prefix("decode")?)?;
    let (kind, digits) = rest
        .strip_prefix("Imm")?
        .strip_suffix('>')?
        .split_once("Operand<")?;
    let plain = Plain {
        is_signed,
        width: width(digits.trim())?,
        is_nonzero: kind == "NonZero",
    };
    (plain.is_nonzero || kind.is_empty()).then_some(plain)
}
