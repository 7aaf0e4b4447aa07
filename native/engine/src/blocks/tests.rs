use std::sync::Arc;

use arrow::array::{
    ArrayRef, BinaryViewArray, BooleanArray, Decimal128Array, Float64Array, Int8Array, Int64Array,
    ListArray, RecordBatch, StructArray, UInt32Array,
};
use arrow::compute::take_record_batch;
use arrow::datatypes::{Field, Int32Type};

use super::decode::BatchBuilder;
use super::encode::{BlockBuilder, Source};

fn sample() -> RecordBatch {
    let longs: ArrayRef = Arc::new(Int64Array::from(vec![
        Some(i64::MIN),
        Some(7),
        None,
        Some(i64::MAX),
    ]));
    let text: [Option<&[u8]>; 4] = [
        Some(b""),
        Some(b"twelve bytes"),
        None,
        Some(b"\xFF more than twelve"),
    ];
    let lists = [
        Some(vec![Some(1), None]),
        Some(vec![]),
        None,
        Some(vec![Some(70_000)]),
    ];
    let field = Arc::new(Field::new("0", longs.data_type().clone(), true));
    let columns: [ArrayRef; 8] = [
        Arc::new(BooleanArray::from(vec![
            Some(true),
            Some(false),
            None,
            Some(true),
        ])),
        Arc::new(Int8Array::from(vec![-128, 0, 5, 127])),
        Arc::new(Float64Array::from(vec![-0.0, 1.5, f64::NAN, f64::INFINITY])),
        Arc::new(Decimal128Array::from(vec![
            -(10_i128.pow(37)),
            0,
            300,
            10_i128.pow(37),
        ])),
        Arc::new(BinaryViewArray::from_iter(text)),
        Arc::new(ListArray::from_iter_primitive::<Int32Type, _, _>(lists)),
        Arc::new(StructArray::from(vec![(field, Arc::clone(&longs))])),
        longs,
    ];
    let named = columns
        .into_iter()
        .enumerate()
        .map(|(i, column)| (i.to_string(), column, true));
    RecordBatch::try_from_iter_with_nullable(named).unwrap()
}

fn block(batch: &RecordBatch, rows: &[u32]) -> Vec<u8> {
    let mut builder = BlockBuilder::new(&batch.schema());
    builder.append(
        &batch.columns().iter().map(Source::of).collect::<Vec<_>>(),
        rows,
    );
    let mut block = Vec::new();
    builder.write(&mut block);
    block
}

#[test]
fn blocks_of_sliced_batches_join_into_the_same_rows() {
    let batch = sample();
    let mut joined = BatchBuilder::new(&batch.schema());
    joined.append(&block(&batch.slice(0, 2), &[1, 0])).unwrap();
    joined
        .append(&block(&batch.slice(1, 3), &[2, 1, 1]))
        .unwrap();
    joined.append(&block(&batch, &[0, 3])).unwrap();
    let expected =
        take_record_batch(&batch, &UInt32Array::from(vec![1, 0, 3, 2, 2, 0, 3])).unwrap();
    assert_eq!(joined.finish().unwrap(), expected);
}

#[test]
fn a_truncated_block_is_an_error() {
    let batch = sample();
    let block = block(&batch, &[0, 1, 2, 3]);
    for length in 0..block.len() {
        assert!(
            BatchBuilder::new(&batch.schema())
                .append(&block[..length])
                .is_err(),
            "{length}"
        );
    }
}

#[test]
fn a_damaged_block_is_an_error_or_a_valid_batch() {
    let batch = sample();
    let block = block(&batch, &[0, 1, 2, 3]);
    for bit in 0..block.len() * 8 {
        let mut damaged = block.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let mut builder = BatchBuilder::new(&batch.schema());
        if let Ok(decoded) = builder.append(&damaged).and_then(|()| builder.finish()) {
            decoded
                .columns()
                .iter()
                .for_each(|column| column.to_data().validate_full().unwrap());
        }
    }
}
