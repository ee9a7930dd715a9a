#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

#include "standard.h"

__global__ void twice_kernel(float *values) { values[threadIdx.x] *= FACTOR; }

extern "C" void twice_on_device(float *values, int count) { twice_kernel<<<1, count>>>(values); }
