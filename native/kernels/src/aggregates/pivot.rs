//! The last step of a pivot, which gives each listed key its value. A buffer has a column for each.

use arrow::array::{ArrayRef, AsArray};
use arrow::compute::cast;
use arrow::datatypes::{
    ArrowPrimitiveType, DataType, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type,
    Int32Type, Int64Type,
};
use foldhash::HashMap;

use super::accumulator::{Aggregate, Started, aggregate};
use super::codec::Codec;
use super::columns::{lists, numbers};
use super::groups::{Groups, States};
use crate::compare::normalize;
use crate::declare::{Call, Kernel, Result, SqlType, kernel};

pub fn kernels() -> Vec<Kernel> {
    const SIGNATURE: &str =
        "(K, V, const K, [const K]...) -> array<V> where V: boolean|NUMERIC; K: ORDERED";
    let start = |call: &Call| match call.arguments[1].arrow() {
        DataType::Boolean | DataType::Int8 => Pivot::<Int8Type>::of(call),
        DataType::Int16 => Pivot::<Int16Type>::of(call),
        DataType::Int32 => Pivot::<Int32Type>::of(call),
        DataType::Int64 => Pivot::<Int64Type>::of(call),
        DataType::Float32 => Pivot::<Float32Type>::of(call),
        DataType::Float64 => Pivot::<Float64Type>::of(call),
        _ => Pivot::<Decimal128Type>::of(call),
    };
    vec![kernel("pivot", [aggregate(SIGNATURE, start)]).naming("key, value, listed")]
}

/// The place of each listed key in the result.
struct Places {
    codec: Codec,
    of_value: HashMap<Vec<u8>, u32>,
    of_null: Option<u32>,
}

impl Places {
    fn of(call: &Call) -> Result<Self> {
        let codec = Codec::new(&call.arguments[0].arrow())?;
        let (mut of_value, mut of_null) = (HashMap::default(), None);
        for (place, key) in (0..).zip(call.constants[2..].iter().flatten()) {
            if key.is_null(0) {
                of_null = Some(place);
            } else {
                of_value.insert(codec.encode(&normalize(key))?.get(0).to_vec(), place);
            }
        }
        Ok(Self {
            codec,
            of_value,
            of_null,
        })
    }

    fn find(&self, keys: &ArrayRef) -> Result<Vec<Option<u32>>> {
        let encoded = self.codec.encode(&normalize(keys))?;
        let place = |row| match keys.is_null(row) {
            true => self.of_null,
            false => self.of_value.get(encoded.get(row)).copied(),
        };
        Ok((0..keys.len()).map(place).collect())
    }
}

/// A group holds only the places that have a value, since a wide pivot is mostly null.
type Cells<T> = Vec<(u32, <T as ArrowPrimitiveType>::Native)>;

/// Values are held as a `T`, and booleans as bytes.
struct Pivot<T> {
    value: SqlType,
    places: Places,
    width: usize,
    held: std::marker::PhantomData<fn() -> T>,
}

impl<T: ArrowPrimitiveType> Pivot<T> {
    fn of(call: &Call) -> Started {
        Self {
            value: call.arguments[1].clone(),
            places: Places::of(call)?,
            width: call.arguments.len() - 2,
            held: std::marker::PhantomData,
        }
        .start()
    }

    fn add(
        states: &mut States<Cells<T>>,
        values: &ArrayRef,
        groups: Groups,
        place_of: impl Fn(usize) -> Option<u32>,
    ) -> Result<()> {
        let values = cast(values, &T::DATA_TYPE)?;
        let held = values.as_primitive::<T>().values();
        states.fold(groups, values.nulls(), |cells, row| {
            cells.extend(place_of(row).map(|place| (place, held[row])))
        });
        Ok(())
    }

    /// Every cell of the groups, each at the position that its group and its place give.
    fn table(
        &self,
        states: &[Cells<T>],
        position: impl Fn(usize, usize) -> usize,
    ) -> Result<ArrayRef> {
        let mut all = vec![None; states.len() * self.width];
        for (group, cells) in states.iter().enumerate() {
            for &(place, value) in cells {
                all[position(group, place as usize)] = Some(value);
            }
        }
        Ok(cast(&numbers::<T>(all.into_iter()), &self.value.arrow())?)
    }
}

impl<T: ArrowPrimitiveType> Aggregate for Pivot<T> {
    type State = Cells<T>;
    const SMALL: bool = false;

    fn inputs(&self) -> usize {
        2
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![self.value.clone(); self.width]
    }

    fn bytes_on_leaving(&self) -> usize {
        self.width * size_of::<T::Native>()
    }

    fn update(
        &self,
        states: &mut States<Cells<T>>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let places = self.places.find(&arguments[0])?;
        Self::add(states, &arguments[1], groups, |row| places[row])
    }

    fn merge(
        &self,
        states: &mut States<Cells<T>>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        (0..)
            .zip(buffers)
            .filter(|(_, values)| values.null_count() < values.len())
            .try_for_each(|(place, values)| Self::add(states, values, groups, |_| Some(place)))
    }

    fn buffers(&self, states: &[Cells<T>]) -> Result<Vec<ArrayRef>> {
        let groups = states.len();
        let table = self.table(states, |group, place| place * groups + group)?;
        let column = |place| table.slice(place * groups, groups);
        Ok((0..self.width).map(column).collect())
    }

    fn evaluate(&self, states: &[Cells<T>]) -> Result<ArrayRef> {
        let table = self.table(states, |group, place| group * self.width + place)?;
        lists(table, &vec![self.width; states.len()], None)
    }
}
