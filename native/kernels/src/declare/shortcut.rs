//! A faster way through a batch, beside the rule that defines a row's answer.

use arrow::array::ArrayRef;

use super::{Args, Binder, Call, Function, Native, Result, Row};

type Run = dyn Fn(&Args) -> Option<ArrayRef> + Send + Sync;

pub struct Shortcut {
    run: Box<Run>,
    always: bool,
}

impl Shortcut {
    /// One that leaves a batch to the rule by returning `None`.
    pub fn new(run: impl Fn(&Args) -> Option<ArrayRef> + Send + Sync + 'static) -> Self {
        Self {
            run: Box::new(run),
            always: false,
        }
    }

    /// Says whether the call's types rule out every error of the rule.
    pub fn infallible(mut self, always: bool) -> Self {
        self.always = always;
        self
    }
}

impl Row {
    /// `choose` runs once for each call in a plan.
    pub fn shortcut(mut self, choose: fn(&Call) -> Result<Option<Shortcut>>) -> Self {
        let Ok(general) = self.implementation.downcast::<Binder>() else {
            panic!("only a scalar row has shortcuts");
        };
        let bind: Binder = Box::new(move |call| {
            let general = general(call)?;
            let Some(shortcut) = choose(call)? else {
                return Ok(general);
            };
            let can_fail = general.can_fail && !shortcut.always;
            let run =
                move |args: &Args| (shortcut.run)(args).map_or_else(|| general.invoke(args), Ok);
            Ok(Function::new(run).can_fail(can_fail))
        });
        self.implementation = Box::new(bind);
        self
    }
}

/// Applies `rule` to every slot of two arguments, null ones included, in a loop that vectorises.
#[inline]
pub fn zip_all<L: Native, R: Native, O: Native>(
    args: &Args,
    mut rule: impl FnMut(L, R) -> O,
) -> ArrayRef {
    let (left, right) = (&args.values[0], &args.values[1]);
    let (lefts, rights) = (L::values(left.inner()), R::values(right.inner()));
    let values = match (left.is_scalar(), right.is_scalar()) {
        (false, false) => lefts
            .iter()
            .zip(rights.iter())
            .map(|(a, b)| rule(*a, *b))
            .collect(),
        (false, true) => {
            let b = rights[0];
            lefts.iter().map(|a| rule(*a, b)).collect()
        }
        (true, false) => {
            let a = lefts[0];
            rights.iter().map(|b| rule(a, *b)).collect()
        }
        (true, true) => vec![rule(lefts[0], rights[0]); args.rows],
    };
    O::array(values, args.nulls())
}
