//! What can go wrong in a kernel or an operator.

use std::{fmt, io};

use arrow::error::ArrowError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Spark(Box<SparkError>),
    /// A plan that the JVM should never have sent.
    #[error("{0}")]
    Plan(String),
    /// A call that the manifest does not have. The text names types, and never a value.
    #[error("{0}")]
    NoRow(String),
    #[error("{0}")]
    Execution(String),
    /// A refused reservation. An operator that can spill does so.
    #[error("{0}")]
    NoMemory(String),
    #[error(transparent)]
    Arrow(#[from] ArrowError),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A failure of the host, which gets it back unchanged.
    #[error("{0}")]
    Host(#[source] Box<dyn std::error::Error + Send + Sync>),
}

#[macro_export]
macro_rules! exec_error {
    ($($message:tt)*) => { $crate::Error::Execution(format!($($message)*)) };
}

#[macro_export]
macro_rules! exec_err {
    ($($message:tt)*) => { Err($crate::exec_error!($($message)*)) };
}

#[macro_export]
macro_rules! plan_error {
    ($($message:tt)*) => { $crate::Error::Plan(format!($($message)*)) };
}

#[macro_export]
macro_rules! plan_err {
    ($($message:tt)*) => { Err($crate::plan_error!($($message)*)) };
}

/// An error that Spark itself would raise. The JVM raises it again as Spark's own exception.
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

    /// The Spark error that `error` is, if it is one.
    pub fn find(error: &Error) -> Option<&SparkError> {
        match error {
            Error::Spark(spark) => Some(spark),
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
        Error::Spark(Box::new(error))
    }
}

/// Gives a Spark error the origin of the call that raised it, unless an inner call has.
pub fn located(mut error: Error, origin: i64) -> Error {
    if let Error::Spark(spark) = &mut error
        && spark.origin == 0
    {
        spark.origin = origin;
    }
    error
}

pub fn malformed(problem: impl ToString) -> Error {
    Error::Plan(problem.to_string())
}
