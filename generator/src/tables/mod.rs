//! Feature tables: the second kind of model, with its own emitter.
