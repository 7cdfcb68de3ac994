//! Facts that signatures leave out: public paths, and the lists that may not even grow.

use std::collections::{BTreeMap, BTreeSet};

use rustdoc_types::{
    Attribute, Crate, Enum, GenericBound, GenericParamDefKind, Generics, Id, Item, ItemEnum,
    Module, StructKind, Trait, Type, VariantKind,
};

pub(crate) fn list(library: &Crate) -> BTreeSet<String> {
    let root = &library.index[&library.root];
    let mut lister = Lister { library, facts: BTreeSet::new(), public: BTreeMap::new() };
    lister.visit(name_of(root), root.id);
    for item in lister.public.clone().into_values() {
        lister.list_shape(&format!("{}::{}", name_of(root), name_of(item)), item);
    }
    lister.facts
}

struct Lister<'a> {
    library: &'a Crate,
    facts: BTreeSet<String>,
    /// The library's own items that have a public path.
    public: BTreeMap<Id, &'a Item>,
}

impl Lister<'_> {
    /// Lists `path`, what it leads to, and every path below it.
    fn visit(&mut self, path: &str, id: Id) {
        if let Some(summary) = self.library.paths.get(&id) {
            let (owner, name) = (&summary.path[0], &summary.path[summary.path.len() - 1]);
            self.facts.insert(format!("path {path} is {:?} {name} of {owner}", summary.kind));
        }
        let Some(item) = self.library.index.get(&id) else { return };
        self.public.insert(id, item);
        if let ItemEnum::Module(module) = &item.inner {
            self.visit_members(path, module);
        }
    }

    fn visit_members(&mut self, path: &str, module: &Module) {
        for member in module.items.iter().map(|id| &self.library.index[id]) {
            let ItemEnum::Use(import) = &member.inner else {
                self.visit(&format!("{path}::{}", name_of(member)), member.id);
                continue;
            };
            let target = import.id.and_then(|id| self.library.index.get(&id));
            match (import.id, target.map(|item| &item.inner)) {
                (Some(id), _) if !import.is_glob => {
                    self.visit(&format!("{path}::{}", import.name), id)
                }
                (_, Some(ItemEnum::Module(source))) => self.visit_members(path, source),
                _ => _ = self.facts.insert(format!("path {path}::* is from {}", import.source)),
            }
        }
    }

    fn list_shape(&mut self, name: &str, item: &Item) {
        match &item.inner {
            ItemEnum::Struct(definition) => {
                self.list_defaults(name, &definition.generics);
                let fields = match &definition.kind {
                    StructKind::Unit => Some(Vec::new()),
                    StructKind::Tuple(fields) => fields.iter().copied().collect(),
                    StructKind::Plain { fields, has_stripped_fields } => {
                        (!has_stripped_fields).then(|| fields.clone())
                    }
                };
                if let Some(fields) = fields {
                    self.list_exhaustive(name, item, &fields);
                }
            }
            ItemEnum::Enum(definition) => self.list_enum(name, item, definition),
            ItemEnum::Trait(definition) => self.list_trait(name, definition),
            ItemEnum::TypeAlias(definition) => self.list_defaults(name, &definition.generics),
            _ => {}
        }
    }

    fn list_enum(&mut self, name: &str, item: &Item, definition: &Enum) {
        self.list_defaults(name, &definition.generics);
        self.list_exhaustive(name, item, &definition.variants);
        let mut can_be_cast = true;
        let mut numbers = Vec::new();
        let mut next = 0;
        for variant in definition.variants.iter().map(|id| &self.library.index[id]) {
            let ItemEnum::Variant(details) = &variant.inner else { continue };
            let name = format!("{name}::{}", name_of(variant));
            if let VariantKind::Struct { fields, .. } = &details.kind {
                self.list_exhaustive(&name, variant, fields);
            }
            can_be_cast &= details.kind == VariantKind::Plain;
            let stated = details.discriminant.as_ref().and_then(|stated| stated.value.parse().ok());
            let number: i128 = stated.unwrap_or(next);
            numbers.push(format!("cast {name} gives {number}"));
            next = number + 1;
        }
        if can_be_cast {
            self.facts.extend(numbers);
        }
    }

    /// A program may build or match such a type by naming all of its `parts`.
    fn list_exhaustive(&mut self, name: &str, item: &Item, parts: &[Id]) {
        if !item.attrs.contains(&Attribute::NonExhaustive) {
            let parts = names(parts.iter().map(|id| &self.library.index[id]));
            self.facts.insert(format!("type {name} has exactly {parts}"));
        }
    }

    fn list_trait(&mut self, name: &str, definition: &Trait) {
        self.list_defaults(name, &definition.generics);
        if definition.is_dyn_compatible {
            self.facts.insert(format!("trait {name} is dyn compatible"));
        }
        if !definition.bounds.iter().any(|bound| self.is_private(bound)) {
            let members = definition.items.iter().map(|id| &self.library.index[id]);
            let required = names(members.filter(|member| is_required(member)));
            self.facts
                .insert(format!("trait {name} is not sealed, and requires exactly {required}"));
        }
    }

    fn is_private(&self, bound: &GenericBound) -> bool {
        let GenericBound::TraitBound { trait_, .. } = bound else { return false };
        let is_foreign =
            self.library.paths.get(&trait_.id).is_some_and(|found| found.crate_id != 0);
        !is_foreign && !self.public.contains_key(&trait_.id)
    }

    fn list_defaults(&mut self, name: &str, generics: &Generics) {
        for parameter in &generics.params {
            let default = match &parameter.kind {
                GenericParamDefKind::Type { default: Some(default), .. } => match default {
                    Type::Primitive(name) | Type::Generic(name) => name,
                    Type::ResolvedPath(path) => path.path.rsplit("::").next().unwrap_or_default(),
                    _ => "a compound type",
                },
                GenericParamDefKind::Const { default: Some(default), .. } => default,
                _ => continue,
            };
            self.facts.insert(format!("default {} of {name} is {default}", parameter.name));
        }
    }
}

fn is_required(member: &Item) -> bool {
    match &member.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    }
}

fn names<'a>(items: impl Iterator<Item = &'a Item>) -> String {
    let mut names: Vec<&str> = items.map(name_of).collect();
    names.sort_unstable();
    format!("{{{}}}", names.join(", "))
}

fn name_of(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}
