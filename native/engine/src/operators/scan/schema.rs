//! Finds the requested columns in a file's schema, by Spark's rules.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use arrow::array::ArrayRef;
use halley_kernels::{Error, Result, SqlType, array_of};
use halley_kernels::{exec_err, exec_error};
use halley_wire as wire;
use halley_wire::sql_type::Kind;
use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::conversion::{self, Conversion, Dialect};

/// Where an output column comes from, in one file.
pub enum Source {
    Constant(ArrayRef),
    RowIndex,
    Flat(Leaf),
    Nested(Arc<Shape>),
}

/// A nested column. A map is a list of structs.
pub enum Shape {
    Leaf(Leaf),
    List(Depth, Box<Shape>),
    /// At least one member is in the file.
    Struct(Depth, Vec<Option<Shape>>),
}

pub struct Leaf {
    /// The position among the file's column chunks.
    pub chunk: usize,
    pub depth: Depth,
    pub conversion: Conversion,
}

/// A field's place in the nesting, in Parquet's levels.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    /// The definition level from which the field is not null.
    pub defined: u32,
    /// The definition level from which the innermost list around the field has an element.
    listed: u32,
    /// The number of lists around the field.
    lists: u32,
}

impl Depth {
    /// The depth of the repeated field that a list of this depth holds.
    pub fn repeated(self) -> Self {
        Self {
            defined: self.defined + 1,
            listed: self.defined + 1,
            lists: self.lists + 1,
        }
    }

    /// Whether an entry with these levels starts a value of the field.
    pub fn starts(self, repetition: u32, definition: u32) -> bool {
        repetition <= self.lists && definition >= self.listed
    }
}

impl Source {
    pub fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Self::Constant(_) | Self::RowIndex => Vec::new(),
            Self::Flat(leaf) => vec![leaf],
            Self::Nested(shape) => shape.leaves(),
        }
    }
}

impl Shape {
    pub fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Self::Leaf(leaf) => vec![leaf],
            Self::List(_, element) => element.leaves(),
            Self::Struct(_, members) => members.iter().flatten().flat_map(Self::leaves).collect(),
        }
    }
}

pub struct Matcher<'a> {
    pub file: &'a SchemaDescriptor,
    pub options: &'a wire::ScanOptions,
    pub dialect: Dialect,
}

/// A field of the file, with the position of its first column chunk.
#[derive(Clone, Copy)]
struct Stored<'a> {
    field: &'a Type,
    chunk: usize,
}

