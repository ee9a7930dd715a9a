#include "aten/cuda/context.h"
#include "third_party/kernels/kernels.h"

__global__ void scale_kernel(float *values) { values[threadIdx.x] = MINIATURE_SCALE(values[threadIdx.x]); }

extern "C" void scale_on_device(float *values, int count, Stream stream) {
  scale_kernel<<<1, count, 0, stream>>>(values);
}
