//! Finds each row's frame. Neither end ever moves back, even from one partition to the next.

use std::ops::Range;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::compute::cast;
use arrow::datatypes::{DataType, Decimal128Type, Float64Type, Int64Type};
use halley_kernels::compare::normalize;
use halley_kernels::plan_err;
use halley_kernels::{Program, Result};
use halley_wire as wire;
use halley_wire::frame_edge::Kind;

use super::store::{Current, Store};
use crate::task::context::Node;

enum Edge {
    Unbounded,
    Rows(isize),
    Peers,
    Value(Box<ValueEdge>),
}

pub struct Frames {
    lower: Edge,
    upper: Edge,
}

impl Frames {
    pub fn new(node: &Node, call: &wire::WindowCall, order: &[wire::SortKey]) -> Result<Self> {
        let edge = |edge: &Option<wire::FrameEdge>| -> Result<Edge> {
            Ok(match edge.as_ref().and_then(|edge| edge.kind.as_ref()) {
                None => Edge::Unbounded,
                Some(Kind::Rows(offset)) => Edge::Rows(*offset as isize),
                Some(Kind::Peers(_)) => Edge::Peers,
                Some(Kind::Value(value)) => {
                    Edge::Value(Box::new(ValueEdge::new(node, order, value, false)?))
                }
                Some(Kind::Distance(value)) => {
                    Edge::Value(Box::new(ValueEdge::new(node, order, value, true)?))
                }
            })
        };
        Ok(Self {
            lower: edge(&call.lower)?,
            upper: edge(&call.upper)?,
        })
    }

    /// Whether every frame starts where its partition does.
    pub fn only_grow(&self) -> bool {
        matches!(self.lower, Edge::Unbounded)
    }

    pub fn longest(&self, partition_rows: usize) -> usize {
        match (&self.lower, &self.upper) {
            (Edge::Rows(lower), Edge::Rows(upper)) => {
                partition_rows.min(upper.abs_diff(*lower) + 1)
            }
            _ => partition_rows,
        }
    }

    /// The frame of each row. It must be given a store's rows in order.
    pub fn of(&mut self, store: &mut Store, current: &Current) -> Result<Vec<Range<usize>>> {
        let mut frames = current.partitions.clone();
        let ends = self.upper.find(store, current, &frames, true)?;
        frames
            .iter_mut()
            .zip(ends)
            .for_each(|(frame, end)| frame.end = end);
        let starts = self.lower.find(store, current, &frames, false)?;
        frames
            .iter_mut()
            .zip(starts)
            .for_each(|(frame, start)| frame.start = start);
        Ok(frames)
    }
}

impl Edge {
    /// For each row, the position of this edge between the ends of its `limits`.
    fn find(
        &mut self,
        store: &mut Store,
        current: &Current,
        limits: &[Range<usize>],
        is_upper: bool,
    ) -> Result<Vec<usize>> {
        let side = |rows: &Range<usize>| if is_upper { rows.end } else { rows.start };
        let clamp = |(row, limit): (usize, &Range<usize>)| row.clamp(limit.start, limit.end);
        Ok(match self {
            Self::Unbounded => limits.iter().map(side).collect(),
            Self::Rows(offset) => {
                let shifted = current
                    .rows
                    .clone()
                    .map(|row| side(&(row..row + 1)).saturating_add_signed(*offset));
                shifted.zip(limits).map(clamp).collect()
            }
            Self::Peers => store
                .peers
                .spans(current.rows.clone())
                .iter()
                .map(side)
                .zip(limits)
                .map(clamp)
                .collect(),
            Self::Value(edge) => edge.find(store, current, limits, is_upper)?,
        })
    }
}

/// An edge at a value of the order key. Values are compared as ordinals, which rise with the rows.
struct ValueEdge {
    key: Program,
    descending: bool,
    nulls_first: bool,
    bound: Program,
    is_distance: bool,
    position: usize,
    /// The keys of one page, and its rows.
    keys: Vec<i128>,
    loaded: Range<usize>,
}

