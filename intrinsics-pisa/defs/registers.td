// Special registers.

class Assuming<string name, Backend by, code result_> : Calls<name, [], "", by> {
  let result = result_;
}

// It is at least `least` and at most `most`, if those are set.
class SpecialRegister<string name_, Type type, string register, string model, string summary_,
                      int least = -1, int most = -1>
    : Operation<type, (ins), summary_> {
  defvar is_bounded = !ge(least, 0);
  defvar within = !if(!eq(least, 0), "", "$result >= " # least # " && ") # "$result <= " # most;
  defvar assume = "core::hint::assert_unchecked((" # least # "..=" # most # ").contains(&$result)); $result";
  defvar read = "crate::host::model::registers::" # !subst("NAME", "\"`" # name_ # "`\"", model);

  let name = name_;
  let topic = "registers";
  let syntax = register;
  let attributes = Located;
  let facts = !if(is_bounded, [Fact<"Range", least # " to " # most # ", which the optimiser is told">], []);
  let host = Code<Host, !if(is_bounded, "let value = " # read # "; " # !subst("$result", "value", assume), read)>;
  let device = !if(is_bounded,
    [Assuming<name_, RustIntrinsics, assume>,
     Assuming<name_, CIntrinsics, "__builtin_assume(" # within # "); $result">]<Lowering>,
    [Calls<name_>]<Lowering>);
}

defvar Axes = ["x", "y", "z"];
defvar LargestGroup = 65536;

multiclass PerAxis<Type type, string register, string summary, int least = -1, int most = -1> {
  foreach index = 0...2 in {
    defvar axis = Axes[index];
    def _ # axis : SpecialRegister<NAME # "_" # axis, type, register # "." # axis,
                                   NAME # "(NAME, " # index # ")", summary # ", along " # axis # ".",
                                   least, most>;
  }
}

defm local_id : PerAxis<u32, "%localid", "This work-item's position in its work-group",
                        0, !sub(LargestGroup, 1)>;
defm local_size : PerAxis<u32, "%localsize",
                          "The size of this work-group, which at the edge of a range may be less than was asked for",
                          1, LargestGroup>;
defm enqueued_local_size : PerAxis<u32, "%enqueuedlocalsize",
                                   "The size of work-group that the launch asked for", 1, LargestGroup>;
defm group_id : PerAxis<u32, "%groupid", "This work-group's position in the launch">;
defm group_count : PerAxis<u32, "%groupcount", "The number of work-groups">;
defm global_size : PerAxis<u64, "%globalsize", "The number of work-items in the launch">;
defm global_offset : PerAxis<u64, "%globaloffset", "The global ID of the launch's first work-item">;

def : SpecialRegister<"lane_id", u32, "%laneid", "lane_id(NAME)",
                      "This work-item's position in its sub-group.", 0, 31>;
def : SpecialRegister<"subgroup_size", u32, "%subgroupsize", "subgroup_size(NAME)",
                      "The number of lanes that a sub-group has room for.", 32, 32>;
def : SpecialRegister<"work_dim", u32, "%workdim", "work_dim(NAME)",
                      "The number of dimensions of the launch.", 1, 3>;

foreach index = 0...2 in {
  defvar axis = Axes[index];
  def global_id_ # axis
      : Operation<u64, (ins), "This work-item's position in the launch, with the offset, along " # axis # "."> {
    let topic = "registers";
    let description = "PISA has no register for it, so it is computed as OpenCL's `get_global_id` is.";
    let attributes = Located;
    let host = Code<Host, "crate::host::model::registers::global_id(\"`global_id_" # axis # "`\", " # index # ")">;
    let device = [
      InRustAs<!subst("AXIS", axis, [{
        let first = u64::from(crate::group_id_AXIS()) * u64::from(crate::enqueued_local_size_AXIS());
        crate::global_offset_AXIS() + first + u64::from(crate::local_id_AXIS())
      }])>,
      InCAs<!subst("AXIS", axis, [{
        pisa_global_offset_AXIS() + (uint64_t)pisa_group_id_AXIS() * pisa_enqueued_local_size_AXIS()
          + pisa_local_id_AXIS()
      }])>,
    ];
  }
}
