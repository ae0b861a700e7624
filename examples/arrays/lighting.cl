// Each pixel gathers its lights into tables of float4, as a shader translator declares temporaries,
// although few of the channels are ever read.
#define LIGHTS 256
#define BANDS 20

kernel void shade(global const float4 *lights, global const uchar *order, global float *pixels, int count)
{
    float4 falloff[LIGHTS];
    float4 bands[BANDS];
    size_t pixel = get_global_id(0);
    float height = pixels[pixel];

    for (int i = 0; i < count; i++) {
        float4 light = lights[i];
        falloff[i] = (float4)(light.w * (light.z - height), light.x, light.y, 0.0f);
        bands[i % BANDS] = light * height;
    }

    float colour = 0.0f;
    for (int i = 0; i < count; i++) {
        float4 band = bands[i % BANDS];
        colour += falloff[order[pixel * LIGHTS + i]].x * band.x + band.y;
    }
    pixels[pixel] = colour;
}
