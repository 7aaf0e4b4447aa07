//! A column that grows by one value at a time, and can take values back.

use std::iter::repeat;
use std::mem::replace;
use std::sync::Arc;

use arrow::array::builder::{NullBufferBuilder, make_view};
use arrow::array::{
    Array, ArrayRef, BinaryViewArray, BooleanArray, ListArray, StructArray, new_null_array,
};
use arrow::buffer::{Buffer, OffsetBuffer};
use halley_wire::ScanField;
use hashbrown::HashMap;

use crate::declare::Native;
use crate::error::Result;
use crate::{SqlType, item_field, struct_fields};

pub struct Column {
    pub sql_type: SqlType,
    /// Whoever pushes a value also appends to this.
    pub valid: NullBufferBuilder,
    pub values: Values,
}

pub enum Values {
    /// Booleans, and whatever else is an integer of up to 64 bits.
    Whole(Vec<i64>),
    Wide(Vec<i128>),
    /// A float is a double that loses nothing on its way back.
    Real(Vec<f64>),
    Text(Texts),
    Struct(Members),
    /// A map's item is a struct of a key and a value.
    List(Vec<i32>, Box<Column>),
    /// A type of which only null is plain.
    Nulls,
}

#[derive(Default)]
pub struct Texts {
    views: Vec<u128>,
    bytes: Vec<u8>,
}

pub struct Members {
    pub columns: Vec<Column>,
    names: Vec<Option<String>>,
    positions: HashMap<String, usize, foldhash::fast::RandomState>,
}

impl Texts {
    const INLINE: usize = 12;

    #[inline]
    pub fn push(&mut self, text: &[u8]) {
        self.views.push(make_view(text, 0, self.bytes.len() as u32));
        if text.len() > Self::INLINE {
            self.bytes.extend_from_slice(text);
        }
    }
}

impl Members {
    fn new(columns: Vec<Column>, names: Vec<Option<String>>) -> Self {
        let named = names.iter().enumerate();
        let positions = named.filter_map(|(position, name)| Some((name.clone()?, position)));
        Self {
            positions: positions.collect(),
            columns,
            names,
        }
    }

    #[inline]
    pub fn find(&self, name: &str, likely: usize) -> Option<usize> {
        match self.names.get(likely) {
            Some(Some(expected)) if expected == name => Some(likely),
            _ => self.positions.get(name).copied(),
        }
    }

    /// Gives a null to each member that has no value in this row.
    #[inline]
    pub fn complete(&mut self, row: usize) {
        for column in &mut self.columns {
            if column.len() == row {
                column.push_null();
            }
        }
    }
}

impl Column {
    /// No name finds the member `nameless`.
    pub fn new(sql_type: &SqlType, field: &ScanField, nameless: Option<u32>) -> Self {
        let unnamed = ScanField::default();
        let fields = || field.members.iter().chain(repeat(&unnamed));
        let members = || {
            let typed = sql_type.members().into_iter().zip(fields());
            typed
                .map(|(sql_type, field)| Self::new(sql_type, field, None))
                .collect::<Vec<_>>()
        };
        let list = |item| Values::List(vec![0], Box::new(item));
        let values = match sql_type {
            SqlType::Float | SqlType::Double => Values::Real(Vec::new()),
            SqlType::String | SqlType::CollatedString => Values::Text(Texts::default()),
            SqlType::Decimal { precision, .. } if *precision > SqlType::MAX_LONG_DIGITS => {
                Values::Wide(Vec::new())
            }
            SqlType::Boolean
            | SqlType::Byte
            | SqlType::Short
            | SqlType::Int
            | SqlType::Long
            | SqlType::Decimal { .. }
            | SqlType::Date
            | SqlType::Timestamp
            | SqlType::TimestampNtz => Values::Whole(Vec::new()),
            SqlType::Struct(types) => {
                let named = (0..).zip(fields()).take(types.len());
                let names =
                    named.map(|(i, field)| (Some(i) != nameless).then(|| field.name.clone()));
                Values::Struct(Members::new(members(), names.collect()))
            }
            SqlType::Array(_) => list(members().remove(0)),
            SqlType::Map(key, value) => list(Self::of(
                SqlType::Struct(vec![*key.clone(), *value.clone()]),
                Values::Struct(Members::new(members(), Vec::new())),
            )),
            _ => Values::Nulls,
        };
        Self::of(sql_type.clone(), values)
    }

