//! A table, as `DESCRIBE` shows it on Hive and Spark.

/// What merging needs of a table's columns.
pub struct Description {
    /// In their order, each with its scale if it is a DECIMAL.
    pub(super) columns: Vec<(String, Option<usize>)>,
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
            columns: columns.map(|(name, kind)| (name, scale(&kind))).collect(),
            partition_columns: partition_columns.map(|(name, _)| name).collect(),
        }
    }
}

fn scale(kind: &str) -> Option<usize> {
    let arguments = kind.strip_prefix("decimal(")?.strip_suffix(')')?;
    arguments.split_once(',')?.1.parse().ok()
}
