//! `java-properties` splits a line with one ASCII pattern. For that, `regex` would add a megabyte
//! of engines and Unicode tables to a library that is unpacked at every start.

pub use regex_lite::Regex;
