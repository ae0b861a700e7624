// The scheduler issues every load first, which costs this kernel a step of occupancy on gfx900.
kernel void blur(global float4 *out, global const float4 *in, int w) {
  int i = get_global_id(0);
  float4 sum = 0;
  #pragma unroll
  for (int y = 0; y < 3; y++) sum += in[i + y * w] * in[i + y * w + 1] + in[i + y * w + 2];
  out[i] = sum;
}
