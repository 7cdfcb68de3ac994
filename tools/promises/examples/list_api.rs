//! Prints the public items in a rustdoc JSON file, one a line. `scripts/public-api` runs it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("usage: list_api FILE.json")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    // Which other automatic traits exist depends on the compiler, and no program can name them.
    let unstable =
        ["core::marker::Freeze", "core::marker::UnsafeUnpin", "core::marker::StructuralPartialEq"];
    for item in api.items().map(ToString::to_string) {
        if !unstable.iter().any(|name| item.contains(name)) {
            println!("{item}");
        }
    }
    Ok(())
}
