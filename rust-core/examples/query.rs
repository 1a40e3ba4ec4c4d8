//! Runs a query on the server that the first argument names.

use gs_core::{Client, Config, Error, Value};

fn main() -> Result<(), Error> {
    let url = std::env::args().nth(1).expect("a JDBC URL");
    let connection = Client::shared().connect(Config::parse(&url, &[])?)?;
    let values = [Value::Text("hello".to_owned()), Value::Integer(20)];
    let rows = connection.query("select upper(?) as word, ? + 1 as n", &values)?;
    let names: Vec<_> = rows.columns().iter().map(|column| column.name()).collect();
    println!("{names:?}");
    for row in rows {
        println!("{:?}", row?);
    }
    connection.close().wait()
}
