//! `conv`, which rewrites a number of 64 bits in another base.

use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let arguments = (STRING, INT, INT);
    let legacy = row(arguments, STRING).write(|text, from, to, out| {
        let number = Number::read(text, from, to)?;
        number.write(number.size.unwrap_or(u64::MAX), to, out);
        Some(())
    });
    let ansi = row(arguments, STRING).write(|text, from, to, out| -> Result<Option<()>> {
        let Some(number) = Number::read(text, from, to) else {
            return Ok(None);
        };
        number.write(number.size.ok_or_else(overflow)?, to, out);
        Ok(Some(()))
    });
    vec![kernel("conv", [legacy, ansi.modes(&[Mode::Ansi])]).naming("number, from, to")]
}

struct Number {
    has_minus: bool,
    /// `None` if it needs more than 64 bits.
    size: Option<u64>,
}

impl Number {
    /// Reads up to the first byte that is no digit. Gives `None` for a blank, or an invalid base.
    fn read(text: &[u8], from: i32, to: i32) -> Option<Self> {
        if !(2..=36).contains(&from) || !(2..=36).contains(&to.unsigned_abs()) {
            return None;
        }
        let text = &text[text.iter().position(|byte| *byte != b' ')?..];
        let has_minus = text[0] == b'-';
        let digits = text[usize::from(has_minus)..].iter();
        let mut digits = digits.map_while(|byte| char::from(*byte).to_digit(from as u32));
        let size = digits.try_fold(0_u64, |size, digit| {
            size.checked_mul(from as u64)?.checked_add(digit.into())
        });
        Some(Self { has_minus, size })
    }

    /// A negative base asks for a signed result, and a positive one for two's complement.
    fn write(&self, size: u64, to: i32, out: &mut Vec<u8>) {
        let bits = size.cast_signed();
        let mut rest = match (to < 0, self.has_minus) {
            (true, _) => bits.unsigned_abs(),
            (false, true) if bits < 0 => u64::MAX,
            (false, true) => size.wrapping_neg(),
            (false, false) => size,
        };
        let base = u64::from(to.unsigned_abs());
        loop {
            let digit;
            (rest, digit) = match base.is_power_of_two() {
                true => (rest >> base.ilog2(), rest & (base - 1)),
                false => (rest / base, rest % base),
            };
            out.push(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[digit as usize]);
            if rest == 0 {
                break;
            }
        }
        out.extend((to < 0 && (self.has_minus || bits < 0)).then_some(b'-'));
        out.reverse();
    }
}

#[cold]
fn overflow() -> Error {
    SparkError::arithmetic("ARITHMETIC_OVERFLOW")
        .with("message", "Overflow in function conv()")
        .with("alternative", "")
        .with_ansi_setting("config")
        .into()
}
