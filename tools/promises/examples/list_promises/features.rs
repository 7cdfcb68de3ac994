//! Facts from the manifests: features, the oldest supported Rust, and what `cargo run` starts.

use std::collections::BTreeSet;

use serde_json::Value;

pub(crate) fn list(metadata: &Value) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for package in array(&metadata["packages"]).filter(|package| package["publish"].is_null()) {
        let name = text(&package["name"]);
        facts.insert(format!("crate {name} builds with Rust {}", text(&package["rust_version"])));
        for (feature, enabled) in package["features"].as_object().into_iter().flatten() {
            facts.insert(format!("feature {name}/{feature}"));
            for other in array(enabled).map(text).filter(|other| is_seen_by_users(package, other)) {
                facts.insert(format!("feature {name}/{feature} enables {other}"));
            }
        }
    }
    facts.insert(format!("cargo run starts {}", default_binaries(metadata).join(" or ")));
    facts
}

/// True of the package's own features, and of those of a t3d library that it depends on.
fn is_seen_by_users(package: &Value, feature: &str) -> bool {
    let Some((owner, _)) = feature.split_once('/') else {
        return !feature.starts_with("dep:");
    };
    array(&package["dependencies"]).any(|dependency| {
        dependency["name"] == owner && owner.starts_with("t3d-") && dependency["kind"].is_null()
    })
}

fn default_binaries(metadata: &Value) -> Vec<&str> {
    let members: Vec<&Value> = array(&metadata["workspace_default_members"]).collect();
    let packages: Vec<&Value> =
        array(&metadata["packages"]).filter(|package| members.contains(&&package["id"])).collect();
    let chosen: Vec<&str> =
        packages.iter().filter_map(|package| package["default_run"].as_str()).collect();
    if chosen.len() == 1 {
        return chosen;
    }
    let targets = packages.iter().flat_map(|package| array(&package["targets"]));
    targets
        .filter(|target| target["kind"][0] == "bin")
        .map(|target| text(&target["name"]))
        .collect()
}

fn array(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