    fn of(sql_type: SqlType, values: Values) -> Self {
        let valid = NullBufferBuilder::new(0);
        Self {
            sql_type,
            valid,
            values,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.valid.len()
    }

    /// The number of values, with those of all members.
    pub fn slots(&self) -> usize {
        self.len()
            + match &self.values {
                Values::Struct(members) => members.columns.iter().map(Self::slots).sum(),
                Values::List(_, item) => item.slots(),
                _ => 0,
            }
    }

    pub fn push_null(&mut self) {
        match &mut self.values {
            Values::Whole(values) => values.push(0),
            Values::Wide(values) => values.push(0),
            Values::Real(values) => values.push(0.0),
            Values::Text(texts) => texts.push(&[]),
            Values::Struct(members) => members.columns.iter_mut().for_each(Self::push_null),
            Values::List(offsets, item) => offsets.push(item.len() as i32),
            Values::Nulls => {}
        }
        self.valid.append_null();
    }

    pub fn truncate(&mut self, rows: usize) {
        self.valid.truncate(rows);
        match &mut self.values {
            Values::Nulls => {}
            Values::Whole(values) => values.truncate(rows),
            Values::Wide(values) => values.truncate(rows),
            Values::Real(values) => values.truncate(rows),
            Values::Text(texts) => texts.views.truncate(rows),
            Values::Struct(members) => {
                for column in &mut members.columns {
                    column.truncate(rows);
                }
            }
            Values::List(offsets, item) => {
                offsets.truncate(rows + 1);
                item.truncate(offsets[rows] as usize);
            }
        }
    }

    pub fn finish(&mut self) -> Result<ArrayRef> {
        let rows = self.len();
        let nulls = self.valid.finish().filter(|nulls| nulls.null_count() > 0);
        Ok(match (&mut self.values, &self.sql_type) {
            (Values::Nulls, sql_type) => new_null_array(&sql_type.arrow(), rows),
            (Values::Whole(values), SqlType::Boolean) => {
                let bits = values.drain(..).map(|value| value != 0);
                Arc::new(BooleanArray::new(bits.collect(), nulls))
            }
            (Values::Whole(values), SqlType::Byte) => {
                i8::array(values.drain(..).map(|value| value as i8).collect(), nulls)
            }
            (Values::Whole(values), SqlType::Short) => {
                i16::array(values.drain(..).map(|value| value as i16).collect(), nulls)
            }
            (Values::Whole(values), SqlType::Int | SqlType::Date) => {
                i32::array(values.drain(..).map(|value| value as i32).collect(), nulls)
            }
            (Values::Whole(values), _) => i64::array(renew(values), nulls),
            (Values::Wide(values), _) => i128::array(renew(values), nulls),
            (Values::Real(values), SqlType::Float) => {
                f32::array(values.drain(..).map(|value| value as f32).collect(), nulls)
            }
            (Values::Real(values), _) => f64::array(renew(values), nulls),
            (Values::Text(Texts { views, bytes }), _) => {
                let buffers = vec![Buffer::from_vec(renew(bytes))];
                Arc::new(BinaryViewArray::try_new(
                    renew(views).into(),
                    buffers,
                    nulls,
                )?)
            }
            (Values::Struct(members), _) => {
                let columns = members.columns.iter_mut().map(Self::finish);
                let columns = columns.collect::<Result<Vec<_>>>()?;
                let fields = struct_fields(columns.iter().map(|each| each.data_type().clone()));
                Arc::new(StructArray::try_new_with_length(
                    fields, columns, nulls, rows,
                )?)
            }
            (Values::List(offsets, item), _) => {
                let offsets = OffsetBuffer::new(replace(offsets, vec![0]).into());
                let items = item.finish()?;
                let field = item_field(items.data_type().clone());
                Arc::new(ListArray::try_new(field, offsets, items, nulls)?)
            }
        })
    }
}

/// Takes the values, and leaves room for about as many.
fn renew<T>(values: &mut Vec<T>) -> Vec<T> {
    replace(values, Vec::with_capacity(values.len() + values.len() / 16))
}
