//! Makes a kernel of a DataFusion function, whose own signature gives the overloads.

use std::sync::Arc;

use arrow::array::ArrayRef;
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType, Field, FieldRef};
use datafusion_common::ScalarValue;
use datafusion_common::config::ConfigOptions;
use datafusion_common::types::NativeType;
use datafusion_expr::type_coercion::functions::fields_with_udf;
use datafusion_expr::{
    ColumnarValue, ReturnFieldArgs, ScalarFunctionArgs, ScalarUDF, TypeSignature,
    TypeSignatureClass, Volatility,
};

use crate::library::{Error, Kernel, Overload};
use crate::types::Type::{self, *};

const FLAT: [Type; 12] = [
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    String,
    Binary,
    Date,
    Timestamp,
    TimestampNtz,
];

impl Kernel {
    /// With the function's name, and an overload for each of its signatures whose types are a
    /// [`Type`]. Panics if its signature is open, or if it is not immutable.
    pub fn datafusion(function: Arc<ScalarUDF>) -> Self {
        let (name, signature) = (function.name(), &function.signature().type_signature);
        let Some(listed) = listed(signature) else {
            panic!(
                "`{name}` has the open signature {signature}; list its types with Kernel::datafusion_for"
            );
        };
        let mut overloads = Vec::<Overload>::new();
        for arguments in listed {
            if overloads.iter().all(|known| known.arguments != arguments) {
                overloads.extend(overload(&function, arguments).ok());
            }
        }
        assert!(
            !overloads.is_empty(),
            "`{name}` has no signature in Spark's types"
        );
        of(&function, overloads)
    }

    /// For these arguments alone. Panics if the function does not take them.
    pub fn datafusion_for(function: Arc<ScalarUDF>, arguments: impl Into<Vec<Type>>) -> Self {
        match overload(&function, arguments.into()) {
            Ok(overload) => of(&function, vec![overload]),
            Err(error) => panic!("`{}` cannot be a kernel: {error}", function.name()),
        }
    }
}

fn of(function: &ScalarUDF, overloads: Vec<Overload>) -> Kernel {
    let name = function.name().to_owned();
    let is_pure = function.signature().volatility == Volatility::Immutable;
    assert!(is_pure, "`{name}` depends on more than its arguments");
    Kernel { name, overloads }
}

/// The lists of arguments that a signature names, unless it is open.
fn listed(signature: &TypeSignature) -> Option<Vec<Vec<Type>>> {
    let alike =
        |types: &[Type], count| types.iter().map(|each| vec![each.clone(); count]).collect();
    Some(match signature {
        TypeSignature::Nullary => vec![Vec::new()],
        TypeSignature::Exact(types) => {
            Vec::from_iter(types.iter().map(type_of).collect::<Option<Vec<_>>>())
        }
        TypeSignature::Uniform(count, types) => alike(
            &types.iter().filter_map(type_of).collect::<Vec<_>>(),
            *count,
        ),
        TypeSignature::String(count) => alike(&[String], *count),
        TypeSignature::Numeric(count) => alike(&[Byte, Short, Int, Long, Float, Double], *count),
        TypeSignature::Coercible(parameters) => {
            let mut lists = vec![Vec::new()];
            for class in parameters.iter().map(|each| each.desired_type()) {
                (*class != TypeSignatureClass::Any).then_some(())?;
                let fits =
                    |each: &&Type| class.matches_native_type(&NativeType::from(each.arrow()));
                let longer = |list: &Vec<Type>| -> Vec<_> {
                    let types = FLAT.iter().filter(fits);
                    types
                        .map(|each| [&list[..], std::slice::from_ref(each)].concat())
                        .collect()
                };
                lists = lists.iter().flat_map(longer).collect();
            }
            lists
        }
        TypeSignature::OneOf(choices) => choices
            .iter()
            .map(listed)
            .collect::<Option<Vec<_>>>()?
            .concat(),
        _ => return None,
    })
}

fn type_of(arrow: &DataType) -> Option<Type> {
    match arrow {
        DataType::Utf8 | DataType::LargeUtf8 => Some(String),
        DataType::Binary | DataType::LargeBinary => Some(Binary),
        DataType::Timestamp(_, Some(_)) => Some(Timestamp),
        DataType::Timestamp(_, None) => Some(TimestampNtz),
        DataType::List(item) | DataType::LargeList(item) => {
            Some(Array(type_of(item.data_type())?.into()))
        }
        other => FLAT.into_iter().find(|each| each.arrow() == *other),
    }
}