impl ValueEdge {
    fn new(
        node: &Node,
        order: &[wire::SortKey],
        bound: &wire::Expression,
        is_distance: bool,
    ) -> Result<Self> {
        let [
            wire::SortKey {
                value: Some(key),
                descending,
                nulls_first,
            },
        ] = order
        else {
            return plan_err!("a frame that ends at a value needs exactly one order key");
        };
        Ok(Self {
            key: node.compile([key])?,
            descending: *descending,
            nulls_first: *nulls_first,
            bound: node.compile([bound])?,
            is_distance,
            position: 0,
            keys: Vec::new(),
            loaded: 0..0,
        })
    }

    fn find(
        &mut self,
        store: &mut Store,
        current: &Current,
        limits: &[Range<usize>],
        is_upper: bool,
    ) -> Result<Vec<usize>> {
        if current.rows.start == 0 {
            (self.position, self.loaded) = (0, 0..0);
        }
        // Spark computes a bound only when a row is left to compare it with. So one that overflows
        // is an error only then.
        let bounds = self.bounds(&current.batch).ok();
        let mut positions = Vec::with_capacity(limits.len());
        for (row, limit) in limits.iter().enumerate() {
            self.position = self.position.max(limit.start);
            if self.position < limit.end {
                let bound = match &bounds {
                    Some(bounds) => bounds[row],
                    None => self.bounds(&current.batch.slice(row, 1))?[0],
                };
                while self.position < limit.end && self.key(store)? < bound + i128::from(is_upper) {
                    self.position += 1;
                }
            }
            positions.push(self.position);
        }
        Ok(positions)
    }

    fn key(&mut self, store: &mut Store) -> Result<i128> {
        if !self.loaded.contains(&self.position) {
            let page = store.page_of(self.position);
            self.keys = self.ordinals(&self.key.evaluate(&store.read(page)?)?[0])?;
            self.loaded = store.rows_of(page);
        }
        Ok(self.keys[self.position - self.loaded.start])
    }

    fn bounds(&self, batch: &RecordBatch) -> Result<Vec<i128>> {
        let bound = &self.bound.evaluate(batch)?[0];
        if !self.is_distance || bound.null_count() > 0 {
            return self.ordinals(bound);
        }
        let keys = self.ordinals(&self.key.evaluate(batch)?[0])?;
        let shifted = |(key, distance): (i128, i128)| match key.abs() {
            NULL => key,
            _ => key.saturating_add(distance).clamp(1 - NULL, NULL - 1),
        };
        Ok(keys
            .into_iter()
            .zip(integers(bound)?)
            .map(shifted)
            .collect())
    }

    fn ordinals(&self, values: &ArrayRef) -> Result<Vec<i128>> {
        let ordinal = |(row, value): (usize, i128)| match values.is_null(row) {
            true => NULL * if self.nulls_first { -1 } else { 1 },
            false => value * if self.descending { -1 } else { 1 },
        };
        Ok(integers(values)?
            .into_iter()
            .enumerate()
            .map(ordinal)
            .collect())
    }
}

/// The size of a null's ordinal, which is beyond that of any decimal.
const NULL: i128 = i128::MAX - 1;

/// Integers in the same order as the values.
fn integers(values: &ArrayRef) -> Result<Vec<i128>> {
    if let Some(wide) = values.as_primitive_opt::<Decimal128Type>() {
        return Ok(wide.values().to_vec());
    }
    if values.data_type().is_floating() {
        let doubles = normalize(&cast(values, &DataType::Float64)?);
        let ordinal = |x: &f64| i128::from(x.abs().to_bits()) * if *x < 0.0 { -1 } else { 1 };
        return Ok(doubles
            .as_primitive::<Float64Type>()
            .values()
            .iter()
            .map(ordinal)
            .collect());
    }
    Ok(cast(values, &DataType::Int64)?
        .as_primitive::<Int64Type>()
        .values()
        .iter()
        .map(|&x| x.into())
        .collect())
}
