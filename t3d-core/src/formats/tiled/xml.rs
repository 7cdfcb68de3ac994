//! Reads `.tmx`, `.tsx` and `.tx` files into a tree.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::Element;
use super::limits::{ALLOCATION_BYTES, MAX_DEPTH, charge, too_large};
use crate::formats::budget::Budget;
use crate::value::error::{Error, ErrorKind};

/// The root element of `text`, whose lines end in `\n`.
pub(super) fn parse(text: &str, budget: &mut Budget) -> Result<Element, Error> {
    let mut parser = Parser { open: Vec::new(), line: 1, budget };
    parser
        .read_root(text)
        .map_err(|error| Error::new(error.kind(), format!("line {}: {error}", parser.line)))
}

struct Parser<'a> {
    /// The elements that have started and not ended, outermost first.
    open: Vec<Element>,
    line: u32,
    budget: &'a mut Budget,
}

impl Parser<'_> {
    fn read_root(&mut self, text: &str) -> Result<Element, Error> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut counted = 0;
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            let passed = &text.as_bytes()[counted..position];
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
            counted = position;

            match reader.read_event().map_err(invalid)? {
                Event::Start(tag) => self.start(&tag)?,
                Event::End(_) => {
                    if let Some(root) = self.end()? {
                        return Ok(root);
                    }
                }
                Event::Text(text) => self.add_text(&text)?,
                Event::CData(text) => self.add_text(&text)?,
                Event::GeneralRef(name) => {
                    self.add_text(&unescape(&format!("&{};", &*name)).map_err(invalid)?)?;
                }
                Event::Eof => return Err(invalid("the file is truncated")),
                _ => {}
            }
        }
    }

    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            return Err(too_large(MAX_DEPTH, "levels of nesting"));
        }
        let mut element = Element::new(tag.local_name().into_inner());
        element.line = Some(self.line);
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(invalid)?;
            let name = attribute.key.local_name().into_inner();
            self.charge(attribute_bytes(name, &attribute.value))?;
            element.set(name, unescape(&attribute.value).map_err(invalid)?);
        }
        self.open.push(element);
        Ok(())
    }

    /// Hands the innermost element to its parent. If it has none, gives it back.
    fn end(&mut self) -> Result<Option<Element>, Error> {
        let mut element = self.open.pop().ok_or_else(|| invalid("an end tag has no start"))?;
        let Some(parent) = self.open.last() else { return Ok(Some(element)) };

        // Tiled's oldest layer format has an element for each cell. As CSV they take far less room.
        if element.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
            self.add_text(element.filled("gid").unwrap_or("0"))?;
            self.add_text(",")?;
            let freed = element.attributes.iter().map(|(name, value)| attribute_bytes(name, value));
            self.budget.release(freed.sum::<usize>() as u64);
            return Ok(None);
        }
        self.charge(2 * size_of::<Element>() + ALLOCATION_BYTES + element.name.len())?;
        element.attributes.shrink_to_fit();
        element.children.shrink_to_fit();
        if let Some(parent) = self.open.last_mut() {
            parent.children.push(element);
        }
        Ok(None)
    }

    fn add_text(&mut self, text: &str) -> Result<(), Error> {
        self.charge(text.len())?;
        if let Some(element) = self.open.last_mut() {
            element.text.push_str(text);
        }
        Ok(())
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Error> {
        charge(self.budget, bytes, "the XML")
    }
}

fn attribute_bytes(name: &str, value: &str) -> usize {
    2 * (size_of::<String>() + ALLOCATION_BYTES) + name.len() + value.len()
}

fn invalid(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Format, cause.to_string())
}
