#include <cuda_runtime.h>

__global__ void area_kernel(float *widths, const float *heights) { widths[threadIdx.x] *= heights[threadIdx.x]; }

extern "C" void area_on_device(float *widths, const float *heights, int count) {
  area_kernel<<<1, count>>>(widths, heights);
}
