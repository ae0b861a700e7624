// C = A * B for square matrices. A workgroup of 16 x 16 computes 64 x 64 results, 4 x 4 for each work-item.
#define DEPTH 16

kernel __attribute__((reqd_work_group_size(16, 16, 1)))
void matmul(global const float4 *restrict a, global const float4 *restrict b, global float4 *restrict c, uint size) {
    local float4 a_tile[DEPTH][16], b_tile[DEPTH][16];
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint left = get_group_id(0) * 16, top = get_group_id(1) * 16, pitch = size / 4;
    float4 sum[4] = {0.0f, 0.0f, 0.0f, 0.0f};

    for (uint start = 0; start < size; start += DEPTH) {
        a_tile[y][x] = a[(start + y) * pitch + top + x];  // A is stored transposed
        b_tile[y][x] = b[(start + y) * pitch + left + x];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint k = 0; k < DEPTH; k++) {
            const float4 column = a_tile[k][y], row = b_tile[k][x];
            sum[0] += column.x * row;
            sum[1] += column.y * row;
            sum[2] += column.z * row;
            sum[3] += column.w * row;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint row = 0; row < 4; row++)
        c[((top + y) * 4 + row) * pitch + left + x] = sum[row];
}
