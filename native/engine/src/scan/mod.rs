use halley_kernels::Result;

use crate::context::Node;
use crate::operator::Plan;

pub fn build(
    _: Node,
    _: &halley_wire::ParquetScan,
    _: &[halley_wire::Expression],
) -> Result<(Plan, usize)> {
    datafusion_common::not_impl_err!("ParquetScan")
}
