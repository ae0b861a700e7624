// For each query point, the squared distance to its K-th nearest neighbour.
#define K 32

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void nearest(global const float4 *restrict points, global float *restrict radius, uint count) {
    const uint index = get_group_id(0) * 256 + get_local_id(0);
    const float4 query = points[index];
    float best[K];
    float limit = INFINITY;
    uint worst = 0;

    for (uint slot = 0; slot < K; slot++)
        best[slot] = INFINITY;
    for (uint other = 0; other < count; other++) {
        const float4 offset = points[other] - query;
        const float distance = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
        if (other == index || distance >= limit)
            continue;
        best[worst] = limit = distance;
        for (uint slot = 0; slot < K; slot++) {
            worst = best[slot] > limit ? slot : worst;
            limit = best[slot] > limit ? best[slot] : limit;
        }
    }
    radius[index] = limit;
}
