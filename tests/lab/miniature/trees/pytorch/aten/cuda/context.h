#pragma once

#include "third_party/kernels/runtime.h"

typedef cudaStream_t Stream;