fn overload(function: &Arc<ScalarUDF>, arguments: Vec<Type>) -> Result<Overload, Error> {
    let field = |each: &Type| Arc::new(Field::new("argument", each.arrow(), true));
    let given: Vec<FieldRef> = arguments.iter().map(field).collect();
    let arg_fields = fields_with_udf(&given, function.as_ref())?;
    let return_field = function.return_field_from_args(ReturnFieldArgs {
        arg_fields: &arg_fields,
        scalar_arguments: &vec![None; arg_fields.len()],
    })?;
    let gives = return_field.data_type();
    let result = type_of(gives).ok_or_else(|| format!("it gives {gives}"))?;
    let (function, layout) = (Arc::clone(function), result.arrow());
    let config_options = Arc::new(ConfigOptions::default());
    let run = move |rows, arrays: &[ArrayRef]| {
        let values = arrays.iter().zip(&arg_fields).map(|(array, field)| {
            let array = exactly(array, field.data_type())?;
            Ok(match array.len() {
                1 => ColumnarValue::Scalar(ScalarValue::try_from_array(&array, 0)?),
                _ => ColumnarValue::Array(array),
            })
        });
        let value = function.invoke_with_args(ScalarFunctionArgs {
            args: values.collect::<Result<_, Error>>()?,
            arg_fields: arg_fields.clone(),
            number_rows: rows,
            return_field: Arc::clone(&return_field),
            config_options: Arc::clone(&config_options),
        })?;
        exactly(&value.into_array(rows)?, &layout)
    };
    Ok(Overload {
        arguments,
        result,
        run: Box::new(run),
    })
}

/// A value that does not fit is an error, and not a null.
fn exactly(array: &ArrayRef, wanted: &DataType) -> Result<ArrayRef, Error> {
    let strict = CastOptions {
        safe: false,
        ..CastOptions::default()
    };
    Ok(cast_with_options(array, wanted, &strict)?)
}

#[cfg(test)]
mod tests {
    use arrow::array::Int32Array;
    use datafusion_expr::{Signature, SimpleScalarUDF};

    use super::*;

    /// Gives its first argument, which it takes to be a long.
    fn first(signature: Signature) -> Arc<ScalarUDF> {
        let body = Arc::new(|arguments: &[ColumnarValue]| Ok(arguments[0].clone()));
        let function =
            SimpleScalarUDF::new_with_signature("first", signature, DataType::Int64, body);
        Arc::new(function.into())
    }

    #[test]
    fn a_signature_gives_the_overloads_that_spark_has_types_for() {
        let types = vec![
            DataType::Utf8,
            DataType::UInt8,
            DataType::LargeUtf8,
            DataType::Int64,
        ];
        let kernel = Kernel::datafusion(first(Signature::uniform(2, types, Volatility::Immutable)));
        let listed: Vec<_> = kernel
            .overloads
            .iter()
            .map(|each| &each.arguments[..])
            .collect();
        assert_eq!(listed, [[String, String], [Long, Long]]);
    }

    #[test]
    #[should_panic(expected = "list its types with Kernel::datafusion_for")]
    fn an_open_signature_is_refused() {
        Kernel::datafusion(first(Signature::any(1, Volatility::Immutable)));
    }

    #[test]
    fn a_narrowed_one_runs_with_the_functions_own_coercion() {
        let open = Signature::variadic(vec![DataType::Int64], Volatility::Immutable);
        let kernel = Kernel::datafusion_for(first(open), [Int]);
        let result = (kernel.overloads[0].run)(3, &[Arc::new(Int32Array::from(vec![7]))]).unwrap();
        assert_eq!(result.as_ref(), &arrow::array::Int64Array::from(vec![7; 3]));
    }

    #[test]
    #[should_panic(expected = "depends on more than its arguments")]
    fn a_volatile_function_is_refused() {
        Kernel::datafusion(first(Signature::exact(
            vec![DataType::Int64],
            Volatility::Volatile,
        )));
    }
}
