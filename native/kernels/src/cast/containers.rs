//! Casts of arrays, maps and structs: member by member, to their own kind or to a string.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BinaryViewArray, BinaryViewBuilder, BooleanArray, ListArray,
    StructArray,
};
use arrow::buffer::{BooleanBuffer, OffsetBuffer};
use arrow::compute::{filter, nullif};

use crate::declare::*;
use crate::{item_field, resolve, struct_fields};

pub fn rows() -> impl Iterator<Item = Row> {
    let pairs = ["array", "map", "struct"]
        .into_iter()
        .flat_map(|from| [(from, from), (from, "string")]);
    pairs.map(|(from, to)| bound(&format!("({from}) -> {to}"), bind).all_modes().only_if("each member keeps its type, is null, or changes among booleans, numbers and strings", |call| casts(&call.arguments[0], &call.result)))
}

fn casts(from: &SqlType, to: &SqlType) -> bool {
    use SqlType::*;
    let is_plain = |each: &SqlType| {
        matches!(
            each,
            Boolean | Byte | Short | Int | Long | Float | Double | Decimal { .. } | String
        )
    };
    let (sources, targets) = (from.members(), to.members());
    match (from, to) {
        (Array(_) | Map(..) | Struct(_), String) => sources.iter().all(|source| casts(source, to)),
        (Array(_), Array(_)) | (Map(..), Map(..)) | (Struct(_), Struct(_)) => {
            sources.len() == targets.len()
                && sources
                    .iter()
                    .zip(targets)
                    .all(|(source, target)| casts(source, target))
        }
        _ => from == to || *from == Null || (is_plain(from) && is_plain(to)),
    }
}

fn bind(call: &Call) -> Result<Function> {
    let from = call.arguments[0].clone();
    let to_string = call.result == SqlType::String;
    let targets = if to_string {
        vec![&SqlType::String; from.members().len()]
    } else {
        call.result.members()
    };
    let casts = from
        .members()
        .into_iter()
        .zip(targets)
        .map(|(from, to)| member_cast(from, to, call.mode));
    let casts = casts.collect::<Result<Vec<_>>>()?;
    let can_fail = casts.iter().any(|cast| cast.can_fail);
    let function = Function::new(move |args| {
        let array = args.array(0)?;
        let (offsets, members) = take_apart(&from, &array)?;
        let members = casts
            .iter()
            .zip(members)
            .map(|(cast, member)| apply(cast, member));
        let members = members.collect::<Result<Vec<_>>>()?;
        if to_string {
            print(&from, &array, &offsets, &members)
        } else {
            assemble(&from, &array, offsets, members)
        }
    });
    Ok(function.can_fail(can_fail))
}

fn member_cast(from: &SqlType, to: &SqlType, mode: Mode) -> Result<Function> {
    if from == to {
        return Ok(Function::new(|args| args.array(0)).can_fail(false));
    }
    resolve(
        Kind::Scalar,
        "cast",
        std::slice::from_ref(from),
        &[],
        mode,
        Some(to),
    )?
    .function()
}

fn apply(cast: &Function, member: ArrayRef) -> Result<ArrayRef> {
    match member.len() {
        // A kernel needs a row to work on.
        0 => Ok(apply(cast, arrow::array::new_null_array(member.data_type(), 1))?.slice(0, 0)),
        rows => cast.invoke(&Args::new(rows, &[Datum::Array(member)])),
    }
}

/// Where each row's members are, and the members, without any that hide under a null row.
fn take_apart(from: &SqlType, array: &ArrayRef) -> Result<(OffsetBuffer<i32>, Vec<ArrayRef>)> {
    let Some(list) = array.as_list_opt::<i32>() else {
        let hidden = arrow::compute::is_null(array)?;
        let fields = array
            .as_struct()
            .columns()
            .iter()
            .map(|field| Ok(nullif(field, &hidden)?));
        return Ok((
            OffsetBuffer::from_repeated_length(1, array.len()),
            fields.collect::<Result<_>>()?,
        ));
    };
    let visible = |row| match list.is_valid(row) {
        true => list.offsets()[row] as usize..list.offsets()[row + 1] as usize,
        false => 0..0,
    };
    let mut kept = vec![false; list.values().len()];
    (0..list.len()).for_each(|row| kept[visible(row)].fill(true));
    let elements = filter(
        list.values(),
        &BooleanArray::new(BooleanBuffer::from(kept), None),
    )?;
    let members = match from {
        SqlType::Map(..) => elements.as_struct().columns().to_vec(),
        _ => vec![elements],
    };
    Ok((
        OffsetBuffer::from_lengths((0..list.len()).map(|row| visible(row).len())),
        members,
    ))
}

fn assemble(
    from: &SqlType,
    array: &ArrayRef,
    offsets: OffsetBuffer<i32>,
    mut members: Vec<ArrayRef>,
) -> Result<ArrayRef> {
    let (nulls, length) = (array.nulls().cloned(), offsets[array.len()] as usize);
    let fields = struct_fields(members.iter().map(|member| member.data_type().clone()));
    let elements: ArrayRef = match from {
        SqlType::Struct(_) => {
            return Ok(Arc::new(StructArray::try_new_with_length(
                fields, members, nulls, length,
            )?));
        }
        SqlType::Map(..) => Arc::new(StructArray::try_new(fields, members, None)?),
        _ => members.swap_remove(0),
    };
    Ok(Arc::new(ListArray::try_new(
        item_field(elements.data_type().clone()),
        offsets,
        elements,
        nulls,
    )?))
}

/// `[a, b]`, `{key -> value, key -> value}` or `{a, b}`.
fn print(
    from: &SqlType,
    array: &ArrayRef,
    offsets: &OffsetBuffer<i32>,
    members: &[ArrayRef],
) -> Result<ArrayRef> {
    let members: Vec<&BinaryViewArray> = members
        .iter()
        .map(|member| member.as_binary_view())
        .collect();
    let [open, close] = if matches!(from, SqlType::Array(_)) {
        *b"[]"
    } else {
        *b"{}"
    };
    let between_members = if matches!(from, SqlType::Map(..)) {
        " -> "
    } else {
        ", "
    };
    let (mut builder, mut text) = (BinaryViewBuilder::with_capacity(array.len()), Vec::new());
    for (row, ends) in offsets.windows(2).enumerate() {
        text.clear();
        text.push(open);
        for entry in ends[0] as usize..ends[1] as usize {
            for (position, member) in members.iter().enumerate() {
                if position > 0 {
                    text.extend(between_members.bytes());
                } else if entry > ends[0] as usize {
                    text.extend(b", ");
                }
                text.extend(if member.is_null(entry) {
                    b"null"
                } else {
                    member.value(entry)
                });
            }
        }
        text.push(close);
        if array.is_null(row) {
            builder.append_null();
        } else {
            builder.try_append_value(&text)?;
        }
    }
    Ok(Arc::new(builder.finish()))
}
