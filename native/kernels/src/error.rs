//! Errors that the JVM raises again as Spark's own exceptions.

use std::fmt;

pub use datafusion_common::{DataFusionError as Error, Result};

/// An error that Spark itself would raise. It travels in [`Error::External`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparkError {
    /// The exception's class in package `org.apache.spark`, such as `SparkArithmeticException`.
    pub class: &'static str,
    /// A key of Spark's `error-conditions.json`.
    pub condition: &'static str,
    /// The values that the condition's message names.
    pub parameters: Vec<(&'static str, String)>,
    /// See `Node.origin`.
    pub origin: i64,
}

impl SparkError {
    pub fn new(class: &'static str, condition: &'static str) -> Self {
        let parameters = Vec::new();
        Self {
            class,
            condition,
            parameters,
            origin: 0,
        }
    }

    /// A JDK exception that Spark lets through. It has its full name, and no condition.
    pub fn java(class: &'static str, message: impl ToString) -> Self {
        Self::new(class, "").with("message", message)
    }

    pub fn arithmetic(condition: &'static str) -> Self {
        Self::new("SparkArithmeticException", condition)
    }

    pub fn runtime(condition: &'static str) -> Self {
        Self::new("SparkRuntimeException", condition)
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.parameters.push((name, value.to_string()));
        self
    }

    /// Adds the parameter by which a message names the setting for ANSI mode.
    pub fn with_ansi_setting(self, name: &'static str) -> Self {
        self.with(name, "\"spark.sql.ansi.enabled\"")
    }

    /// The Spark error inside `error`, however DataFusion wrapped it.
    pub fn find(error: &Error) -> Option<&SparkError> {
        match error.find_root() {
            Error::External(inner) => inner.downcast_ref(),
            _ => None,
        }
    }
}

impl fmt::Display for SparkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] {:?}", self.condition, self.parameters)
    }
}

impl std::error::Error for SparkError {}

impl From<SparkError> for Error {
    fn from(error: SparkError) -> Self {
        Error::External(Box::new(error))
    }
}

/// Gives a Spark error the origin of the call that raised it, unless an inner call has.
pub fn located(mut error: Error, origin: i64) -> Error {
    if let Error::External(inner) = &mut error
        && let Some(spark @ SparkError { origin: 0, .. }) = inner.downcast_mut()
    {
        spark.origin = origin;
    }
    error
}

/// A plan that the JVM should never have sent.
pub fn malformed(problem: impl ToString) -> Error {
    Error::Plan(problem.to_string())
}
