// Sums the 256 values of each workgroup.
kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void reduce(global const float *restrict values, global float *restrict sums) {
    local float partial[256];
    const uint lane = get_local_id(0), group = get_group_id(0);

    partial[lane] = values[group * 256 + lane];
    for (uint width = 128; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < width)
            partial[lane] += partial[lane + width];
    }
    if (lane == 0)
        sums[group] = partial[0];
}