impl Matcher<'_> {
    pub fn sources(&self, columns: &[wire::ScanColumn]) -> Result<Vec<Source>> {
        let sought = columns.iter().filter(|column| column.constant.is_none());
        let mut sources = self.sought(&sought.collect::<Vec<_>>())?;
        for (index, column) in columns.iter().enumerate() {
            if let Some((value, of)) = column.constant.as_ref().zip(column.r#type.as_ref()) {
                sources.insert(index, constant(value, of)?);
            }
        }
        Ok(sources)
    }

    fn sought(&self, columns: &[&wire::ScanColumn]) -> Result<Vec<Source>> {
        let parts = columns
            .iter()
            .map(|column| column.field.as_ref().zip(column.r#type.as_ref()));
        let (fields, types): (Vec<_>, Vec<_>) = parts
            .collect::<Option<_>>()
            .ok_or_else(|| exec_error!("a column of the scan has no name or type"))?;
        let found = self.find(
            Stored {
                field: self.file.root_schema(),
                chunk: 0,
            },
            &fields,
        )?;
        let source = |index: usize| match (found[index], columns[index]) {
            (None, column) if column.row_index => Ok(Source::RowIndex),
            (
                None,
                wire::ScanColumn {
                    when_missing: Some(value),
                    ..
                },
            ) => constant(value, types[index]),
            (None, _) => exec_err!(
                "column {} is missing, and has a default",
                fields[index].name
            ),
            (Some(stored), column) if column.row_index => Err(stored.unusual()),
            (Some(stored), _) => Ok(
                match self.shape(stored, Depth::default(), fields[index], types[index])? {
                    Shape::Leaf(leaf) => Source::Flat(leaf),
                    nested => Source::Nested(Arc::new(nested)),
                },
            ),
        };
        (0..columns.len()).map(source).collect()
    }

    fn shape(
        &self,
        stored: Stored,
        parent: Depth,
        field: &wire::ScanField,
        to: &wire::SqlType,
    ) -> Result<Shape> {
        let depth = match stored.repetition() {
            Some(Repetition::REQUIRED) => parent,
            Some(Repetition::OPTIONAL) => Depth {
                defined: parent.defined + 1,
                ..parent
            },
            _ => return Err(stored.unusual()),
        };
        if stored.field.is_primitive() {
            return self.leaf(stored, depth, to);
        }
        let info = stored.field.get_basic_info();
        let member = |stored, depth, index: usize| {
            self.shape(stored, depth, &field.members[index], &to.members[index])
        };
        let inside = depth.repeated();
        let element = match (info.converted_type(), to.kind()) {
            (ConvertedType::NONE, Kind::Struct) if info.logical_type_ref().is_none() => {
                return self.members(stored, depth, field, to);
            }
            (ConvertedType::LIST, Kind::Array) => {
                let repeated = stored.repeated_child()?;
                let name = repeated.field.name();
                // Under these names, old writers meant the repeated group itself as the element.
                let wraps = name != "array" && name != format!("{}_tuple", info.name());
                match repeated.children()[..] {
                    [] if repeated.field.is_primitive() => {
                        self.leaf(repeated, inside, &to.members[0])?
                    }
                    [element] if wraps => member(element, inside, 0)?,
                    _ => return Err(stored.unusual()),
                }
            }
            (ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE, Kind::Map) => {
                match stored.repeated_child()?.children()[..] {
                    [key, value] if key.repetition() == Some(Repetition::REQUIRED) => {
                        Shape::Struct(
                            inside,
                            vec![
                                Some(member(key, inside, 0)?),
                                Some(member(value, inside, 1)?),
                            ],
                        )
                    }
                    _ => return Err(stored.unusual()),
                }
            }
            _ => return Err(stored.unusual()),
        };
        Ok(Shape::List(depth, Box::new(element)))
    }

    fn members(
        &self,
        group: Stored,
        depth: Depth,
        field: &wire::ScanField,
        to: &wire::SqlType,
    ) -> Result<Shape> {
        let found = self.find(group, &field.members.iter().collect::<Vec<_>>())?;
        if found.iter().all(Option::is_none) {
            return exec_err!(
                "struct {} has none of the fields that the query reads",
                group.field.name()
            );
        }
        let members = found.into_iter().zip(field.members.iter().zip(&to.members));
        let members = members.map(|(stored, (field, to))| {
            stored
                .map(|stored| self.shape(stored, depth, field, to))
                .transpose()
        });
        Ok(Shape::Struct(depth, members.collect::<Result<_>>()?))
    }

    fn leaf(&self, stored: Stored, depth: Depth, to: &wire::SqlType) -> Result<Shape> {
        let conversion = conversion::choose(&self.file.column(stored.chunk), to, self.dialect);
        Ok(Shape::Leaf(Leaf {
            chunk: stored.chunk,
            depth,
            conversion: conversion.ok_or_else(|| stored.unusual())?,
        }))
    }

    /// The member of `group` that each field names, if it has one.
    fn find<'a>(
        &self,
        group: Stored<'a>,
        fields: &[&wire::ScanField],
    ) -> Result<Vec<Option<Stored<'a>>>> {
        let children = group.children();
        let mut by_name: HashMap<String, Vec<Stored>> = HashMap::new();
        for &child in &children {
            by_name
                .entry(self.fold(child.field.name())?)
                .or_default()
                .push(child);
        }
        let requested = fields
            .iter()
            .enumerate()
            .map(|(index, field)| Ok((self.fold(&field.name)?, index)));
        let requested = requested.collect::<Result<HashMap<_, _>>>()?;
        let mut ids = HashSet::new();
        if self.options.match_field_ids
            && !fields
                .iter()
                .filter_map(|field| field.id)
                .all(|id| ids.insert(id))
        {
            return exec_err!("two of the fields to read have one id");
        }
        let find = |(index, field): (usize, &&wire::ScanField)| {
            let id = field.id.filter(|_| self.options.match_field_ids);
            let matches = match id {
                Some(id) => children
                    .iter()
                    .copied()
                    .filter(|child| child.id() == Some(id))
                    .collect(),
                None => by_name
                    .get(&self.fold(&field.name)?)
                    .cloned()
                    .unwrap_or_default(),
            };
            match matches[..] {
                // A file without any ids is an error in Spark, unless a setting allows it.
                [] if id.is_some() && children.iter().all(|child| child.id().is_none()) => {
                    exec_err!("the file has no field id for {}", field.name)
                }
                [] if self.dialect.widens && !field.required => Ok(None),
                [] => exec_err!("the file has no field {}", field.name),
                // Spark finds the field by its id, and then takes the type from its name.
                [only]
                    if requested
                        .get(&self.fold(only.field.name())?)
                        .is_none_or(|&i| i == index) =>
                {
                    Ok(Some(only))
                }
                _ => exec_err!("several fields match {}", field.name),
            }
        };
        fields.iter().enumerate().map(find).collect()
    }

    fn fold(&self, name: &str) -> Result<String> {
        if self.options.case_sensitive {
            return Ok(name.to_owned());
        }
        // Java and Rust differ on the final sigma, and on letters that Unicode added lately.
        if name
            .chars()
            .any(|c| c == 'Σ' || (c >= '\u{2c00}' && c.is_uppercase()))
        {
            return exec_err!("the name {name} may have another lower case in Java");
        }
        Ok(name.to_lowercase())
    }
}

impl Stored<'_> {
    fn children(self) -> Vec<Self> {
        let fields = if self.field.is_group() {
            self.field.get_fields()
        } else {
            &[]
        };
        let mut next = self.chunk;
        let children = fields.iter().map(|field| {
            let child = Self { field, chunk: next };
            next += chunks(field);
            child
        });
        children.collect()
    }

    fn repeated_child(self) -> Result<Self> {
        match self.children()[..] {
            [only] if only.repetition() == Some(Repetition::REPEATED) => Ok(only),
            _ => Err(self.unusual()),
        }
    }

    fn repetition(self) -> Option<Repetition> {
        let info = self.field.get_basic_info();
        info.has_repetition().then(|| info.repetition())
    }

    fn id(self) -> Option<i32> {
        let info = self.field.get_basic_info();
        info.has_id().then(|| info.id())
    }

    fn unusual(self) -> Error {
        exec_error!(
            "field {} is not stored in the usual way for its type",
            self.field.name()
        )
    }
}

fn constant(value: &wire::Value, of: &wire::SqlType) -> Result<Source> {
    array_of(&[value], &SqlType::from_wire(of)?).map(Source::Constant)
}

fn chunks(field: &Type) -> usize {
    if field.is_primitive() {
        1
    } else {
        field.get_fields().iter().map(|field| chunks(field)).sum()
    }
}
