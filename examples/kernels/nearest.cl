// For each query point, the squared distance to its K-th nearest neighbour.
#define K 40

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void nearest(global const float4 *restrict points, global float *restrict radius, uint count) {
    const uint index = get_group_id(0) * 256 + get_local_id(0);
    const float4 query = points[index];
    float best[K];

    for (uint slot = 0; slot < K; slot++)
        best[slot] = INFINITY;
    for (uint other = 0; other < count; other++) {
        const float4 offset = points[other] - query;
        const float distance = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
        if (other == index || distance >= best[K - 1])
            continue;
        uint slot = K - 1;
        for (; slot > 0 && best[slot - 1] > distance; slot--)
            best[slot] = best[slot - 1];
        best[slot] = distance;
    }
    radius[index] = best[K - 1];
}
