//! Writes a doctest for each Rust block of the manual. `lib.rs` gives the rules.

mod pages;

use std::path::Path;

use pages::Block;

/// Blocks that are copied from these are compiled and tested there.
const EXAMPLES: [&str; 2] = ["t3d-core/examples/hello/main.rs", "t3d-core/examples/coins.rs"];
const RESULT: &str = "Result<(), t3d_core::AnyError>";

fn main() {
    let pages = pages::pages();
    // A new page changes `docs`, and a new crate the workspace's manifest.
    let others = ["docs", "Cargo.toml"].iter().chain(&EXAMPLES).map(Path::new);
    for path in pages.iter().map(Path::new).chain(others) {
        println!("cargo::rerun-if-changed={}", pages::in_repository(path).display());
    }

    let examples = EXAMPLES.map(pages::read);
    let mut source = String::new();
    for page in pages {
        let name =
            page.to_string_lossy().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
        for block in pages::blocks(&pages::read(&page)) {
            if !examples.iter().any(|example| example.contains(&block.code))
                && let Some(doctest) = doctest(&block)
            {
                source += &format!("#[doc = {doctest:?}]\nmod {name}_line_{} {{}}\n", block.line);
            }
        }
    }
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&folder).join("blocks.rs"), source).expect("OUT_DIR is writable");
}

/// `None` for a block in another language.
fn doctest(block: &Block) -> Option<String> {
    let mut runs = match block.info.as_str() {
        "rust" => block.code.contains("assert"),
        "rust,no_run" => false,
        "" | "rs" => return Some(failing("name the block's language, such as `rust` or `text`")),
        other if other.to_lowercase().starts_with("rust") => {
            return Some(failing("a Rust block is marked `rust` or `rust,no_run`"));
        }
        _ => return None,
    };
    // Outside a test build, the compiler would skip what these attributes mark.
    let mut code = block.code.replace("#[test]", "").replace("#[cfg(test)]", "");
    if let Some((_, test)) = block.code.split_once("#[test]\nfn ") {
        let name = test.split('(').next().unwrap_or_default();
        code += &format!(
            "assert_eq!(std::process::Termination::report({name}()), std::process::ExitCode::SUCCESS);\n"
        );
    }
    if let Some(parameters) = block.comment.strip_prefix("given") {
        code = format!("fn block({parameters}) -> {RESULT} {{\n{code};\nOk(()) }}\n");
        runs = false;
    } else if let Some(surroundings) = block.comment.strip_prefix("within") {
        let Some((before, after)) = surroundings.split_once("...") else {
            return Some(failing("a `within` comment needs `...` where the block goes"));
        };
        code = format!("{before}\n{code}{after}\n");
    }
    if !code.contains("fn main(") {
        let imports = "use t3d_core::prelude::*;\nuse t3d_sound::*;";
        // A last `Ok(())` is for rustdoc, which also tests the crates' READMEs.
        let ending = if code.contains("Ok::<(), ") { "?" } else { "" };
        code = format!("{imports}\nfn main() -> {RESULT} {{\n{code}{ending};\nOk(()) }}\n");
    }
    Some(format!("```{}\n{code}```", if runs { "" } else { "no_run" }))
}

fn failing(message: &str) -> String {
    format!("```\ncompile_error!({message:?});\n```")
}
