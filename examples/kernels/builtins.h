// The few OpenCL built-ins that these kernels use, as AMDGPU intrinsics, so that clang needs no device library.
#define get_local_id(axis) ((axis) ? __builtin_amdgcn_workitem_id_y() : __builtin_amdgcn_workitem_id_x())
#define get_group_id(axis) ((axis) ? __builtin_amdgcn_workgroup_id_y() : __builtin_amdgcn_workgroup_id_x())
#define barrier(flags)                                                \
    (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local"), \
     __builtin_amdgcn_s_barrier(),                                    \
     __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local"))
