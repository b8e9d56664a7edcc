// What a published instruction set says of itself. `docs/releases.md` has examples.

#ifndef INTRINSICS_RELEASES_TD
#define INTRINSICS_RELEASES_TD

include "intrinsics.td"

// Tells the classes below from a user's own of the same names.
class OfBuiltInReleases;

// The `InstructionSet` also derives from this. Each part is 0 to 999. The header
// has it as `INTRINSICS_<NAME>_VERSION`, and a new manifest starts with it.
class Version<int major, int minor, int patch> : OfBuiltInReleases {
  list<int> version = [major, minor, patch];
}

// An intrinsic also derives from this. A call then warns, in Rust and in C, and
// the warning gives that language's name of the intrinsic `replacement`.
class Deprecated<string since, string replacement = "", string note = ""> : OfBuiltInReleases {
  string deprecated_since = since;
  string deprecated_for = replacement;
  string deprecated_note = note;
}

// An intrinsic also derives from one of these, and the other language lacks it.
class OnlyInRust : OfBuiltInReleases;
class OnlyInC : OfBuiltInReleases;

#endif // INTRINSICS_RELEASES_TD
