//! Reads one output column of one row group, and assembles nested values from their leaves.

use std::sync::Arc;

use arrow::array::{ArrayRef, Int64Array, ListArray, StructArray, new_null_array};
use arrow::buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow::datatypes::DataType;
use halley_kernels::Result;
use halley_kernels::{exec_err, exec_error};

use super::coded::Coded;
use super::leaf::{FlatLeaf, Levels, NestedLeaf};
use super::page::Pages;
use super::schema::{Depth, Leaf, Shape, Source};

pub enum Column {
    Constant(ArrayRef),
    /// With the position of the row group's first row.
    RowIndex(i64),
    Flat(Box<FlatLeaf>),
    Nested(Arc<Shape>, Vec<NestedLeaf>),
}

impl Column {
    pub fn open(
        source: &Source,
        first_row: u64,
        pages: impl Fn(&Leaf) -> Result<Pages>,
    ) -> Result<Self> {
        Ok(match source {
            Source::Constant(value) => Self::Constant(Arc::clone(value)),
            Source::RowIndex => Self::RowIndex(first_row as i64),
            Source::Flat(leaf) => Self::Flat(Box::new(FlatLeaf::new(pages(leaf)?))),
            Source::Nested(shape) => {
                let open = |leaf: &Leaf| Ok(NestedLeaf::new(pages(leaf)?, leaf.depth.defined));
                Self::Nested(
                    Arc::clone(shape),
                    shape
                        .leaves()
                        .into_iter()
                        .map(open)
                        .collect::<Result<_>>()?,
                )
            }
        })
    }

    /// How many of the `rows` from `row` on have about `most` entries between them.
    pub fn rows_within(&mut self, row: usize, rows: usize, most: usize) -> Result<usize> {
        let Self::Nested(_, leaves) = self else {
            return Ok(rows);
        };
        let most = most / leaves.len().max(1);
        leaves
            .iter_mut()
            .try_fold(rows, |rows, leaf| leaf.rows_within(row, rows, most))
    }

    pub fn read(&mut self, row: usize, rows: usize, layout: &DataType) -> Result<Coded> {
        Ok(match self {
            Self::Constant(value) => Coded::constant(value, rows),
            Self::RowIndex(first) => {
                let positions = (row..row + rows).map(|row| *first + row as i64);
                Coded::plain(Arc::new(Int64Array::from_iter_values(positions)))
            }
            Self::Flat(leaf) => leaf.read(row, rows)?,
            Self::Nested(shape, leaves) => {
                let mut leaves = leaves.iter_mut().map(|leaf| leaf.read(row, rows));
                Coded::plain(assemble(shape, layout, &mut leaves)?.0)
            }
        })
    }
}

type Leaves<'a> = dyn Iterator<Item = Result<(Coded, Levels)>> + 'a;

/// Builds the array, and returns the levels of one of its leaves, which describe its ancestors too.
fn assemble(shape: &Shape, layout: &DataType, leaves: &mut Leaves) -> Result<(ArrayRef, Levels)> {
    match (shape, layout) {
        (Shape::Leaf(leaf), _) => {
            let (entries, levels) = leaves
                .next()
                .ok_or_else(|| exec_error!("a leaf is missing"))??;
            let slots = slots(&levels, leaf.depth);
            Ok((
                entries.gather((slots.len() < entries.len()).then_some(&slots))?,
                levels,
            ))
        }
        (Shape::List(depth, element), DataType::List(field)) => {
            let (elements, levels) = assemble(element, field.data_type(), leaves)?;
            let nulls = nulls(&levels, &slots(&levels, *depth), *depth);
            let list = ListArray::try_new(
                Arc::clone(field),
                offsets(&levels, *depth)?,
                elements,
                nulls,
            )?;
            Ok((Arc::new(list), levels))
        }
        (Shape::Struct(depth, members), DataType::Struct(fields)) => {
            let mut levels = Levels::default();
            let mut arrays = Vec::new();
            for (member, field) in members.iter().zip(fields) {
                let read = member
                    .as_ref()
                    .map(|member| assemble(member, field.data_type(), leaves));
                arrays.push(read.transpose()?.map(|(array, member_levels)| {
                    levels = member_levels;
                    array
                }));
            }
            let slots = slots(&levels, *depth);
            let arrays = arrays.into_iter().zip(fields).map(|(array, field)| {
                array.unwrap_or_else(|| new_null_array(field.data_type(), slots.len()))
            });
            let nulls = nulls(&levels, &slots, *depth);
            Ok((
                Arc::new(StructArray::try_new(
                    fields.clone(),
                    arrays.collect(),
                    nulls,
                )?),
                levels,
            ))
        }
        _ => exec_err!("a column does not have the layout {layout}"),
    }
}

/// The entries at which a value of this depth starts, be it null or not.
fn slots(levels: &Levels, depth: Depth) -> Vec<u32> {
    let entries = levels.repetitions.iter().zip(&levels.definitions).zip(0..);
    let starts =
        entries.filter(|&((&repetition, &definition), _)| depth.starts(repetition, definition));
    starts.map(|(_, entry)| entry).collect()
}

fn nulls(levels: &Levels, slots: &[u32], depth: Depth) -> Option<NullBuffer> {
    let present = |slot: usize| levels.definitions[slots[slot] as usize] >= depth.defined;
    let nulls = NullBuffer::new(BooleanBuffer::collect_bool(slots.len(), present));
    (nulls.null_count() > 0).then_some(nulls)
}

fn offsets(levels: &Levels, depth: Depth) -> Result<OffsetBuffer<i32>> {
    if levels.repetitions.len() > i32::MAX as usize {
        return exec_err!("the lists of one batch have too many elements");
    }
    let inside = depth.repeated();
    let mut offsets = Vec::new();
    let mut elements = 0;
    for (&repetition, &definition) in levels.repetitions.iter().zip(&levels.definitions) {
        if depth.starts(repetition, definition) {
            offsets.push(elements);
        }
        elements += i32::from(inside.starts(repetition, definition));
    }
    offsets.push(elements);
    Ok(OffsetBuffer::new(offsets.into()))
}
