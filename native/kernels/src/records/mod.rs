//! Parses the records of CSV and JSON that are plainly well formed, into columns.
//!
//! Nothing here imitates how Spark treats an unusual record. `None` means "not plain" throughout:
//! the record is taken back, and the caller has Spark's own parser read it.

mod column;
mod csv;
mod from_json;
mod json;
mod scalars;

use arrow::array::ArrayRef;
use halley_wire::{self as wire, record_format};

use self::column::Column;
use self::csv::Csv;
use crate::SqlType;
use crate::error::{Result, malformed};
use crate::size::has_lists;
use crate::time::Spellings;

pub(crate) use self::from_json::kernels;

pub struct Records {
    syntax: Syntax,
    times: Spellings,
    root: Column,
    most_bytes: usize,
    has_lists: bool,
    source_bytes: usize,
}

enum Syntax {
    Csv(Csv),
    Json { keeps_source: bool },
}

impl Records {
    pub fn new(format: &wire::RecordFormat, sql_type: &SqlType) -> Result<Self> {
        let (Some(names), Some(syntax)) = (&format.names, &format.syntax) else {
            return Err(malformed("a format of records is incomplete"));
        };
        Ok(Self {
            syntax: match syntax {
                record_format::Syntax::Csv(csv) => Syntax::Csv(Csv::new(csv)),
                record_format::Syntax::Json(json) => Syntax::Json {
                    keeps_source: json.keeps_source,
                },
            },
            times: Spellings::new(format)?,
            root: Column::new(sql_type, names, format.corrupt_member),
            most_bytes: format.most_bytes as usize,
            has_lists: has_lists(&sql_type.arrow()),
            source_bytes: 0,
        })
    }

    /// Appends the record's value and returns true, if the record is plain.
    pub fn push(&mut self, record: &[u8]) -> bool {
        if record.len() > self.most_bytes {
            return false;
        }
        self.source_bytes += record.len();
        let rows = self.root.len();
        let plain = match &mut self.syntax {
            Syntax::Csv(csv) => csv.read(record, &mut self.root, &self.times),
            Syntax::Json { keeps_source } => {
                json::read(record, &mut self.root, &self.times, *keeps_source)
            }
        };
        if plain.is_none() {
            self.root.truncate(rows);
        }
        plain.is_some()
    }

    pub fn push_null(&mut self) {
        self.root.push_null();
    }

    pub fn rows(&self) -> usize {
        self.root.len()
    }

    /// About how much the strings and lists so far take.
    pub fn bytes(&self) -> usize {
        match self.has_lists {
            true => self.source_bytes + self.root.slots() * size_of::<u128>(),
            false => self.source_bytes,
        }
    }

    /// Whether the line is a record of CSV, and so neither blank nor a comment.
    pub fn is_csv_record(&self, line: &[u8]) -> bool {
        matches!(&self.syntax, Syntax::Csv(csv) if !csv.is_skipped(line))
    }

    /// Takes the values so far.
    pub fn finish(&mut self) -> Result<ArrayRef> {
        self.source_bytes = 0;
        self.root.finish()
    }
}
