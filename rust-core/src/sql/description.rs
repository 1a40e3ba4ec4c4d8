//! A table, as `DESCRIBE` shows it.

#[derive(Clone, Copy, Default)]
pub(super) enum ColumnType {
    /// With its scale.
    Decimal(usize),
    /// With its name.
    Floating(&'static str),
    #[default]
    Other,
}

impl ColumnType {
    fn named(name: &str) -> Self {
        match name {
            "float" => Self::Floating("FLOAT"),
            "double" => Self::Floating("DOUBLE"),
            _ => scale(name).map_or(Self::Other, Self::Decimal),
        }
    }
}

/// What merging needs of a table's columns.
pub struct Description {
    pub(super) columns: Vec<(String, ColumnType)>,
    pub(super) partition_columns: Vec<String>,
}

impl Description {
    /// The partition columns stand again under a heading.
    pub fn read(rows: &[Vec<String>]) -> Self {
        let cell =
            |row: &Vec<String>, at: usize| row.get(at).map_or("", |text| text.trim()).to_owned();
        let rows = rows.iter().map(|row| (cell(row, 0), cell(row, 1)));
        let is_column = |(name, _): &(String, String)| !name.is_empty() && !name.starts_with('#');
        let columns = rows
            .clone()
            .skip_while(|row| !is_column(row))
            .take_while(is_column);
        let partition_columns = rows
            .skip_while(|(name, _)| name != "# Partition Information")
            .skip_while(|row| !is_column(row))
            .take_while(is_column);
        Self {
            columns: columns
                .map(|(name, kind)| (name, ColumnType::named(&kind)))
                .collect(),
            partition_columns: partition_columns.map(|(name, _)| name).collect(),
        }
    }

    #[cfg(feature = "record-batch")]
    pub fn is_partition(&self, column: &str) -> bool {
        let mut names = self.partition_columns.iter();
        names.any(|name| name.eq_ignore_ascii_case(column))
    }
}

fn scale(kind: &str) -> Option<usize> {
    let arguments = kind.strip_prefix("decimal(")?.strip_suffix(')')?;
    arguments.split_once(',')?.1.parse().ok()
}
