//! The functions in which the `libm` crate has drifted from fdlibm, the algorithms that Java's
//! `StrictMath` prescribes. The order of the operations decides the last bit: do not simplify them.
//!
//! The algorithms and their constants are fdlibm's, whose notice is in `NOTICE` and here:
//!
//! Copyright (C) 1993-2004 by Sun Microsystems, Inc. All rights reserved.
//! Developed at SunSoft, a Sun Microsystems, Inc. business. Permission to use, copy, modify, and
//! distribute this software is freely granted, provided that this notice is preserved.

use std::f64::consts::{FRAC_PI_2, PI};

use libm::{exp, expm1};

const LN2_HIGH: f64 = f64::from_bits(0x3fe6_2e42_fee0_0000);
const LN2_LOW: f64 = f64::from_bits(0x3dea_39ef_3579_3c76);
const LOG_SERIES: [f64; 7] = [
    f64::from_bits(0x3fe5_5555_5555_5593),
    f64::from_bits(0x3fd9_9999_9997_fa04),
    f64::from_bits(0x3fd2_4924_9422_9359),
    f64::from_bits(0x3fcc_71c5_1d8e_78af),
    f64::from_bits(0x3fc7_4664_96cb_03de),
    f64::from_bits(0x3fc3_9a09_d078_c69f),
    f64::from_bits(0x3fc2_f112_df3e_5244),
];
const TWO_TO_54: f64 = (1u64 << 54) as f64;
const ONE: i32 = 0x3ff0_0000;

fn high_word(x: f64) -> i32 {
    (x.to_bits() >> 32) as i32
}

fn with_high_word(x: f64, high: i32) -> f64 {
    f64::from_bits(u64::from(high as u32) << 32 | x.to_bits() & 0xffff_ffff)
}

/// A positive finite number, scaled up if it is subnormal, its exponent, and its top 20 fraction bits.
fn decompose(x: f64) -> (f64, i32, i32) {
    let (x, shift) = if x < f64::MIN_POSITIVE {
        (x * TWO_TO_54, 54)
    } else {
        (x, 0)
    };
    (
        x,
        (high_word(x) >> 20) - 1023 - shift,
        high_word(x) & 0xf_ffff,
    )
}

pub fn log(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    let (x, exponent, top) = decompose(x);
    let above_root_two = (top + 0x95f64) & 0x10_0000;
    let f = with_high_word(x, top | (above_root_two ^ ONE)) - 1.0;
    let k = f64::from(exponent + (above_root_two >> 20));
    if (top + 2) & 0xf_ffff < 3 {
        let r = f * f * (0.5 - (1.0 / 3.0) * f);
        return k * LN2_HIGH - ((r - k * LN2_LOW) - f);
    }
    let s = f / (2.0 + f);
    let (z, c) = (s * s, LOG_SERIES);
    let w = z * z;
    let r = z * (c[0] + w * (c[2] + w * (c[4] + w * c[6]))) + w * (c[1] + w * (c[3] + w * c[5]));
    if (0x6147a..=0x6b851).contains(&top) {
        let half_square = 0.5 * f * f;
        k * LN2_HIGH - ((half_square - (s * (half_square + r) + k * LN2_LOW)) - f)
    } else {
        k * LN2_HIGH - ((s * (f - r) - k * LN2_LOW) - f)
    }
}

pub fn log10(x: f64) -> f64 {
    const LOG10_2_HIGH: f64 = f64::from_bits(0x3fd3_4413_509f_6000);
    const LOG10_2_LOW: f64 = f64::from_bits(0x3d59_fef3_11f1_2b36);
    if !(x > 0.0 && x.is_finite()) {
        return log(x);
    }
    let (x, exponent, top) = decompose(x);
    let below_one = i32::from(exponent < 0);
    let k = f64::from(exponent + below_one);
    let fraction = with_high_word(x, top | (0x3ff - below_one) << 20);
    (k * LOG10_2_LOW + std::f64::consts::LOG10_E * log(fraction)) + k * LOG10_2_HIGH
}

