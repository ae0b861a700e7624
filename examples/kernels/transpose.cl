// Transposes a square matrix through a tile in LDS, so that both global accesses are coalesced.
#define TILE 32
#define ROWS 8

kernel __attribute__((reqd_work_group_size(TILE, ROWS, 1)))
void transpose(global const float *restrict in, global float *restrict out, uint size) {
    local float tile[TILE][TILE];
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

    for (uint row = 0; row < TILE; row += ROWS)
        tile[y + row][x] = in[(top + y + row) * size + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    // Neighbouring lanes walk down a column, and a column lies in one bank.
    for (uint row = 0; row < TILE; row += ROWS)
        out[(left + y + row) * size + top + x] = tile[x][y + row];
}
