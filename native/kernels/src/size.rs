//! What values cost in memory, and the bounds on that.

use std::cell::Cell;
use std::ops::Range;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::DataType;

use crate::{Result, exec_err};

/// The bounds of one task, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// A batch ends with the row that takes it past this.
    pub batch: usize,
    /// One value may not be larger.
    pub value: usize,
}

thread_local! {
    /// A kernel's rule sees only its values, so the evaluator leaves [`Room::value`] here.
    static VALUE_BYTES: Cell<usize> = const { Cell::new(usize::MAX) };
}

impl Room {
    pub const UNBOUNDED: Self = Self {
        batch: usize::MAX,
        value: usize::MAX,
    };

    /// Makes this the room that [`check_value`] knows on this thread.
    pub(crate) fn enter(self) {
        VALUE_BYTES.set(self.value);
    }

    pub fn admit(self, bytes: usize) -> Result<()> {
        admit(bytes, self.value)
    }
}

/// Refuses a value that is about to outgrow the task's room.
pub(crate) fn check_value(bytes: usize) -> Result<()> {
    admit(bytes, VALUE_BYTES.get())
}

fn admit(bytes: usize, most: usize) -> Result<()> {
    if bytes > most {
        return exec_err!(
            "one value needs at least {} MiB, and Halley's limit for a value is {} MiB; \
             raise spark.halley.memory.limit, or set spark.halley.enabled=false for this query",
            bytes.div_ceil(1 << 20),
            most >> 20
        );
    }
    Ok(())
}

/// Whether a value of this layout may be of any size, so that repeating it must not copy it. A
/// string's view repeats it for free.
pub fn has_lists(layout: &DataType) -> bool {
    match layout {
        DataType::List(_) => true,
        DataType::Struct(fields) => fields.iter().any(|field| has_lists(field.data_type())),
        _ => false,
    }
}

/// The bytes that it takes to repeat a value of this layout.
pub fn width(layout: &DataType) -> usize {
    match layout {
        DataType::Null => 0,
        DataType::BinaryView => size_of::<u128>(),
        _ if has_lists(layout) => size_of::<u32>(),
        DataType::Struct(fields) => fields.iter().map(|field| width(field.data_type())).sum(),
        fixed => fixed.primitive_width().unwrap_or(1),
    }
}

/// Which bytes of long strings count, beside their views.
#[derive(Clone, Copy)]
enum Strings {
    None,
    /// Each time that they are used.
    Used,
    /// The same, but no more than their buffers hold.
    Held,
}

/// The bytes that the rows take once they are written out.
pub fn bytes(array: &ArrayRef) -> usize {
    measure(array, 0..array.len(), Strings::Used)
}

/// The same, where a string that many rows repeat counts about once.
pub fn held_bytes(array: &ArrayRef) -> usize {
    measure(array, 0..array.len(), Strings::Held)
}

/// The bytes that are copied to take these rows.
pub(crate) fn copied_bytes(array: &ArrayRef, rows: Range<usize>) -> usize {
    measure(array, rows, Strings::None)
}

/// The [`bytes`] of the largest value, if values differ in size.
pub fn largest(array: &ArrayRef) -> usize {
    let rows = if array.data_type().is_primitive() {
        0
    } else {
        array.len()
    };
    (0..rows)
        .map(|row| measure(array, row..row + 1, Strings::Used))
        .max()
        .unwrap_or(0)
}

/// How many leading rows of the columns fit in `most` [`bytes`]: at least half of them, and one.
pub fn leading(columns: &[ArrayRef], rows: usize, most: usize) -> usize {
    let fits = |rows| {
        let each = columns
            .iter()
            .map(|column| measure(column, 0..rows, Strings::Used));
        each.sum::<usize>() <= most
    };
    if rows <= 1 || fits(rows) {
        return rows;
    }
    let mut fitting = 1;
    while 2 * fitting < rows && fits(2 * fitting) {
        fitting *= 2;
    }
    fitting
}

fn measure(array: &ArrayRef, rows: Range<usize>, strings: Strings) -> usize {
    let count = rows.len();
    let values = match array.data_type() {
        DataType::Null => 0,
        DataType::Boolean => count / 8,
        DataType::BinaryView => {
            let views = array.as_binary_view();
            let buffers = views.data_buffers();
            let used = || {
                let lengths = views.views()[rows].iter().map(|view| *view as u32);
                let long = lengths.map(|length| if length > 12 { length as usize } else { 0 });
                long.sum::<usize>()
            };
            let long = match strings {
                _ if buffers.is_empty() => 0,
                Strings::None => 0,
                Strings::Used => used(),
                Strings::Held => used().min(buffers.iter().map(|buffer| buffer.len()).sum()),
            };
            count * size_of::<u128>() + long
        }
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            let offsets = list.value_offsets();
            let elements = offsets[rows.start] as usize..offsets[rows.end] as usize;
            count * size_of::<i32>() + measure(list.values(), elements, strings)
        }
        DataType::Struct(_) => {
            let fields = array.as_struct().columns().iter();
            fields
                .map(|field| measure(field, rows.clone(), strings))
                .sum()
        }
        DataType::Dictionary(..) => count * size_of::<u32>(),
        fixed => count * fixed.primitive_width().unwrap_or(1),
    };
    values + array.nulls().map_or(0, |_| count / 8)
}
