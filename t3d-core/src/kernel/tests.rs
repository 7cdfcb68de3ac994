//! Each kernel against its scalar twin.