pub fn log1p(x: f64) -> f64 {
    if !(x > -1.0 && x.is_finite()) {
        return libm::log1p(x);
    }
    let size = high_word(x.abs());
    if size < 0x3e20_0000 {
        return if size < 0x3c90_0000 {
            x
        } else {
            x - x * x * 0.5
        };
    }
    let (mut k, mut f, mut correction) = (0.0, x, 0.0);
    let mut is_near_power = false;
    if size >= if x > 0.0 { 0x3fda_827a } else { 0x3fd2_bec4 } {
        let is_huge = size >= 0x4340_0000;
        let (u, exponent, top) = decompose(if is_huge { x } else { 1.0 + x });
        if !is_huge {
            correction = if exponent > 0 {
                1.0 - (u - x)
            } else {
                x - (u - 1.0)
            } / u;
        }
        let halved = i32::from(top >= 0x6a09e);
        k = f64::from(exponent + halved);
        f = with_high_word(u, top | (0x3ff - halved) << 20) - 1.0;
        is_near_power = top == 0 || top > 0xf_fffc;
    }
    let (half_square, low) = (0.5 * f * f, k * LN2_LOW + correction);
    if is_near_power {
        let r = half_square * (1.0 - (2.0 / 3.0) * f);
        return k * LN2_HIGH - ((r - low) - f);
    }
    let s = f / (2.0 + f);
    let r = LOG_SERIES.iter().rfold(0.0, |rest, c| s * s * (c + rest));
    let low = if k == 0.0 { 0.0 } else { low };
    k * LN2_HIGH - ((half_square - (s * (half_square + r) + low)) - f)
}

/// `exp(x) / 2`, up to where that itself overflows.
fn half_exp(x: f64) -> f64 {
    if high_word(x) < 0x4086_2e42 {
        return 0.5 * exp(x);
    }
    let root = exp(0.5 * x);
    0.5 * root * root
}

pub fn sinh(x: f64) -> f64 {
    let size = x.abs();
    let t = expm1(size);
    match high_word(size) {
        ..0x3e30_0000 => size,
        0x3e30_0000..ONE => 0.5 * (2.0 * t - t * t / (t + 1.0)),
        ONE..0x4036_0000 => 0.5 * (t + t / (t + 1.0)),
        _ => half_exp(size),
    }
    .copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    let size = x.abs();
    match high_word(size) {
        ..0x3fd6_2e43 => {
            let t = expm1(size);
            1.0 + (t * t) / ((1.0 + t) + (1.0 + t))
        }
        0x3fd6_2e43..0x4036_0000 => {
            let t = exp(size);
            0.5 * t + 0.5 / t
        }
        _ => half_exp(size),
    }
}

pub fn tanh(x: f64) -> f64 {
    let size = x.abs();
    match high_word(size) {
        ..0x3c80_0000 => size,
        0x3c80_0000..ONE => {
            let t = expm1(-2.0 * size);
            -t / (t + 2.0)
        }
        _ => 1.0 - 2.0 / (expm1(2.0 * size) + 2.0),
    }
    .copysign(x)
}

pub fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let size = x.abs();
    let (scaled, bias) = if size < f64::MIN_POSITIVE {
        (size * TWO_TO_54, 696_219_795)
    } else {
        (size, 715_094_163)
    };
    let mut t = with_high_word(0.0, high_word(scaled) / 3 + bias);
    let s = 19.0 / 35.0 + t * t / size * t;
    t *= 5.0 / 14.0 + (45.0 / 28.0) / (s + 99.0 / 70.0 + (-864.0 / 1225.0) / s);
    t = with_high_word(0.0, high_word(t) + 1);
    let r = size / (t * t);
    (t + t * ((r - t) / (t + t + r))).copysign(x)
}

/// Unlike C, Java gives NaN for any power of one that is not finite.
pub fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() {
        f64::NAN
    } else {
        libm::pow(base, exponent)
    }
}

/// The `libm` crate gives exactly a right angle for a very steep line, whichever way it leans.
pub fn atan2(y: f64, x: f64) -> f64 {
    const PI_LOW: f64 = f64::from_bits(0x3ca1_a626_3314_5c07);
    let is_steep = (high_word(y.abs()) - high_word(x.abs())) >> 20 > 60;
    if is_steep && x < 0.0 && y.is_finite() {
        return (PI - (FRAC_PI_2 + 0.5 * PI_LOW - PI_LOW)).copysign(y);
    }
    libm::atan2(y, x)
}
