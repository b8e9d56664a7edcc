// Barriers and fences.

defvar EveryItem = "Every work-item of the group that has not returned must reach the same call.";

class Fence<string space, Enumeration scopes, string memory>
    : Operation<void, (ins FenceOrder:$order, scopes:$scope),
                "Orders this work-item's accesses to " # memory # " memory, as `SCOPE` sees them."> {
  let name = "fence" # !if(!eq(space, "generic"), "", "_" # space);
  let description = "As in C++, it orders them with another work-item's only through a relaxed "
                  # "atomic operation or a barrier between a release and an acquire.";
  let syntax = "fence." # space # ".order.scope";
  let effects = WritesMemory;
  let host = Model<"atomic::" # name>;
  let device = [Asm<Assembly, "fence." # space # "${order:text}${scope:text};">];
}

let topic = "synchronization" in {

def workgroup_barrier
    : Operation<void, (ins), "Waits for the rest of the work-group, and makes what it wrote visible."> {
  let description = EveryItem # "\n\nPISA's barrier orders no memory, so this one stands between a "
                  # "release fence and an acquire fence. `workgroup_barrier_unfenced` is the instruction alone.";
  let effects = Convergent;
  let attributes = Located;
  let host = Code<Host, "crate::host::model::subgroup::barrier(true)">;
  let device = [
    InRustAs<[{
      crate::fence::<{ crate::RELEASE }, { crate::WORKGROUP }>();
      crate::workgroup_barrier_unfenced();
      crate::fence::<{ crate::ACQUIRE }, { crate::WORKGROUP }>();
    }]>,
    InCAs<[{
      pisa_fence(PISA_RELEASE, PISA_WORKGROUP);
      pisa_workgroup_barrier_unfenced();
      pisa_fence(PISA_ACQUIRE, PISA_WORKGROUP)
    }]>,
  ];
}

def workgroup_barrier_unfenced
    : Operation<void, (ins), "Waits for the rest of the work-group, without ordering any memory."> {
  let description = EveryItem;
  let syntax = "barrier.workgroup";
  let effects = Convergent;
  let attributes = Located;
  let host = Code<Host, "crate::host::model::subgroup::barrier(false)">;
  let device = [Calls<"workgroup_barrier">];
}

def : Fence<"generic", DeviceScope, "shared and global">;
def : Fence<"global", AnyScope, "global">;
def : Fence<"shared", DeviceScope, "shared">;

def fence_subgroup : Operation<void, (ins), "Orders this work-item's accesses, as its sub-group sees them."> {
  let description = "It waits for no lane. To pass values through memory, put one before and one "
                  # "after a sub-group operation, such as `activemask`.";
  let syntax = "fence.subgroup";
  let effects = WritesMemory;
  let host = Model<"atomic::fence_subgroup">;
  let device = [Asm<Assembly, "fence.subgroup;">];
}

}
