//! Raises the error of a sort-merge join's input only if Spark reads that far.
//!
//! Spark reads each side until it is past the other's last key. An input that arrives sorted gives
//! every row before its error, so its greatest key tells where the error lies.

use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::{Array, BinaryViewArray, BooleanArray, RecordBatch};
use arrow::buffer::NullBuffer;
use arrow::compute::filter_record_batch;
use futures::{StreamExt, TryStreamExt};
use halley_kernels::{Error, Program, Result};
use halley_wire as wire;

use super::side::key_program;
use super::spec::{Alone, LEFT, build_side, build_then_probe, other};
use crate::sorting::keys::ascending;
use crate::spill::Spool;
use crate::stream::operator::{Batches, Operator, batches_of, stream};
use crate::task::context::Node;

/// Runs `join` over the rows that Spark reaches, and then raises the error that Spark meets.
pub async fn join(
    node: &Node,
    wire: &wire::Join,
    inputs: [Batches; 2],
    join: impl FnOnce([Batches; 2]) -> Batches,
) -> Result<Batches> {
    let side = build_side(wire);
    let (mut build, probe) = build_then_probe(inputs, side);
    let keys = key_program(node, wire, side)?;
    let (mut spool, mut last, mut build_error) = (Spool::new(node, build.schema()), None, None);
    while let Some(batch) = build.next().await {
        match batch {
            Ok(batch) => {
                let keys = Keys::of(&keys, &batch)?;
                last = last.max(keys.iter().max().flatten().map(<[u8]>::to_vec));
                spool.push(&batch)?;
            }
            Err(error) => {
                build_error = Some(error);
                break;
            }
        }
    }
    // An input in no order has failed before Spark got a row of it.
    let last = last.filter(|_| wire.build_can_fail || build_error.is_none());
    let met = Arc::new(Mutex::new(None));
    let probe = stream(
        probe.schema(),
        Reached {
            input: Some(probe),
            keys: key_program(node, wire, other(side))?,
            is_sorted: wire.probe_can_fail,
            may_end_early: matches!(
                Alone::of(wire.kind(), other(side)),
                Alone::Never | Alone::Matched
            ),
            last,
            build_has_failed: build_error.is_some(),
            build_error,
            met: Arc::clone(&met),
        },
    );
    let build = spool.replay()?;
    let rows = join(if side == LEFT {
        [build, probe]
    } else {
        [probe, build]
    });
    let error = std::iter::from_fn(move || met.lock().ok()?.take().map(Err));
    Ok(batches_of(
        rows.schema(),
        rows.chain(futures::stream::iter(error)),
    ))
}

/// A batch's keys, as bytes in Spark's order.
struct Keys {
    bytes: BinaryViewArray,
    nulls: Option<NullBuffer>,
}

impl Keys {
    fn of(program: &Program, batch: &RecordBatch) -> Result<Self> {
        let values = program.evaluate(batch)?;
        let nulls = values.iter().fold(None, |all, key| {
            NullBuffer::union(all.as_ref(), key.nulls())
        });
        Ok(Self {
            bytes: ascending(&values)?,
            nulls,
        })
    }

    /// A key with a null is `None`, because Spark passes over it without a comparison.
    fn iter(&self) -> impl Iterator<Item = Option<&[u8]>> {
        let is_whole = |row| self.nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row));
        (0..self.bytes.len()).map(move |row| is_whole(row).then(|| self.bytes.value(row)))
    }
}

/// The probe rows that Spark joins before it ends or fails.
struct Reached {
    input: Option<Batches>,
    keys: Program,
    is_sorted: bool,
    /// Whether rows without a match are of no use.
    may_end_early: bool,
    /// The build side's greatest key. If that side failed, more rows of this key may have followed.
    last: Option<Vec<u8>>,
    build_has_failed: bool,
    build_error: Option<Error>,
    met: Arc<Mutex<Option<Error>>>,
}

impl Reached {
    fn meet(&self, error: Error) {
        let mut met = self.met.lock().unwrap_or_else(PoisonError::into_inner);
        met.get_or_insert(error);
    }
}

impl Operator for Reached {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        let Some(input) = &mut self.input else {
            return Ok(None);
        };
        let batch = match input.try_next().await {
            Ok(Some(batch)) => batch,
            Err(error) if self.is_sorted => {
                self.meet(error);
                return Ok(None);
            }
            end => return end,
        };
        let keys = Keys::of(&self.keys, &batch)?;
        let last = self.last.as_deref();
        if !self.build_has_failed {
            if self.is_sorted && self.may_end_early && keys.iter().any(|key| key > last) {
                self.input = None;
            }
            return Ok(Some(batch));
        }
        let is_early: BooleanArray = keys.iter().map(|key| key.is_none() || key < last).collect();
        if is_early.has_false()
            && let Some(error) = self.build_error.take()
        {
            self.meet(error);
        }
        Ok(Some(filter_record_batch(&batch, &is_early)?))
    }
}
