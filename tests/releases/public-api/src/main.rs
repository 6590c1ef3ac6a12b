//! Prints the public items in a file of rustdoc's JSON, one a line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("give the path of rustdoc's JSON")?;
    // A blanket impl follows from the impls that are listed.
    let items = public_api::Builder::from_rustdoc_json(path)
        .omit_blanket_impls(true)
        .build()?;
    print!("{items}");
    Ok(())
}
