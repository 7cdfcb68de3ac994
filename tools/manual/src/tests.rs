//! The manual's programs are the examples that are compiled, and its links lead somewhere.

use crate::pages::{Block, blocks, in_repository, pages, read};

fn rust_in(page: &str) -> Vec<String> {
    let blocks = blocks(&read(page)).into_iter();
    blocks.filter(|block| block.info == "rust").map(|block| block.code).collect()
}

#[test]
fn the_tutorial_is_the_coins_example() {
    assert_eq!(rust_in("docs/tutorial.md").join("\n"), read("t3d-core/examples/coins.rs"));
}

#[test]
fn the_readme_begins_with_the_hello_example() {
    assert_eq!(rust_in("README.md")[0], read("t3d-core/examples/hello/main.rs"));
}

#[test]
fn pages_are_found_at_the_root_in_crates_and_in_docs() {
    for page in ["README.md", "t3d-sound/README.md", "docs/input.md"] {
        assert!(pages().contains(&page.into()), "{page}");
    }
}

#[test]
fn a_block_takes_only_the_comment_just_above_it() {
    let page =
        "<!-- far -->\nText.\n\n```sh\nls\n```\n- <!-- near -->\n  ~~~~rust\n  ```\n  ~~~~\n";
    let block = |line, info: &str, comment: &str, code: &str| Block {
        line,
        info: info.into(),
        comment: comment.into(),
        code: code.into(),
    };
    assert_eq!(blocks(page), [block(4, "sh", "", "ls\n"), block(8, "rust", "near", "  ```\n")]);
}

#[test]
fn links_lead_to_files_and_headings() {
    for page in pages() {
        let text = read(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || {
                read(&target).lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            assert!(
                in_repository(&target).exists() && (anchor.is_empty() || has_anchor()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|character: char| !character.is_alphanumeric() && !"-_".contains(character), "")
}
