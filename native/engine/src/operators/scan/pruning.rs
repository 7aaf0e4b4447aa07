//! Finds the rows of a row group that statistics cannot rule out.

use std::collections::HashMap;
use std::ops::Range;

use halley_kernels::{SqlType, array_of};
use halley_wire as wire;
use halley_wire::scan_predicate::Kind;

use super::statistics::{Bound, Zone, bound};

/// Ascending ranges of rows, with gaps between them.
pub type Rows = Vec<Range<usize>>;

pub enum Predicate {
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Column(usize, Test),
}

pub enum Test {
    IsNull,
    /// Not null, and inside each end that is given. The flag says that the end itself is not.
    Between(Option<(Bound, bool)>, Option<(Bound, bool)>),
}

impl Predicate {
    pub fn new(wire: &wire::ScanPredicate, types: &[SqlType]) -> Self {
        let parts = |parts: &[_]| parts.iter().map(|part| Self::new(part, types)).collect();
        match &wire.kind {
            None => Self::All(Vec::new()),
            Some(Kind::All(all)) => Self::All(parts(&all.parts)),
            Some(Kind::Any(any)) => Self::Any(parts(&any.parts)),
            Some(Kind::IsNull(column)) => Self::Column(*column as usize, Test::IsNull),
            Some(Kind::IsNotNull(column)) => {
                Self::Column(*column as usize, Test::Between(None, None))
            }
            Some(Kind::Interval(interval)) => {
                let column = interval.column as usize;
                let end = |value: &Option<_>, excluded| {
                    Some((
                        bound(&array_of(&[value.as_ref()?], types.get(column)?).ok()?)?,
                        excluded,
                    ))
                };
                let low = end(&interval.low, interval.low_excluded);
                Self::Column(
                    column,
                    Test::Between(low, end(&interval.high, interval.high_excluded)),
                )
            }
        }
    }

    /// Whether it asks for more than that columns are not null, which rarely rules out a page.
    pub fn compares(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::compares),
            Self::Column(_, test) => !matches!(test, Test::Between(None, None)),
        }
    }

    /// Those of the first `rows` rows that may pass. `zones` covers them all, or knows nothing.
    pub fn candidates(&self, rows: usize, zones: impl Fn(usize) -> Option<Vec<Zone>>) -> Rows {
        let mut known = HashMap::new();
        self.evaluate(rows, &mut |column, test| match known
            .entry(column)
            .or_insert_with(|| zones(column))
        {
            Some(zones) => union(
                zones
                    .iter()
                    .filter(|zone| test.may_pass(zone))
                    .map(|zone| zone.rows.clone()),
            ),
            None => everything(rows),
        })
    }

    fn evaluate(&self, rows: usize, test: &mut dyn FnMut(usize, &Test) -> Rows) -> Rows {
        match self {
            Self::Column(column, condition) => test(*column, condition),
            Self::Any(parts) => union(parts.iter().flat_map(|part| part.evaluate(rows, test))),
            Self::All(parts) => {
                let failing = union(
                    parts
                        .iter()
                        .flat_map(|part| complement(&part.evaluate(rows, test), rows)),
                );
                complement(&failing, rows)
            }
        }
    }
}

impl Test {
    fn may_pass(&self, zone: &Zone) -> bool {
        let apart = |lower: Option<&Bound>, upper: Option<&Bound>, touching: bool| {
            lower
                .zip(upper)
                .is_some_and(|(lower, upper)| lower < upper || (touching && lower == upper))
        };
        match self {
            Self::IsNull => zone.may_have_nulls,
            Self::Between(low, high) => {
                zone.may_have_values
                    && !low.as_ref().is_some_and(|(low, excluded)| {
                        apart(zone.max.as_ref(), Some(low), *excluded)
                    })
                    && !high.as_ref().is_some_and(|(high, excluded)| {
                        apart(Some(high), zone.min.as_ref(), *excluded)
                    })
            }
        }
    }
}

fn everything(rows: usize) -> Rows {
    complement(&[], rows)
}

fn union(ranges: impl Iterator<Item = Range<usize>>) -> Rows {
    let mut ranges: Rows = ranges.filter(|range| !range.is_empty()).collect();
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, merged| {
        let touches = next.start <= merged.end;
        if touches {
            merged.end = merged.end.max(next.end);
        }
        touches
    });
    ranges
}

fn complement(ranges: &[Range<usize>], rows: usize) -> Rows {
    let starts = [0].into_iter().chain(ranges.iter().map(|range| range.end));
    let ends = ranges.iter().map(|range| range.start).chain([rows]);
    starts
        .zip(ends)
        .map(|(start, end)| start..end)
        .filter(|gap| !gap.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four pages of ten rows, in which each row holds its own position.
    fn candidates(predicate: &Predicate) -> Vec<(usize, usize)> {
        let page = |start: usize| Zone {
            rows: start..start + 10,
            min: Some(Bound::Integer(start as i128)),
            max: Some(Bound::Integer(start as i128 + 9)),
            may_have_nulls: false,
            may_have_values: true,
        };
        let rows = predicate.candidates(40, |column| {
            (column == 0).then(|| [0, 10, 20, 30].map(page).into())
        });
        rows.into_iter()
            .map(|range| (range.start, range.end))
            .collect()
    }

    fn between(low: i128, high: i128, excluded: bool) -> Predicate {
        let end = |value| Some((Bound::Integer(value), excluded));
        Predicate::Column(0, Test::Between(end(low), end(high)))
    }

    #[test]
    fn a_page_that_only_touches_an_excluded_end_is_skipped() {
        assert_eq!(candidates(&between(9, 20, false)), [(0, 30)]);
        assert_eq!(candidates(&between(9, 20, true)), [(10, 20)]);
    }

    #[test]
    fn combines_the_rows_of_its_parts() {
        let either = || Predicate::Any(vec![between(35, 35, false), between(1, 12, false)]);
        assert_eq!(candidates(&either()), [(0, 20), (30, 40)]);
        assert_eq!(
            candidates(&Predicate::All(vec![either(), between(15, 99, false)])),
            [(10, 20), (30, 40)]
        );
    }

    #[test]
    fn a_column_without_statistics_rules_nothing_out() {
        assert_eq!(candidates(&Predicate::Column(0, Test::IsNull)), []);
        assert_eq!(candidates(&Predicate::Column(1, Test::IsNull)), [(0, 40)]);
    }
}
