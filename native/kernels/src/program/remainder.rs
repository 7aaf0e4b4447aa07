//! Completes the values of a [declining](crate::declare::declining) kernel with Spark's.

use arrow::array::{Array, UInt32Array};
use arrow::compute::interleave;

use crate::declare::{Args, Declined, Function};
use crate::error::Result;

/// Runs `spark` on the rows that `kernel` declines. It takes the arguments at `inputs`.
pub fn completed(kernel: Function, spark: Function, inputs: Vec<usize>) -> Function {
    let can_fail = kernel.can_fail;
    let run = move |args: &Args| {
        let declined = Declined::default();
        let plain = kernel.invoke(&Args {
            declined: Some(&declined),
            ..*args
        })?;
        let odd = UInt32Array::from(declined.into_inner());
        if odd.is_empty() {
            return Ok(plain);
        }
        let values = inputs.iter().map(|input| args.values[*input].take(&odd));
        let answers = spark.invoke(&Args {
            rows: odd.len(),
            values: &values.collect::<Result<Vec<_>>>()?,
            ..*args
        })?;
        let (answered, waiting) = odd.values().split_at(answers.len());
        let rows = waiting.first().map_or(plain.len(), |row| *row as usize);
        let mut sources: Vec<_> = (0..rows).map(|row| (0, row)).collect();
        for (answer, row) in answered.iter().enumerate() {
            sources[*row as usize] = (1, answer);
        }
        Ok(interleave(&[&plain, &answers], &sources)?)
    };
    Function::new(run).can_fail(can_fail)
}

#[cfg(test)]
mod tests {
    use arrow::array::{AsArray, Int32Array};
    use arrow::datatypes::Int32Type;

    use super::*;
    use crate::declare::{Datum, Native};

    /// The kernel keeps even numbers, and Spark negates at most `most` of the others.
    fn run(numbers: &[i32], most: usize) -> Vec<i32> {
        let kernel = Function::new(|args| {
            let array = args.array(0)?;
            let numbers = i32::values(&array);
            (0..args.rows)
                .filter(|row| numbers[*row] % 2 == 1)
                .for_each(|row| args.decline(row));
            Ok(array)
        });
        let spark = Function::new(move |args| {
            assert!(most > 0, "Spark was not to be asked");
            let array = args.array(0)?;
            let negated = i32::values(&array).iter().take(most).map(|each| -each);
            Ok(i32::array(negated.collect(), None))
        });
        let values = [Datum::Array(i32::array(numbers.into(), None))];
        let result = completed(kernel, spark, vec![0]).invoke(&Args::new(numbers.len(), &values));
        let result: Int32Array = result.unwrap().as_primitive::<Int32Type>().clone();
        result.values().to_vec()
    }

    #[test]
    fn spark_sees_only_the_declined_rows() {
        assert_eq!(run(&[2, 4], 0), [2, 4]);
        assert_eq!(run(&[1, 2, 3, 4], 9), [-1, 2, -3, 4]);
    }

    #[test]
    fn the_values_end_before_the_first_row_that_spark_did_not_reach() {
        assert_eq!(run(&[2, 1, 4, 3, 6], 1), [2, -1, 4]);
    }
}
