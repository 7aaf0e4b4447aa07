//! The functions that exist only over a window. Rows are numbered across many partitions.

mod marks;
mod offset;
mod ranking;

pub use marks::Marks;
pub use offset::Offset;
pub use ranking::Ranking;

use crate::Resolved;
use crate::declare::{BOOLEAN, Call, INT, Kernel, Kind, Result, Row, kernel};

pub enum WindowFunction {
    Ranking(Ranking),
    /// The first argument at another row. Without such a row, the second if `has_default`.
    Offset {
        offset: Offset,
        ignores_nulls: bool,
        has_default: bool,
    },
}

type Factory = Box<dyn Fn(&Call) -> Result<WindowFunction> + Send + Sync>;

impl WindowFunction {
    pub fn of(function: &Resolved) -> Result<Self> {
        function.implementation::<Factory>()?(&function.call)
    }
}

fn window(
    signature: &str,
    make: impl Fn(&Call) -> Result<WindowFunction> + Send + Sync + 'static,
) -> Row {
    Row::new::<Factory>(Kind::Window, signature, Box::new(make))
}

pub(crate) fn kernels() -> Vec<Kernel> {
    let ranking = |name, signature, ranking| {
        kernel(
            name,
            [window(signature, move |_| {
                Ok(WindowFunction::Ranking(ranking))
            })],
        )
    };
    // The constants are the offset, and whether to ignore nulls.
    let shift = |signature, has_default| {
        window(signature, move |call| {
            let constants = 1 + usize::from(has_default);
            let offset = Offset::FromCurrent(call.constant(constants, INT)? as isize);
            Ok(WindowFunction::Offset {
                offset,
                ignores_nulls: call.constant(constants + 1, BOOLEAN)?,
                has_default,
            })
        })
    };
    let nth_value = window(
        "(T, const int, const boolean) -> T where T: CARRIED",
        |call| {
            let offset = Offset::InFrame(call.constant(1, INT)?.max(1) as usize - 1);
            Ok(WindowFunction::Offset {
                offset,
                ignores_nulls: call.constant(2, BOOLEAN)?,
                has_default: false,
            })
        },
    );
    let ntile = window("(const int) -> int", |call| {
        Ok(WindowFunction::Ranking(Ranking::Tile(
            call.constant(0, INT)?.max(1) as usize,
        )))
    });
    vec![
        ranking("row_number", "() -> int", Ranking::RowNumber),
        ranking("rank", "() -> int", Ranking::Rank),
        ranking("dense_rank", "() -> int", Ranking::DenseRank),
        ranking("percent_rank", "() -> double", Ranking::PercentRank),
        ranking("cume_dist", "() -> double", Ranking::CumeDist),
        kernel("ntile", [ntile]),
        kernel("nth_value", [nth_value]),
        kernel(
            "lead",
            [
                shift("(T, const int, const boolean) -> T where T: CARRIED", false),
                shift(
                    "(T, T, const int, const boolean) -> T where T: CARRIED",
                    true,
                ),
            ],
        ),
    ]
}
